"""The roll-off that finds the first player."""

from collections.abc import Sequence

from service.game.events import Event, opening_tied, opening_won
from service.game.state import Opening, State
from service.game.variants import Face


def score(faces: Sequence[Face]) -> int:
    """A roll's worth in the roll-off. A wild is not a dot."""
    return faces.count("dot")


def roll_off(state: State, opening: Opening, faces: Sequence[Face], events: list[Event]) -> State:
    """Count one player's dots, and settle the round if theirs was its last roll."""
    seats = opening.seats
    dots: tuple[int, ...] = (*opening.dots, score(faces))
    if len(dots) == len(seats):
        most = max(dots)
        seats = tuple(seat for seat, rolled in zip(seats, dots, strict=True) if rolled == most)
        dots = ()
        if len(seats) == 1:
            events.append(opening_won(state.step, seats[0]))
            return state.moved(state.chips, state.pot, "rolling", seats[0])
        events.append(opening_tied(state.step, seats))
    next_seat = seats[len(dots)]
    return state.moved(state.chips, state.pot, "opening", next_seat, opening=Opening(seats, dots))
