"""How one worker treats an ordinary caller while others give it a hard time."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

import requests

from service.ops.uploads import UPLOAD_SECONDS
from tests.bench.gauges import megabytes, service, timed
from tests.support.client import JSON, path_of
from tests.support.games import table
from tests.support.loads import JUNK, costly_requests, stall, stall_uploads
from tests.support.server import ROOT
from tests.support.wire import BODY, answer_on, in_chunks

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
    with service(pinned) as server:
        load = costly_requests()["`play` of 300 moves"]
        slowest, _ = crowd(server, *load, SECONDS_A_ROUND * rounds, {"Connection": "close"})
    yield f"{CROWD} connecting anew for each `play` of 300 moves", f"{slowest:.3f} s"
    yield "1 MiB sent in one-byte chunks", f"{beside_single_bytes(pinned):.3f} s"
    yield "4 sending 1 MiB of fractions: the median probe", the_pause(pinned, rounds)


def beside_single_bytes(pinned):
    sent, waits = in_chunks(BODY.ljust(2**20), 1), []

    def upload():
        with server.connect() as connection:
            connection.settimeout(UPLOAD_SECONDS + 10)
            connection.sendall(sent)
            assert answer_on(connection)[0] == 200

    with service(pinned) as server, ThreadPoolExecutor(1) as pool:
        slowest_call(server)
        uploading = pool.submit(upload)
        while not uploading.done():
            waits.append(slowest_call(server))
        uploading.result()
    return max(waits)


def the_pause(pinned, rounds):
    """What the pause before parsing a large body, in `api/body.py`, is worth."""
    waits = []
    for flags in ((), ("--app", "tests.bench.no_pause:app")):
        with service(pinned, flags=flags, cwd=ROOT) as server:
            load = "roll", JUNK["fractions"], SECONDS_A_ROUND * rounds
            waits.append(crowd(server, *load, senders=4, of_waits=median)[0])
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


def crowd(server, route, body, seconds, headers=None, senders=CROWD, of_waits=max):
    """Each sends again as soon as it has an answer, even `busy`."""

    def keep_sending():
        url, times = server.url + path_of(route), []
        with requests.Session() as session:
            session.headers.update(JSON | (headers or {}))
            while time.monotonic() < end:
                answer, took = timed(lambda: session.post(url, body, timeout=60))
                assert answer.status_code in (200, 400, 422, 429)
                times.append(took)
        return max(times)

    slowest_call(server)
    end, waits = time.monotonic() + seconds, []
    with ThreadPoolExecutor(senders) as pool:
        sending = [pool.submit(keep_sending) for _ in range(senders)]
        while time.monotonic() < end:
            time.sleep(0.05)
            waits.append(slowest_call(server))
    return of_waits(waits), max(each.result() for each in sending)
