"""How one worker treats an ordinary caller while others give it a hard time."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import requests

from tests.bench.gauges import megabytes, service, timed
from tests.support.client import JSON, path_of
from tests.support.games import table
from tests.support.loads import JUNK, costly_requests, stall, stall_uploads

CROWD, SECONDS_A_ROUND = 48, 2


def measure(pinned, rounds):
    for name, clients, hold in (
        ("nobody else", 0, stall),
        ("900 stalled clients", 900, stall),
        ("400 uploads that stall near 1 MiB", 400, stall_uploads),
    ):
        with service(pinned) as server, ExitStack() as held:
            hold(server, held, clients)
            # The first call queues behind them as they are let in.
            slowest_call(server)
            slowest = max(slowest_call(server) for _ in range(20 * rounds))
            yield name, f"{slowest:.3f} s; {megabytes(server, 'VmHWM'):.0f} MB"
    junk = {f"1 MiB of junk: {name}": ("roll", body) for name, body in JUNK.items()}
    for name, load in (costly_requests() | junk).items():
        with service(pinned) as server:
            slowest, longest = crowd(server, *load, SECONDS_A_ROUND * rounds)
            peak = megabytes(server, "VmHWM")
        yield f"{CROWD} sending {name}", f"{slowest:.3f} s; {peak:.0f} MB; theirs {longest:.1f} s"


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


def crowd(server, route, body, seconds):
    """Each sends again as soon as it has an answer, even `busy`."""

    def keep_sending():
        url, times = server.url + path_of(route), []
        with requests.Session() as session:
            while time.monotonic() < end:
                answer, took = timed(lambda: session.post(url, body, headers=JSON, timeout=60))
                assert answer.status_code in (200, 400, 422, 429)
                times.append(took)
        return max(times)

    slowest_call(server)
    end, waits = time.monotonic() + seconds, []
    with ThreadPoolExecutor(CROWD) as pool:
        senders = [pool.submit(keep_sending) for _ in range(CROWD)]
        while time.monotonic() < end:
            time.sleep(0.05)
            waits.append(slowest_call(server))
    return max(waits), max(each.result() for each in senders)
