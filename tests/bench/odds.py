"""The targets for odds."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.bench.gauges import Rounds, megabytes, service
from tests.support.client import Client
from tests.support.games import table
from tests.support.loads import COSTLIEST_ODDS, random_position


def measure(pinned, rounds):
    yield from first_requests(pinned, rounds)
    yield later_position(pinned, rounds)
    yield from costliest(pinned, rounds)
    yield from many_at_once(pinned)


def timed(call, *args):
    began = time.perf_counter()
    return call(*args), time.perf_counter() - began


def first_requests(pinned, rounds):
    """Each on a new server, so unless it is `warmed` the time includes loading numpy."""
    cases = [(5, 0.3, False), (6, 1.5, False), (20, 0.5, False), (50, 1, False), (5, 0.2, True)]
    for players, most, warmed in cases:
        times = []
        for _ in range(rounds):
            with service(pinned) as server, Client(server.url) as client:
                if warmed:
                    client.ok("odds", state=table([1, 1]))
                answer, seconds = timed(client.post, "odds", {"state": table([3] * players)})
            times.append(seconds)
        error, seconds = answer.json()["standard_error"], median(times)
        measured = f"{seconds:.2f} s, " + (f"standard error {error:.4f}" if error else "exact")
        target = f"{most} s" + (", 0.0025" if error else "")
        met = seconds <= most and error <= 0.0025
        yield (
            f"odds, {players} players, {'numpy loaded' if warmed else 'first request'}",
            measured,
            target,
            met,
        )


def later_position(pinned, rounds):
    body = {"state": table([4, 0, 2, 5, 1, 3], pot=3, current_seat=2)}
    with service(pinned) as server:
        with Client(server.url) as client:
            client.ok("odds", state=table([3] * 6))
        runs = Rounds({route: (server, route, body) for route in ("roll", "odds")}, rounds)
    ratio = runs.ratio("roll", "odds")
    return "odds, later position", f"{ratio:.2f} times a `roll`", "1.5 or less", ratio <= 1.5


def costliest(pinned, rounds):
    """One client sends them back to back, while another plays."""
    waits, times = [], []

    def ask(url):
        with Client(url) as client:
            return [timed(client.post, "odds", {"state": state})[1] for state in COSTLIEST_ODDS]

    for _ in range(rounds):
        with service(pinned) as server, Client(server.url) as other, ThreadPoolExecutor() as pool:
            asking = pool.submit(ask, server.url)
            while not asking.done():
                waits.append(timed(other.post, "roll", {"state": table()})[1])
                waits.append(timed(other.get, "/healthz")[1])
                time.sleep(0.05)
            times += asking.result()
    yield "the costliest odds, slowest of all", f"{max(times):.2f} s", "3 s", max(times) <= 3
    yield "`roll` and `/healthz` meanwhile, slowest", f"{max(waits):.2f} s", "1 s", max(waits) <= 1


def many_at_once(pinned):
    def ask(seed):
        state, times = random_position(random.Random(seed)), []
        with Client(server.url) as client:
            for _ in range(100):
                answer, seconds = timed(client.post, "odds", {"state": state})
                times.append(seconds)
                if answer.status_code != 429:
                    return times
                time.sleep(0.1)
        raise TimeoutError("always busy")

    with service(pinned) as server, ThreadPoolExecutor(16) as pool:
        times = [seconds for tries in pool.map(ask, range(500)) for seconds in tries]
        now, peak = megabytes(server), megabytes(server, "VmHWM")
    measured = f"{now:.0f} MB, and {peak:.0f} MB at the peak"
    yield "a worker after 500 mixed odds, 16 at a time", measured, "under 300 MB", peak < 300
    measured = f"{max(times):.2f} s ({len(times) - 500} `busy` answers were retried)"
    yield "the slowest answer among those", measured, "3 s", max(times) <= 3
