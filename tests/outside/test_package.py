"""The npm package, as a mobile studio installs and uses it, by the lines in the docs."""

import json
import re
import shutil

from tests.support.contract import FOLDER, start_mock
from tests.support.links import unpack
from tests.support.server import ROOT
from tests.support.tools import NODE_MODULES, committed_copy, run

GUIDE = (ROOT / "docs/player.md").read_text()
BABEL = json.dumps({"presets": [str(NODE_MODULES / "@react-native/babel-preset")]})
QUIETLY = "--prefer-offline --no-audit --ignore-scripts"


def block(text, language, holding):
    (found,) = (x for x in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL) if holding in x)
    return found


def installed(tmp_path, source, package, others=""):
    app = shutil.copytree(ROOT / "tests/outside" / source, tmp_path / "app")
    (app / "package.json").write_text(json.dumps({"name": "app"} | package))
    (app / "babel.config.json").write_text(BABEL)
    url = committed_copy(tmp_path / "checkout").removeprefix("git+")
    lines = block(GUIDE, "console", "npm pack").replace("URL", url).strip()
    run("bash", "-ec", f"{lines} {others} {QUIETLY}; rm -rf left-center-right", cwd=app)
    return app


def test_an_app_installs_it_compiles_bundles_and_plays(tmp_path, server, client):
    app = installed(tmp_path, "app", {"type": "module"})
    files = [file for file in (app / "node_modules").rglob("*") if file.is_file()]
    assert sum(file.stat().st_size for file in files) < 8 * 10**6

    (app / "node_modules/openapi-fetch").symlink_to(NODE_MODULES / "openapi-fetch")
    typed = block((ROOT / "docs/frontends.md").read_text(), "ts", "openapi-fetch")
    (app / "guide.ts").write_text(typed.replace("http://127.0.0.1:8000", server.url))
    options = ["--strict", "--module", "nodenext", "--lib", "es2022,dom", "--skipLibCheck"]
    run("tsc", *options, "app.ts", "types.ts", "guide.ts", cwd=app)
    bundled = ["--module", "esnext", "--moduleResolution", "bundler", "--noEmit"]
    run("tsc", *options, *bundled, "types.ts", cwd=app)
    assert re.search(r"Seat \d wins.$", run("node", "guide.js", cwd=app))
    played = json.loads(run("node", "phone.mjs", NODE_MODULES, server.url, cwd=app))

    verdict = client.ok("verify", **unpack(played["link"]))
    assert (played["valid"], verdict["valid"], played["second"]) == (True, True, "seed_used")
    assert played["net"] == played["paid"] == verdict["payouts"][0]["net"]
    assert played["warned"][0].startswith("The house chose who starts")
    assert ("Ben\u2069 3." in played["words"], "you get $6.00" in played["words"]) == (True, True)


def test_under_jest_a_players_game_is_recorded_on_the_mock_and_replays(tmp_path, server):
    app = installed(tmp_path, "jest", {}, "react-native@0.83.9 react@19.2.0 jest@29.7.0")
    (app / "jest.config.js").write_text(block(GUIDE, "js", "transformIgnorePatterns"))
    with (app / "player.test.js").open("a") as test:
        test.write(block(GUIDE, "js", "getRandomValues"))
    folder = shutil.copytree(FOLDER, tmp_path / "mock")
    for options in (["--record", server.url], []):
        with start_mock(folder, *options) as mock:
            jest = ["node_modules/.bin/jest", "--json", "--no-watchman", "--cacheDirectory=.cache"]
            report = run("env", f"API_URL={mock.url}", *jest, cwd=app)
        assert json.loads(report)["numPassedTests"] == 1
