"""`make bench`: the figures of docs/performance.md. Needs Linux, two cores and wrk."""

import argparse
import os
import platform
import shutil
import sys
from functools import partial

from tools.bench import games, hardship, house, live_odds, odds, pages, rooms, workers
from tools.bench.gauges import CORES

PARTS = {
    "games": games,
    "workers": workers,
    "hardship": hardship,
    "pages": pages,
    "odds": odds,
    "live-odds": live_odds,
    "rooms": rooms,
    "house": house,
}

parser = argparse.ArgumentParser("make bench", description=__doc__)
parser.add_argument("--only", choices=PARTS)
parser.add_argument("--rounds", type=int, default=5)
parser.add_argument("--beside", metavar="CHECKOUT", help="compare a roll and the pages with its")
options = parser.parse_args()

if len(CORES) < 2 or not shutil.which("wrk"):
    sys.exit("The benchmark needs two cores and wrk.")
# Unless a part says otherwise, the servers get one core and the load another.
os.sched_setaffinity(0, CORES[1:2])
pinned = ("taskset", "-c", str(CORES[0]))

print(f"Python {platform.python_version()}, medians of {options.rounds} rounds")
for name, part in PARTS.items():
    if options.only in (None, name) and (hasattr(part, "beside") or not options.beside):
        print(f"\n| {name} | measured |\n|---|---|")
        measure = (
            partial(part.beside, options.beside)
            if options.beside
            else partial(part.measure, pinned)
        )
        for case, measured in measure(options.rounds):
            print(f"| {case} | {measured} |", flush=True)
