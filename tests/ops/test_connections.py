"""What a client's connection gets from `serve`."""

import select
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from service.ops.connection import MAX_HEAD
from service.ops.uploads import MAX_HELD
from tests.support.client import Client
from tests.support.loads import largest_play, stall, stall_uploads
from tests.support.server import serve, wait_until
from tests.support.wire import BODY, HEAD, ROLL, START, answer_on, in_chunks, until_closed

CHUNKED = START + b"Transfer-Encoding: chunked\r\n\r\n"


def rolls(server):
    with server.connect() as connection:
        connection.sendall(ROLL)
        return answer_on(connection)[1]["state"]["step"] == 1


@pytest.mark.parametrize(
    "sent",
    [
        CHUNKED + b"".join(b"1;x=y\r\n%c\r\n" % byte for byte in BODY) + b"0\r\nA: b\r\n\r\n",
        ROLL.replace(b" /v1", b" http://x/v%31"),
        # What Java's own client sends to any http address.
        HEAD + b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n\r\n" + BODY,
        HEAD + b"Cookie: " + b"x" * 40_000 + b"\r\nContent_Length: 1\r\n\r\n" + BODY,
        HEAD + b"Expect: 100-continue\r\n\r\n" + BODY,
        in_chunks(BODY.ljust(2**20), 512),
    ],
    ids=["chunks", "whole URL", "upgrade", "odd headers", "expect", "1 MiB in pieces"],
)
def test_an_unusual_request_is_served_and_so_is_the_next(server, sent):
    with server.connect() as connection:
        for _ in range(2):
            connection.sendall(sent)
            assert answer_on(connection)[0] == 200


def test_a_large_request_right_behind_another_is_not_lost(server):
    body = BODY.ljust(200_000)
    large = START + b"Content-Length: %d\r\n\r\n" % len(body) + body
    with server.connect() as connection:
        connection.sendall(ROLL + large + b"GET /healthz HTTP/1.0\r\n\r\n")
        assert until_closed(connection).count(b" 200 OK") == 3


def test_requests_sent_without_waiting_are_all_answered(server):
    with server.connect() as connection:
        connection.sendall(ROLL * 50 + b"HEAD /healthz HTTP/1.0\r\n\r\n")
        answers = until_closed(connection)
    assert (answers.count(b" 200 OK"), answers[-4:]) == (51, b"\r\n\r\n")


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"hello\r\n\r\n", 400),
        (HEAD + b"Content-Length: 1\r\n\r\n" + BODY, 400),
        (HEAD + b"Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n" + ROLL, 400),
        (HEAD + b"Cookie: " + b"x" * 70_000 + b"\r\n\r\n", 431),
        (CHUNKED + b"zz\r\n" + ROLL, 400),
        (START + b"Connection: close\r\nContent-Length: 2000000\r\n\r\n" + ROLL, 413),
    ],
    ids=["words", "two lengths", "two ends", "head", "chunk", "large"],
)
def test_a_broken_request_is_refused_and_nothing_after_it_is_served(server, sent, status):
    with server.connect() as connection:
        connection.sendall(sent)
        answer = connection.recv(2**16)
        connection.shutdown(1)
        answer += until_closed(connection)
    assert answer.startswith(b"HTTP/1.1 %d " % status)
    assert answer.count(b"HTTP/1.1 ") == 1


def test_stalled_clients_hold_nobody_up_and_a_stalled_body_gets_a_408(server):
    with ExitStack() as held:
        halfway, idle = (held.enter_context(server.connect()) for _ in range(2))
        idle.sendall(ROLL)
        answer_on(idle)
        halfway.sendall(ROLL[:-1])
        stall(server, held, 900)
        assert rolls(server)
        assert not select.select([halfway], [], [], 0)[0], "served before any was dropped"
        status, problem = answer_on(halfway)
        assert (status, problem["code"]) == (408, "bad_http")
        # Ten seconds on, which is past gunicorn's own keep-alive.
        idle.sendall(ROLL)
        assert answer_on(idle)[0] == 200


def roll_with_a_head_of(size):
    cookies = b"".join(b"Cookie: " + b"x" * 60_000 + b"\r\n" for _ in range(2))
    return (HEAD + cookies + b"Padding: ").ljust(size - 4, b"x") + b"\r\n\r\n" + BODY


def test_each_request_may_have_128_kib_of_headers_and_no_more(server):
    with server.connect() as connection:
        for _ in range(2):
            connection.sendall(roll_with_a_head_of(MAX_HEAD))
            assert answer_on(connection)[0] == 200
        connection.sendall(roll_with_a_head_of(MAX_HEAD + 1))
        assert connection.recv(2**16).startswith(b"HTTP/1.1 431 ")


def test_a_client_that_never_ends_its_first_head_is_dropped_and_a_slow_body_is_not():
    with serve(GUNICORN_CMD_ARGS="--keep-alive 1") as server, ExitStack() as held:
        uploading, silent, dripping = (held.enter_context(server.connect()) for _ in range(3))
        uploading.sendall(ROLL[:-1])
        dripping.sendall(START)
        with suppress(ConnectionError):
            wait_until(lambda: dripping.sendall(b"x") or select.select([dripping], [], [], 0)[0])
        assert until_closed(silent) == b""
        uploading.sendall(ROLL[-1:])
        assert answer_on(uploading)[0] == 200


@pytest.mark.skipif(sys.platform != "linux", reason="it is Linux's own limit")
def test_a_client_that_never_reads_is_dropped(tmp_path):
    (tmp_path / "gunicorn.conf.py").write_text("import service.ops.worker as w\nw.UNREAD_MS = 300")
    with serve(cwd=tmp_path) as server, socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        deaf.connect(("127.0.0.1", server.port))
        servers_end = f":{server.port:04X} 0100007F:{deaf.getsockname()[1]:04X} "
        wait_until(lambda: servers_end in Path("/proc/net/tcp").read_text())
        deaf.sendall(b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 9)
        wait_until(lambda: servers_end not in Path("/proc/net/tcp").read_text())


def test_clients_that_never_read_or_hang_up_hold_nobody_up(server):
    body = largest_play().encode()
    play = START.replace(b"roll", b"play") + b"Content-Length: %d\r\n\r\n" % len(body) + body
    with ExitStack() as held, Client(server.url) as client:
        for sent in [play * 3] * 3 + [b"GET /healthz HTTP/1.0\r\n\r\n"] * 30:
            held.enter_context(server.connect()).sendall(sent)
        assert rolls(server)
        assert client.raw("play", body).status_code == 200


def test_large_bodies_share_a_bounded_room_and_give_it_back():
    large, uploads = BODY.ljust(2**20), 2 * MAX_HELD // 2**20
    with serve() as server, Client(server.url) as client:
        with ExitStack() as held:
            stalled = stall_uploads(server, held, uploads)
            wait_until(lambda: len(select.select(stalled, [], [], 0)[0]) >= uploads / 2)
            refused = select.select(stalled, [], [], 0)[0]
            assert uploads / 2 <= len(refused) < uploads
            assert {answer_on(each)[1]["code"] for each in refused} == {"busy"}
            assert rolls(server)
        wait_until(lambda: client.raw("roll", large).ok)
        assert all(client.raw("roll", large).ok for _ in range(uploads))


def test_a_low_soft_limit_on_open_files_is_raised():
    low = ("sh", "-c", 'ulimit -Sn 100; exec "$@"', "sh")
    with serve(wrapper=low) as server, ExitStack() as held:
        stall(server, held, 200)
        assert rolls(server)
