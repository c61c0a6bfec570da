"""Solved tables, kept so that one solve serves every later position of a game."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from service.odds.exact import solve
from service.odds.game import Game
from service.odds.positions import Floats
from service.odds.workload import Workload

MAX_BYTES = 64 * 2**20


class Tables:
    """Each game's levels by chip total. Past `max_bytes`, the least recently used game goes."""

    def __init__(self, workload: Workload, max_bytes: int = MAX_BYTES) -> None:
        self._workload = workload
        self._max_bytes = max_bytes
        self._lock = threading.Lock()
        self._levels: OrderedDict[Game, Sequence[Floats]] = OrderedDict()

    def level(self, game: Game, total: int) -> Floats:
        levels = self._solved(game)
        if total >= len(levels):
            levels = self._workload.run(
                lambda: self._extend(game, total), game, max(game.all_chips, total)
            )
        return levels[total]

    def nbytes(self) -> int:
        return sum(level.nbytes for levels in self._levels.values() for level in levels)

    def _solved(self, game: Game) -> Sequence[Floats]:
        with self._lock:
            if game not in self._levels:
                return ()
            self._levels.move_to_end(game)
            return self._levels[game]

    def _extend(self, game: Game, total: int) -> Sequence[Floats]:
        levels = self._solved(game)
        if total >= len(levels):
            levels = (*levels, *solve(game, total, levels))
            with self._lock:
                self._levels[game] = levels
                while self.nbytes() > self._max_bytes:
                    self._levels.popitem(last=False)
        return levels
