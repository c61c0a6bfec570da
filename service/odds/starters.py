"""Who will roll first, from any point of the roll-off."""

from collections import Counter
from itertools import product
from math import comb

from service.game.limits import MAX_DICE
from service.game.opening import score
from service.game.state import State


def starters(state: State) -> dict[int, float]:
    """The chance of each seat that may take the next turn."""
    if not state.opening:
        return {state.current_seat: 1.0}
    rolled = dict(zip(state.opening.seats, state.opening.dots, strict=False))
    waiting = state.opening.seats[len(rolled) :]
    scores = Counter(map(score, product(state.rules.variant.faces, repeat=MAX_DICE)))

    chances = dict.fromkeys(state.opening.seats, 0.0)
    for most in range(max(rolled.values(), default=0), MAX_DICE + 1):
        leaders = [seat for seat, dots in rolled.items() if dots == most]
        equal = scores[most] / scores.total()
        below = sum(scores[dots] for dots in range(most)) / scores.total()
        for joining in range(0 if leaders else 1, len(waiting) + 1):
            chance = (
                comb(len(waiting), joining) * equal**joining * below ** (len(waiting) - joining)
            )
            # Later rounds favor nobody, so those who tie share the chance equally.
            share = chance / (len(leaders) + joining)
            for seat in leaders:
                chances[seat] += share
            for seat in waiting:
                chances[seat] += share * joining / len(waiting)
    return {seat: chance for seat, chance in chances.items() if chance}
