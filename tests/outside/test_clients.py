"""Generated clients play, as a new user would make them, against today's server and a later one."""

import re
import shutil
import sys
from importlib.resources import files
from pathlib import Path

import pytest
import requests

from tests.support.games import KEY
from tests.support.server import ROOT, serve
from tests.support.tools import NODE_MODULES, run

SPEC = ROOT / "openapi.yaml"
GUIDE = (ROOT / "docs/clients.md").read_text()
EXAMPLES = ROOT / "examples/clients"
PROGRAMS = sorted(file.name for file in EXAMPLES.glob("[Pp]lay*"))
THREE_GAMES = re.compile(
    "^players: Émile Łukasz, Иван, 太郎, Sam\u2019s 🎲\n"
    r"open game: seat \d wins\n"
    r"game with receipts: seat [012] wins, verified, fee 300000000000\n"
    r"void game: seat 0 gets back 3000000000000\n\Z",
    re.MULTILINE,
)
SETTINGS = f"""
export LC_ALL=C.UTF-8 GOPROXY=off PIP_CONSTRAINT='{ROOT}/requirements/dev.txt'
GENERATOR_JAR='{files("openapi_generator_cli")}/openapi-generator.jar'
. '{Path(__file__).with_name("stand_ins")}/packages.sh'
"""


@pytest.fixture(scope="module")
def later():
    flags = "--app", "tests.support.later_app:app"
    with serve(flags=flags, PYTHONPATH=str(ROOT), LCR_SECRET_KEYS=KEY) as running:
        yield running


def recipe(after):
    """The first commands in the guide after those words."""
    return re.search(rf"{re.escape(after)}.*?```console\n(.*?)```", GUIDE, re.DOTALL)[1]


def follow(commands, folder):
    shutil.copy(SPEC, folder)
    # `-e` alone would let a failure before `&&` pass.
    steps = commands.replace(" && ", "\n")
    return run("bash", "-e", "-c", SETTINGS + steps, cwd=folder)


def require_precise_types(program, folder):
    """What playing cannot show."""
    if program == "play.ts":
        source = (folder / program).read_text()
        assert not re.search(r"\b(as|any)\b|@ts-|[\w)\]]!(?!=)", source), "no casts"
        assert " dots: number[]" in (folder / "lcr.d.ts").read_text(), "not optional"
    if program == "play.py":
        roll = (folder / "lcr_client/api/games/roll.py").read_text()
        assert "client: AuthenticatedClient | Client," in roll, "a plain Client still type-checks"
    if program == "play_generator.py":
        run("mypy", "--strict", "--python-executable", "../venv/bin/python", program, cwd=folder)
    if program == "Play.kt":
        models = folder.glob("lcr/src/main/**/models/*.kt")
        fields = [field for model in models for field in re.findall(r"val .*", model.read_text())]
        assert len(fields) > 100
        assert [field for field in fields if re.search(r"\b(Any|Map|BigDecimal)\b", field)] == []


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_recipe_makes_a_client_that_plays_against_a_later_release(later, tmp_path, program):
    (folder := tmp_path / "empty").mkdir()
    shutil.copy(EXAMPLES / program, folder)
    commands = recipe(f"/clients/{program})").replace("http://127.0.0.1:8000", later.url)
    if "pip install" in commands:
        run(sys.executable, "-m", "venv", tmp_path / "venv")
        commands = f". ../venv/bin/activate\n{commands}"
    printed = follow(commands, folder)
    assert THREE_GAMES.search(printed), printed[-2000:]
    require_precise_types(program, folder)


def test_the_later_release_adds_to_everything_but_a_state(later):
    body = {"players": [{"name": "Ana"}, {"name": "Ben"}]}
    update = requests.post(f"{later.url}/v1/games", json=body, timeout=30).json()
    parts = update, update["next"], update["events"][0], update["state"]
    assert ["added_later" in part for part in parts] == [True, True, True, False]
    assert (update["events"][0]["type"], len(PROGRAMS)) == ("added_later", 11)


def test_javas_default_library_lets_an_answer_gain_a_field_with_the_guides_flag(tmp_path):
    flag = re.search(r"`(-p disallow\S+)`", GUIDE)[1]
    follow(f"openapi-generator-cli generate -i openapi.yaml -g java {flag}", tmp_path)
    (update,) = tmp_path.glob("src/main/**/Update.java")
    assert "is not defined in the `Update` properties" not in update.read_text()
    assert "putAdditionalProperty" in update.read_text()


def test_swift_gets_no_type_that_hides_its_own_result(tmp_path):
    follow(recipe("**Swift**"), tmp_path)
    code = "".join(file.read_text() for file in tmp_path.glob("lcr/Sources/**/Models/*.swift"))
    assert re.findall(r"struct (\w*Result)\b", code) == ["GameResult"]


def played_in_python(spec, program, server, folder):
    options = ["--meta", "none", "--output-path", "lcr_client", "--fail-on-warning"]
    run("openapi-python-client", "generate", "--path", spec, *options, cwd=folder)
    return run("python", shutil.copy(program, folder), server.url, cwd=folder)


def test_a_client_from_the_3_0_edition_plays_too(server, tmp_path):
    spec = tmp_path / "spec.json"
    spec.write_bytes(requests.get(f"{server.url}/openapi-3.0.json", timeout=30).content)
    assert THREE_GAMES.match(played_in_python(spec, EXAMPLES / "play.py", server, tmp_path))


# A release's own spec and programs, which are never edited, against today's server.
FIRST_RELEASE = ROOT / "tests/released/1.0.0"
TWO_GAMES = re.compile(r"open game: seat \d wins\nsealed game: seat \d wins, verified\n")


def test_the_first_releases_python_program_still_plays(server, tmp_path):
    spec, program = FIRST_RELEASE / "openapi.yaml", FIRST_RELEASE / "play.py"
    assert TWO_GAMES.fullmatch(played_in_python(spec, program, server, tmp_path))


def test_the_first_releases_typescript_program_still_plays(server, tmp_path):
    shutil.copy(FIRST_RELEASE / "play.ts", tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    run("openapi-typescript", FIRST_RELEASE / "openapi.yaml", "-o", "lcr.d.ts", cwd=tmp_path)
    target = ["--module", "nodenext", "--target", "es2022", "--types", "node"]
    run("tsc", "--strict", *target, "play.ts", cwd=tmp_path)
    assert TWO_GAMES.fullmatch(run("node", "play.js", server.url, cwd=tmp_path))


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
