"""Generated clients play against the real server."""

import hashlib
import os
import re
import shutil

import pytest
import requests

from tests.support.games import DEALER_KEY
from tests.support.server import ROOT, serve
from tests.support.tools import NODE_MODULES, attempt, run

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
    roll = (tmp_path / "lcr_client/api/games/roll.py").read_text()
    assert "client: AuthenticatedClient | Client," in roll, "a plain Client still type-checks"
    assert printed.fullmatch(run("python", "play.py", server.url, cwd=tmp_path))


def recipe(language):
    """The commands under that heading of the guide."""
    guide = (ROOT / "docs/clients.md").read_text()
    return re.search(rf"## {language}\n.*?```console\n(.*?)```", guide, re.DOTALL)[1]


def follow(commands, folder):
    shutil.copy(SPEC, folder)
    return run("bash", "-e", "-c", commands, cwd=folder)


def test_a_client_from_the_3_0_edition_plays_too(server, tmp_path):
    (tmp_path / "spec.json").write_bytes(
        requests.get(f"{server.url}/openapi-3.0.json", timeout=30).content
    )
    test_python(server, tmp_path, tmp_path / "spec.json", EXAMPLES, THREE_GAMES)


GUARDED = """
from flask import abort, request
from service.app import create_app

app = create_app()
app.before_request(lambda: None if str(request.authorization) == "Bearer x" else abort(401))
"""


def test_a_generated_client_can_send_a_token(tmp_path):
    options = ["-g", "typescript-fetch", "-o", "lcr"]
    run("openapi-generator-cli", "generate", "-i", SPEC, *options, cwd=tmp_path)
    (tmp_path / "myapp.py").write_text(GUARDED)
    (tmp_path / "ask.ts").write_text("""
      import { Configuration, GamesApi } from "./lcr";
      const api = new GamesApi(new Configuration({ basePath: process.argv[2], accessToken: "x" }));
      api.listVariants().then(({ variants }) => console.log(variants[0].id));
    """)
    run("esbuild", "ask.ts", "--bundle", "--outfile=ask.cjs", cwd=tmp_path)
    with serve(flags=("--app", "myapp:app"), cwd=tmp_path) as server:
        assert run("node", "ask.cjs", server.url, cwd=tmp_path) == "classic\n"


def test_go_with_the_commands_in_the_docs(server, tmp_path):
    shutil.copy(EXAMPLES / "play.go", tmp_path)
    commands = recipe("Go").replace("http://127.0.0.1:8000", server.url)
    printed = follow(f"export GOPROXY=off GOCACHE=$PWD/.cache\n{commands}", tmp_path)
    assert THREE_GAMES.search(printed)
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


# What the generated models need from the package `collection`, which only `==` uses.
DART_LIBRARY = """
{header}
library openapi.api;
{parts}
const _deepEquality = _Unused();
class _Unused {{ const _Unused(); bool equals(a, b) => throw UnimplementedError(); }}
{helper}
"""


def test_dart_with_the_commands_in_the_docs_and_not_without_their_last(server, tmp_path):
    generate, mend = recipe("Dart").splitlines()
    follow(generate, tmp_path)
    library = tmp_path / "lcr/lib"
    parts = "".join(f"part 'model/{model.name}';" for model in library.glob("model/*.dart"))
    helpers = (library / "api_helper.dart").read_text()
    helper = re.search(r"^T\? mapValueOfType.*?^}", helpers, re.DOTALL | re.MULTILINE)[0]
    header = helpers.partition("part of")[0]
    models = DART_LIBRARY.format(header=header, parts=parts, helper=helper)
    (library / "models.dart").write_text(models)
    (tmp_path / "lcr/pubspec.yaml").unlink()
    program, seed = shutil.copy(ROOT / "tests/outside/play.dart", library), "s" * 32
    play = "dart", program, server.url, seed, hashlib.sha256(seed.encode()).hexdigest(), DEALER_KEY

    assert "play made no move" in attempt(*play).stderr
    follow(mend, tmp_path)
    assert THREE_GAMES.fullmatch(run(*play))


# The SDK has a copy of Newtonsoft.Json, so nothing need be fetched.
CSHARP_PROJECT = """
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings><Nullable>annotations</Nullable>
    <UseSharedCompilation>false</UseSharedCompilation><NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup><Reference Include="$(MSBuildToolsPath)/Newtonsoft.Json.dll" /></ItemGroup>
</Project>
"""


def test_csharp_with_the_command_in_the_docs_and_not_without_its_option(server, tmp_path):
    def play(command):
        follow(command.removeprefix("npx "), tmp_path)
        run(
            "dotnet", "build", "--disable-build-servers", "--source", ".", "-o", "bin", cwd=tmp_path
        )
        return attempt("dotnet", "bin/play.dll", server.url, cwd=tmp_path)

    (tmp_path / "play.csproj").write_text(CSHARP_PROJECT)
    shutil.copy(EXAMPLES / "Play.cs", tmp_path)
    assert THREE_GAMES.fullmatch(play(recipe("C#")).stdout)
    by_default = play(recipe("C#").replace("AsNullable:true", "AsNullable:false"))
    assert "do not add up to the pot" in by_default.stderr


def test_swift_gets_no_type_that_hides_its_own_result(tmp_path):
    follow(recipe("Swift"), tmp_path)
    code = "".join(file.read_text() for file in tmp_path.glob("lcr/Sources/**/Models/*.swift"))
    assert re.findall(r"struct (\w*Result)\b", code) == ["GameResult"]
