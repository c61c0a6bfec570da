"""What one roll can do, found by running the engine: no rule of the dice is written twice."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from service.game.events import Event
from service.game.limits import MAX_DICE
from service.game.state import Player, Rules, State
from service.game.turn import act, dice_due, won_on_dice

# From this many chips up, a roller keeps one whatever the dice say, so more make no difference.
PLENTY = MAX_DICE + 1
# Every outcome comes up a whole number of times in this many rolls.
ROLLS = 6**MAX_DICE


class Outcome(NamedTuple):
    """Chips that go left, right and to the pot, chips owed to wilds, and the two special rolls."""

    left: int = 0
    right: int = 0
    center: int = 0
    owed: int = 0
    takes_pot: bool = False
    wins: bool = False


@cache
def outcomes(rules: Rules, chips: int, alone: bool) -> Counter[Outcome]:
    """How often in `ROLLS` each outcome comes up, for a roller with 1 to `PLENTY` chips."""
    # Two far opponents with plenty make every wild wait for a choice, and so show what is owed.
    far = 0 if alone else PLENTY
    table = (chips, 0, far, far, 0)
    state = State(rules, (Player("probe"),) * len(table), table, 1, "rolling", 0, 0)
    dice = dice_due(state)
    found: Counter[Outcome] = Counter()
    for faces, ways in Counter(product(rules.variant.faces, repeat=dice)).items():
        events: list[Event] = []
        after = act(state, faces, events)
        moved = Counter(event.get("cause") for event in events)
        outcome = Outcome(
            moved["left"],
            moved["right"],
            moved["center"],
            after.owed or 0,
            takes_pot=after.pot < state.pot,
            wins=won_on_dice(state, faces) is not None,
        )
        found[outcome] += ways * ROLLS // 6**dice
    return found
