"""What happened in a move, in the order that a frontend shows it.

Events are plain data from the start: a whole game makes thousands, and they are only written out.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from service.game.state import State
from service.game.variants import Face

Event = dict[str, Any]


class Update(NamedTuple):
    state: State
    events: list[Event]


def rolled(
    step: int, seat: int, roll: Sequence[int] | None, faces: Sequence[Face], purpose: str
) -> Event:
    event: Event = {"type": "rolled", "step": step, "seat": seat}
    if roll is not None:
        event["roll"] = roll
    event["faces"], event["purpose"] = faces, purpose
    return event


def chips_moved(
    step: int, cause: str, from_seat: int | None, to_seat: int | None, chips: int = 1
) -> Event:
    """A seat of None is the pot."""
    event: Event = {"type": "chips_moved", "step": step, "cause": cause}
    if from_seat is not None:
        event["from_seat"] = from_seat
    if to_seat is not None:
        event["to_seat"] = to_seat
    event["chips"] = chips
    return event


def turn_passed(step: int, seat: int, skipped: Sequence[int]) -> Event:
    return {"type": "turn_passed", "step": step, "seat": seat, "skipped": skipped}


def seeds_revealed(step: int, seats: Sequence[int]) -> Event:
    return {"type": "seeds_revealed", "step": step, "seats": seats}


def opening_tied(step: int, seats: Sequence[int]) -> Event:
    return {"type": "opening_tied", "step": step, "seats": seats}


def opening_won(step: int, seat: int) -> Event:
    return {"type": "opening_won", "step": step, "seat": seat}


def player_gone(step: int, seat: int) -> Event:
    return {"type": "player_gone", "step": step, "seat": seat}


def game_won(step: int, seat: int, reason: str) -> Event:
    return {"type": "game_won", "step": step, "seat": seat, "reason": reason}


def game_ended(step: int, reason: str) -> Event:
    return {"type": "game_ended", "step": step, "reason": reason}
