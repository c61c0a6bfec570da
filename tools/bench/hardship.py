"""How one worker treats an ordinary caller while others give it a hard time.

Each load runs with nothing pinned, as `serve` does, and then against a pinned worker.
"""

import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import median
from typing import NamedTuple

import requests

from service.ops.uploads import UPLOAD_SECONDS
from tests.support.client import JSON, path_of
from tests.support.games import table
from tests.support.loads import JUNK, costly_requests, stall, stall_uploads
from tests.support.server import ROOT
from tests.support.wire import BODY, answer_on, in_chunks
from tools.bench.gauges import megabytes, service, timed, unpinned

CROWD, FLOOD_SECONDS, ONSET_SECONDS = 48, 3, 1


class Strain(NamedTuple):
    slowest: float
    # These are only for a flood.
    once_begun: float = 0
    middle: float = 0
    theirs: float = 0


def loads():
    yield "nobody else", partial(beside_idle, stall, 0)
    yield "900 stalled clients", partial(beside_idle, stall, 900)
    yield "400 uploads that stall near 1 MiB", partial(beside_idle, stall_uploads, 400)
    yield "1 MiB sent in one-byte chunks", beside_single_bytes
    costly = costly_requests()
    junk = {f"1 MiB of junk: {name}": ("roll", body) for name, body in JUNK.items()}
    for name, load in (costly | junk).items():
        yield f"{CROWD} sending {name}", partial(beside_flood, *load)
    anew = partial(beside_flood, *costly["`play` of 300 moves"], headers={"Connection": "close"})
    yield f"{CROWD} connecting anew for each `play` of 300 moves", anew


def measure(pinned, rounds):
    for name, load in loads():
        free, held, peaks = [], [], []
        for _ in range(rounds):
            with unpinned(), service() as server:
                free.append(load(server))
                peaks.append(megabytes(server, "VmHWM"))
            with service(pinned) as server:
                held.append(load(server))
        free, held = (Strain(*map(median, zip(*runs, strict=True))) for runs in (free, held))
        measured = f"{free.slowest:.3f} s, against {held.slowest:.3f} s pinned; {max(peaks):.0f} MB"
        flood = f"; {free.once_begun:.3f} s once begun; theirs {free.theirs:.1f} s"
        yield name, measured + (flood if free.theirs else "")
    yield "4 sending 1 MiB of fractions: the median probe", the_pause(rounds)


def beside_idle(hold, clients, server):
    with ExitStack() as held:
        hold(server, held, clients)
        # The first call queues behind them as they are let in.
        slowest_call(server)
        return Strain(max(slowest_call(server) for _ in range(20)))


def beside_single_bytes(server):
    sent, waits = in_chunks(BODY.ljust(2**20), 1), []

    def upload():
        with server.connect() as connection:
            connection.settimeout(UPLOAD_SECONDS + 10)
            connection.sendall(sent)
            assert answer_on(connection)[0] == 200

    with ThreadPoolExecutor(1) as pool:
        slowest_call(server)
        uploading = pool.submit(upload)
        while not uploading.done():
            waits.append(slowest_call(server))
        uploading.result()
    return Strain(max(waits))


def the_pause(rounds):
    """What the pause before parsing a large body, in `api/body.py`, is worth."""
    waits = []
    for flags in ((), ("--app", "tools.bench.no_pause:app")):
        with unpinned(), service(flags=flags, cwd=ROOT) as server:
            runs = [beside_flood("roll", JUNK["fractions"], server, 4) for _ in range(rounds)]
        waits.append(median(run.middle for run in runs))
    return "{:.3f} s, against {:.3f} s without the pause".format(*waits)


def slowest_call(server):
    """Of `/healthz`, the page, a roll and a bot's turn, each on a new connection."""
    turn = {"state": table([20] * 100), "seats": [0]}
    calls = (
        lambda: requests.get(f"{server.url}/healthz", timeout=60),
        lambda: requests.get(server.url, timeout=60),
        lambda: requests.post(server.url + path_of("roll"), json={"state": table()}, timeout=60),
        lambda: requests.post(server.url + path_of("play"), json=turn, timeout=60),
    )
    answers, times = zip(*map(timed, calls), strict=True)
    assert all(answer.ok for answer in answers)
    return max(times)


def beside_flood(route, body, server, senders=CROWD, headers=None):
    """The flood has a process of its own, or the probe would also wait for its threads."""
    slowest_call(server)
    began, waits = time.monotonic(), {}
    with ProcessPoolExecutor(1) as pool:
        url, end = server.url + path_of(route), began + FLOOD_SECONDS
        flooding = pool.submit(flood, url, body, JSON | (headers or {}), senders, end)
        while (now := time.monotonic()) < end:
            waits[now - began] = slowest_call(server)
            time.sleep(0.05)
    later = [wait for asked, wait in waits.items() if asked > ONSET_SECONDS] or waits.values()
    return Strain(max(waits.values()), max(later), median(waits.values()), flooding.result())


def flood(url, body, headers, senders, end):
    """Each sends again as soon as it has an answer, even `busy`. It gives their slowest."""

    def keep_sending(_):
        times = [0]
        with requests.Session() as session:
            while time.monotonic() < end:
                answer, took = timed(lambda: session.post(url, body, headers=headers, timeout=60))
                assert answer.status_code in (200, 400, 422, 429)
                times.append(took)
        return max(times)

    with ThreadPoolExecutor(senders) as pool:
        return max(pool.map(keep_sending, range(senders)))
