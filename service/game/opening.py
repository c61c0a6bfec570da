"""The roll-off that finds the first player."""

from collections.abc import Sequence

from service.game.events import Event, opening_tied, opening_won
from service.game.state import Opening, State
from service.game.variants import Face


def score(faces: Sequence[Face]) -> int:
    """A roll's worth in the roll-off. A wild is not a dot."""
    return faces.count("dot")


def roll_off(state: State, opening: Opening, faces: Sequence[Face], events: list[Event]) -> State:
    """Count one player's dots."""
    return _go_on(state, opening.seats, (*opening.dots, score(faces)), events)


def drop_out(state: State, opening: Opening, leaver: int, events: list[Event]) -> State:
    """Take a leaver and their dots out of the round, if they are in it."""
    seats = tuple(seat for seat in opening.seats if seat != leaver)
    rolled = zip(opening.seats, opening.dots, strict=False)
    return _go_on(state, seats, tuple(dots for seat, dots in rolled if seat != leaver), events)


def _go_on(
    state: State, seats: tuple[int, ...], dots: tuple[int, ...], events: list[Event]
) -> State:
    """Wait for the round's next roll, or settle a round that needs no more."""
    if len(dots) == len(seats):
        most = max(dots)
        seats = tuple(seat for seat, rolled in zip(seats, dots, strict=True) if rolled == most)
        dots = ()
        if len(seats) > 1:
            events.append(opening_tied(state.step, seats))
    if len(seats) == 1:
        events.append(opening_won(state.step, seats[0]))
        return state.moved(state.chips, state.pot, "rolling", seats[0])
    next_seat = seats[len(dots)]
    return state.moved(state.chips, state.pot, "opening", next_seat, opening=Opening(seats, dots))
