"""Playing many games at once, all of them seat by seat in step.

A game stops when it ends, or when few enough chips are left for a solved table to take over.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from service.game.seats import LEFT, RIGHT
from service.game.state import Rules
from service.odds.game import Game
from service.odds.outcomes import PLENTY, ROLLS, outcomes
from service.odds.positions import Chips, Floats, Ints, ranks, richest

# Work is counted and not timed, so that an answer repeats. A unit is about a nanosecond on the
# benchmark's machine. Only the bound on a request depends on these, and never a chance.
# Finding the games in which one seat holds chips, even if there are none.
_WORK_TO_VISIT = 3_000
# numpy's fixed cost for the calls of one stage of a turn, however few games are in it.
_WORK_OF_A_STAGE = 35_000
# What one game adds: for a roll, for a take, and for each seat that a take must compare.
_WORK_OF_A_ROLL = 45
_WORK_OF_A_TAKE = 60
_WORK_TO_COMPARE = 3
# Stopped games are set aside once fewer than this share still play.
_PLAYING_SHARE = 0.7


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


class Batch:
    """Games in columns and seats in rows, each game turned so that its starter is in row 0."""

    def __init__(
        self,
        game: Game,
        chips: Sequence[int],
        starters: Ints,
        levels: Sequence[Floats],
        rng: np.random.Generator,
    ) -> None:
        self._players, self._highest = game.players, game.highest_total(sum(chips))
        self._table, self._rng = _dice_table(game.rules), rng
        self._has_wilds, self._undrawn = game.rules.variant.has_wilds, np.zeros(0, np.int16)
        self._levels, self._starters = levels, starters
        size = len(starters)
        self._chips = np.array(chips, np.int16).take(self._seats_from(starters))
        self._totals = np.full(size, sum(chips), np.int16)
        self._playing = np.ones(size, bool)
        self._rolls = np.zeros(size, np.int32)
        # The place of each column in the batch, which stopped games leave.
        self._places = np.arange(size)
        # By place: how each game stood when it stopped. One that ended holds no chips here.
        self._last_chips = np.zeros_like(self._chips)
        self._last_mover = np.zeros(size, np.intp)
        self._last_rolls = np.zeros_like(self._rolls)
        self._mover_won = np.zeros(size, bool)
        # The work that is the same for any number of games, and the work that grows with them.
        self.overhead = 0
        self.work = 0

    def play(self, work: float) -> bool:
        """Play until every game has stopped, unless that takes more than `work`."""
        while len(self._places):
            for seat in range(self._players):
                self._turn(seat)
            if self.overhead + self.work > work:
                return False
            if np.count_nonzero(self._playing) < _PLAYING_SHARE * len(self._places):
                self._set_aside()
        return True

    def results(self) -> tuple[Floats, Floats]:
        """Each seat's chance in each game, with a row for each seat, and each game's rolls."""
        chances, rolls = np.zeros(self._last_chips.shape), self._last_rolls.astype(float)
        won = self._mover_won.nonzero()[0]
        chances[(self._last_mover[won] + self._starters[won]) % self._players, won] = 1
        games = np.flatnonzero(self._last_chips.any(axis=0))
        if len(games):
            # The next roller is the first after the last mover who holds a chip.
            after = self._last_mover[games] + 1
            rollers = after + (self._last_chips[self._seats_from(after), games] > 0).argmax(axis=0)
            rows = self._look_up(self._last_chips[self._seats_from(rollers), games])
            chances[self._seats_from(rollers + self._starters[games]), games] = rows[:, :-1].T
            rolls[games] += rows[:, -1]
        return chances, rolls

    def _seats_from(self, first: Ints) -> Ints:
        """For each game, a column of all the seats, clockwise from its first."""
        seats = np.arange(self._players)
        return ((seats[:, None] + seats) % self._players).take(first % self._players, axis=1)

    def _look_up(self, chips: Chips) -> Floats:
        starts = np.cumsum([0, *map(len, self._levels)])
        rows: Floats = np.concatenate(self._levels)[starts[chips.sum(axis=0)] + ranks(chips[1:])]
        return rows

    def _turn(self, seat: int) -> None:
        """Roll for this seat in every game that is playing and in which it holds chips."""
        games = np.logical_and(self._chips[seat], self._playing).nonzero()[0]
        self.overhead += _WORK_TO_VISIT
        self.work += len(self._places) + _WORK_OF_A_ROLL * len(games)
        if not len(games):
            return
        self.overhead += _WORK_OF_A_STAGE

        held, totals = self._chips[seat].take(games), self._totals.take(games)
        situation = np.minimum(held, PLENTY) - 1 + np.int16(PLENTY) * (held == totals)
        drawn = self._table.take(situation * ROLLS + self._dice(len(games)), axis=1)
        left, right, center, owed, takes_pot, ends, wins, rolls = drawn
        self._chips[seat][games] = held - left - right - center
        self._chips[(seat + LEFT) % self._players][games] += left
        self._chips[(seat + RIGHT) % self._players][games] += right
        self._rolls[games] += rolls
        totals -= center
        self._totals[games] = totals

        for owing in range(owed.max() if self._has_wilds else 0):
            self._take(seat, games[owed > owing])
        if np.count_nonzero(takes_pot):
            self._take_pot(seat, games[takes_pot > 0])
        stopped = games[np.logical_or(ends, totals < len(self._levels))]
        if len(stopped):
            self._playing[stopped] = False
            self._last_mover[self._places[stopped]] = seat
        if np.count_nonzero(ends):
            self.overhead += _WORK_OF_A_STAGE
            self._mover_won[self._places[games[wins > 0]]] = True
            self._chips[:, games[ends > 0]] = 0

    def _dice(self, count: int) -> Chips:
        """Which of the `ROLLS` each game gets. They are drawn in bulk, which is far cheaper."""
        if len(self._undrawn) < count:
            self._undrawn = self._rng.integers(ROLLS, size=8 * len(self._places), dtype=np.int16)
        drawn, self._undrawn = self._undrawn[:count], self._undrawn[count:]
        return drawn

    def _take(self, seat: int, games: Ints) -> None:
        self.overhead += _WORK_OF_A_STAGE
        self.work += (_WORK_OF_A_TAKE + _WORK_TO_COMPARE * self._players) * len(games)
        chips = self._chips.take(games, axis=1)
        opponents = np.concatenate([chips[seat + 1 :], chips[:seat]])
        victims = (richest(opponents) + seat + 1) % self._players
        taken = self._chips[victims, games] > 0
        self._chips[victims, games] -= taken
        self._chips[seat][games] += taken

    def _take_pot(self, seat: int, games: Ints) -> None:
        self._chips[seat][games] += self._highest - self._totals[games]
        self._totals[games] = self._highest

    def _set_aside(self) -> None:
        stopped, kept = (~self._playing).nonzero()[0], self._playing.nonzero()[0]
        self._last_chips[:, self._places[stopped]] = self._chips.take(stopped, axis=1)
        self._last_rolls[self._places[stopped]] = self._rolls[stopped]
        self._chips = self._chips.take(kept, axis=1)
        self._totals, self._rolls = self._totals[kept], self._rolls[kept]
        self._places, self._playing = self._places[kept], self._playing[kept]
