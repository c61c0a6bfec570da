"""Estimating the odds of a position that is too large to solve.

Games are played at random only until a small solved table covers them: the *hand-over*. The
estimate is the average of that table's chances. It is as unbiased as counting winners, and far less
noisy, because most of a game's luck comes at its end.
"""

import hashlib
from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple, Self

import numpy as np

from service.game.state import State
from service.odds.batch import Batch
from service.odds.exact import DIGITS
from service.odds.game import Game
from service.odds.positions import Floats, count_up_to
from service.odds.starters import starters

# An estimate aims for the first, and settles for the second where the first would be slow.
SHARP_ERROR = 0.001
FAIR_ERROR = 0.0025
# In the units of `batch.py`: a little over a second.
REQUEST_WORK = 1_200_000_000
# The table at the hand-over is kept small enough for a first request to solve it in passing.
_HAND_OVER_NUMBERS = 250_000
_HAND_OVER_CHIPS = 24
# The fewest games that make a fair estimate, and the most chip counts in memory at once.
_FIRST_BATCH = 1_000
_MAX_CELLS = 1_000_000


class Position(NamedTuple):
    """All that the odds depend on."""

    game: Game
    chips: tuple[int, ...]
    # Each seat's chance of taking the next turn.
    starters: tuple[float, ...]

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(Game.of(state), state.chips, starters(state))

    @property
    def period(self) -> int:
        """Seats this far apart are alike: turning the table by so many changes nothing."""
        seats = list(zip(self.chips, self.starters, strict=True))
        return next(by for by in range(1, len(seats) + 1) if seats == seats[by:] + seats[:by])


class Estimate(NamedTuple):
    win: tuple[float, ...]
    expected_rolls: float
    # The largest over each seat's chance and the chance that nobody wins.
    standard_error: float
    rolls_standard_error: float
    samples: int


def hand_over(game: Game) -> int | None:
    """The chips left when the table takes over. It depends on the game alone, never on a cache."""
    if game.rules.takes_pot:
        # The pot can come back from any total, so no small table is complete.
        return None
    return max(
        total
        for total in range(_HAND_OVER_CHIPS + 1)
        if count_up_to(game.players, total) * (game.players + 1) <= _HAND_OVER_NUMBERS
    )


def simulate(position: Position, levels: Sequence[Floats]) -> Estimate | None:
    """The best estimate that a request's work allows, or None if it allows none."""
    found = list(estimates(position, levels, SHARP_ERROR, FAIR_ERROR, REQUEST_WORK))
    return found[-1] if found else None


def estimates(
    position: Position, levels: Sequence[Floats], sharp: float, fair: float, work: float
) -> Iterator[Estimate]:
    """A better estimate after each batch, until the error is small enough or the work is spent.

    With no `levels`, every game is played to its end. A batch counts only if all of its games
    stop, since the short ones alone would be biased.
    """
    game, chips, starters = position
    seed = repr((game.rules.variant.id, game.all_chips, chips, [round(s, 9) for s in starters]))
    rng = np.random.default_rng(list(hashlib.sha256(seed.encode()).digest()))
    tally, size = _Tally(position), _first_batch(position) if levels else _FIRST_BATCH
    while True:
        batch = Batch(game, chips, rng.choice(game.players, size, p=starters), levels, rng)
        if not batch.play(work):
            return
        tally.add(*batch.results())
        estimate = tally.estimate()
        yield estimate
        needed = _games_needed(estimate, sharp, fair)
        work -= batch.overhead + batch.work
        # A larger batch has a longer longest game, so leave room for more overhead.
        affordable = (0.95 * work - 1.6 * batch.overhead) * size / batch.work
        if needed <= estimate.samples or affordable < _FIRST_BATCH:
            return
        # A few more than seem needed, since another batch would cost far more than they do.
        wanted = max(ceil(1.05 * needed) - estimate.samples, _FIRST_BATCH // 2)
        size = int(min(wanted, affordable, _MAX_CELLS // game.players))


def _first_batch(position: Position) -> int:
    """A party table gets about as many games as it will need, since each batch has a fixed cost."""
    players = position.game.players
    is_party = players <= 20 and sum(position.chips) <= 100 and position.period > 1
    return max(_FIRST_BATCH, 330 * (players - 4)) if is_party else _FIRST_BATCH


def _games_needed(estimate: Estimate, sharp: float, fair: float) -> float:
    """Enough for `sharp`, if that is at most half of what counting winners needs for `fair`."""
    variance = estimate.standard_error**2 * estimate.samples
    by_counting = max(chance * (1 - chance) for chance in estimate.win) / fair**2
    return max(variance / fair**2, min(variance / sharp**2, by_counting / 2))


class _Tally:
    """Running sums over games: of each kind of seat's chance, of nobody's, and of the rolls."""

    def __init__(self, position: Position) -> None:
        self._period = position.period
        self._repeats = position.game.players // self._period
        self._games = 0
        self._saw_a_winner = False
        self._sums = np.zeros(self._period + 2)
        self._squares = np.zeros(self._period + 2)

    def add(self, chances: Floats, rolls: Floats) -> None:
        alike = chances.reshape(self._repeats, self._period, -1).mean(axis=0)
        rows = np.vstack([alike, 1 - chances.sum(axis=0), rolls])
        self._games += len(rolls)
        self._saw_a_winner |= bool(chances.max() == 1)
        self._sums += rows.sum(axis=1)
        self._squares += np.square(rows).sum(axis=1)

    def estimate(self) -> Estimate:
        games = self._games
        means = self._sums / games
        *win, _nobody, rolls = means.round(DIGITS).tolist()
        *of_chances, of_rolls = (self._squares / games - means**2).clip(min=0).tolist()
        variance = max(of_chances)
        if self._saw_a_winner or round(variance, DIGITS) == 0:
            # At least that of one upset, so that a clean sweep does not claim to be certain.
            variance = max(variance, 1 / games)
        error, rolls_error = (round(sqrt(each / games), DIGITS) for each in (variance, of_rolls))
        return Estimate(tuple(win) * self._repeats, rolls, error, rolls_error, games)
