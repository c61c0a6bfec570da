import json
import re
import shutil

import pytest
import requests
from openapi_core import Config, OpenAPI
from openapi_core.contrib.requests import RequestsOpenAPIRequest, RequestsOpenAPIResponse

from tests.support.client import SPEC, Client, examples
from tests.support.contract import GAMES, GUIDE, screens
from tests.support.games import KEY, names, replaced, table
from tests.support.server import ROOT, Process, free_port, serve
from tests.support.tools import NODE_MODULES, run

MOVES = {"/v1/games/roll", "/v1/games/take", "/v1/games/play", "/v1/odds"}


# Without a key only sealing differs, and the fixed cases reach that on every route.
@pytest.mark.parametrize(
    ("keys", "options"),
    [(KEY, []), ("", ["--phases", "examples,coverage"])],
    ids=["a key", "no key"],
)
def test_stock_schemathesis_finds_nothing_and_reaches_the_moves(keys, options, tmp_path):
    with serve(LCR_SECRET_KEYS=keys) as server:
        spec = f"{server.url}/openapi.json"
        run("schemathesis", "run", spec, "--seed", "1", *options, cwd=tmp_path)
        answered = {line["path"] for line in server.log() if line.get("status") == 200}
    assert answered >= MOVES


def test_schemathesis_carries_states_from_move_to_move_along_the_links(server, tmp_path):
    spec = (ROOT / "openapi.yaml").read_text().replace("x-requestBody", "requestBody")
    (tmp_path / "linked.yaml").write_text(spec)
    options = ["--phases", "stateful", "--seed", "1", "--report-har-path", "run.har"]
    options += ["--mode", "positive"]
    run("schemathesis", "run", "linked.yaml", "--url", server.url, *options, cwd=tmp_path)

    issued, carried = [], 0
    for entry in json.loads((tmp_path / "run.har").read_text())["log"]["entries"]:
        if entry["response"]["status"] == 200:
            sent = json.loads(entry["request"]["postData"]["text"]).get("state")
            carried += bool(sent and sent["step"] and sent in issued)
            issued.append(json.loads(entry["response"]["content"]["text"]).get("state"))
    assert carried


@pytest.mark.parametrize("source", ["the file", "/openapi.json", "/openapi-3.0.json"])
def test_openapi_core_accepts_real_traffic_on_any_host_and_not_a_wrong_field(source):
    with serve(flags=["--example-key"]) as server, requests.Session() as http:
        document = SPEC if source == "the file" else http.get(server.url + source).json()
        guide = re.search(r"`(Config\(.*?\))`", GUIDE)[1]
        spec = OpenAPI.from_dict(document, config=eval(guide, {"Config": Config, "json": json}))

        def exchange(method, path, body):
            answer = http.request(method, server.url + path, json=body, timeout=30)
            answer.request.url = f"https://games.example.com{path}"
            return RequestsOpenAPIRequest(answer.request), RequestsOpenAPIResponse(answer)

        nulls = {"state": table(opening=None), "roll": None, "dealer_key": None}
        cases = [case[1:4] for case in examples()]
        cases += [("POST", "/v1/games/roll", nulls), ("POST", "/v1/games/take", {"state": table()})]
        cases += [("POST", "/v1/games", {"players": names(2), "rules": None})]
        for case in cases:
            request, answer = exchange(*case)
            spec.validate_request(request)
            spec.validate_response(request, answer)
        request, _ = exchange("POST", "/v1/games/roll", {"state": table(), "roll": [7]})
        assert spec.unmarshal_request(request).errors


def test_redocly_recommends_no_change():
    rules = ["--extends", "recommended-strict", "--format", "json"]
    assert json.loads(run("redocly", "lint", ROOT / "openapi.yaml", *rules))["problems"] == []


def prism(*arguments):
    port = free_port()
    command = [NODE_MODULES / ".bin/prism", *arguments, "-p", str(port), "--multiprocess=false"]
    return Process(command, port)


def test_a_prism_mock_answers_as_the_docs_say():
    with prism("mock", ROOT / "openapi.yaml") as running, Client(running.url) as mock:

        def ask(path, body, prefer=None):
            return mock.session.post(mock.url + path, json=body, headers={"Prefer": prefer})

        endings = set()
        for path, name in screens():
            operation = SPEC["paths"][path]["post"]
            sent, wanted = (
                part["content"]["application/json"]["examples"][name]["value"]
                for part in (operation["requestBody"], operation["responses"]["200"])
            )
            answer = ask(path, sent, f"example={name}")
            assert (answer.json(), answer.headers.get("sl-violations")) == (wanted, None)
            endings |= {event.get("reason") for event in wanted.get("events", ())}
        assert len(endings - {None}) == 8
        assert ask("/v1/games", {"players": names(3)}).json()["next"]["action"] == "roll"
        refused = ask("/v1/games/roll", {"state": table()}, "code=409, example=wrong_phase")
        assert (refused.status_code, refused.json()["code"]) == (409, "wrong_phase")
        assert ask("/v1/odds", {"state": table()}, "code=429").headers["Retry-After"] == "1"
        assert ask("/v1/games/roll", {"state": table(), "rol": [1]}).status_code == 422
        for name, status in {
            "Иван\u2019s 🎲": 200,
            "a\x85b": 422,
            "a\x7fb": 422,
            "a\tb": 422,
        }.items():
            assert ask("/v1/games", {"players": [{"name": name}] * 2}).status_code == status


def test_prisms_proxy_fails_a_backend_that_drops_a_field(tmp_path):
    game = GAMES["classic"]
    broken = replaced(game, (1, "answer", "events", 0, "faces"), ...)
    broken = replaced(broken, (-1, "answer", "state", "result"), ...)
    (tmp_path / "games").mkdir()
    (tmp_path / "games/broken.json").write_text(json.dumps(broken))
    script, port = shutil.copy(ROOT / "examples/mock/mock.mjs", tmp_path), free_port()
    with (
        Process(["node", script, str(port)], port) as backend,
        prism("proxy", ROOT / "openapi.yaml", backend.url, "--errors") as proxy,
        Client(proxy.url) as client,
    ):
        sent = [step["request"] for step in game]
        answers = [client.session.post(proxy.url + r["path"], json=r["body"]) for r in sent]
    failed = {place: answer.text for place, answer in enumerate(answers) if not answer.ok}
    assert list(failed) == [1, len(game) - 1]
    assert ("'faces'" in failed[1], "'result'" in failed[len(game) - 1]) == (True, True)
