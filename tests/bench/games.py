"""The targets for playing games."""

import json
import sys
import time
from pathlib import Path
from statistics import median

from tests.bench.gauges import Rounds, megabytes, service, wrk
from tests.support.client import Client
from tests.support.games import DEALER_KEY, follow, names, sealed_setup, table
from tests.support.server import ROOT, Process, free_port


def measure(pinned, rounds):
    port = free_port()
    bare = [*pinned, sys.executable, "-m", "tests.bench.floor", str(port)]
    with Process(bare, port, cwd=ROOT) as floor, service(pinned) as server:
        yield from rates(floor, server, rounds)
        yield junk(floor, server, rounds)
    with service(pinned) as server:
        yield from memory(server)


def rates(floor, server, rounds):
    with Client(server.url) as client:
        seeding = client.ok("games", **sealed_setup(5, range(5), first_seat=0))
        sealed = follow(client, seeding, dealer_key=DEALER_KEY)[0]["state"]
        new = client.ok("games", players=names(5))["state"]
    against_floor = {
        "`roll`, open": (0.6, "roll", {"state": table([3] * 5)}),
        "`roll`, sealed": (0.5, "roll", {"state": sealed, "dealer_key": DEALER_KEY}),
        "whole classic games through `play`": (0.35, "play", {"state": new}),
    }
    cases = {}
    for name, (_, route, body) in against_floor.items():
        cases |= {name: (server, route, body), f"{name} floor": (floor, route, body)}
    for players in (10, 100):
        cases[players] = server, "roll", {"state": table([3] * players)}
    for moves in (200, 2000):
        cases[moves] = server, "play", {"state": table([400] * 5), "max_steps": moves}
    runs = Rounds(cases, rounds)

    for name, (least, *_) in against_floor.items():
        ratio = runs.ratio(name, f"{name} floor")
        both = f"{runs.median(name):,.0f} against {runs.median(f'{name} floor'):,.0f} a second"
        yield name, f"{ratio:.2f} of the floor ({both})", f"{least} or more", ratio >= least
    for name, ratio, most in (
        ("`roll` with 100 players, against 10", runs.ratio(10, 100), 5),
        ("`play` with 2,000 moves, against 200", runs.ratio(200, 2000), 11),
    ):
        yield name, f"{ratio:.1f} times the cost", f"{most} or less", ratio <= most
    pair = "`roll`, open", "`roll`, open floor"
    ratio, both = runs.ratio(*pair, "p99"), [f"{runs.median(name, 'p99'):.1f}" for name in pair]
    measured = f"{ratio:.2f} times the floor's ({' against '.join(both)} ms)"
    yield "99th percentile of `roll`", measured, "2 or less", ratio <= 2


def junk(floor, server, rounds):
    """Against the floor, which parses the same body and fails on a last stray byte."""

    def seconds(client, body):
        began = time.perf_counter()
        answer = client.session.post(
            f"{client.url}/v1/games/roll", body, headers={"Content-Type": "application/json"}
        )
        assert answer.status_code in (400, 422)
        return time.perf_counter() - began

    bodies = [
        json.dumps({"state": table(players=[0] * 340_000)}),
        json.dumps({"state": table(players=[{}] * 250_000)}),
        json.dumps(dict.fromkeys(map(str, range(85_000)), 0)),
    ]
    with Client(floor.url) as bare, Client(server.url) as client:
        timed = [
            [(seconds(client, body), seconds(bare, body + "x")) for _ in range(rounds)]
            for body in bodies
        ]
    ratios = [median(ours / theirs for ours, theirs in pairs) for pairs in timed]
    slowest = max(median(ours for ours, _ in pairs) for pairs in timed)
    spread = f"{min(ratios):.1f} to {max(ratios):.1f} times a bare parse"
    return "refusing 1 MiB of junk", f"{spread} ({slowest * 1000:.0f} ms at most)", "none", None


def memory(server):
    readings, requests = [], 0
    bodies = [("roll", {"state": table([3] * 5)}), ("play", {"state": table([3] * 5, "wild")})]
    while requests < 100_000 and len(readings) < 100:
        requests += sum(wrk(server, *case, seconds=4).requests for case in bodies)
        readings.append((requests, megabytes(server)))
    (early, first), (_, last) = readings[0], readings[-1]
    measured = f"{last:.0f} MB after {requests:,} requests; {first:.0f} MB after {early:,}"
    yield "a worker that only plays", measured, "under 80 MB, flat", last < min(80, first + 2)

    (worker,) = server.workers()
    loaded = "numpy" in Path(f"/proc/{worker}/maps").read_text()
    yield "numpy in that worker", "loaded" if loaded else "not loaded", "not loaded", not loaded
