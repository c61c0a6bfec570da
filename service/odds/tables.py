"""Solved tables, kept so that one solve serves every later position of a game."""

import threading
from collections.abc import Sequence
from contextlib import suppress

from cachetools import LRUCache

from service.odds.exact import solve
from service.odds.game import Game
from service.odds.positions import Floats
from service.odds.workload import Workload

# Enough for every rule set at every size from 8 to 12 players.
MAX_BYTES = 96 * 2**20


class Tables:
    """Each game's levels by chip total. Past `max_bytes`, the least recently used game goes."""

    def __init__(self, workload: Workload, max_bytes: int = MAX_BYTES) -> None:
        self._workload = workload
        self._solved = LRUCache[Game, Sequence[Floats]](
            max_bytes, getsizeof=lambda levels: sum(level.nbytes for level in levels)
        )
        self._lock = threading.Lock()

    def level(self, game: Game, total: int) -> Floats:
        """One level. If it is not solved yet, this waits for the workload's thread."""
        levels = self._levels(game)
        if total >= len(levels):
            size = game.highest_total(total)
            levels = self._workload.run(lambda: self.solve_up_to(game, total), game, size)
        return levels[total]

    def solve_up_to(self, game: Game, total: int) -> Sequence[Floats]:
        """At least the levels up to `total`. Call it only from a job of the workload."""
        levels = self._levels(game)
        if total >= len(levels):
            levels = (*levels, *solve(game, total, levels))
            # The cache refuses a table that is larger than all of it.
            with self._lock, suppress(ValueError):
                self._solved[game] = levels
        return levels

    def _levels(self, game: Game) -> Sequence[Floats]:
        with self._lock:
            return self._solved.get(game, ())
