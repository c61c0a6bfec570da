"""Every way in which a game ends."""

from collections.abc import Sequence
from typing import NamedTuple

from service.game.events import Event, game_ended, game_won
from service.game.limits import MAX_DICE
from service.game.state import VOID, Result, Rules, State
from service.game.variants import Face


class End(NamedTuple):
    # None if nobody wins.
    winner_seat: int | None
    reason: str


CALLED_OFF = End(None, VOID)


def holders(chips: Sequence[int]) -> int:
    return len(chips) - chips.count(0)


def is_final_roll(state: State) -> bool:
    return state.rules.variant.has_final_roll and holders(state.chips) == 1


def end_on_chips(rules: Rules, chips: Sequence[int], roller: int) -> End | None:
    """The end, if these chips are one."""
    ending = rules.ending
    if ending is None or holders(chips) > ending.holders:
        return None
    winner = next((seat for seat, held in enumerate(chips) if held), roller)
    return End(winner if ending.has_winner else None, ending.reason)


def end_on_dice(state: State, faces: Sequence[Face]) -> End | None:
    """The end, if these faces win before any chip moves."""
    if faces.count("wild") == MAX_DICE and not state.rules.takes_pot:
        return End(state.current_seat, "three_wilds")
    if is_final_roll(state) and faces.count("dot") == len(faces):
        return End(state.current_seat, "all_dots" if state.rules.dots_out else "three_dots")
    return None


def end_on_players(state: State) -> End | None:
    """The end, if all but one have left."""
    present = state.present_seats
    return End(present[0], "last_player") if len(present) == 1 else None


def finish(state: State, chips: tuple[int, ...], pot: int, end: End, events: list[Event]) -> State:
    over = state.moved(chips, pot, "finished", state.current_seat)
    if end.winner_seat is None:
        events.append(game_ended(state.step, end.reason))
        return over._replace(no_winner=end.reason)
    events.append(game_won(state.step, end.winner_seat, end.reason))
    return over._replace(result=Result(end.winner_seat, end.reason))
