import os
import re
import signal

import pytest
import requests

from service.app import create_app
from service.ops import metrics
from tests.support.client import Client
from tests.support.games import names, table
from tests.support.server import BIN, Process, free_port, serve, wait_until

# As prometheus_client's docs ask. `serve` sets it by itself.
FOLDER = {"PROMETHEUS_MULTIPROC_DIR": "metrics"}


def plain_gunicorn(*options):
    port = free_port()
    command = [BIN / "gunicorn", "-b", f"127.0.0.1:{port}", "--no-control-socket", *options]
    # A worker that is still booting can miss SIGTERM, and the stock wait for it is 30 seconds.
    return Process(
        [*command, "--graceful-timeout", "2", "service.app:create_app()"], port, **FOLDER
    )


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


def counts_a_new_game(server):
    with Client(server.url) as client:
        client.ok("games", players=names(2))
        return 'lcr_games_started_total{variant="classic"} 1.0' in client.get("/metrics").text


@pytest.mark.parametrize("folder", ["", "not/yet/there"])
def test_an_empty_or_missing_folder_is_no_fault(folder):
    with serve(PROMETHEUS_MULTIPROC_DIR=folder) as server:
        assert counts_a_new_game(server)


def test_a_failure_of_metrics_never_fails_a_move(monkeypatch):
    client = create_app({"LCR_ACCESS_LOG": "off"}).test_client()
    monkeypatch.setattr(metrics, "_current", lambda: 1 / 0)
    assert client.post("/v1/games", json={"players": names(2)}).status_code == 200
    assert client.post("/v1/games/play", json={"state": table()}).status_code == 200
