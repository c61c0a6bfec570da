"""What the examples are made of."""

from collections.abc import Sequence
from typing import NamedTuple

from service.game.events import Update
from service.game.plain import Plain, plain_state, plain_update
from service.game.setup import new_game
from service.game.state import Player, Rules, Stakes, State

PLAYERS = (Player("Ana"), Player("Ben"), Player("Cy"))


class Example(NamedTuple):
    summary: str
    request: Plain | None
    answer: Plain


# By operation id, then by name.
Examples = dict[str, dict[str, Example]]


def table(rules: Rules, chips: Sequence[int] = (3, 3, 3), stakes: Stakes | None = None) -> State:
    """Ana's turn. What the players lack of three chips each is in the pot."""
    new = new_game(PLAYERS, (3, 3, 3), rules, stakes, first_seat=0)
    return new._replace(chips=tuple(chips), pot=9 - sum(chips))


def moved(summary: str, before: State, update: Update, **fields: object) -> Example:
    return Example(summary, {"state": plain_state(before), **fields}, plain_update(update))
