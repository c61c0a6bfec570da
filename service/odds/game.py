"""What the odds know of a game, besides where its chips lie."""

from typing import NamedTuple

from service.game.refusal import Refusal
from service.game.state import Rules, State

# Add a house rule here only once the tests hold the solver and the simulation to the engine on it.
FOLLOWED_RULES = ("variant", "three_wilds", "final_roll")


class Game(NamedTuple):
    """What all the positions of one game have in common."""

    rules: Rules
    players: int
    # On the table and in the pot. It is None unless the pot can come back, so that games which
    # differ only in their pot share one solved table.
    all_chips: int | None

    @classmethod
    def of(cls, state: State) -> "Game":
        rules = state.rules.without_defaults()
        for name, value in rules._asdict().items():
            if value is not None and name not in FOLLOWED_RULES:
                detail = f"The odds cannot follow the house rule `{name}`."
                raise Refusal("too_costly", detail, f"/state/rules/{name}")
        all_chips = sum(state.chips) + state.pot if rules.takes_pot else None
        return cls(rules, len(state.chips), all_chips)

    def highest_total(self, total: int) -> int:
        """The most chips that can ever be on the table, when there are `total` now."""
        return total if self.all_chips is None else self.all_chips
