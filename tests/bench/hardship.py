"""How one worker treats an ordinary caller while others give it a hard time."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import requests

from tests.bench.gauges import megabytes, service, timed
from tests.support.client import JSON, path_of
from tests.support.games import table
from tests.support.loads import JUNK, largest_play, largest_verify, stall

AT_ONCE = 32


def measure(pinned, rounds):
    with service(pinned) as server, ExitStack() as held:
        calm = max(slower_call(server) for _ in range(20 * rounds))
        yield "nobody else", f"{calm:.3f} s; {megabytes(server, 'VmHWM'):.0f} MB"
        stall(server, held, 900)
        # The first call queues behind the 900 as they are let in.
        slower_call(server)
        slowest = max(slower_call(server) for _ in range(20 * rounds))
        yield "900 stalled clients", f"{slowest:.3f} s; {megabytes(server, 'VmHWM'):.0f} MB"
    loads = {f"1 MiB of junk: {name}": ("roll", body, 422) for name, body in JUNK.items()}
    loads["the largest `play`"] = "play", largest_play(), 200
    loads["the largest `verify`"] = "verify", largest_verify(), 200
    for name, load in loads.items():
        with service(pinned) as server:
            waits, lengths = zip(*(crowd(server, *load) for _ in range(rounds)), strict=True)
            peak = megabytes(server, "VmHWM")
        measured = f"{max(waits):.2f} s; {peak:.0f} MB; all answered in {max(lengths):.1f} s"
        yield f"{AT_ONCE} at once of {name}", measured


def slower_call(server):
    """The slower of `/healthz` and a roll, each on a new connection."""
    calls = (
        lambda: requests.get(f"{server.url}/healthz", timeout=60),
        lambda: requests.post(server.url + path_of("roll"), json={"state": table()}, timeout=60),
    )
    answers, times = zip(*map(timed, calls), strict=True)
    assert all(answer.ok for answer in answers)
    return max(times)


def crowd(server, route, body, status):
    def send():
        url = server.url + path_of(route)
        return requests.post(url, body, headers=JSON, timeout=120).status_code

    began, waits = time.perf_counter(), []
    with ThreadPoolExecutor(AT_ONCE) as pool:
        sent = [pool.submit(send) for _ in range(AT_ONCE)]
        while not all(each.done() for each in sent):
            waits.append(slower_call(server))
            time.sleep(0.05)
    assert {each.result() for each in sent} == {status}
    return max(waits), time.perf_counter() - began
