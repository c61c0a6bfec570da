"""What one turn can do, found by running the engine: no die or ending is written twice."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from service.game.endings import end_on_chips
from service.game.events import Event
from service.game.limits import MAX_DICE
from service.game.state import Player, Rules, State
from service.game.turn import act, dice_due

# From this many chips up, a roller keeps one whatever the dice say, so more make no difference.
PLENTY = MAX_DICE + 1
# Every outcome comes up a whole number of times in this many rolls.
ROLLS = 6**MAX_DICE


class Outcome(NamedTuple):
    # Chips that go to each neighbor and to the pot, and chips that wilds are owed.
    left: int = 0
    right: int = 0
    center: int = 0
    owed: int = 0
    takes_pot: bool = False
    ends: bool = False
    # Whether it is the roller who wins. No other seat wins on a turn: see `_HAD_WON`.
    wins: bool = False
    rolls: int = 1


# In `classic` a roll can leave another player as the last holder. The odds let the turn pass to
# that player, who then wins without rolling. That way every ending belongs to the roller.
_HAD_WON = Outcome(ends=True, wins=True, rolls=0)


@cache
def outcomes(rules: Rules, chips: int, alone: bool) -> Counter[Outcome]:
    """How often in `ROLLS` each outcome comes up, for a roller with 1 to `PLENTY` chips."""
    # Two far opponents with plenty make every wild wait for a choice, and so show what is owed.
    far = 0 if alone else PLENTY
    table = (chips, 0, far, far, 0)
    state = State(rules, (Player("probe"),) * len(table), table, 1, "rolling", 0, 0)
    if end_on_chips(rules, table, 0):
        return Counter({_HAD_WON: ROLLS})
    dice = dice_due(state)
    found: Counter[Outcome] = Counter()
    for faces, ways in Counter(product(rules.variant.faces, repeat=dice)).items():
        events: list[Event] = []
        after = act(state, faces, events, {})
        moved = Counter(event.get("cause") for event in events)
        outcome = Outcome(
            moved["left"],
            moved["right"],
            moved["center"],
            after.owed or 0,
            takes_pot=after.pot < state.pot,
            ends=after.is_over,
            wins=after.result is not None,
        )
        found[outcome] += ways * ROLLS // 6**dice
    return found
