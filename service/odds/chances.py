"""The odds of a state, in any phase: exact where that is within reach, and otherwise simulated."""

import threading
from collections.abc import Sequence
from math import fsum
from typing import Literal

from cachetools import LRUCache

from service.game.limits import MAX_PLAYERS
from service.game.moves import Take, apply
from service.game.plain import Plain
from service.game.refusal import Refusal
from service.game.stakes import expected_net
from service.game.state import Opening, State
from service.game.wilds import legal_takes
from service.odds.exact import DIGITS, look_up, within_reach
from service.odds.positions import Floats
from service.odds.simulation import Estimate, Position, hand_over, simulate
from service.odds.tables import Tables
from service.odds.workload import Workload

_TooCostly = Literal["too_costly"]


def _bytes_for(estimate: Estimate | _TooCostly) -> int:
    """Roughly what Python needs for a position and its estimate."""
    return 700 + 80 * (MAX_PLAYERS if estimate == "too_costly" else len(estimate.win))


_workload = Workload()
_tables = Tables(_workload)
# A few thousand positions. Finding that one is too costly takes longest, so that is kept too.
_estimates = LRUCache[Position, Estimate | _TooCostly](4 * 2**20, getsizeof=_bytes_for)
_estimates_lock = threading.Lock()


def odds(state: State) -> Plain:
    seats = range(len(state.players))
    if state.is_over:
        winner = state.result.winner_seat if state.result else None
        answer = exact_answer([float(seat == winner) for seat in seats], 0.0)
    else:
        present = state.present_seats
        answer = _unfinished(_closed_up(state, present))
        chances = dict(zip(present, answer["win"], strict=True))
        answer["win"] = [chances.get(seat, 0.0) for seat in seats]
        for option in answer.get("options", ()):
            option["take"] = [present[seat] for seat in option["take"]]
    if state.rules.dots_out or state.no_winner:
        answer["no_winner"] = max(0.0, round(1 - sum(answer["win"]), DIGITS))
    if state.stakes:
        answer["expected_net"] = expected_net(state, state.stakes, answer["win"])
    return answer


def _closed_up(state: State, present: Sequence[int]) -> State:
    """The ordinary smaller table of those who have not left, with its seats numbered anew."""
    opening = state.opening
    return state._replace(
        players=tuple(state.players[seat] for seat in present),
        chips=tuple(state.chips[seat] for seat in present),
        current_seat=present.index(state.current_seat),
        opening=opening and Opening(tuple(map(present.index, opening.seats)), opening.dots),
        # No move can follow the highest step, and the odds do not depend on it.
        step=0,
    )


def _unfinished(state: State) -> Plain:
    # A take that needs a choice leaves the opponents a chip, so it never ends the game.
    ready = apply(state, Take()).state if state.owed else state
    position, total = Position.of(ready), sum(state.chips)
    if not within_reach(position.game, total):
        with _estimates_lock:
            known = _estimates.get(position)
        estimate = known or _workload.run(lambda: _simulate(position), position)
        if estimate == "too_costly":
            detail = "Games from here are too long to estimate fairly: ask with fewer chips left."
            raise Refusal("too_costly", detail, "/state")
        return {"method": "simulated", **estimate._asdict()}
    level = _tables.level(position.game, total)
    answer = exact_answer(*_average(level, position))
    if state.owed:
        answer["options"] = _options(level, state, state.owed)
    return answer


def _simulate(position: Position) -> Estimate | _TooCostly:
    total = hand_over(position.game)
    levels = () if total is None else _tables.solve_up_to(position.game, total)[: total + 1]
    estimate: Estimate | _TooCostly = simulate(position, levels) or "too_costly"
    with _estimates_lock:
        _estimates[position] = estimate
    return estimate


def exact_answer(win: Sequence[float], rolls: float) -> Plain:
    return {
        "method": "exact",
        "win": [round(chance, DIGITS) for chance in win],
        "expected_rolls": round(rolls, DIGITS),
        "standard_error": 0.0,
    }


def _average(level: Floats, position: Position) -> tuple[list[float], float]:
    """The chances and the expected rolls, weighed over those who may start."""
    rows = []
    for starter, weight in enumerate(position.starters):
        if weight:
            win, rolls = look_up(level, position.chips, starter)
            rows.append([weight * number for number in (*win, rolls)])
    # `fsum` does not depend on the order, so seats that are alike get just the same chance.
    *win, rolls = map(fsum, zip(*rows, strict=True))
    return win, rolls


def _options(level: Floats, state: State, owed: int) -> list[Plain]:
    options: list[Plain] = []
    for seats in legal_takes(state.chips, state.current_seat, owed):
        after = apply(state, Take(seats)).state
        win, _ = look_up(level, after.chips, after.current_seat)
        options.append({"take": seats, "win": round(win[state.current_seat], DIGITS)})
    return sorted(options, key=lambda option: -option["win"])
