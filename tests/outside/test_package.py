"""The npm package, as a mobile studio installs and uses it."""

import json
import shutil

from tests.support.links import unpack
from tests.support.server import ROOT
from tests.support.tools import NODE_MODULES, committed_copy, run


def test_an_app_installs_it_from_git_compiles_bundles_and_plays(tmp_path, server, client):
    app = shutil.copytree(ROOT / "tests/outside/app", tmp_path / "app")
    (app / "package.json").write_text('{"name": "app", "type": "module"}')
    url = committed_copy(tmp_path / "checkout")
    run("npm", "install", "--prefer-offline", "--no-audit", url, cwd=app)
    installed = [file for file in (app / "node_modules").rglob("*") if file.is_file()]
    assert sum(file.stat().st_size for file in installed) < 8 * 10**6

    run("tsc", "--strict", "--module", "nodenext", "--lib", "es2022", "app.ts", cwd=app)
    presets = [str(NODE_MODULES / "@react-native/babel-preset")]
    (app / "babel.config.json").write_text(json.dumps({"presets": presets}))
    played = json.loads(run("node", "phone.mjs", NODE_MODULES, server.url, cwd=app))

    verdict = client.ok("verify", **unpack(played["link"]))
    assert (played["valid"], verdict["valid"], played["second"]) == (True, True, "seed_used")
    assert played["net"] == played["paid"] == verdict["payouts"][0]["net"]
    assert played["warned"][0].startswith("The house chose who starts")


def test_its_declarations_are_those_of_the_spec():
    generated = run("openapi-typescript", ROOT / "openapi.yaml", "--default-non-nullable=false")
    assert generated.strip() == (ROOT / "player/api.d.ts").read_text().strip(), "run make spec"
