"""The two moves of a game that does not go to plan: a player leaves, or it is called off."""

from dataclasses import dataclass
from typing import ClassVar

from service.game.checks import check_seat
from service.game.dice import Dice
from service.game.endings import CALLED_OFF, end_on_chips, end_on_players, finish
from service.game.events import Event, chips_moved, player_gone
from service.game.opening import drop_out
from service.game.refusal import Refusal
from service.game.seats import LEFT, neighbor
from service.game.state import Phase, State
from service.game.turn import end_turn, take_or_wait


@dataclass(frozen=True)
class Leave:
    seat: int

    # Not `seeding`, where the house could choose which of its own seats' seeds count.
    phases: ClassVar[tuple[Phase, ...]] = ("opening", "rolling", "taking")

    def make(self, state: State, dice: Dice, events: list[Event]) -> State:
        self._check(state)
        events.append(player_gone(state.step, self.seat))
        state = self._get_up(state, events)
        chips, pot, roller = state.chips, state.pot, state.current_seat

        if end := end_on_players(state) or end_on_chips(state.rules, chips, roller):
            return finish(state, chips, pot, end, events)
        if state.opening:
            return drop_out(state, state.opening, self.seat, events)
        if self.seat == roller:
            return end_turn(state, chips, pot, events)
        if state.owed:
            return take_or_wait(state, chips, pot, state.owed, events)
        return state.moved(chips, pot, "rolling", roller)

    def _check(self, state: State) -> None:
        if state.seal and not state.seal.allow_leaving:
            detail = (
                "This sealed game was created without `allow_leaving`. "
                "Call play with the absent player's seat in `seats`, to move for them."
            )
            raise Refusal("illegal_leave", detail, "/state/seal")
        check_seat(state, self.seat, "illegal_leave", "/seat")
        if state.players[self.seat].gone_since:
            detail = f"Seat {self.seat} has already left: use one of {state.present_seats}."
            raise Refusal("illegal_leave", detail, "/seat")

    def _get_up(self, state: State, events: list[Event]) -> State:
        """The same step, with the player marked as gone and their chips handed in."""
        players, chips, pot = list(state.players), list(state.chips), state.pot
        players[self.seat] = players[self.seat]._replace(gone_since=state.step + 1)
        held, chips[self.seat] = chips[self.seat], 0
        if any(chips):
            heir = None
            pot += held
        else:
            # In the pot, the table's only chips would make a game that nobody can win.
            heir = neighbor(players, self.seat, LEFT)
            chips[heir] += held
        if held:
            events.append(chips_moved(state.step, "leave", self.seat, heir, held))
        return state._replace(players=tuple(players), chips=tuple(chips), pot=pot)


@dataclass(frozen=True)
class Void:
    phases: ClassVar[tuple[Phase, ...]] = ("seeding", "opening", "rolling", "taking")

    def make(self, state: State, dice: Dice, events: list[Event]) -> State:
        return finish(state, state.chips, state.pot, CALLED_OFF, events)
