import base64
import json
import logging
import os
import re
import zlib

import pytest
import requests

from service.app import create_app
from service.game import moves
from service.ops.logs import JsonLines, for_the_log
from tests.support.client import Client, check_answer
from tests.support.games import DEALER_KEY, table, vectors
from tests.support.links import MANGLED, pack
from tests.support.sealed import sealed_game
from tests.support.server import serve, wait_until
from tests.support.wire import until_closed


def test_a_request_id_is_echoed_and_logged_without_the_body_or_query(client, server):
    answer = client.get('/a%0A"b?key=secret', headers={"X-Request-ID": "trace-1.a:b"})
    assert answer.headers["X-Request-ID"] == "trace-1.a:b"
    (line,) = wait_until(lambda: [x for x in server.log() if x.get("request_id") == "trace-1.a:b"])
    assert (line["method"], line["path"], line["status"]) == ("GET", '/a\n"b', 404)
    assert set(line) == {"time", "level", "message", "request_id", "method", "path", "status", "ms"}


@pytest.mark.parametrize("sent", [None, "", "two words", "x" * 129, "<b>", "é"])
def test_a_missing_or_odd_request_id_is_replaced(client, sent):
    ids = {
        client.get("/healthz", headers={"X-Request-ID": sent}).headers["X-Request-ID"] for _ in "ab"
    }
    assert len(ids) == 2
    assert all(re.fullmatch("[0-9a-f]{32}", made) for made in ids)


@pytest.mark.parametrize("worker", ["asgi", "gthread"])
def test_a_body_that_overruns_its_length_stays_out_of_the_log(worker):
    with serve(GUNICORN_CMD_ARGS=f"-k {worker}") as server, server.connect() as connection:
        head = "POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 1\r\n\r\n"
        connection.sendall(f'{head}{{"dealer_key":"{DEALER_KEY}"}}\r\n\r\n'.encode())
        until_closed(connection)
        server.stop()
        assert DEALER_KEY not in server.err.read_text()


FAILING = """
from flask import request
from service.app import create_app

app = create_app()
app.before_request(lambda: 1 / 0 if "fail" in request.args else None)
inner = app.wsgi_app
app.wsgi_app = lambda env, start: 1 / 0 if "crash" in env["QUERY_STRING"] else inner(env, start)
"""
ATOMS = "%(r)s %(U)s %(q)s %(f)s"


@pytest.mark.parametrize("worker", ["asgi", "gthread"])
def test_no_part_of_a_link_reaches_any_log(worker, tmp_path):
    (tmp_path / "myapp.py").write_text(FAILING)
    link = pack(vectors("receipts")[0]["request"])
    flags = f"-k {worker} --access-logfile - --access-logformat '{ATOMS}' --log-level debug"
    with serve(flags=("--app", "myapp:app"), cwd=tmp_path, GUNICORN_CMD_ARGS=flags) as server:
        for start in MANGLED:
            for end in ("", "?fail=1", "?crash=1"):
                url = server.url + start + link + end
                requests.get(url, headers={"Referer": url}, allow_redirects=False, timeout=30)
        server.stop()
        logged = server.err.read_text() + server.out.read_text()
    kept = f"/verify{link}"[:40]
    assert (f'"path": "{kept}"' in logged, f"GET {kept} HTTP" in logged) == (True, True)
    assert [at for at in range(33, len(link) - 8) if link[at : at + 8] in logged] == []
    assert ("fail=" in logged, "a=1" in logged) == (False, False)


def test_what_is_logged_of_a_link_holds_no_name_and_every_route_is_logged_whole():
    for number in range(40):
        kept = for_the_log(f"/{pack(sealed_game(number).request())}")[1:]
        assert zlib.decompressobj(-15).decompress(base64.urlsafe_b64decode(f"{kept}=")) == b""
    routes = [rule.rule for rule in create_app({}).url_map.iter_rules() if not rule.arguments]
    assert list(map(for_the_log, routes)) == routes


def test_the_access_log_can_be_turned_off():
    with serve(LCR_ACCESS_LOG="off") as server:
        server.stop()
        messages = [line["message"] for line in server.log()]
    assert messages
    assert "request" not in messages


def test_an_unexpected_exception_is_a_problem_with_the_request_id(monkeypatch, caplog):
    def fail(*_):
        raise KeyError(DEALER_KEY)

    monkeypatch.setattr(moves, "apply", fail)
    client = create_app({"LCR_ACCESS_LOG": "off"}).test_client()
    answer = client.post("/v1/games/roll", json={"state": table()}, headers={"X-Request-ID": "r1"})

    check_answer("POST", "/v1/games/roll", answer.status_code, answer.headers, answer.get_json)
    assert (answer.json["code"], answer.json["request_id"]) == ("internal_error", "r1")
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    assert "KeyError" not in answer.text
    line = JsonLines().format(caplog.records[-1])
    assert (json.loads(line)["request_id"], json.loads(line)["exception"]) == ("r1", "KeyError")
    assert DEALER_KEY not in line + answer.text


def test_gunicorns_own_log_settings_apply(tmp_path):
    with serve(GUNICORN_CMD_ARGS=f"--error-logfile {tmp_path}/log") as server:
        server.stop()
        assert server.err.read_text() == ""
    lines = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert {"request", "Shutting down: Master"} <= {line["message"] for line in lines}
    with serve(GUNICORN_CMD_ARGS="--log-level warning") as server:
        server.stop()
        assert server.log() == []


# Fewer than a real server holds, and more than its pipe does.
MAX_WAITING_LINES = 600


@pytest.mark.parametrize("reader", ["never reads", "catches up", "is gone"])
def test_a_stuck_log_stops_nothing_and_its_dropped_lines_are_counted(tmp_path, reader):
    os.mkfifo(pipe := tmp_path / "pipe")
    lower = f"from service.ops import logs\nlogs.MAX_WAITING_LINES = {MAX_WAITING_LINES}"
    (tmp_path / "gunicorn.conf.py").write_text(lower)
    with (
        open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as log,
        serve(
            wrapper=("sh", "-c", f'exec "$@" 2>{pipe}', "sh"),
            cwd=tmp_path,
            GUNICORN_CMD_ARGS="--graceful-timeout 2",
        ) as server,
    ):
        if reader == "is gone":
            log.close()
        for _ in range(1 if log.closed else MAX_WAITING_LINES // 200 + 4):
            with server.connect() as connection:
                probe = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
                connection.sendall(probe * 199 + b"GET /healthz HTTP/1.0\r\n\r\n")
                assert until_closed(connection).count(b" 200 OK") == 200
        with Client(server.url) as client:
            counted = re.search(r"lcr_log_lines_dropped_total [1-9]", client.get("/metrics").text)
            assert log.closed or counted
            if reader == "catches up":
                read = b""
                while b'"message": "log lines dropped"' not in read:
                    assert client.get("/healthz").ok
                    read += wait_until(log.read)
                    assert read.count(b"\n") < 10 * MAX_WAITING_LINES
        assert server.stop() == 0


TRACE, SPAN = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


@pytest.mark.parametrize(
    ("sent", "logged"),
    [
        (f"00-{TRACE}-{SPAN}-01", TRACE),
        (f"01-{TRACE}-{SPAN}-00-more", TRACE),
        (f"00-{TRACE}-{SPAN}-01-more", None),
        (f"ff-{TRACE}-{SPAN}-01", None),
        (f"00-{'0' * 32}-{SPAN}-01", None),
        (f"00-{TRACE}-{'0' * 16}-01", None),
        (f"00-{TRACE.upper()}-{SPAN}-01", None),
    ],
)
def test_only_a_valid_traceparent_gives_a_trace_id(caplog, sent, logged):
    caplog.set_level(logging.INFO)
    create_app({}).test_client().get("/healthz", headers={"traceparent": sent})
    assert caplog.records[-1].fields.get("trace_id") == logged
