"""What a second worker adds, and a roll beside that of another checkout. Nothing is pinned."""

import subprocess
import time
from pathlib import Path
from statistics import median

from tests.support.games import table
from tests.support.server import Process, free_port, wait_until
from tools.bench.gauges import Rounds, service, unpinned

BURST, BURSTS_A_ROUND = 16, 5
ROLL = "roll", {"state": table([3] * 5)}


def measure(_, rounds):
    with unpinned(), service() as one, service(workers=2) as two:
        wait_until(lambda: len(two.workers()) == 2)
        runs = Rounds({1: (one, *ROLL), 2: (two, *ROLL)}, rounds)
        shares = [smaller_share(two) for _ in range(BURSTS_A_ROUND * rounds)]
    ratio, both = runs.compare(2, 1)
    yield "`roll` on two workers, against one", f"{ratio:.2f} times the rate ({both} a second)"
    spread = f"{median(shares):.0f}, and from {min(shares)} to {max(shares)}"
    yield f"the smaller worker's share of {BURST} connections that come at once", spread


def beside(checkout, rounds):
    port, program = free_port(), Path(checkout, ".venv/bin/left-center-right").resolve()
    command = [program, "serve", "--port", str(port), "--workers", "1"]
    with unpinned(), service() as own, Process(command, port) as other:
        runs = Rounds({"own": (own, *ROLL), "other": (other, *ROLL)}, rounds)
    yield "`roll`", "{:.2f} times the rate ({} a second)".format(*runs.compare("own", "other"))


def smaller_share(server):
    # The workers are idle, and have closed the last burst's connections.
    time.sleep(0.3)
    workers = server.workers()
    before = list(map(open_files, workers))
    burst = ["wrk", "-t1", f"-c{BURST}", "-d1s", f"{server.url}/healthz"]
    with subprocess.Popen(burst, stdout=subprocess.DEVNULL):
        # Looking at once would take a core from the workers.
        time.sleep(0.5)
        shares = [open_files(pid) - had for pid, had in zip(workers, before, strict=True)]
    assert sum(shares) == BURST
    return min(shares)


def open_files(pid):
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))
