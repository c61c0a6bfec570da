"""One turn: the dice act, the wilds take, and then someone wins or the turn passes."""

from collections.abc import Sequence

from service.game.events import Event, chips_moved, game_won, turn_passed
from service.game.limits import MAX_DICE
from service.game.seats import LEFT, RIGHT, neighbor
from service.game.state import Result, State
from service.game.variants import Face, Variant
from service.game.wilds import forced_take


def dice_due(state: State) -> int:
    if state.opening or is_final_roll(state):
        return MAX_DICE
    return min(state.chips[state.current_seat], MAX_DICE)


def is_final_roll(state: State) -> bool:
    return state.rules.variant.final_roll and holders(state.chips) == 1


def holders(chips: Sequence[int]) -> int:
    return len(chips) - chips.count(0)


def won_on_chips(variant: Variant, chips: Sequence[int], roller: int) -> Result | None:
    """The result, if these chips end the game."""
    ending = variant.ending
    if ending is None or holders(chips) > ending.holders:
        return None
    return Result(next((seat for seat, held in enumerate(chips) if held), roller), ending.reason)


def won_on_dice(state: State, faces: Sequence[Face]) -> Result | None:
    """The result, if these faces win before any chip moves."""
    if faces.count("wild") == MAX_DICE and not state.rules.takes_pot:
        return Result(state.current_seat, "three_wilds")
    if is_final_roll(state) and faces.count("dot") == MAX_DICE:
        return Result(state.current_seat, "three_dots")
    return None


def act(state: State, faces: Sequence[Face], events: list[Event]) -> State:
    """Play out a roll, as far as it goes without a choice."""
    if result := won_on_dice(state, faces):
        return _finish(state, state.chips, state.pot, result, events)

    roller, step, chips, pot = state.current_seat, state.step, list(state.chips), state.pot
    for face in faces:
        if face == "dot" or face == "wild" or not chips[roller]:
            continue
        if face == "center":
            if state.rules.variant.final_roll and sum(chips) == 1:
                continue
            to_seat = None
            pot += 1
        else:
            to_seat = neighbor(len(chips), roller, LEFT if face == "left" else RIGHT)
            chips[to_seat] += 1
        chips[roller] -= 1
        events.append(chips_moved(step, face, roller, to_seat))

    wilds = faces.count("wild")
    if wilds == MAX_DICE:
        if pot:
            events.append(chips_moved(step, "three_wilds", None, roller, pot))
        chips[roller], pot = chips[roller] + pot, 0
    elif wilds:
        take = forced_take(chips, roller, wilds)
        if take is None:
            return state.moved(tuple(chips), pot, "taking", roller, owed=wilds)
        return take_chips(state, chips, pot, take, events)
    return _end_turn(state, tuple(chips), pot, events)


def take_chips(
    state: State, before: Sequence[int], pot: int, take: Sequence[int], events: list[Event]
) -> State:
    chips = list(before)
    for seat in take:
        chips[seat] -= 1
        chips[state.current_seat] += 1
        events.append(chips_moved(state.step, "wild", seat, state.current_seat))
    return _end_turn(state, tuple(chips), pot, events)


def _end_turn(state: State, chips: tuple[int, ...], pot: int, events: list[Event]) -> State:
    if result := won_on_chips(state.rules.variant, chips, state.current_seat):
        return _finish(state, chips, pot, result, events)
    seat, skipped = state.current_seat, []
    while not chips[seat := (seat + 1) % len(chips)]:
        skipped.append(seat)
    events.append(turn_passed(state.step, seat, skipped))
    return state.moved(chips, pot, "rolling", seat)


def _finish(
    state: State, chips: tuple[int, ...], pot: int, result: Result, events: list[Event]
) -> State:
    events.append(game_won(state.step, result))
    return state.moved(chips, pot, "finished", state.current_seat, result=result)
