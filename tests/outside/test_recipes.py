"""The recipes of docs/deploying.md, run as they are written."""

import json
import re
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import requests
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from werkzeug import Request, Response
from werkzeug.serving import make_server

from tests.support.client import Client
from tests.support.games import KEY, names, table
from tests.support.house import House, nets, play_out
from tests.support.loads import largest_play
from tests.support.server import BIN, ROOT, free_port, serve
from tests.support.tools import deployed_config, nginx, run

GUIDE = (ROOT / "docs/deploying.md").read_text()
OPEN = ("/healthz", "/verify/", "/verify/checker.js")
GUARDED = ("/v1/games", "/v1/odds", "/v1/games/verify", "/v1/variants", "//v1/games", "/%761/games")


def block(language, holding):
    (found,) = [
        b for b in re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL) if holding in b
    ]
    return found


def assert_only_the_api_is_guarded(url, **wrong):
    assert {requests.get(url + path, timeout=30).status_code for path in OPEN} == {200}
    for path in GUARDED:
        for proof in ({}, wrong):
            answer = requests.post(url + path, json={}, timeout=30, **proof)
            assert (answer.status_code, answer.json()["code"]) == (401, "unauthorized"), path
            assert answer.headers["WWW-Authenticate"]


def test_a_house_behind_the_authenticating_nginx_has_books_that_balance(tmp_path):
    (tmp_path / "keys").write_text(f"{KEY}\n")
    port = free_port()
    password = run("sh", "-c", block("console", "htpasswd") + "printf %s $password", cwd=tmp_path)
    files = {file.name: file.read_text() for file in tmp_path.glob("*.htpasswd")}
    with serve(LCR_SECRET_KEYS_FILE=str(tmp_path / "keys")) as server:
        recipe = block("nginx", "auth_basic").replace("/etc/nginx/", "")
        config = deployed_config(port, [server, server]).replace(
            "\nserver {", f"\nserver {{{recipe}"
        )
        with nginx(config, port, files) as proxy:
            assert_only_the_api_is_guarded(proxy.url, auth=("backend", "guess"))
            url = proxy.url.replace("//", f"//backend:{password}@")
            house = House(url, tmp_path / "db")
            phones = house.begin("Ana", "Ben", "Cy")
            play_out(phones)
            assert password not in json.dumps([phones[0].view(), phones[0].ok("/terms")])
    assert nets(house.books()) == [-300, -300, 22, 578]


def test_the_flask_hook_lets_only_the_backend_in(tmp_path):
    (tmp_path / "myapp.py").write_text(block("python", "before_request"))
    with serve(flags=("--app", "myapp:app"), cwd=tmp_path, BACKEND_TOKEN="sesame") as server:
        assert_only_the_api_is_guarded(server.url, headers={"Authorization": "Bearer é"})
        with Client(server.url) as client:
            client.session.headers["Authorization"] = "Bearer sesame"
            assert client.ok("games", players=names(2))["next"]["action"] == "roll"


BEHIND_A_PROXY = """
from flask import request
from werkzeug.middleware.proxy_fix import ProxyFix
from service.app import create_app

app = create_app()
app.wsgi_app = ProxyFix(app.wsgi_app)
app.get("/caller")(lambda: [request.remote_addr, request.scheme])
"""


def test_behind_nginx_a_hook_sees_the_callers_own_address_and_no_forged_one(tmp_path):
    (tmp_path / "myapp.py").write_text(BEHIND_A_PROXY)
    port, forged = free_port(), {"X-Forwarded-For": "127.0.0.9", "X-Forwarded-Proto": "https"}
    with (
        serve(flags=("--app", "myapp:app"), cwd=tmp_path) as server,
        nginx(deployed_config(port, [server, server]), port),
        closing(HTTPConnection("127.0.0.1", port, source_address=("127.0.0.7", 0))) as caller,
    ):
        caller.request("GET", "/caller", headers=forged)
        assert json.load(caller.getresponse()) == ["127.0.0.7", "http"]


@contextmanager
def collector(spans):
    @Request.application
    def collect(request):
        for resource in ExportTraceServiceRequest.FromString(request.data).resource_spans:
            spans.extend(span for scope in resource.scope_spans for span in scope.spans)
        return Response()

    server = make_server("127.0.0.1", 0, collect)
    threading.Thread(target=server.serve_forever).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()


def test_stock_opentelemetry_sends_one_span_for_each_request():
    *settings, program = block("console", "opentelemetry-instrument").split("\n", 1)[1].split()[:-2]
    settings = dict(setting.split("=") for setting in settings if setting != "\\")
    trace, spans = "4bf92f3577b34da6a3ce929d0e0e4736", []
    with (
        collector(spans) as settings["OTEL_EXPORTER_OTLP_ENDPOINT"],
        serve(wrapper=(BIN / program,), **settings) as server,
    ):
        with Client(server.url) as client:
            client.session.headers["traceparent"] = f"00-{trace}-00f067aa0ba902b7-01"
            client.ok("roll", state=table())
            client.raw("play", largest_play())
            client.ok("odds", state=table([3] * 9))
        server.stop()
        logged = [line["path"] for line in server.log() if line.get("trace_id") == trace]
    assert logged == ["/v1/games/roll", "/v1/games/play", "/v1/odds"]
    assert [span.name for span in spans if span.trace_id.hex() == trace] == [
        f"POST {path}" for path in logged
    ]
