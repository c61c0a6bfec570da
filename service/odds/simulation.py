"""Estimating the odds by playing many games at once, all of them seat by seat in step."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cache
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from service.game.refusal import Refusal
from service.game.seats import LEFT, RIGHT
from service.game.state import Rules, State
from service.odds.game import Game
from service.odds.outcomes import PLENTY, ROLLS, outcomes
from service.odds.positions import Chips, Ints, richest

TARGET_ERROR = 0.0025
# Work is counted and not timed, so that an answer repeats. A unit is about a nanosecond.
REQUEST_WORK = 1_200_000_000
_VISIT, _PASS, _PER_ROLL, _PER_TAKE, _PER_CELL = 3_000, 35_000, 45, 60, 3
# The fewest games that make a fair estimate, and the most chip counts in memory at once.
_FIRST_BATCH = 1_000
_MAX_CELLS = 2_000_000


class Estimate(NamedTuple):
    win: list[float]
    expected_rolls: float
    standard_error: float
    samples: int


def simulate(state: State, starters: Mapping[int, float]) -> Estimate:
    """The best estimate that a request's work allows."""
    found = list(estimates(state, starters, TARGET_ERROR, REQUEST_WORK))
    if not found:
        detail = "Games from here are too long to estimate fairly: ask when fewer chips are left."
        raise Refusal("too_costly", detail, "/state")
    return found[-1]


def estimates(
    state: State, starters: Mapping[int, float], target_error: float, work: float
) -> Iterator[Estimate]:
    """A better estimate after each batch, until the error is small enough or the work is spent.

    A batch counts only if every one of its games ends: the short games alone would be biased.
    """
    game = Game.of(state)
    position = repr((game.rules.variant.id, game.all_chips or None, state.chips, sorted(starters)))
    rng = np.random.default_rng(list(hashlib.sha256(position.encode()).digest()))
    wins, rolls, samples = np.zeros(game.players, np.intp), 0, 0
    size = _FIRST_BATCH
    while size >= _FIRST_BATCH:
        batch = _Batch(state, rng.choice(list(starters), size, p=list(starters.values())), rng)
        if not batch.finish(work):
            break
        wins, rolls, samples = wins + batch.wins, rolls + batch.rolls, samples + size
        win = wins / samples
        # At least that of one upset, so that a clean sweep does not claim to be certain.
        variance = max(float((win * (1 - win)).max()), 1 / samples)
        error = sqrt(variance / samples)
        yield Estimate(win.tolist(), rolls / samples, error, samples)
        if error <= target_error:
            break
        work -= batch.overhead + batch.work
        wanted = max(_FIRST_BATCH, ceil(1.03 * variance / target_error**2) - samples)
        # A larger batch has a longer longest game, so leave room for more overhead.
        affordable = (0.95 * work - 1.6 * batch.overhead) * size / batch.work
        size = int(min(wanted, affordable, _MAX_CELLS // game.players))


@cache
def _dice_table(rules: Rules) -> Chips:
    """A column for each (alone, chips, roll), with a row for each field of an `Outcome`."""
    columns = [
        outcome
        for alone in (False, True)
        for chips in range(1, PLENTY + 1)
        for outcome in outcomes(rules, chips, alone).elements()
    ]
    return np.array(columns, np.int16).T.copy()


class _Batch:
    """Games in columns and seats in rows, each game turned so that its starter is in row 0."""

    def __init__(self, state: State, starters: Ints, rng: np.random.Generator) -> None:
        self.rng = rng
        self.players = len(state.chips)
        self.table = _dice_table(state.rules)
        self.all_chips = sum(state.chips) + state.pot
        self.starters = starters
        seats = (np.arange(self.players)[:, None] + starters) % self.players
        self.chips = np.array(state.chips, np.int16).take(seats)
        self.totals = np.full(len(starters), sum(state.chips), np.int16)
        self.wins = np.zeros(self.players, np.intp)
        self.rolls = 0
        # The work that is the same for any number of games, and the work that grows with them.
        self.overhead = 0
        self.work = 0

    def finish(self, work: float) -> bool:
        """Play every game to its end, unless that takes more than `work`."""
        while playing := np.count_nonzero(self.totals):
            if playing < 0.7 * len(self.totals):
                kept = self.totals.nonzero()[0]
                self.chips = self.chips.take(kept, axis=1)
                self.totals, self.starters = self.totals[kept], self.starters[kept]
            for seat in range(self.players):
                self._turn(seat)
            if self.overhead + self.work > work:
                return False
        return True

    def _turn(self, seat: int) -> None:
        """Roll for this seat in every game in which it holds chips."""
        games = (self.chips[seat] > 0).nonzero()[0]
        self.overhead += _VISIT
        self.work += len(self.totals) + _PER_ROLL * len(games)
        if not len(games):
            return
        self.overhead += _PASS
        self.rolls += len(games)

        held, totals = self.chips[seat].take(games), self.totals.take(games)
        situation = np.minimum(held, PLENTY) - 1 + np.int16(PLENTY) * (held == totals)
        roll = self.rng.integers(ROLLS, size=len(games), dtype=np.int16)
        drawn = self.table.take(situation * ROLLS + roll, axis=1)
        left, right, center, owed, takes_pot, ends, wins, rolls = drawn
        self.chips[seat][games] = held - left - right - center
        self.chips[(seat + LEFT) % self.players][games] += left
        self.chips[(seat + RIGHT) % self.players][games] += right
        totals -= center
        self.totals[games] = totals

        for owing in range(owed.max()):
            self._take(seat, games[owed > owing])
        if takes_pot.any() or ends.any():
            self.overhead += _PASS
            self.rolls -= int(np.count_nonzero(rolls == 0))
            self._take_pot(seat, games[takes_pot > 0])
            np.add.at(self.wins, (self.starters[games[wins > 0]] + seat) % self.players, 1)
            self._end(games[ends > 0])

    def _take(self, seat: int, games: Ints) -> None:
        self.overhead += _PASS
        self.work += (_PER_TAKE + _PER_CELL * self.players) * len(games)
        chips = self.chips.take(games, axis=1)
        opponents = np.concatenate([chips[seat + 1 :], chips[:seat]])
        victims = (richest(opponents) + seat + 1) % self.players
        taken = self.chips[victims, games] > 0
        self.chips[victims, games] -= taken
        self.chips[seat][games] += taken

    def _take_pot(self, seat: int, games: Ints) -> None:
        self.chips[seat][games] += self.all_chips - self.totals[games]
        self.totals[games] = self.all_chips

    def _end(self, games: Ints) -> None:
        self.chips[:, games] = 0
        self.totals[games] = 0
