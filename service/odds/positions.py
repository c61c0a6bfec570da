"""Numbering the ways in which chips can lie, seen from the roller at seat 0.

A position's rank counts only the opponents' chips, fewest first. The roller holds the rest of the
total, so a chip that goes to the pot changes the total and leaves the rank as it is.

For three players, with the opponents listed clockwise:

    rank              0      1      2      3      4      5
    opponents         0 0    0 1    1 0    0 2    1 1    2 0
    roller, total 1   1      0      0
    roller, total 2   2      1      1      0      0      0

So the positions of a total are the first ranks, and those whose roller holds a chip come first.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import comb

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Chips = NDArray[np.int16]
Floats = NDArray[np.float64]


def count(players: int, total: int) -> int:
    """The ways in which `total` chips can lie among the players."""
    return comb(total + players - 1, players - 1)


def count_up_to(players: int, total: int) -> int:
    """The same for all totals up to `total`: as if one more player held the rest."""
    return count(players + 1, total)


def count_rollable(players: int, total: int) -> int:
    """The positions in which the roller holds a chip: as if that chip were not there."""
    return count(players, total - 1) if total else 0


def rank(opponents: Sequence[int]) -> int:
    """The place of one position, by the combinatorial number system on running sums."""
    return sum(comb(held + seat, seat + 1) for seat, held in enumerate(accumulate(opponents)))


def ranks(opponents: Chips) -> Ints:
    """`rank` for every column of an array with a row for each opponent."""
    found = np.zeros(opponents.shape[1], np.intp)
    held = np.zeros_like(found)
    terms = _terms(len(opponents), int(opponents.sum(axis=0).max(initial=0)))
    for chips, term in zip(opponents, terms, strict=True):
        held += chips
        found += term.take(held)
    return found


def _terms(opponents: int, total: int) -> Ints:
    terms = np.empty((opponents, total + 1), np.intp)
    terms[0] = np.arange(total + 1)
    for seat in range(1, opponents):
        terms[seat] = terms[seat - 1].cumsum()
    return terms


def layouts(players: int, total: int) -> Chips:
    """The opponents' chips at every rank: a row for each opponent, a column for each rank."""
    rest = np.arange(count(players, total))
    sums = np.zeros((players, len(rest)), np.int16)
    for seat, term in reversed(list(enumerate(_terms(players - 1, total), start=1))):
        sums[seat] = term.searchsorted(rest, side="right") - 1
        rest -= term.take(sums[seat])
    return np.diff(sums, axis=0)


def richest(opponents: Chips) -> Ints:
    """The row that the default take picks in each column, the rows being in clockwise order."""
    picked: Ints = opponents.argmax(axis=0)
    return picked
