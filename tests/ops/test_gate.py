"""No table waits for another. A route of the test's own stands in for work that takes long."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from itertools import islice

import pytest
import requests

from service.api import gate
from service.api.gate import MAX_WAITING
from service.app import create_app
from tests.support.client import JSON, Client, path_of
from tests.support.games import KEY, TAKE_POT, table
from tests.support.loads import JUNK, costly_requests
from tests.support.server import CAPPED, ROOT, serve, wait_until
from tests.support.wire import START

COSTLY = costly_requests() | {
    "a pot that comes back": ("play", json.dumps({"state": table(rules=TAKE_POT, pot=200)})),
    "every seat named": ("play", json.dumps({"state": table([999] * 2), "seats": [0, 1]})),
    "junk": ("roll", JUNK["fractions"]),
}
LARGEST = table([20] * 100)


@pytest.fixture(scope="module")
def gated():
    flags = ("--app", "tests.ops.gated_app:app")
    with serve(wrapper=CAPPED, flags=flags, cwd=ROOT, LCR_SECRET_KEYS=KEY) as server:
        yield server


@contextmanager
def turn_held(server):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(requests.get, f"{server.url}/hold", timeout=90)
        assert requests.get(f"{server.url}/is-held", timeout=30).json()["held"]
        try:
            yield
        finally:
            requests.get(f"{server.url}/release", timeout=30)


def send(server, route, body):
    with Client(server.url) as client:
        return client.raw(route, body)


def held_bytes(server):
    return requests.get(f"{server.url}/held-bytes", timeout=30).json()["held"]


def hang_up(connection):
    """It returns once the server has noticed."""
    connection.shutdown(socket.SHUT_WR)
    assert connection.recv(1) == b""


def test_each_kind_of_costly_work_waits_and_then_hears_busy(gated):
    with ThreadPoolExecutor(len(COSTLY)) as pool, turn_held(gated):
        answers = dict(zip(COSTLY, pool.map(lambda c: send(gated, *c), COSTLY.values()), strict=1))
    assert {name: each.status_code for name, each in answers.items()} == dict.fromkeys(COSTLY, 429)
    assert {(a.json()["code"], a.headers["Retry-After"]) for a in answers.values()} == {
        ("busy", "1")
    }
    statuses = {name: send(gated, *case).status_code for name, case in COSTLY.items()}
    assert statuses == dict.fromkeys(COSTLY, 200) | {"junk": 422}


def test_quick_work_passes_a_full_queue_which_has_an_end(gated):
    case, crowd = COSTLY["`play` of 300 moves"], MAX_WAITING + 10
    with ThreadPoolExecutor(crowd) as pool, Client(gated.url) as client:
        with turn_held(gated):
            sent = [pool.submit(send, gated, *case) for _ in range(crowd)]
            turned_away = list(islice(as_completed(sent), 10))
            assert {each.result().status_code for each in turned_away} == {429}
            client.ok("roll", state=LARGEST)
            client.ok("play", state=LARGEST, seats=[0, 1, 2])
            client.ok("play", state=LARGEST, max_steps=1)
            client.ok("play", state=table([1999, 0], "dots_to_win"), seats=[0])
            client.ok("play", state=table([3] * 5))
            assert all(client.get(page).ok for page in ("/", "/healthz", "/metrics"))
        assert 200 in {each.result().status_code for each in sent}


def test_no_work_is_done_for_a_caller_who_has_hung_up(gated):
    body = COSTLY["`play` of 300 moves"][1].encode()
    head = START.replace(b"roll", b"play") + b"X-Request-ID: gone\r\n"
    with turn_held(gated), gated.connect() as connection:
        connection.sendall(head + b"Content-Length: %d\r\n\r\n" % len(body) + body)
        wait_until(lambda: held_bytes(gated))
        hang_up(connection)
    (line,) = wait_until(lambda: [x for x in gated.log() if x.get("request_id") == "gone"])
    assert line["status"] == 429


def test_the_body_of_a_caller_who_has_hung_up_counts_until_its_thread_lets_go(gated):
    with turn_held(gated):
        with gated.connect() as connection:
            connection.sendall(START + b"Content-Length: 50000\r\n\r\n" + b" " * 50_000)
            wait_until(lambda: held_bytes(gated) == 50_000)
            hang_up(connection)
        assert held_bytes(gated) == 50_000
    wait_until(lambda: held_bytes(gated) == 0)


def test_far_too_many_brackets_are_refused_without_a_turn(gated):
    with turn_held(gated):
        problem = send(gated, "roll", JUNK["empty objects"]).json()
    assert (problem["code"], "brackets" in problem["detail"]) == ("malformed_json", True)


def test_the_interpreter_changes_hands_quickly_only_while_costly_work_has_its_turn(gated):
    def microseconds():
        found = requests.get(f"{gated.url}/switch-interval", timeout=30).json()
        assert found["quick"] == 1, "only this request is quick"
        return round(found["seconds"] * 1e6)

    with turn_held(gated):
        during = microseconds()
    assert send(gated, *COSTLY["junk"]).status_code == 422
    assert (during, microseconds()) == (300, 2000)


class Clock:
    """Each look at the work finds a tenth of a millisecond more done, and a pause takes no time."""

    def __init__(self):
        self.work, self.pauses = 0, []
        self.sleep = self.pauses.append

    def thread_time(self):
        self.work += 0.0001
        return self.work

    def monotonic(self):
        return self.work + sum(self.pauses)


@pytest.mark.parametrize("name", ["the largest `play`", "the largest `verify`"])
def test_a_long_game_stands_aside_only_for_a_quick_request_and_within_a_budget(name, monkeypatch):
    route, body = COSTLY[name]
    caller, answers, stretches = create_app({}).test_client(), [], []
    for quick in (set(), {1}):
        monkeypatch.setattr(gate, "time", clock := Clock())
        monkeypatch.setattr(gate, "QUICK", quick)
        answers.append(caller.post(path_of(route), data=body, headers=JSON).json)
        stretches.append(clock.monotonic() / clock.work)
    assert (stretches[0], round(stretches[1]) == 3) == (1, True)
    assert ("events" in answers[0], answers[0]) == (True, answers[1])


@pytest.mark.parametrize("hook", ["after_request", "teardown_request", "teardown_appcontext"])
def test_the_turn_ends_even_if_an_operators_hook_fails(hook, monkeypatch):
    def fail(_):
        raise KeyError

    monkeypatch.setattr(gate, "PATIENCE_SECONDS", 0)
    (route, body), app = COSTLY["`play` of 300 moves"], create_app({})
    getattr(app, hook)(fail)
    # On a thread of its own, as under a server.
    with ThreadPoolExecutor(1) as pool:
        spoiled = pool.submit(app.test_client().post, path_of(route), data=body, headers=JSON)
    assert spoiled.exception() or spoiled.result().status_code == 500
    healthy = create_app({}).test_client()
    assert healthy.post(path_of(route), data=body, headers=JSON).status_code == 200
