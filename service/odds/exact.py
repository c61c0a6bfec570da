"""Solving the game exactly, as an absorbing Markov chain.

A *level* is the solution for one total of chips on the table. It has a row for each position, by
the ranks of `positions.py`, with seat 0 about to roll. A row holds each seat's chance, then the
expected rolls. Chips only leave the table, so a level depends on itself and the three below it, and
levels are solved from the lowest up. Under `take_pot` chips come back, so all are solved together.

Take `classic` for two players with one chip each. That is rank 1 of level 2, and its one die gives:

    center         1/6   The other player is the last holder. That is rank 0 of level 1.
    left or right  2/6   The other player holds both chips. That is rank 0 of level 2.
    dot            3/6   Rank 1 of level 2 again, with the seats swapped.

Rank 0 is always a roller who holds everything, and who here has won. So the chances x solve

    x = known + P x,   where known = (0, 1/2), and P swaps the seats and halves.

The solver adds up x = known + P known + P P known + ... until a term is negligible:

    (0, 1/2) + (1/4, 0) + (0, 1/8) + ... = (1/3, 2/3).

P is never built as a matrix. It is applied as two look-ups: `passing` turns the table to the next
roller, and `_roll` averages over the dice.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from service.game.limits import MAX_DICE
from service.game.seats import LEFT, RIGHT
from service.odds import positions
from service.odds.game import Game
from service.odds.outcomes import PLENTY, ROLLS, Outcome, outcomes
from service.odds.positions import Floats, Ints

# Later digits are rounding noise, and may differ from one CPU to another.
DIGITS = 12
MAX_POSITIONS = 150_000
# The numbers in the largest eight-player table. Larger tables are exact while they need no more.
MAX_NUMBERS = MAX_POSITIONS * 9
# Under `take_pot` a solve takes many more rounds: this is four players with 12 chips.
MAX_NUMBERS_TAKE_POT = comb(16, 4) * 5
# Divided by the total, so that the errors of all the levels below stay far under 1e-8.
_TOLERANCE = 1e-10
# Numbers gathered at once: enough to hide numpy's overhead, few enough to stay in the CPU's cache.
_BLOCK = 40_000


class _Rolls(NamedTuple):
    """Positions that roll alike. Each outcome has a chance and a row of the places it leads to."""

    rows: slice
    chances: Floats
    targets: Ints


def within_reach(game: Game, total: int) -> bool:
    """Whether a request may solve this game up to `total` chips on the table."""
    size = positions.count_up_to(game.players, game.highest_total(total))
    numbers = MAX_NUMBERS_TAKE_POT if game.rules.takes_pot else MAX_NUMBERS
    return size <= MAX_POSITIONS and size * (game.players + 1) <= numbers


def look_up(level: Floats, chips: Sequence[int], roller: int) -> tuple[list[float], float]:
    """Each seat's chance and the expected rolls, with a roller who holds chips about to roll."""
    *win, rolls = level[positions.rank([*chips[roller + 1 :], *chips[:roller]])].tolist()
    return win[-roller:] + win[:-roller], rolls


def solve(game: Game, total: int, solved: Sequence[Floats] = ()) -> Iterator[Floats]:
    """Yield the levels that follow those `solved`, up to `total`. Only the last few are kept."""
    highest = game.highest_total(total)
    solver = _Solver(game, highest)
    if game.rules.takes_pot:
        yield from solver.levels(range(highest + 1))
        return
    for lower in range(max(0, len(solved) - MAX_DICE), len(solved)):
        solver.recall(lower, solved[lower])
    for level in range(len(solved), total + 1):
        yield from solver.levels(range(level, level + 1))


class _Solver:
    def __init__(self, game: Game, total: int) -> None:
        self.game = game
        self.highest = total
        self.width = game.players + 1
        # By total, the rows of the last few levels as they stand once seat 0 has just moved.
        self.below: dict[int, Floats] = {}
        self.layouts = positions.layouts(game.players, total)
        self.held = self.layouts.sum(axis=0, dtype=np.int16)
        # The rank after one chip moves. They serve every total, and a roll is a chain of them.
        self.left = self._after_one(LEFT % game.players - 1, 1)
        self.right = self._after_one(RIGHT % game.players - 1, 1)
        if game.rules.variant.has_wilds:
            self.take = self._after_one(positions.richest(self.layouts), -1)

    def _after_one(self, opponent: int | Ints, change: int) -> Ints:
        moved = self.layouts.copy()
        moved[opponent, np.arange(moved.shape[1])] += change
        # A wild takes nothing from an empty table.
        return positions.ranks(moved.clip(min=0))

    def recall(self, total: int, level: Floats) -> None:
        """Take up a level that was solved before, as one to build on."""
        passing = np.zeros((positions.count(self.game.players, total), self.width), np.intp)
        self._pass_turn(total, 0, passing)
        self.below[total] = level.take(passing) if total else np.zeros(passing.shape)

    def levels(self, totals: range) -> list[Floats]:
        """Solve `totals` together, by adding up what each further roll among them brings."""
        sizes = [positions.count(self.game.players, total) for total in totals]
        starts = {total: sum(sizes[:place]) for place, total in enumerate(totals)}
        # Rows for a roller with no chips stay zero.
        term = np.zeros((sum(sizes), self.width))
        passing = np.zeros(term.shape, np.intp)
        rolls: list[_Rolls] = []
        for total, size in zip(totals, sizes, strict=True):
            rows = slice(starts[total], starts[total] + size)
            self._pass_turn(total, starts[total], passing[rows])
            rolls += self._rolls(total, starts, term[rows])

        value, after = term.copy(), np.empty_like(term)
        while term.max() > _TOLERANCE / totals.stop:
            # Nothing wraps. This mode only spares numpy a copy of the result.
            term.take(passing, out=after, mode="wrap")
            term[:] = 0
            _roll(rolls, after, term)
            value += term
        self.below[totals[-1]] = value.take(passing[starts[totals[-1]] :])
        self.below.pop(totals[-1] - MAX_DICE, None)
        return [
            value[start : start + positions.count_rollable(self.game.players, total)].copy()
            for total, start in starts.items()
        ]

    def _pass_turn(self, total: int, start: int, passing: Ints) -> None:
        """For each number of a table just after seat 0's move, find it in the next roller's row."""
        players, size = self.game.players, len(passing)
        chips = np.vstack([total - self.held[:size], self.layouts[:, :size]])
        roller = np.roll(chips > 0, -1, axis=0).argmax(axis=0) + 1
        for seat in range(1, players + 1):
            rows = np.flatnonzero(roller == seat)
            if len(rows):
                turned = np.roll(chips[:, rows], -seat, axis=0)
                columns = np.append(np.roll(np.arange(players), seat), players)
                places = (start + positions.ranks(turned[1:])) * self.width
                passing[rows] = places[:, None] + columns

    def _rolls(self, total: int, starts: Mapping[int, int], known: Floats) -> Iterator[_Rolls]:
        """Yield the rolls that stay among `starts`, and add the worth of the rest to `known`."""
        for rows, found in self._situations(total):
            chances, targets = [], []
            for outcome, ways in found.items():
                chance = ways / ROLLS
                lands = self.highest if outcome.takes_pot else total - outcome.center
                known[rows, -1] += chance * outcome.rolls
                if outcome.ends:
                    known[rows, 0] += chance * outcome.wins
                elif lands in starts:
                    chances.append(chance)
                    targets.append(self._targets(rows, outcome) + starts[lands])
                else:
                    ranks = self._targets(rows, outcome)
                    known[rows] += chance * self.below[lands].take(ranks, axis=0)
            if not chances:
                continue
            block = max(1, _BLOCK // (len(chances) * self.width))
            for low in range(0, rows.stop - rows.start, block):
                part = np.stack([target[low : low + block] for target in targets])
                top = starts[total] + rows.start + low
                yield _Rolls(slice(top, top + part.shape[1]), np.array(chances), part)

    def _situations(self, total: int) -> list[tuple[slice, Mapping[Outcome, int]]]:
        """The runs of ranks whose rollers have the same outcomes."""
        rules, players = self.game.rules, self.game.players
        runs = []
        if total:
            runs.append((slice(0, 1), outcomes(rules, min(total, PLENTY), alone=True)))
        for chips in range(min(total - 1, PLENTY), 0, -1):
            stop = positions.count(players, total - chips)
            runs.append((slice(runs[-1][0].stop, stop), outcomes(rules, chips, alone=False)))
        merged: list[tuple[slice, Mapping[Outcome, int]]] = []
        for rows, found in runs:
            if merged and merged[-1][1] == found:
                rows = slice(merged.pop()[0].start, rows.stop)
            merged.append((rows, found))
        return merged

    def _targets(self, rows: slice, outcome: Outcome) -> Ints:
        ranks = np.arange(rows.start, rows.stop)
        for _ in range(outcome.left):
            ranks = self.left.take(ranks)
        for _ in range(outcome.right):
            ranks = self.right.take(ranks)
        for _ in range(outcome.owed):
            ranks = self.take.take(ranks)
        return ranks


def _roll(rolls: Sequence[_Rolls], after: Floats, before: Floats) -> None:
    """Set `before` to the chance-weighted rows of `after`."""
    for rows, chances, targets in rolls:
        gathered = after.take(targets, axis=0).reshape(len(chances), -1)
        np.dot(chances, gathered, out=before[rows].reshape(-1))
