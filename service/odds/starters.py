"""Who will roll first, from any point of the roll-off."""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import comb

from service.game.limits import MAX_DICE
from service.game.opening import score
from service.game.state import State
from service.game.variants import Variant


def starters(state: State) -> tuple[float, ...]:
    """Each seat's chance of taking the next turn."""
    chances = [0.0] * len(state.chips)
    if not state.opening:
        chances[state.current_seat] = 1.0
        return tuple(chances)
    rolled = dict(zip(state.opening.seats, state.opening.dots, strict=False))
    waiting = state.opening.seats[len(rolled) :]

    # Take each score that may turn out to be the round's best.
    for most in range(max(rolled.values(), default=0), MAX_DICE + 1):
        leaders = [seat for seat, dots in rolled.items() if dots == most]
        for_a_leader, for_the_rest = _shares(state.rules.variant, most, len(leaders), len(waiting))
        for seat in leaders:
            chances[seat] += for_a_leader
        for seat in waiting:
            chances[seat] += for_the_rest
    return tuple(chances)


@lru_cache(maxsize=1024)
def _shares(variant: Variant, most: int, leaders: int, waiting: int) -> tuple[float, float]:
    """The chance of starting with `most` as the best score: for a leader, and for one to roll."""
    scores = Counter(map(score, product(variant.faces, repeat=MAX_DICE)))
    equal = scores[most] / scores.total()
    below = sum(scores[dots] for dots in range(most)) / scores.total()
    for_a_leader = for_the_rest = 0.0
    for joining in range(0 if leaders else 1, waiting + 1):
        chance = comb(waiting, joining) * equal**joining * below ** (waiting - joining)
        # Later rounds favor nobody, so those who tie share the chance equally.
        share = chance / (leaders + joining)
        for_a_leader += share
        for_the_rest += share * joining / waiting
    return for_a_leader, for_the_rest
