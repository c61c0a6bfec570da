"""A setting of gunicorn's does what its docs say, or start-up says that it cannot."""

import os
import signal
import socket
import struct
import sys

import pytest
import requests

from service.fairness.keys import EXAMPLE_KEY, SecretKey
from service.ops.worker import IGNORED
from tests.support.client import Client
from tests.support.games import KEY, sealed_setup
from tests.support.server import free_port, is_running, run_command, serve, wait_until
from tests.support.wire import answer_on

MINE = """
import os
from flask import request
from service.app import create_app

app, LOADED_WITH = create_app(), os.environ.get("GREETING")

@app.get("/mine")
def mine():
    return [{edition}, LOADED_WITH, request.script_root, request.cookies]
"""
PROMETHEUS_RECIPE = """
from prometheus_client import multiprocess

def child_exit(server, worker):
    multiprocess.mark_process_dead(worker.pid)
"""


def get(server, path, **options):
    return requests.get(server.url + path, timeout=30, **options)


def key_id(server):
    with Client(server.url) as client:
        return client.ok("games", **sealed_setup())["state"]["seal"]["key_id"]


@pytest.fixture(scope="module")
def configured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("configured")
    (folder / "lib").mkdir()
    (folder / "lib/mine.py").write_text(MINE.format(edition=1))
    raw_env = ["GREETING=hello", f"LCR_SECRET_KEYS={KEY}", "SCRIPT_NAME=/lcr"]
    (folder / "gunicorn.conf.py").write_text(f"{PROMETHEUS_RECIPE}\nraw_env = {raw_env}")
    arguments = "--pythonpath lib --asgi-lifespan on"
    with serve(flags=("--app", "mine:app"), cwd=folder, GUNICORN_CMD_ARGS=arguments) as server:
        yield server


def test_raw_env_pythonpath_and_script_name_reach_the_app(configured):
    assert get(configured, "/lcr/mine").json() == [1, "hello", "/lcr", {}]
    assert get(configured, "/v/mine", headers={"SCRIPT_NAME": "/v"}).json()[2] == "/v"
    assert get(configured, "/v1/variants", headers={"SCRIPT_NAME": "/v"}).ok
    assert key_id(configured) == SecretKey(KEY).id


def test_two_cookie_headers_are_two_cookies(configured):
    with configured.connect() as connection:
        connection.sendall(b"GET /mine HTTP/1.0\r\nCookie: a=1\r\nCookie: b=2\r\n\r\n")
        assert answer_on(connection)[1][3] == {"a": "1", "b": "2"}


def test_prometheus_clients_own_recipe_leaves_the_metrics_whole(configured):
    assert 'lcr_requests_total{route="/healthz",status="200"}' in get(configured, "/metrics").text


def test_reload_loads_edited_code(tmp_path):
    (tmp_path / "mine.py").write_text(MINE.format(edition=1))
    with serve(flags=("--app", "mine:app"), cwd=tmp_path, GUNICORN_CMD_ARGS="--reload") as server:

        def has_edit():
            # The reloader sees a change only once it has looked at the file.
            if len(server.workers()) == server.err.read_text().count("Booting") == 1:
                (tmp_path / "mine.py").write_text(MINE.format(edition=22))
            return get(server, "/mine").json()[0] == 22

        assert get(server, "/mine").json()[0] == 1
        wait_until(has_edit)


@pytest.mark.parametrize("flags", ["", "--reuse-port"])
def test_sighup_reads_the_keys_again_and_keeps_the_old_over_a_bad_file(tmp_path, flags):
    def reload(keys):
        (worker,) = server.workers()
        (tmp_path / "keys").write_text(keys)
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: not is_running(worker))

    (tmp_path / "keys").write_text(KEY)
    with serve(LCR_SECRET_KEYS_FILE=str(tmp_path / "keys"), GUNICORN_CMD_ARGS=flags) as server:
        for keys in ("n" * 32, "short", f"{EXAMPLE_KEY},{KEY}"):
            reload(keys)
            assert key_id(server) == SecretKey("n" * 32).id
        assert "The old keys go on. LCR_SECRET_KEYS_FILE: key 1" in server.err.read_text()


def test_reuse_port_lets_another_server_share_the_port():
    with serve(GUNICORN_CMD_ARGS="--reuse-port") as server:
        socket.create_server(("127.0.0.1", server.port), reuse_port=True).close()
        assert get(server, "/healthz").ok


def test_a_daemon_removes_its_metrics_folder_as_it_stops(tmp_path):
    port, pid = free_port(), tmp_path / "pid"
    settings = {"TMPDIR": str(tmp_path), "GUNICORN_CMD_ARGS": f"--daemon --pid {pid}"}
    assert run_command("serve", "--port", str(port), "--workers", "1", **settings)[0] == 0
    master = int(wait_until(lambda: pid.exists() and pid.read_text()))
    try:
        assert requests.get(f"http://127.0.0.1:{port}/metrics", timeout=30).ok
        (folder,) = tmp_path.glob("left-center-right-*")
    finally:
        os.kill(master, signal.SIGTERM)
    wait_until(lambda: not folder.exists())


def test_the_uwsgi_protocol_works_with_the_worker_that_its_error_names():
    fields = {"REQUEST_METHOD": "GET", "PATH_INFO": "/healthz", "SERVER_PROTOCOL": "HTTP/1.1"}
    texts = [text.encode() for pair in fields.items() for text in pair]
    packet = b"".join(struct.pack("<H", len(text)) + text for text in texts)
    with (
        serve(GUNICORN_CMD_ARGS="--protocol uwsgi -k gthread") as server,
        server.connect() as proxy,
    ):
        proxy.sendall(struct.pack("<BHB", 0, len(packet), 0) + packet)
        assert answer_on(proxy)[1] == {"status": "ok"}


@pytest.mark.parametrize("flags", ["", "--reuse-port"])
def test_sigusr2_starts_a_new_master_that_outlives_the_old(tmp_path, flags):
    with serve(GUNICORN_CMD_ARGS=f"--pid {tmp_path}/pid {flags}") as server:
        server.process.send_signal(signal.SIGUSR2)
        wait_until(lambda: len(server.workers()) == 2)
        master = int((tmp_path / "pid.2").read_text())
        try:
            assert server.stop() == 0
            assert get(server, "/healthz").ok
            assert "lcr_requests_total{" in get(server, "/metrics").text
        finally:
            os.kill(master, signal.SIGTERM)
            wait_until(lambda: server.err.read_text().count("Shutting down") == 2)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a listener's backlog")
@pytest.mark.parametrize(("arguments", "backlog"), [("", 2048), ("--backlog 333", 333)])
def test_the_listen_queue_is_as_long_as_it_was_set(arguments, backlog):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        arguments += f" --bind fd://{listener.fileno()}"
        with serve(listener=listener, GUNICORN_CMD_ARGS=arguments):
            # For a listener, that is what `tcpi_sacked` holds.
            info = listener.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 32)
            assert struct.unpack_from("I", info, 28) == (backlog,)


def test_each_setting_that_has_no_effect_is_warned_of_and_the_server_starts(tmp_path):
    numbers = "worker_connections", "threads", "websocket_max_message_size", "max_requests"
    settings = dict.fromkeys(IGNORED, True) | dict.fromkeys(numbers, 99)
    settings |= {"suppress_ragged_eofs": False, "tmp_upload_dir": "/", "preload_app": False}
    settings |= {"statsd_host": "127.0.0.1:9", "control_socket": "here", "ciphers": "HIGH"}
    (tmp_path / "gunicorn.conf.py").write_text(f"globals().update({settings})")
    with serve(cwd=tmp_path, LCR_SECRET_KEYS=f'{KEY},"{KEY}"') as server:
        warnings = [line["message"] for line in server.log() if line["level"] == "warning"]
    for name in (*settings, f"{SecretKey(f'{chr(34)}{KEY}{chr(34)}').id} begins or ends with a"):
        assert sum(name in warning.split(".")[0] for warning in warnings) == 1, name
    assert len(warnings) == len(settings) + 1


def test_the_defaults_give_no_warning(keyless_server):
    assert [line for line in keyless_server.log() if line["level"] == "warning"] == []


def test_the_settings_can_be_checked_beside_a_running_server(server):
    checked = run_command("serve", PORT=str(server.port), GUNICORN_CMD_ARGS="--check-config")
    assert checked[:2] == (0, "")
