"""The moves that a caller can make on a state that `checks.check_state` accepts."""

from collections.abc import Sequence

from service.game.checks import check_seat
from service.game.dice import Dice
from service.game.events import Event, Update, rolled
from service.game.limits import MAX_STEP
from service.game.opening import roll_off
from service.game.refusal import Refusal, counted
from service.game.state import Phase, State
from service.game.turn import act, dice_due, take_chips
from service.game.variants import Face
from service.game.wilds import check_take, default_take

_WAITING_FOR: dict[Phase, str] = {
    "seeding": "The game is waiting for its players' seeds: call reveal.",
    "opening": "The roll-off is waiting for a roll: call roll.",
    "rolling": "The game is waiting for a roll: call roll.",
    "taking": "The game is waiting for the roller to take chips: call take.",
    "finished": "The game is over: start a new one.",
}


def roll(
    state: State,
    dice: Dice,
    values: Sequence[int] | None = None,
    faces: Sequence[Face] | None = None,
) -> Update:
    """Roll with the caller's values or faces, or with `dice` if there are neither."""
    expect_phase(state, "opening", "rolling")
    _check_room(state)
    events: list[Event] = []
    if values is not None or faces is not None:
        _check_own_dice(state, values, faces)
    if faces is not None:
        return Update(_roll_faces(state, None, faces, events), events)
    return Update(_roll_values(state, values or dice(state.step, dice_due(state)), events), events)


def take(state: State, seats: Sequence[int] | None = None) -> Update:
    """Take one chip from each of `seats`, or make the default take."""
    expect_phase(state, "taking")
    _check_room(state)
    assert state.owed
    if seats is None:
        seats = default_take(state.chips, state.current_seat, state.owed)
    else:
        check_take(state.chips, state.current_seat, state.owed, seats)
    events: list[Event] = []
    return Update(take_chips(state, state.chips, state.pot, seats, events), events)


def play(state: State, dice: Dice, max_steps: int, seats: Sequence[int] | None = None) -> Update:
    """Move for `seats` (None is everyone) until someone else is due or the game ends."""
    for place, seat in enumerate(seats or ()):
        check_seat(state, seat, "illegal_setup", f"/seats/{place}")
    events: list[Event] = []
    for _ in range(max_steps):
        if state.phase in ("seeding", "finished"):
            break
        if seats is not None and state.current_seat not in seats:
            break
        if state.phase == "taking":
            state, taken = take(state)
            events += taken
        else:
            _check_room(state)
            state = _roll_values(state, dice(state.step, dice_due(state)), events)
    return Update(state, events)


def expect_phase(state: State, *phases: Phase) -> None:
    if state.phase not in phases:
        raise Refusal("wrong_phase", _WAITING_FOR[state.phase], "/state/phase")


def _check_room(state: State) -> None:
    """The next state must be one that the service accepts."""
    if state.step == MAX_STEP:
        detail = f"No move can follow step {MAX_STEP}: send a lower step."
        raise Refusal("impossible_state", detail, "/state/step")


def _check_own_dice(
    state: State, values: Sequence[int] | None, faces: Sequence[Face] | None
) -> None:
    field = "roll" if faces is None else "faces"
    due, variant = dice_due(state), state.rules.variant
    if state.seal:
        detail = f"Only the server rolls in a sealed game: leave out `{field}`."
    elif values is not None and faces is not None:
        detail = "Send `roll` or `faces`, not both."
    elif (sent := len(values or faces or ())) != due:
        detail = f"Seat {state.current_seat} rolls {counted(due, 'die', 'dice')} now, not {sent}."
    else:
        for place, face in enumerate(faces or ()):
            if face not in variant.faces:
                detail = f"The dice of `{variant.id}` have no {face} face: check the variant."
                raise Refusal("illegal_roll", detail, f"/faces/{place}")
        return
    raise Refusal("illegal_roll", detail, f"/{field}")


def _roll_values(state: State, values: Sequence[int], events: list[Event]) -> State:
    die = state.rules.variant.faces
    return _roll_faces(state, values, [die[value - 1] for value in values], events)


def _roll_faces(
    state: State, values: Sequence[int] | None, faces: Sequence[Face], events: list[Event]
) -> State:
    events.append(rolled(state.step, state.current_seat, values, faces))
    if state.opening:
        return roll_off(state, state.opening, faces, events)
    return act(state, faces, events)
