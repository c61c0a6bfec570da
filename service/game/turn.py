"""One turn: the dice act, the wilds take, and then the game ends or the turn passes."""

from collections.abc import Sequence

from service.game.endings import end_on_chips, end_on_dice, finish, holders, is_final_roll
from service.game.events import Event, chips_moved, turn_passed
from service.game.limits import MAX_DICE
from service.game.seats import LEFT, RIGHT, neighbor
from service.game.state import State
from service.game.variants import Face
from service.game.wilds import forced_take


def dice_due(state: State) -> int:
    if state.opening or (state.rules.guards_last_chip and holders(state.chips) == 1):
        return MAX_DICE
    return min(state.chips[state.current_seat], MAX_DICE)


def purpose(state: State) -> str:
    """What the roll that is due is for."""
    if state.opening:
        return "opening"
    return "final" if is_final_roll(state) else "turn"


def act(state: State, faces: Sequence[Face], events: list[Event], idle: dict[int, str]) -> State:
    """Play out a roll, as far as it goes without a choice.

    `idle` gets the reason for each die that would have moved a chip and did not, by its place.
    """
    if end := end_on_dice(state, faces):
        return finish(state, state.chips, state.pot, end, events)

    roller, step, chips, pot = state.current_seat, state.step, list(state.chips), state.pot
    for die, face in enumerate(faces):
        if face == "dot" or face == "wild":
            continue
        if not chips[roller]:
            idle[die] = "no_chips"
            continue
        if face == "center":
            if state.rules.guards_last_chip and sum(chips) == 1:
                idle[die] = "last_chip"
                continue
            to_seat = None
            pot += 1
        else:
            to_seat = neighbor(state.players, roller, LEFT if face == "left" else RIGHT)
            chips[to_seat] += 1
        chips[roller] -= 1
        events.append(chips_moved(step, face, roller, to_seat))

    wilds = faces.count("wild")
    if wilds == MAX_DICE:
        if pot:
            events.append(chips_moved(step, "three_wilds", None, roller, pot))
        else:
            idle.update(dict.fromkeys(range(wilds), "empty_pot"))
        chips[roller], pot = chips[roller] + pot, 0
    elif wilds:
        wild_dice = [die for die, face in enumerate(faces) if face == "wild"]
        idle.update(dict.fromkeys(wild_dice[sum(chips) - chips[roller] :], "nothing_to_take"))
        return take_or_wait(state, tuple(chips), pot, wilds, events)
    return end_turn(state, tuple(chips), pot, events)


def take_or_wait(
    state: State, chips: tuple[int, ...], pot: int, owed: int, events: list[Event]
) -> State:
    """Take what is owed if there is only one way to, and otherwise wait for the roller's choice."""
    take = forced_take(chips, state.current_seat, owed)
    if take is None:
        return state.moved(chips, pot, "taking", state.current_seat, owed=owed)
    return take_chips(state, chips, pot, take, events)


def take_chips(
    state: State, before: Sequence[int], pot: int, take: Sequence[int], events: list[Event]
) -> State:
    chips = list(before)
    for seat in take:
        chips[seat] -= 1
        chips[state.current_seat] += 1
        events.append(chips_moved(state.step, "wild", seat, state.current_seat))
    return end_turn(state, tuple(chips), pot, events)


def end_turn(state: State, chips: tuple[int, ...], pot: int, events: list[Event]) -> State:
    if end := end_on_chips(state.rules, chips, state.current_seat):
        return finish(state, chips, pot, end, events)
    seat = state.current_seat
    skipped: list[int] = []
    # Once round at most, so that a rule with no ending for an empty table fails and does not hang.
    for _ in chips:
        seat = neighbor(state.players, seat, LEFT)
        if chips[seat]:
            events.append(turn_passed(state.step, seat, skipped))
            return state.moved(chips, pot, "rolling", seat)
        skipped.append(seat)
    raise AssertionError("these rules neither guard the last chip nor end without it")
