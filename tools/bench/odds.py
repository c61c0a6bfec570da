"""What one request for odds costs, and the bounds on the costliest."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.support.client import Client
from tests.support.games import table
from tests.support.loads import COSTLIEST_ODDS, random_position
from tools.bench.gauges import Rounds, megabytes, service, timed, unpinned


def measure(pinned, rounds):
    yield from first_requests(pinned, rounds)
    yield from later_position(pinned, rounds)
    with unpinned():
        yield from costliest(rounds)
    yield from many_at_once(pinned)


def first_requests(pinned, rounds):
    """Each on a new server, so the time includes loading numpy."""
    for players in (5, 6, 8, 12, 20, 50):
        times = []
        for _ in range(rounds):
            with service(pinned) as server, Client(server.url) as client:
                answer, seconds = timed(client.post, "odds", {"state": table([3] * players)})
            times.append(seconds)
        method = answer.json()["method"]
        yield f"a first request, {players} players", f"{median(times):.2f} s, {method}"


def later_position(pinned, rounds):
    bodies = {
        "a position in a solved table": {"state": table([4, 0, 2, 5, 1, 3], pot=3)},
        "a simulated position, asked again": {"state": table([3] * 10)},
    }
    with service(pinned) as server, Client(server.url) as client:
        cases = {}
        for name, body in bodies.items():
            client.ok("odds", **body)
            cases |= {(name, route): (server, route, body) for route in ("roll", "odds")}
        runs = Rounds(cases, rounds)
    for name in bodies:
        yield name, f"{runs.ratio((name, 'roll'), (name, 'odds')):.2f} times the cost of a `roll`"


def costliest(rounds):
    """One client sends them back to back, while another plays."""
    waits, times = [], []

    def ask(url):
        with Client(url) as client:
            return [timed(client.post, "odds", {"state": state})[1] for state in COSTLIEST_ODDS]

    for _ in range(rounds):
        with service() as server, Client(server.url) as other, ThreadPoolExecutor() as pool:
            asking = pool.submit(ask, server.url)
            while not asking.done():
                waits.append(timed(other.post, "roll", {"state": table()})[1])
                waits.append(timed(other.get, "/healthz")[1])
                time.sleep(0.05)
            times += asking.result()
    yield "the costliest odds, slowest of all", f"{max(times):.2f} s"
    yield "`roll` and `/healthz` meanwhile, slowest", f"{max(waits):.2f} s"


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
    yield "a worker after 500 mixed odds, 16 at a time", measured
    yield "the slowest answer among those", f"{max(times):.2f} s"
