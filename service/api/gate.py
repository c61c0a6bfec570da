"""Costly requests take turns, so that a quick one shares the CPU with one of them at most.

Call `wait_for_turn` before any dice are rolled: turning away only the long runs would bias them.
"""

import threading
from collections.abc import Collection

from flask import g, request

from service.api.reader import count_brackets
from service.game.refusal import Refusal
from service.game.state import State
from service.ops.adapter import HUNG_UP, MAX_WAITING
from service.ops.uploads import SMALL_BODY

PATIENCE_SECONDS = 3
# Each of these is about a millisecond of work. A state of 100 players has about 105 brackets.
_QUICK_MOVES = 100
_QUICK_BRACKETS = 200

_places = threading.Semaphore(MAX_WAITING)
_turn = threading.Lock()


def wait_for_turn() -> None:
    """The turn lasts until the end of the request."""
    if "has_turn" in g:
        return
    if _places.acquire(blocking=False):
        if _turn.acquire(timeout=PATIENCE_SECONDS):
            g.has_turn = True
        _places.release()
    if "has_turn" not in g or HUNG_UP in request.environ:
        raise Refusal("busy", "Too much costly work is waiting: send this again in a second.")


def end_turn(_: BaseException | None) -> None:
    if g.pop("has_turn", False):
        _turn.release()


def is_costly_to_read(body: bytes) -> bool:
    return len(body) > SMALL_BODY or count_brackets(body) > _QUICK_BRACKETS


def is_costly_to_play(state: State, max_steps: int, seats: Collection[int] | None = None) -> bool:
    return min(max_steps, _expected_moves(state, seats)) > _QUICK_MOVES


def _expected_moves(state: State, seats: Collection[int] | None) -> int:
    if seats is not None:
        playing = set(seats)
        waiting = (held for seat, held in enumerate(state.chips) if seat not in playing)
        # The turn soon reaches another holder, or a lone seat passes a chip to its neighbor.
        if any(waiting) or len(playing) == 1:
            return 2 * len(playing)
    # A game lasts about four moves for each chip, and far longer if the pot can come back.
    return (sum(state.chips) + state.pot) * 20 if state.rules.takes_pot else sum(state.chips) * 4
