"""The worker's side of HTTP."""

import select
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from service.app import create_app
from service.lanes import Lane, NeedsThread, on_event_loop
from tests.support.client import Client
from tests.support.games import TAKE_POT, table
from tests.support.loads import JUNK, largest_play, stall
from tests.support.server import CAPPED, serve, wait_until
from tests.support.wire import BODY, HEAD, ROLL, START, answer_on, until_closed

CHUNKED = START + b"Transfer-Encoding: chunked\r\n\r\n"


def rolls(server):
    with server.connect() as connection:
        connection.sendall(ROLL)
        return answer_on(connection)[1]["state"]["step"] == 1


@pytest.mark.parametrize(
    "sent",
    [
        CHUNKED + b"".join(b"1;x=y\r\n%c\r\n" % byte for byte in BODY) + b"0\r\nA: b\r\n\r\n",
        b"\r\n" + ROLL + b"\r\n",
        ROLL.replace(b" /v1", b" http://x/v%31"),
        # What Java's own client sends to any http address.
        HEAD + b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n\r\n" + BODY,
        HEAD + b"Cookie: " + b"x" * 40_000 + b"\r\nContent_Length: 1\r\n\r\n" + BODY,
        HEAD + b"Expect: 100-continue\r\n\r\n" + BODY,
    ],
    ids=["chunks", "stray lines", "whole URL", "upgrade", "odd headers", "expect"],
)
def test_an_unusual_request_is_served_and_so_is_the_next(server, sent):
    with server.connect() as connection:
        for _ in range(2):
            connection.sendall(sent)
            assert answer_on(connection)[0] == 200


def test_requests_sent_without_waiting_are_all_answered_after_the_client_stops_sending(server):
    with server.connect() as connection:
        connection.sendall(ROLL * 50 + b"HEAD /healthz HTTP/1.0\r\n\r\n")
        connection.shutdown(socket.SHUT_WR)
        answers = until_closed(connection)
    assert (answers.count(b"HTTP/1.1 200 OK"), answers[-4:]) == (51, b"\r\n\r\n")


@pytest.mark.parametrize(
    ("sent", "status", "code"),
    [
        (b"hello\r\n\r\n", 400, "bad_http"),
        (b"\x16\x03\x01\x02\x00\x01", 400, "bad_http"),
        (b"GET http://[x/ HTTP/1.1\r\nHost: x\r\n\r\n", 400, "bad_http"),
        (HEAD + b"Content-Length: 1\r\n\r\n" + BODY, 400, "bad_http"),
        (HEAD + b"Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n" + ROLL, 400, "bad_http"),
        (HEAD + b"Cookie: " + b"x" * 200_000 + b"\r\n\r\n", 431, "bad_http"),
        (CHUNKED + b"zz\r\n" + ROLL, 400, "malformed_json"),
        (ROLL[:-1], 400, "malformed_json"),
        (START + b"Content-Length: 2000000\r\n\r\n" + ROLL, 413, "body_too_large"),
    ],
    ids=["words", "TLS", "URL", "two lengths", "two ends", "head", "chunk", "cut", "large"],
)
def test_a_broken_request_gets_a_problem_and_nothing_after_it_is_served(server, sent, status, code):
    with server.connect() as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        answer = until_closed(connection)
    assert answer.startswith(b"HTTP/1.1 %d " % status)
    assert answer.endswith(b'"%s"}' % code.encode())
    assert answer.count(b"\r\nDate: ") == 1


def test_stalled_clients_hold_nobody_up_and_are_dropped(server):
    with ExitStack() as held:
        silent, halfway = (held.enter_context(server.connect()) for _ in range(2))
        halfway.sendall(ROLL[:-1])
        stall(server, held, 900)
        assert rolls(server)
        assert not select.select([silent, halfway], [], [], 0)[0], "served before any was dropped"
        assert answer_on(halfway)[0] == 408
        assert until_closed(silent) == b""


def test_clients_that_never_read_or_hang_up_hold_nobody_up(server):
    body = largest_play().encode()
    play = START.replace(b"roll", b"play") + b"Content-Length: %d\r\n\r\n" % len(body) + body
    with ExitStack() as held, Client(server.url) as client:
        for sent in [play * 9] * 3 + [b"GET /healthz HTTP/1.0\r\n\r\n"] * 30:
            held.enter_context(server.connect()).sendall(sent)
        assert rolls(server)
        assert client.raw("play", body).status_code == 200


def test_a_crowd_of_costly_requests_is_all_answered():
    def send(case):
        with Client(server.url) as client:
            url, headers = f"{server.url}/v1/games/play", {"Content-Type": "application/json"}
            return client.session.post(url, case, headers=headers, timeout=60).status_code

    with serve(wrapper=CAPPED) as server, ThreadPoolExecutor(48) as pool:
        statuses = list(pool.map(send, [JUNK["fractions"], largest_play()] * 24))
        assert (statuses, len(server.workers())) == ([422, 200] * 24, 1)


@pytest.mark.parametrize(
    ("path", "body", "lane"),
    [
        ("/v1/games/roll", {"state": table([20] * 100)}, None),
        ("/v1/games/play", {"state": table([3] * 20)}, None),
        ("/v1/games/play", {"state": table([999] * 2), "max_steps": 1}, None),
        ("/v1/games/play", {"state": table([999] * 2)}, Lane.COMPUTING),
        ("/v1/games/play", {"state": table(rules=TAKE_POT, pot=200)}, Lane.COMPUTING),
        ("/v1/games/verify", {"start": table([999] * 2), "end": table()}, Lane.COMPUTING),
        ("/v1/odds", {"state": table([4, 3] * 9)}, Lane.WAITING),
    ],
)
def test_only_slow_work_leaves_the_event_loop(path, body, lane):
    client, asked = create_app({"LCR_ACCESS_LOG": "off"}).test_client(), None
    client.post("/v1/odds", json={"state": table()})
    token = on_event_loop.set(True)
    try:
        assert client.post(path, json=body).status_code == 200
    except NeedsThread as slow:
        asked = slow.lane
    finally:
        on_event_loop.reset(token)
    assert asked == lane


def test_a_low_limit_on_open_files_is_named_and_silent_clients_make_room():
    low = ("sh", "-c", 'ulimit -n 100; exec "$@"', "sh")
    with serve(wrapper=low) as server, ExitStack() as held:
        wait_until(lambda: "Raise `ulimit -n` from 100" in server.err.read_text())
        stall(server, held, 60)
        assert rolls(server)
        wait_until(lambda: "all 36 connections are in use" in server.err.read_text())


def test_a_low_soft_limit_on_open_files_is_raised():
    low = ("sh", "-c", 'ulimit -Sn 100; exec "$@"', "sh")
    with serve(wrapper=low) as server, ExitStack() as held:
        stall(server, held, 200)
        assert rolls(server)
        held.close()
        server.stop()
        assert "onnections" not in server.err.read_text()
