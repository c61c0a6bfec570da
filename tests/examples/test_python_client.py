"""The small client of examples/clients/pytest, against a server that fails."""

import json
import runpy
import threading
from contextlib import contextmanager

import pytest
import requests
from werkzeug import Response
from werkzeug.serving import make_server

from tests.support.server import ROOT

lcr = runpy.run_path(ROOT / "examples/clients/pytest/lcr.py")
BUSY = Response(json.dumps({"code": "busy", "detail": ""}), 429, None, "application/problem+json")


@contextmanager
def client_that_gets(*answers):
    left = list(answers)
    server = make_server("127.0.0.1", 0, lambda *request: left.pop(0)(*request))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    try:
        yield lcr["Client"](f"http://127.0.0.1:{server.port}/")
    finally:
        server.shutdown()
    assert left == []


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(lcr["Retry"], "sleep", lambda *_: None)


def test_a_post_is_sent_again_while_the_server_is_busy():
    with client_that_gets(BUSY, Response("", 503), Response('{"win": [1]}')) as client:
        assert client.post("odds") == {"win": [1]}


def test_the_last_refusal_carries_its_code():
    with client_that_gets(*[BUSY] * 4) as client, pytest.raises(lcr["Refused"]) as refusal:
        client.post("odds")
    assert refusal.value.code == "busy"


def test_a_proxys_own_error_is_never_an_answer():
    with client_that_gets(Response("{}", 500)) as client, pytest.raises(requests.HTTPError):
        client.post("odds")
