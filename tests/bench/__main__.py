"""`make bench`: the figures of docs/performance.md. Needs Linux, two cores and wrk."""

import argparse
import os
import platform
import shutil
import sys

from tests.bench import games, hardship, house, live_odds, odds, rooms, workers
from tests.bench.gauges import CORES

PARTS = {
    "games": games,
    "workers": workers,
    "hardship": hardship,
    "odds": odds,
    "live-odds": live_odds,
    "rooms": rooms,
    "house": house,
}

parser = argparse.ArgumentParser("make bench", description=__doc__)
parser.add_argument("--only", choices=PARTS)
parser.add_argument("--rounds", type=int, default=5)
parser.add_argument("--beside", metavar="CHECKOUT", help="only compare a roll with that of another")
options = parser.parse_args()

if len(CORES) < 2 or not shutil.which("wrk"):
    sys.exit("The benchmark needs two cores and wrk.")
# Unless a part says otherwise, the servers get one core and the load another.
os.sched_setaffinity(0, CORES[1:2])
pinned = ("taskset", "-c", str(CORES[0]))

print(f"Python {platform.python_version()}, medians of {options.rounds} rounds")
if options.beside:
    print(workers.beside(options.beside, options.rounds))
    sys.exit()
for name, part in PARTS.items():
    if options.only in (None, name):
        print(f"\n| {name} | measured |\n|---|---|")
        for case, measured in part.measure(pinned, options.rounds):
            print(f"| {case} | {measured} |", flush=True)
