"""The odds of a state, in any phase: exact where that is within reach, and otherwise simulated."""

from collections.abc import Mapping, Sequence

from service.game.moves import Take, apply
from service.game.plain import Plain
from service.game.stakes import expected_net
from service.game.state import Opening, State
from service.game.wilds import legal_takes
from service.odds.exact import look_up, within_reach
from service.odds.game import Game
from service.odds.positions import Floats
from service.odds.simulation import simulate
from service.odds.starters import starters
from service.odds.tables import Tables
from service.odds.workload import Workload

# Later digits are rounding noise, and may differ from one CPU to another.
_DIGITS = 12

_workload = Workload()
_tables = Tables(_workload)


def odds(state: State) -> Plain:
    seats = range(len(state.players))
    if state.is_over:
        winner = state.result.winner_seat if state.result else None
        answer = _exact([float(seat == winner) for seat in seats], 0.0)
    else:
        present = state.present_seats
        answer = _unfinished(_closed_up(state, present))
        chances = dict(zip(present, answer["win"], strict=True))
        answer["win"] = [chances.get(seat, 0.0) for seat in seats]
        for option in answer.get("options", ()):
            option["take"] = [present[seat] for seat in option["take"]]
    if state.rules.dots_out or state.no_winner:
        answer["no_winner"] = max(0.0, round(1 - sum(answer["win"]), _DIGITS))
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
    game, total, first = Game.of(state), sum(state.chips), starters(ready)
    if not within_reach(game, total):
        estimate = _workload.run(lambda: simulate(ready, first), ready)
        return {"method": "simulated", **estimate._asdict()}
    level = _tables.level(game, total)
    answer = _exact(*_average(level, ready, first))
    if state.owed:
        answer["options"] = _options(level, state, state.owed)
    return answer


def _exact(win: list[float], rolls: float) -> Plain:
    return {
        "method": "exact",
        "win": [round(chance, _DIGITS) for chance in win],
        "expected_rolls": round(rolls, _DIGITS),
        "standard_error": 0.0,
    }


def _average(level: Floats, state: State, first: Mapping[int, float]) -> tuple[list[float], float]:
    win, rolls = [0.0] * len(state.chips), 0.0
    for starter, weight in first.items():
        chances, length = look_up(level, state.chips, starter)
        win = [total + weight * chance for total, chance in zip(win, chances, strict=True)]
        rolls += weight * length
    return win, rolls


def _options(level: Floats, state: State, owed: int) -> list[Plain]:
    options: list[Plain] = []
    for seats in legal_takes(state.chips, state.current_seat, owed):
        after = apply(state, Take(seats)).state
        win, _ = look_up(level, after.chips, after.current_seat)
        options.append({"take": seats, "win": round(win[state.current_seat], _DIGITS)})
    return sorted(options, key=lambda option: -option["win"])
