"""The mock beside the real service: it answers as the service does or not at all."""

import json
import random
import shutil
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from werkzeug import Response
from werkzeug.serving import make_server

from service.fairness.keys import EXAMPLE_KEY
from tests.support.client import JSON, SPEC, Client
from tests.support.contract import FOLDER, GAMES, start_mock
from tests.support.edits import FIELDS
from tests.support.games import DEALER_KEY, leaves, names, play_out, replaced, sealed_setup, vectors
from tests.support.released import FOLDER as RELEASED
from tests.support.server import free_port, serve

VALUES = [None, None, None, 0, 1, 3, 5000, 5001, -1, 2.5, False, True, "", "x" * 40, "x" * 129, "3"]
VALUES += ["classic", "win", "three_dice", [], [0], [9], [0, 0], [None], {}, {"variant": "classic"}]
NAMES = [*FIELDS, "maxSteps", "dealerKey", "state/pot", "seed ", "__proto__", "constructor"]
HARMLESS_SOMEWHERE = {
    "chips": 3,
    "variant": "classic",
    "rules": {"variant": "classic"},
    "takes": [],
}
HARMLESS_SOMEWHERE |= {"three_wilds": "win", "final_roll": "three_dice", "fee_basis_points": 0}
HARMLESS_SOMEWHERE |= {"carried_pot": 0, "sealed": False, "allow_leaving": False, "seeds": []}
HARMLESS_SOMEWHERE |= {"seed": "mine", "dealer_key": "d" * 40, "seats": [0, 2], "max_steps": 2}


@pytest.fixture(scope="module")
def both():
    with (
        start_mock() as mock,
        serve(LCR_SECRET_KEYS=EXAMPLE_KEY) as real,
        requests.Session() as http,
    ):
        yield lambda path, data, headers=JSON: [
            http.post(each.url + path, data, headers=headers, timeout=30) for each in (mock, real)
        ]


def edited(rng):
    request = rng.choice(
        rng.choice([game for name, game in GAMES.items() if name != "variants"])[
            : rng.choice([1, 3, 99])
        ]
    )["request"]
    path, body = request["path"], request["body"]
    if "state" in body and rng.random() < 0.3:
        path = "/v1/games/play"
    for _ in range(rng.choice([1, 1, 2])):
        places = dict(leaves(body)) | {(): body}
        depth = rng.choice([0, 1, 2, 9])
        at = rng.choice([place for place in places if len(place) <= depth])
        if isinstance(places[at], dict) and rng.random() < 0.6:
            name = rng.choice(list(HARMLESS_SOMEWHERE))
            body = replaced(body, (*at, name), rng.choice([None, HARMLESS_SOMEWHERE[name]]))
        elif isinstance(places[at], dict) and (not at or rng.random() < 0.7):
            name = rng.choice(rng.choice([NAMES, list(HARMLESS_SOMEWHERE)]))
            body = replaced(body, (*at, name), rng.choice(VALUES))
        elif isinstance(places[at], list) and rng.random() < 0.3:
            body = replaced(body, at, {str(place): item for place, item in enumerate(places[at])})
        else:
            body = replaced(body, at, rng.choice([..., *VALUES]))
    if path == "/v1/games":
        # A key that starts a game may move in it, so the moves above must not bring that one.
        body = json.loads(json.dumps(body).replace("d" * 40, "e" * 40).replace("x" * 40, "e" * 40))
    return path, body


@pytest.mark.parametrize("seed", range(1, 5))
def test_whatever_the_mock_accepts_the_service_answers_alike(both, seed):
    rng, seen = random.Random(seed), Counter()
    # The rule says nothing unless many edits get past the mock, and the service refuses many.
    while seen.total() < 2000 or min(seen[200, True], seen[404, False]) <= 100:
        assert seen.total() < 4000
        path, body = edited(rng)
        mock, real = both(path, json.dumps(body))
        seen[mock.status_code, real.ok] += 1
        assert real.ok or not mock.ok, (path, body)
        # A sealed game is new each time, and a game with no seed gets that of a recording.
        is_new = path == "/v1/games" and not body.get("seed")
        assert not mock.ok or is_new or mock.json() == real.json(), (path, body)
    assert set(seen) == {(200, True), (404, True), (404, False)}


@pytest.mark.parametrize("case", vectors("mock"), ids=lambda case: case["name"])
def test_known_mistakes_are_refused(both, case):
    headers = {"Content-Type": case.get("content_type", "application/json")}
    mock, real = both(case["path"], json.dumps(case["body"]), headers)
    assert real.status_code == case["service"]
    assert mock.status_code == (415 if case["service"] == 415 else 404)


def test_what_only_the_text_or_a_header_shows_is_refused_too(both):
    text = json.dumps(GAMES["classic"][1]["request"]["body"])
    for data, headers in [
        (text.replace('"pot": 0', '"pot": 9, "pot": 0'), JSON),
        (text.replace('"pot": 0', '"pot": 1e-400'), JSON),
        (text.replace('"version": 1', '"version": 1.00000000000000000001'), JSON),
        (text.ljust(2**20 + 1), JSON),
        (text, {}),
        (text, JSON | {"Content-Encoding": "gzip"}),
    ]:
        assert [answer.ok for answer in both("/v1/games/roll", data, headers)] == [False, False]
    loosely = {"Content-Type": "Application/JSON; charset=utf-8"}
    assert all(both("/v1/games/roll", f"\ufeff{text}\r\n".encode(), loosely))


def studios_tests(url, key=DEALER_KEY):
    """What a frontend's tests might ask, and all that they are told."""
    players = [player | {"id": str(seat)} for seat, player in enumerate(names(4))]
    setup = {"players": players, "first_seat": 2, "stakes": {"chip_value": 5, "currency": "EUR"}}
    with Client(url) as client:
        told = []
        for more in ({"rules": {"variant": "wild"}}, {"seed": "one"}, {"seed": "two"}):
            updates, _ = play_out(client, client.ok("games", **setup, **more))
            state = updates[1]["state"]
            told += [
                updates,
                client.ok("odds", state=state),
                client.ok("play", state=state, seats=[0, 3]),
            ]
        told += [
            client.refused("roll", state=state, roll=[9]),
            client.refused("play", state=state, maxSteps=1),
        ]
        start = client.ok("games", **sealed_setup(receipts=True, dealer_key=key))
        updates, _ = play_out(client, start, dealer_key=key)
        told += [updates, client.ok("verify", start=start["state"], end=updates[-1]["state"])]
        for wrong in (
            {"dealer_key": key[::-1]},
            {"dealer_key": f"{key}\n"},
            {"dealerKey": key},
            {},
        ):
            told.append(client.refused("roll", state=updates[1]["state"], **wrong))
    return told


def test_a_studios_own_tests_pass_with_node_alone_once_they_are_recorded(server, tmp_path):
    def written():
        return {file.name: file.read_text() for file in (folder / "games").iterdir()}

    folder = shutil.copytree(FOLDER, tmp_path / "my contract")
    published = written()
    with (
        start_mock(folder, "--record", f"{server.url}/") as mock,
        start_mock(folder, "--record", server.url) as another,
        ThreadPoolExecutor(3) as pool,
    ):
        told, *at_the_same_time = pool.map(studios_tests, [mock.url, mock.url, another.url])
    first = written()
    assert (at_the_same_time, first.items() > published.items()) == ([told] * 2, True)
    assert (DEALER_KEY in str(first), DEALER_KEY[::-1] in str(first)) == (False, False)
    assert [updates[0]["state"].get("seed") for updates in told[0:9:3]] == [None, "one", "two"]
    assert [code for code, _ in told[-4:]] == [
        "bad_dealer_key",
        "invalid_request",
        "invalid_request",
        "bad_dealer_key",
    ]
    with start_mock(folder) as mock:
        assert studios_tests(mock.url) == studios_tests(mock.url, "k" * 20 + "e" * 20) == told

    with start_mock(folder, "--record", server.url) as mock, Client(mock.url) as client:
        assert (studios_tests(mock.url), written()) == (told, first)
        client.ok("void", state=told[0][1]["state"])
    assert (written().items() > first.items(), len(written()) - len(first)) == (True, 1)


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*/mock.json")), ids=lambda f: f.parent.name)
def test_what_a_release_recorded_still_replays(file, tmp_path):
    """Each was made by that release's own mock. Never record one again."""
    recorded = json.loads(file.read_text(encoding="utf-8"))
    shutil.copy(FOLDER / "mock.mjs", tmp_path)
    (tmp_path / "games").mkdir()
    for name, text in recorded["games"].items():
        (tmp_path / "games" / name).write_text(text, encoding="utf-8")
    with start_mock(tmp_path) as mock:
        for path, body, answer in recorded["told"]:
            assert requests.post(mock.url + path, json=body, timeout=30).json() == answer


def test_a_house_rule_that_names_its_default_is_another_request(server, tmp_path):
    """Release 2.1.0 took the two for one, and so gave this file the plain request's name."""
    shutil.copy(FOLDER / "mock.mjs", tmp_path)
    (tmp_path / "games").mkdir()
    players, both_rules = names(2), [{"variant": "wild", "three_wilds": "win"}, {"variant": "wild"}]
    request = {"method": "POST", "path": "/v1/games"}
    request["body"] = {"players": players, "rules": both_rules[0]}
    with Client(server.url) as real:
        wanted = [real.ok("games", players=players, rules=rules) for rules in both_rules]
    old = json.dumps([{"request": request, "answer": wanted[0]}])
    (tmp_path / "games/recorded-e8e0a5b8227f0c85.json").write_text(old)
    assert wanted[0] != wanted[1]
    for options in (["--record", server.url], []):
        with start_mock(tmp_path, *options) as mock, Client(mock.url) as client:
            assert [client.ok("games", players=players, rules=r) for r in both_rules] == wanted


def test_a_service_that_is_down_or_has_no_key_is_not_recorded(keyless_server, tmp_path):
    shutil.copy(FOLDER / "mock.mjs", tmp_path)
    for url, status in ((f"http://127.0.0.1:{free_port()}", 502), (keyless_server.url, 409)):
        with start_mock(tmp_path, "--record", url) as mock:
            assert (
                requests.post(f"{mock.url}/v1/games", json=sealed_setup(), timeout=30).status_code
                == status
            )
    assert list((tmp_path / "games").iterdir()) == []


@pytest.mark.parametrize(
    ("status", "is_kept"), [(401, False), (429, False), (500, False), (503, False), (422, True)]
)
def test_only_an_answer_about_the_request_is_recorded(tmp_path, status, is_kept):
    problem = json.dumps({"status": status, "code": "any"})
    service = make_server("127.0.0.1", 0, Response(problem, status))
    threading.Thread(target=service.handle_request, daemon=True).start()
    shutil.copytree(FOLDER, tmp_path / "mock", ignore=shutil.ignore_patterns("games"))
    with start_mock(tmp_path / "mock", "--record", f"http://127.0.0.1:{service.port}") as mock:
        assert requests.post(f"{mock.url}/v1/games", json={}, timeout=30).status_code == status
    service.server_close()
    assert any((tmp_path / "mock/games").iterdir()) is is_kept


def test_every_route_of_the_spec_is_recorded_and_replays(tmp_path):
    def answers(mock):
        for path, operations in SPEC["paths"].items():
            for method, operation in operations.items():
                content = operation.get("requestBody", {}).get("content", {})
                examples = [x for kind in content.values() for x in kind["examples"].values()]
                body = examples[0]["value"] if examples else None
                answer = requests.request(method, mock.url + path, json=body, timeout=30)
                yield path, answer.json().get("code") != "not_recorded" and answer.json()

    shutil.copy(FOLDER / "mock.mjs", tmp_path)
    with (
        serve(LCR_SECRET_KEYS=EXAMPLE_KEY) as real,
        start_mock(tmp_path, "--record", real.url) as mock,
    ):
        told = dict(answers(mock))
    assert [path for path in SPEC["paths"] if not told[path] or "code" in told[path]] == []
    with start_mock(tmp_path) as mock:
        assert dict(answers(mock)) == told
