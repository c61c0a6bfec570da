"""Costly requests take turns, so that a quick one shares the CPU with one of them at most.

Call `wait_for_turn` before any dice are rolled: turning away only the long runs would bias them.
"""

import sys
import threading
import time
from collections.abc import Collection
from contextvars import ContextVar
from typing import NamedTuple

from flask import request

from service.api.reader import count_brackets
from service.game.dice import Dice
from service.game.refusal import Refusal
from service.game.state import State
from service.ops.adapter import HUNG_UP, MAX_WAITING, QUICK
from service.ops.uploads import SMALL_BODY

PATIENCE_SECONDS = 3
# A request is costly past either of these, which are each about a millisecond of work.
_QUICK_MOVES = 100
# A state of 100 players has about 105.
_QUICK_BRACKETS = 200
# After each system call, a quick request waits for Python to switch threads. So during a turn it
# switches this often. Between turns, such frequent switching would only slow requests down.
_SWITCH_SECONDS = 0.0003
# A long game pauses this often, and for this long, while a quick request is being served.
_MOVES_IN_A_GO, _PAUSE_SECONDS = 32, 0.004
# Pauses may make a turn this many times as long, and no more.
_MOST_STRETCH = 3


class _Turn(NamedTuple):
    usual_switch: float
    clock_at_start: float
    work_at_start: float

    def may_pause(self) -> bool:
        work = time.thread_time() - self.work_at_start
        return time.monotonic() - self.clock_at_start < _MOST_STRETCH * work + _PAUSE_SECONDS


_places = threading.Semaphore(MAX_WAITING)
_lock = threading.Lock()
_own_turn: ContextVar[_Turn | None] = ContextVar("turn", default=None)


def wait_for_turn() -> None:
    """The turn lasts until the view returns: `operation` ends it."""
    if _own_turn.get():
        return
    QUICK.discard(id(request.environ))
    if _places.acquire(blocking=False):
        if _lock.acquire(timeout=PATIENCE_SECONDS):
            _own_turn.set(_Turn(sys.getswitchinterval(), time.monotonic(), time.thread_time()))
            sys.setswitchinterval(_SWITCH_SECONDS)
        _places.release()
    if not _own_turn.get() or HUNG_UP in request.environ:
        raise Refusal("busy", "Too much costly work is waiting: send this again in a second.")


def end_turn() -> None:
    if turn := _own_turn.get():
        _own_turn.set(None)
        sys.setswitchinterval(turn.usual_switch)
        _lock.release()


def make_way(step: int) -> None:
    """Call it at each move of a long game, which then stands aside for any quick request."""
    turn = step % _MOVES_IN_A_GO == 0 and QUICK and _own_turn.get()
    if turn and turn.may_pause():
        time.sleep(_PAUSE_SECONDS)


def making_way(dice: Dice) -> Dice:
    def roll(step: int, count: int) -> list[int]:
        make_way(step)
        return dice(step, count)

    return roll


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
