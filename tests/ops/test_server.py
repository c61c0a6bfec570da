import http.client
import json
import os
import re
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests

from tests.support.client import Client
from tests.support.games import names, table
from tests.support.server import BIN, Process, free_port, serve, wait_until

BODY = json.dumps({"state": table()}).encode()
HEAD = (
    b"POST /v1/games/roll HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
    b"Content-Length: %d\r\n" % len(BODY)
)


def plain_gunicorn(*options):
    port = free_port()
    command = [BIN / "gunicorn", "-b", f"127.0.0.1:{port}", "--no-control-socket", *options]
    # A worker that is still booting can miss SIGTERM, and the stock wait for it is 30 seconds.
    return Process([*command, "--graceful-timeout", "2", "service.app:create_app()"], port)


def test_idle_and_trickling_connections_hold_nobody_up(server):
    with ExitStack() as held:
        for place in range(50):
            held.enter_context(server.connect()).sendall([b"", HEAD, HEAD + b"\r\n{"][place % 3])
        with Client(server.url) as other:
            assert other.ok("roll", state=table())["state"]["step"] == 1


def test_clients_that_never_hang_up_hold_nobody_up(server):
    with ExitStack() as held:
        for _ in range(30):
            held.enter_context(server.connect()).sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        # Stock gthread would spend two seconds on each, well past this connection's patience.
        with server.connect() as other:
            for _ in range(30):
                other.sendall(HEAD + b"\r\n" + BODY)
                answer = http.client.HTTPResponse(other)
                answer.begin()
                assert json.load(answer)["state"]["step"] == 1


def test_sigterm_finishes_the_request_in_flight_and_leaves_nothing_behind():
    with serve() as server:
        assert server.out.read_text().startswith(f"Play at {server.url}/ ")
        with server.connect() as connection:
            connection.sendall(HEAD + b"Expect: 100-continue\r\n\r\n")
            assert b" 100 " in connection.recv(100)
            server.process.terminate()
            wait_until(lambda: "term" in server.err.read_text())
            connection.sendall(BODY)
            answer = http.client.HTTPResponse(connection)
            answer.begin()
            assert json.load(answer)["state"]["step"] == 1
        assert server.process.wait(20) == 0
        assert sorted(path.name for path in Path(server.folder.name).iterdir()) == ["err", "out"]


@pytest.mark.parametrize(
    "start",
    [lambda: serve(2), lambda: plain_gunicorn("-w2"), lambda: plain_gunicorn("-w2", "--preload")],
    ids=["serve", "gunicorn", "gunicorn --preload"],
)
def test_metrics_count_across_workers_even_killed_and_replaced_ones(start):
    with start() as server:
        for _ in range(2):
            with Client(server.url) as client:
                game = client.ok("games", players=names(2), rules={"variant": "wild"})
                end = client.ok("play", state=game["state"])
                client.ok("play", state=end["state"])
                client.get("/no/such/page")
            killed = wait_until(lambda: len(found := server.workers()) == 2 and found)
            for worker in killed:
                os.kill(worker, signal.SIGKILL)
            wait_until(lambda killed=killed: not set(killed) & set(server.workers()))
        text = requests.get(f"{server.url}/metrics", timeout=30).text
    found = dict(re.findall(r"^(lcr_\S+) (\S+)$", text, re.MULTILINE))
    assert found['lcr_games_started_total{variant="wild"}'] == "2.0"
    assert found['lcr_games_finished_total{variant="wild"}'] == "2.0"
    assert found['lcr_requests_total{route="/v1/games/play",status="200"}'] == "4.0"
    assert found['lcr_request_duration_seconds_count{route="other",status="404"}'] == "2.0"
    assert "no/such" not in text
