"""Measuring a server: its rate under wrk, and its memory."""

import json
import os
import re
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from tests.support.client import path_of
from tests.support.games import KEY
from tests.support.server import CAPPED, serve

CORES = sorted(os.sched_getaffinity(0))


class Run(NamedTuple):
    requests: int
    rate: float
    p99: float


@contextmanager
def unpinned():
    """This thread, and whatever it starts meanwhile, may run on any core."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, CORES)
    yield
    os.sched_setaffinity(0, before)


def service(pinned=(), access_log="", **options):
    settings = {"LCR_SECRET_KEYS": KEY, "LCR_ACCESS_LOG": access_log}
    return serve(wrapper=(*CAPPED, *pinned), **settings, **options)


def timed(call, *args):
    began = time.perf_counter()
    return call(*args), time.perf_counter() - began


def wrk(server, route, body, seconds=2):
    script = Path(__file__).with_name("post.lua")
    command = ["wrk", "-t1", "-c16", f"-d{seconds}s", "--timeout", "9s", "-s", script]
    report = subprocess.check_output(
        [*command, server.url + path_of(route)],
        env=os.environ | {"BODY": json.dumps(body)},
        timeout=seconds + 30,
    )
    requests, duration, p99, failures = json.loads(report.splitlines()[-1])
    assert not failures, report
    return Run(requests, requests / duration, p99)


class Rounds:
    """Runs every case once a round, in alternating order, so that noise falls on all alike."""

    def __init__(self, cases, rounds):
        self.runs = defaultdict(list)
        for case in cases.values():
            wrk(*case, seconds=1)
        for number in range(rounds):
            for name in list(cases)[:: -1 if number % 2 else 1]:
                self.runs[name].append(wrk(*cases[name]))

    def compare(self, name, yardstick, field="rate"):
        """The median of the rounds' ratios, and the two figures of the round that gave it."""
        pairs = zip(self.runs[name], self.runs[yardstick], strict=True)
        figures = [(getattr(run, field), getattr(other, field)) for run, other in pairs]
        ratio, own, other = median_low((own / other, own, other) for own, other in figures)
        digits = 0 if field == "rate" else 1
        return ratio, f"{own:,.{digits}f} against {other:,.{digits}f}"

    def ratio(self, name, yardstick):
        return self.compare(name, yardstick)[0]


def megabytes(server, field="VmRSS"):
    (worker,) = server.workers()
    status = Path(f"/proc/{worker}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024 / 1e6
