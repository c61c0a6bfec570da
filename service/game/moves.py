"""The moves that a caller can make on a state that `checks.check_state` accepts.

Each move is a small value. The routes, `play` and the replay all make one through `apply`.
`Leave` and `Void` are in `quitting.py`, and a sealed game's `Reveal` is in `fairness/seeds.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from service.game.checks import check_seat
from service.game.dice import Dice, no_dice
from service.game.events import Event, Update, rolled
from service.game.limits import MAX_RECORDED_TAKES, MAX_STEP
from service.game.opening import roll_off
from service.game.refusal import Refusal, counted
from service.game.state import Phase, RecordedTake, State
from service.game.turn import act, dice_due, purpose, take_chips
from service.game.variants import Face
from service.game.wilds import check_take, default_take

_WAITING_FOR: dict[Phase, str] = {
    "seeding": "The game is waiting for its players' seeds: call reveal, or else void.",
    "opening": "The roll-off is waiting for a roll: call roll.",
    "rolling": "The game is waiting for a roll: call roll.",
    "taking": "The game is waiting for the roller to take chips: call take.",
    "finished": "The game is over: start a new one.",
}


class Move(Protocol):
    """One step of a game, which may be made in any of `phases`."""

    phases: ClassVar[tuple[Phase, ...]]

    def make(self, state: State, dice: Dice, events: list[Event]) -> State:
        """Return the next state, and add what happened to `events`."""


def apply(state: State, move: Move, dice: Dice = no_dice) -> Update:
    events: list[Event] = []
    return Update(_make(state, move, dice, events), events)


def _make(state: State, move: Move, dice: Dice, events: list[Event]) -> State:
    if state.phase not in move.phases:
        raise Refusal("wrong_phase", _WAITING_FOR[state.phase], "/state/phase")
    # The next state must be one that the service accepts.
    if state.step == MAX_STEP:
        detail = f"No move can follow step {MAX_STEP}: send a lower step."
        raise Refusal("impossible_state", detail, "/state/step")
    return move.make(state, dice, events)


@dataclass(frozen=True)
class Roll:
    """A roll of the caller's values or faces, or of the server's dice if there are neither."""

    values: Sequence[int] | None = None
    faces: Sequence[Face] | None = None

    phases: ClassVar[tuple[Phase, ...]] = ("opening", "rolling")

    def make(self, state: State, dice: Dice, events: list[Event]) -> State:
        values, faces = self.values, self.faces
        if values is None and faces is None:
            values = dice(state.step, dice_due(state))
        else:
            self._check_own_dice(state)
        if faces is None:
            die = state.rules.variant.faces
            faces = [die[value - 1] for value in values or ()]
        event = rolled(state.step, state.current_seat, values, faces, purpose(state))
        events.append(event)
        if state.opening:
            return roll_off(state, state.opening, faces, events)
        idle: dict[int, str] = {}
        after = act(state, faces, events, idle)
        if idle:
            event["idle"] = [{"die": die, "reason": idle[die]} for die in sorted(idle)]
        return after

    def _check_own_dice(self, state: State) -> None:
        field = "roll" if self.faces is None else "faces"
        due, variant = dice_due(state), state.rules.variant
        if state.seal:
            detail = f"Only the server rolls in a sealed game: leave out `{field}`."
        elif self.values is not None and self.faces is not None:
            detail = "Send `roll` or `faces`, not both."
        elif (sent := len(self.values or self.faces or ())) != due:
            dice = counted(due, "die", "dice")
            detail = f"Seat {state.current_seat} rolls {dice} now, not {sent}."
        else:
            for place, face in enumerate(self.faces or ()):
                if face not in variant.faces:
                    detail = f"The dice of `{variant.id}` have no {face} face: check the variant."
                    raise Refusal("illegal_roll", detail, f"/faces/{place}")
            return
        raise Refusal("illegal_roll", detail, f"/{field}")


@dataclass(frozen=True)
class Take:
    """A take of one chip from each of `seats`, or the default take."""

    seats: Sequence[int] | None = None

    phases: ClassVar[tuple[Phase, ...]] = ("taking",)

    def make(self, state: State, dice: Dice, events: list[Event]) -> State:
        assert state.owed
        seats: Sequence[int] = default_take(state.chips, state.current_seat, state.owed)
        if self.seats is not None:
            check_take(state.chips, state.current_seat, state.owed, self.seats)
            # Order counts, so that a replay shows the chips moving just as they did.
            if state.has_receipts and list(self.seats) != seats:
                state = _record_take(state, self.seats)
            seats = self.seats
        return take_chips(state, state.chips, state.pot, seats, events)


def _record_take(state: State, seats: Sequence[int]) -> State:
    if len(state.takes) >= MAX_RECORDED_TAKES:
        detail = (
            f"This game has recorded {MAX_RECORDED_TAKES} choices, and has room for no more. "
            "Leave out `take` to go on with the default take."
        )
        raise Refusal("too_costly", detail, "/take")
    return state._replace(takes=(*state.takes, RecordedTake(state.step, tuple(seats))))


def play(state: State, dice: Dice, max_steps: int, seats: Sequence[int] | None = None) -> Update:
    """Move for `seats` (None is everyone) until someone else is due or the game ends."""
    for place, seat in enumerate(seats or ()):
        check_seat(state, seat, "illegal_setup", f"/seats/{place}")
    roll, take = Roll(), Take()
    events: list[Event] = []
    for _ in range(max_steps):
        if state.phase == "seeding" or state.is_over:
            break
        if seats is not None and state.current_seat not in seats:
            break
        state = _make(state, take if state.owed else roll, dice, events)
    return Update(state, events)
