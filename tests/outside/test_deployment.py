import os
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count

import pytest
import requests

from tests.support.client import Client
from tests.support.games import DEALER_KEY, RULES, follow, sealed_setup, table
from tests.support.links import MANGLED
from tests.support.server import ROOT, free_port, serve, wait_until
from tests.support.tools import deployed_config, nginx, run
from tests.support.wire import answer_on

OLD, NEW = "o" * 32, "n" * 32
IN_PLAY, THREADS = 200, 8


class Cluster:
    """Two replicas behind the configuration in deploy/."""

    def __init__(self, stack):
        self.stack = stack
        self.replicas = [stack.enter_context(serve(LCR_SECRET_KEYS=OLD)) for _ in range(2)]
        port = free_port()
        self.proxy = proxy = stack.enter_context(nginx(deployed_config(port, self.replicas), port))
        self.url = proxy.url
        # pytest shows this if the test fails.
        stack.callback(lambda: print(proxy.err.read_text()))

    def kill(self, place):
        replica = self.replicas[place]
        for pid in (replica.process.pid, *replica.workers()):
            os.kill(pid, signal.SIGKILL)

    def replace(self, place, keys):
        self.replicas[place].stop()
        fresh = serve(port=self.replicas[place].port, LCR_SECRET_KEYS=keys)
        self.replicas[place] = self.stack.enter_context(fresh)


class Resending(Client):
    """Sends a request again if its answer is cut off, which nginx cannot do once it has begun."""

    def __init__(self, url, cut_off):
        super().__init__(url)
        self.cut_off = cut_off

    def request(self, method, path, **options):
        try:
            return super().request(method, path, **options)
        except (requests.exceptions.ChunkedEncodingError, requests.ConnectionError):
            self.cut_off.append(path)
            return super().request(method, path, **options)


class Casino:
    """Keeps games in play, starting another whenever one ends and has been verified."""

    def __init__(self, url, auditor):
        self.url, self.auditor, self.closing = url, auditor, threading.Event()
        self.playing, self.verified, self.numbers = {}, [], count()
        self.cut_off = []

    def deal(self):
        with Resending(self.url, self.cut_off) as client:
            games = [self.game(client) for _ in range(IN_PLAY // THREADS)]
            while games:
                game = games.pop(0)
                if next(game, None):
                    games.append(game)
                elif not self.closing.is_set():
                    games.insert(0, self.game(client))

    def game(self, client):
        number = next(self.numbers)
        # Listed before it is created, so that no game is missed while its key is still unknown.
        self.playing[number] = None
        update = client.ok("games", **sealed_setup(rules=RULES[number % len(RULES)]))
        start, takes = update["state"], []
        self.playing[number] = start["seal"]["key_id"]
        while "next" in update:
            yield True
            step = update["state"]["step"]
            update, take = follow(client, update, dealer_key=DEALER_KEY)
            takes += [{"step": step, "take": take}] if take else []
        # Not through nginx, which would limit so many verdicts from one address.
        with Client(self.auditor) as auditor:
            assert auditor.ok("verify", start=start, end=update["state"], takes=takes)["valid"]
        self.verified.append(self.playing.pop(number))

    @contextmanager
    def open(self):
        with ThreadPoolExecutor(THREADS) as pool:
            self.dealers = [pool.submit(self.deal) for _ in range(THREADS)]
            try:
                yield
            finally:
                self.closing.set()
            for dealer in self.dealers:
                dealer.result()

    def wait(self, condition):
        """A dealer stops early only by failing, and that first failure is the one to report."""
        wait_until(lambda: condition() or any(d.result() for d in self.dealers if d.done()), 300)


@pytest.fixture
def cluster():
    with ExitStack() as stack:
        yield Cluster(stack)


def test_every_game_survives_a_killed_replica_and_a_key_rotation(cluster, keyless_server):
    casino = Casino(cluster.url, keyless_server.url)
    with casino.open():
        casino.wait(lambda: len(casino.verified) >= 20)
        assert len(casino.playing) >= IN_PLAY - THREADS
        cluster.kill(0)
        casino.wait(lambda: len(casino.verified) >= 40)
        old_id, cut_by_the_kill = casino.verified[0], len(casino.cut_off)

        for keys in (f"{OLD},{NEW}", f"{NEW},{OLD}", NEW):
            if keys == NEW:
                casino.wait(lambda: not {old_id, None} & set(casino.playing.copy().values()))
            cluster.replace(0, keys)
            cluster.replace(1, keys)
    assert len(casino.verified) == next(casino.numbers)
    assert casino.verified.count(old_id) >= IN_PLAY
    assert len(set(casino.verified)) == 2
    assert len(casino.cut_off) == cut_by_the_kill <= THREADS, "a rollout cuts no answer off"


def test_nginx_hides_metrics_limits_costly_routes_and_refuses_in_the_services_form(cluster):
    with Client(cluster.url) as client:
        assert client.get("/metrics").json()["code"] == "not_found"
        for spelling in ("//metrics", "/%6detrics", "/metrics?x"):
            assert client.session.get(cluster.url + spelling).status_code == 404
        assert client.raw("roll", b" " * (2**20 + 1)).json()["code"] == "body_too_large"
        game = {"start": table(), "end": table()}
        for route, body in (("odds", {"state": table()}), ("verify", game)):
            statuses = [client.post(route, body).status_code for _ in range(100)]
            assert (statuses[0], set(statuses)) == (200, {200, 429})
        assert client.request("OPTIONS", "/v1/odds").status_code == 200


@pytest.mark.parametrize(
    "sent",
    [
        b"GET /healthz HTTP/1.0\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\nHost: x\r\nCookie: a=" + b"x" * 60_000 + b"\r\n\r\n",
    ],
    ids=["no host", "large cookies"],
)
def test_nginx_passes_a_bare_health_check_and_large_cookies(cluster, sent):
    with cluster.proxy.connect() as connection:
        connection.sendall(sent)
        assert answer_on(connection) == (200, {"status": "ok"})


def test_the_manifest_fits_the_kubernetes_schemas():
    report = run("kubernetes-validate", "--strict", ROOT / "deploy/kubernetes.yaml")
    assert report.count("passed for resource") == 3


def test_nginx_compresses_a_long_answer(cluster):
    with Client(cluster.url) as client:
        answer = client.post("play", {"state": table([3] * 5, seed="demo")})
    assert (answer.headers["Content-Encoding"], answer.json()["state"]["step"] > 0) == (
        "gzip",
        True,
    )


def test_nginxs_own_errors_are_problems_that_a_browser_can_read(cluster):
    for place in range(2):
        cluster.kill(place)
    url = f"{cluster.url}/v1/games"
    for code, answer in (
        ("unavailable", requests.post(url, json={}, timeout=30)),
        ("bad_http", requests.post(url, headers={"Cookie": "x" * 70_000}, timeout=30)),
        ("bad_http", requests.get(url + "x" * 70_000, timeout=30)),
        ("bad_http", requests.request("TRACE", url, timeout=30)),
        ("not_found", requests.get(f"{cluster.url}/.problem/busy", timeout=30)),
    ):
        assert (answer.json()["code"], answer.json()["status"]) == (code, answer.status_code)
        assert answer.headers["Content-Type"] == "application/problem+json"
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
        assert answer.headers["X-Request-ID"]


def test_no_link_reaches_nginxs_logs_even_when_no_replica_answers(tmp_path):
    port, link = free_port(), "Z" * 300
    with serve() as server, nginx(deployed_config(port, [server, server], tmp_path), port) as proxy:
        for _ in ("up", "down"):
            for url in (proxy.url + start + link for start in (*MANGLED, "/v1/odds?")):
                requests.get(url, headers={"Referer": url}, allow_redirects=False, timeout=30)
            server.stop()
        requests.get(f"{proxy.url}/v1/games/verify?a=1", timeout=30)
        last = f'"GET /v1/games/verify" 503 .* "127.0.0.1:{server.port}, .*" "502, 502"'
        wait_until(lambda: re.search(last, (tmp_path / "left-center-right.log").read_text()))
        logged = "".join(file.read_text() for file in (*tmp_path.iterdir(), proxy.err))
    assert (max(map(len, re.findall("Z+", logged))), "a=1" in logged) == (33, False)


def test_nginx_passes_on_the_longest_escaped_link_that_the_service_takes(cluster):
    link = "Z" * 8100
    answer = requests.get(f"{cluster.url}/verify/%23{link}", allow_redirects=False, timeout=30)
    assert (answer.status_code, answer.headers["Location"]) == (303, f"./#{link}")
