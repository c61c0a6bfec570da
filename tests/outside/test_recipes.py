"""The recipes of docs/deploying.md, run as they are written."""

import csv
import json
import re
import sys
from collections import Counter

import requests

from tests.support.client import Client
from tests.support.games import KEY, names, table
from tests.support.loads import largest_play
from tests.support.server import BIN, ROOT, free_port, serve, wait_until
from tests.support.tools import deployed_config, nginx, run

GUIDE = (ROOT / "docs/deploying.md").read_text()
OPEN = ("/healthz", "/verify/", "/verify/main.js")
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


def test_an_evening_behind_the_authenticating_nginx_has_books_that_balance(tmp_path):
    (tmp_path / "keys").write_text(f"{KEY}\n")
    port, hashed = free_port(), run("openssl", "passwd", "-6", "sesame")
    with serve(LCR_SECRET_KEYS_FILE=str(tmp_path / "keys")) as server:
        recipe = block("nginx", "auth_basic").replace("/etc/nginx/", "")
        config = deployed_config(port, [server, server]).replace(
            "\nserver {", f"\nserver {{{recipe}"
        )
        with nginx(config, port, {"left-center-right.htpasswd": f"backend:{hashed}"}) as proxy:
            assert_only_the_api_is_guarded(proxy.url, auth=("backend", "guess"))
            url = proxy.url.replace("//", "//backend:sesame@")
            example = ROOT / "docs/examples/gaming_platform.py"
            printed = run(sys.executable, example, url, tmp_path / "books.csv")
    assert ("sesame" in printed, printed.count(f"Link: {proxy.url}/verify#")) == (False, 3)
    with (tmp_path / "books.csv").open(encoding="utf-8-sig", newline="") as file:
        lines, sums = list(csv.DictReader(file)), Counter()
    for line in lines:
        sums[line["game"], line["outcome"]] += int(line["net"])
    assert [(outcome, net) for (_, outcome), net in sums.items()] == [("won", 0)] * 2 + [
        ("void", 0)
    ]
    assert sum(int(line["net"]) for line in lines if line["account"] == "(house)") == 44


def test_the_flask_hook_lets_only_the_backend_in(tmp_path):
    (tmp_path / "myapp.py").write_text(block("python", "before_request"))
    with serve(flags=("--app", "myapp:app"), cwd=tmp_path, BACKEND_TOKEN="sesame") as server:
        assert_only_the_api_is_guarded(server.url, headers={"Authorization": "Bearer é"})
        with Client(server.url) as client:
            client.session.headers["Authorization"] = "Bearer sesame"
            assert client.ok("games", players=names(2))["next"]["action"] == "roll"


def test_stock_opentelemetry_makes_one_span_for_each_request():
    *settings, program = block("console", "opentelemetry-instrument").split("\n", 1)[1].split()[:-2]
    settings = dict(setting.split("=") for setting in settings if setting != "\\")
    trace = "4bf92f3577b34da6a3ce929d0e0e4736"
    with serve(wrapper=(BIN / program,), **settings) as server:
        with Client(server.url) as client:
            client.session.headers["traceparent"] = f"00-{trace}-00f067aa0ba902b7-01"
            client.ok("roll", state=table())
            client.raw("play", largest_play())
            client.ok("odds", state=table([3] * 9))
        wait_until(lambda: "/v1/odds" in server.out.read_text())
        server.stop()
        spans = map(json.loads, re.findall(r"^\{.*?^\}", server.out.read_text(), re.M | re.S))
        logged = [line["path"] for line in server.log() if line.get("trace_id") == trace]
    traced = [span["name"] for span in spans if span["context"]["trace_id"] == f"0x{trace}"]
    assert logged == ["/v1/games/roll", "/v1/games/play", "/v1/odds"]
    assert traced == [f"POST {path}" for path in logged]
