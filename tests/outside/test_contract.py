import json

import pytest

from tests.support.client import Client
from tests.support.games import KEY, names, table
from tests.support.server import ROOT, Process, free_port, serve
from tests.support.tools import NODE_MODULES, run

MOVES = {"/v1/games/roll", "/v1/games/take", "/v1/games/play", "/v1/odds"}


@pytest.mark.parametrize("keys", ["", KEY], ids=["no key", "a key"])
def test_stock_schemathesis_finds_nothing_and_reaches_the_moves(keys, tmp_path):
    with serve(LCR_SECRET_KEYS=keys) as server:
        run("schemathesis", "run", f"{server.url}/openapi.json", "--seed", "1", cwd=tmp_path)
        answered = {line["path"] for line in server.log() if line.get("status") == 200}
    assert answered >= MOVES


def test_schemathesis_carries_states_from_move_to_move_along_the_links(server, tmp_path):
    spec = (ROOT / "openapi.yaml").read_text().replace("x-requestBody", "requestBody")
    (tmp_path / "linked.yaml").write_text(spec)
    options = ["--phases", "stateful", "--seed", "1", "--report-har-path", "run.har"]
    run("schemathesis", "run", "linked.yaml", "--url", server.url, *options, cwd=tmp_path)

    issued, carried = [], 0
    for entry in json.loads((tmp_path / "run.har").read_text())["log"]["entries"]:
        if entry["response"]["status"] == 200:
            sent = json.loads(entry["request"]["postData"]["text"]).get("state")
            carried += bool(sent and sent["step"] and sent in issued)
            issued.append(json.loads(entry["response"]["content"]["text"]).get("state"))
    assert carried


def test_redocly_recommends_no_change():
    rules = ["--extends", "recommended-strict", "--format", "json"]
    assert json.loads(run("redocly", "lint", ROOT / "openapi.yaml", *rules))["problems"] == []


def test_a_prism_mock_answers_as_the_docs_say(keyless):
    port = free_port()
    command = [NODE_MODULES / ".bin/prism", "mock", ROOT / "openapi.yaml", "-p", str(port)]
    with Process([*command, "--multiprocess=false"], port) as prism, Client(prism.url) as mock:

        def ask(path, body, prefer=None):
            return mock.session.post(mock.url + path, json=body, headers={"Prefer": prefer})

        assert ask("/v1/games", {"players": names(3)}).json()["next"]["action"] == "roll"
        taking = ask("/v1/games/roll", {"state": table()}, "example=faces").json()
        assert taking["next"] == keyless.ok("play", state=taking["state"], max_steps=0)["next"]
        refused = ask("/v1/games/roll", {"state": table()}, "code=409, example=wrong_phase")
        assert (refused.status_code, refused.json()["code"]) == (409, "wrong_phase")
        assert ask("/v1/games/roll", {"state": table(), "rol": [1]}).status_code == 422
