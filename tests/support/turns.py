"""Whole games in which players choose at random, walk out and call it off."""

import random
from typing import NamedTuple

from service.game.moves import Move, Roll, Take, apply
from service.game.quitting import Leave, Void
from service.game.state import State
from service.game.wilds import legal_takes


class Turn(NamedTuple):
    before: State
    move: Move
    after: State
    events: list


def random_turns(state, dice, rng=None):
    """Each turn from a state past `seeding` to the end. The same game gets the same choices."""
    rng = rng or random.Random(state.seed)
    may_leave = not state.seal or state.seal.allow_leaving
    leaving = rng.choice([0, 0.03, 0.3]) if may_leave else 0
    voiding = rng.choice([0, 0, 0, 0.05])
    while not state.is_over:
        assert state.step < 20_000, "the game does not end"
        if rng.random() < voiding:
            move = Void()
        # A pending take is rare, and has the most ways to go wrong.
        elif rng.random() < leaving * (3 if state.owed else 1):
            move = Leave(rng.choice(state.present_seats))
        elif state.owed:
            take = rng.choice(list(legal_takes(state.chips, state.current_seat, state.owed)))
            move = Take(rng.choice([None, take, take[::-1]]))
        else:
            move = Roll()
        after, events = apply(state, move, dice)
        yield Turn(state, move, after, events)
        state = after
