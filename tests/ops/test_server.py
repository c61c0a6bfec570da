"""Starting and stopping."""

import os
import signal
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest

from service.ops.server import listen
from tests.support.server import serve, wait_until
from tests.support.wire import BODY, HEAD, ROLL, answer_on


def test_sigterm_finishes_the_request_in_flight_and_leaves_nothing_behind():
    with serve() as server:
        assert server.out.read_text().startswith(f"Play at {server.url}/ ")
        with server.connect() as connection, server.connect() as idle:
            connection.sendall(HEAD + b"Expect: 100-continue\r\n\r\n")
            assert b" 100 " in connection.recv(100)
            server.process.terminate()
            assert idle.recv(1) == b""
            connection.sendall(BODY)
            assert answer_on(connection)[1]["state"]["step"] == 1
        assert server.process.wait(20) == 0
        assert sorted(path.name for path in Path(server.folder.name).iterdir()) == ["err", "out"]


def test_sigterm_answers_requests_that_were_sent_but_not_yet_accepted():
    with serve() as server, ExitStack() as held:
        (worker,) = server.workers()
        os.kill(worker, signal.SIGSTOP)
        try:
            waiting = [held.enter_context(server.connect()) for _ in range(500)]
            for connection in waiting:
                connection.sendall(ROLL)
            server.process.terminate()
            wait_until(lambda: "term" in server.err.read_text())
        finally:
            os.kill(worker, signal.SIGCONT)
        assert {answer_on(connection)[0] for connection in waiting} == {200}


@pytest.mark.parametrize("name", ["WEB_CONCURRENCY", "FORWARDED_ALLOW_IPS"])
@pytest.mark.parametrize("value", ["", "many"])
def test_gunicorns_own_settings_do_no_harm(name, value):
    with serve(**{name: value}) as server:
        assert len(server.workers()) == 1


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_address_means_ipv4_too():
    with listen("::", 0) as listener:
        assert listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) == 0
