"""Three chi-squared tests of dice on standard input, one a line. Exits with 1 if any fails."""

import sys
from collections import Counter
from collections.abc import Mapping
from itertools import product
from typing import Any

FACES = range(1, 7)
LONGEST_RUN = 6
# By degrees of freedom: fair dice pass this value once in a thousand samples.
LIMITS = {5: 20.5, 35: 66.6}


def passes(name: str, seen: Counter[Any], chances: Mapping[Any, float]) -> bool:
    expected = {kind: chance * seen.total() for kind, chance in chances.items()}
    statistic = sum((seen[kind] - count) ** 2 / count for kind, count in expected.items())
    limit = LIMITS[len(chances) - 1]
    print(f"{name:<9} {statistic:7.1f}  limit {limit}  {'pass' if statistic < limit else 'FAIL'}")
    return statistic < limit


def main() -> None:
    faces: Counter[int] = Counter()
    pairs: Counter[tuple[int, int]] = Counter()
    runs: Counter[int] = Counter()
    before = run = 0
    for place, die in enumerate(map(int, sys.stdin.buffer)):
        faces[die] += 1
        # Pairs that overlapped would not be independent of each other.
        if place % 2:
            pairs[before, die] += 1
        before = die
        if die <= 3:
            run += 1
        elif run:
            runs[min(run, LONGEST_RUN)] += 1
            run = 0
    # Each further die ends a run with a chance of one half. The last length holds all longer ones.
    lengths = {length: 0.5 ** min(length, LONGEST_RUN - 1) for length in range(1, LONGEST_RUN + 1)}
    if not runs:
        sys.exit("Too few dice: give a thousand or more, one a line.")
    results = [
        passes("frequency", faces, dict.fromkeys(FACES, 1 / 6)),
        passes("pairs", pairs, dict.fromkeys(product(FACES, FACES), 1 / 36)),
        passes("runs", runs, lengths),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
