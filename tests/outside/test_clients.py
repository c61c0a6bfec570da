"""Generated clients play against the real server."""

import os
import re
import shlex
import shutil

import pytest

from tests.support.server import ROOT
from tests.support.tools import NODE_MODULES, run

SPEC = ROOT / "openapi.yaml"
EXAMPLES = ROOT / "examples/clients"
THREE_GAMES = re.compile(
    r"open game: seat \d wins\n"
    r"game with receipts: seat [012] wins, verified, fee 300000000000\n"
    r"void game: seat 0 gets back 3000000000000\n"
)
# A release's own spec and programs, which are never edited, against today's server.
FIRST_RELEASE = ROOT / "tests/released/1.0.0"
TWO_GAMES = re.compile(r"open game: seat \d wins\nsealed game: seat \d wins, verified\n")
old_and_new = pytest.mark.parametrize(
    ("spec", "programs", "printed"),
    [(SPEC, EXAMPLES, THREE_GAMES), (FIRST_RELEASE / "openapi.yaml", FIRST_RELEASE, TWO_GAMES)],
    ids=["today", "1.0.0"],
)


@old_and_new
def test_typescript(server, tmp_path, spec, programs, printed):
    source = (programs / "play.ts").read_text()
    assert not re.search(r"\b(as|any)\b|@ts-|[\w)\]]!(?!=)", source), "no casts"
    (tmp_path / "play.ts").write_text(source)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    run("openapi-typescript", spec, "-o", "lcr.d.ts", cwd=tmp_path)
    assert " dots: number[]" in (tmp_path / "lcr.d.ts").read_text(), "not optional"
    target = ["--module", "nodenext", "--target", "es2022", "--types", "node"]
    run("tsc", "--strict", *target, "play.ts", cwd=tmp_path)
    assert printed.fullmatch(run("node", "play.js", server.url, cwd=tmp_path))


@old_and_new
def test_python(server, tmp_path, spec, programs, printed):
    options = ["--meta", "none", "--output-path", "lcr_client", "--fail-on-warning"]
    run("openapi-python-client", "generate", "--path", spec, *options, cwd=tmp_path)
    shutil.copy(programs / "play.py", tmp_path)
    assert printed.fullmatch(run("python", "play.py", server.url, cwd=tmp_path))


def test_go_with_the_commands_in_the_docs(server, tmp_path):
    guide = (ROOT / "docs/clients.md").read_text().replace("\\\n", "")
    shutil.copy(SPEC, tmp_path)
    shutil.copy(EXAMPLES / "play.go", tmp_path)
    for command in re.search(r"## Go\n.*?```console\n(.*?)```", guide, re.DOTALL)[1].splitlines():
        words = shlex.split(command.replace("http://127.0.0.1:8000", server.url))
        printed = run("env", "GOPROXY=off", f"GOCACHE={tmp_path}/.cache", *words, cwd=tmp_path)
    assert THREE_GAMES.fullmatch(printed)
    assert "DisallowUnknownFields" not in (tmp_path / "lcr/model_update.go").read_text()


def test_kotlin(server, tmp_path):
    options = ["-g", "kotlin", "--additional-properties", "serializationLibrary=gson"]
    run("openapi-generator-cli", "generate", "-i", SPEC, *options, cwd=tmp_path)
    client = tmp_path / "src/main/kotlin/org/openapitools/client"
    models = sorted(client.glob("models/*.kt"))
    fields = [field for model in models for field in re.findall(r"val .*", model.read_text())]
    assert len(fields) > 100
    assert [field for field in fields if re.search(r"\b(Any|Map|BigDecimal)\b", field)] == []

    gson = os.environ.get("GSON_JAR", "/usr/share/java/gson.jar")
    serializer = [client / "infrastructure/Serializer.kt", *client.glob("*/*Adapter.kt")]
    sources = [ROOT / "tests/outside/Play.kt", *models, *serializer]
    run("kotlinc", *sources, "-cp", gson, "-include-runtime", "-d", "play.jar", cwd=tmp_path)
    played = run("java", "-cp", f"play.jar:{gson}", "PlayKt", server.url, cwd=tmp_path)
    assert THREE_GAMES.fullmatch(played)
