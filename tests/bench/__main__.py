"""`make bench`: the servers on one core, and the load on another. Needs Linux and wrk."""

import argparse
import os
import platform
import shutil
import sys

from tests.bench import games, hardship, house, live_odds, odds, rooms

PARTS = {
    "games": games,
    "hardship": hardship,
    "odds": odds,
    "live-odds": live_odds,
    "rooms": rooms,
    "house": house,
}

parser = argparse.ArgumentParser("make bench", description=__doc__)
parser.add_argument("--only", choices=PARTS)
parser.add_argument("--rounds", type=int, default=5)
options = parser.parse_args()

cores = sorted(os.sched_getaffinity(0))
if len(cores) < 2 or not shutil.which("wrk"):
    sys.exit("The benchmark needs two cores and wrk.")
os.sched_setaffinity(0, cores[1:2])
pinned = ("taskset", "-c", str(cores[0]))

print(f"Python {platform.python_version()}, medians of {options.rounds} rounds")
for name, part in PARTS.items():
    if options.only in (None, name):
        print(f"\n| {name} | measured |\n|---|---|")
        for case, measured in part.measure(pinned, options.rounds):
            print(f"| {case} | {measured} |", flush=True)
