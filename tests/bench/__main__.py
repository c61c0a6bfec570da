"""`make bench`: the servers on one core, and the load on another. Needs Linux and wrk."""

import argparse
import os
import platform
import shutil
import sys

from tests.bench import games, odds

parser = argparse.ArgumentParser("make bench", description=__doc__)
parser.add_argument("--only", choices=["games", "odds"])
parser.add_argument("--rounds", type=int, default=9)
options = parser.parse_args()

cores = sorted(os.sched_getaffinity(0))
if len(cores) < 2 or not shutil.which("wrk"):
    sys.exit("The benchmark needs two cores and wrk.")
os.sched_setaffinity(0, cores[1:2])
pinned = ("taskset", "-c", str(cores[0]))

print(f"Python {platform.python_version()}, medians of {options.rounds} rounds")
print("| case | measured | target | met |\n|---|---|---|---|")
for name, part in {"games": games, "odds": odds}.items():
    if options.only in (None, name):
        for case, measured, target, met in part.measure(pinned, options.rounds):
            verdict = {True: "yes", False: "NO", None: "-"}[met]
            print(f"| {case} | {measured} | {target} | {verdict} |", flush=True)
