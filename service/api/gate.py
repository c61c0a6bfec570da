"""Costly requests take turns, so that a quick one shares the CPU with one of them at most.

Call `wait_for_turn` before any dice are rolled: turning away only the long runs would bias them.
"""

import sys
import threading
import time
from collections.abc import Collection

from flask import g, request

from service.api.reader import count_brackets
from service.game.dice import Dice
from service.game.refusal import Refusal
from service.game.state import State
from service.ops.adapter import HUNG_UP, MAX_WAITING, QUICK
from service.ops.uploads import SMALL_BODY

PATIENCE_SECONDS = 3
# Each of these is about a millisecond of work. A state of 100 players has about 105 brackets.
_QUICK_MOVES = 100
_QUICK_BRACKETS = 200
# After each system call, a quick request waits one switch interval for the interpreter. Given a
# spare core, the costly thread takes it straight back, so the interval is short during its turn.
# At other times so short a one would only slow the quick requests down.
_SWITCH_SECONDS = 0.0003
# So a long game goes on, at a fraction of its speed, however many quick requests keep coming.
_MOVES_IN_A_GO, _ASIDE_SECONDS = 32, 0.004

_places = threading.Semaphore(MAX_WAITING)
_turn = threading.Lock()


def wait_for_turn() -> None:
    """The turn lasts until the end of the request."""
    if "has_turn" in g:
        return
    QUICK.discard(id(request.environ))
    if _places.acquire(blocking=False):
        if _turn.acquire(timeout=PATIENCE_SECONDS):
            g.has_turn, g.usual_switch = True, sys.getswitchinterval()
            sys.setswitchinterval(_SWITCH_SECONDS)
        _places.release()
    if "has_turn" not in g or HUNG_UP in request.environ:
        raise Refusal("busy", "Too much costly work is waiting: send this again in a second.")


def end_turn(_: BaseException | None) -> None:
    if g.pop("has_turn", False):
        sys.setswitchinterval(g.usual_switch)
        _turn.release()


def make_way(step: int) -> None:
    """Call it at each move of a long game, which then stands aside for any quick request."""
    if step % _MOVES_IN_A_GO == 0 and QUICK and "has_turn" in g:
        time.sleep(_ASIDE_SECONDS)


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
