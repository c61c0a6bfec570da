"""Starting and stopping."""

import re
import socket
from pathlib import Path

import pytest

from service.ops.server import listen
from tests.support.client import Client
from tests.support.games import table
from tests.support.loads import largest_play
from tests.support.server import (
    COMMAND,
    Process,
    free_port,
    run_command,
    serve,
    wait_until,
)
from tests.support.wire import BODY, HEAD, answer_on


def test_sigterm_finishes_the_request_in_flight_and_leaves_nothing_behind():
    with serve() as server:
        assert server.out.read_text().startswith(f"Play at {server.url}/ ")
        with server.connect() as connection:
            connection.sendall(HEAD + b"Expect: 100-continue\r\n\r\n")
            assert b" 100 " in connection.recv(100)
            server.process.terminate()
            wait_until(lambda: "Worker shutting down" in server.err.read_text())
            connection.sendall(BODY)
            assert answer_on(connection)[1]["state"]["step"] == 1
        assert server.process.wait(20) == 0
        assert sorted(path.name for path in Path(server.folder.name).iterdir()) == ["err", "out"]


@pytest.mark.parametrize("name", ["WEB_CONCURRENCY", "FORWARDED_ALLOW_IPS", "GUNICORN_CMD_ARGS"])
def test_an_empty_setting_of_gunicorns_does_no_harm(name):
    port = free_port()
    with Process([COMMAND, "serve"], port, PORT=str(port), **{name: ""}) as server:
        assert server.workers()


def configured(*flags, **settings):
    arguments = f"--print-config {settings.pop('args', '')}"
    _, out, _ = run_command("serve", *flags, PORT="0", GUNICORN_CMD_ARGS=arguments, **settings)
    return dict(re.findall(r"(\w+) += (.*)", out))


def test_the_defaults_outlast_a_load_balancer_and_stop_within_dockers_time():
    found = configured()
    assert (found["keepalive"], found["graceful_timeout"]) == ("75", "8")


def test_settings_rank_as_they_do_in_gunicorn(tmp_path):
    (tmp_path / "conf.py").write_text("workers = 5\ntimeout = 7\nkeepalive = 9")
    found = configured(args=f"-c {tmp_path}/conf.py --timeout 0", WEB_CONCURRENCY="4")
    assert (found["workers"], found["timeout"], found["keepalive"]) == ("5", "0", "9")
    assert configured(WEB_CONCURRENCY="4")["workers"] == "4"
    assert configured("--workers", "3", args="-w 6", WEB_CONCURRENCY="many")["workers"] == "3"


HOOKED = """
from flask import request
from service.app import create_app

app, seen = create_app(), []
app.config["MAX_CONTENT_LENGTH"] = 2**21
app.before_request(lambda: seen.append([request.path, request.remote_addr]))
app.get("/seen")(lambda: seen[1:-1])
"""


def test_an_app_of_your_own_sees_each_request_once_with_its_address(tmp_path):
    (tmp_path / "mine.py").write_text(HOOKED)
    with serve(flags=("--app", "mine:app"), cwd=tmp_path) as server, Client(server.url) as client:
        assert client.raw("play", largest_play().ljust(2**21)).ok
        client.ok("odds", state=table([3] * 9))
        seen = client.get("/seen").json()
    assert seen == [["/v1/games/play", "127.0.0.1"], ["/v1/odds", "127.0.0.1"]]


def test_the_master_has_no_thread_when_it_forks(tmp_path):
    hook = "import threading\npre_fork = lambda a, b: print(threading.active_count(), flush=True)"
    (tmp_path / "gunicorn.conf.py").write_text(hook)
    with serve(2, cwd=tmp_path) as server:
        wait_until(lambda: len(server.workers()) == 2)
        assert server.out.read_text().splitlines()[1:] == ["1", "1"]


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_address_means_ipv4_too():
    with listen("::", 0) as listener:
        assert listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) == 0
