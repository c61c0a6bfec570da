"""Clients generated from the committed spec play an open game and a sealed one."""

import os
import re
import shutil

from tests.support.server import ROOT
from tests.support.tools import NODE_MODULES, run

SPEC = ROOT / "openapi.yaml"
EXAMPLES = ROOT / "docs/examples"
BOTH_GAMES = re.compile(r"open game: seat \d wins\nsealed game: seat \d wins, verified\n")


def test_typescript(server, tmp_path):
    source = (EXAMPLES / "play.ts").read_text()
    assert not re.search(r"\b(as|any)\b|@ts-|[\w)\]]!(?!=)", source), "no casts"
    (tmp_path / "play.ts").write_text(source)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    run("openapi-typescript", SPEC, "-o", "lcr.d.ts", cwd=tmp_path)
    target = ["--module", "nodenext", "--target", "es2022", "--types", "node"]
    run("tsc", "--strict", *target, "play.ts", cwd=tmp_path)
    assert BOTH_GAMES.fullmatch(run("node", "play.js", server.url, cwd=tmp_path))


def test_python(server, tmp_path):
    options = ["--meta", "none", "--output-path", "lcr_client", "--fail-on-warning"]
    run("openapi-python-client", "generate", "--path", SPEC, *options, cwd=tmp_path)
    shutil.copy(EXAMPLES / "play.py", tmp_path)
    assert BOTH_GAMES.fullmatch(run("python", "play.py", server.url, cwd=tmp_path))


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
    assert BOTH_GAMES.fullmatch(played)
