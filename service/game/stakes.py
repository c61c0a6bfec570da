"""Money, as whole numbers of the currency's smallest unit. All of it is settled here."""

from collections.abc import Sequence
from typing import NamedTuple

from service.game.state import Stakes, State


class Settlement(NamedTuple):
    """Where a game's money came from and where it goes, by seat."""

    paid_in: list[int]
    paid_out: list[int]


def settle(state: State, stakes: Stakes, winner: int) -> Settlement:
    """The winner is paid everything that was paid in."""
    paid_in = [(player.starting_chips or 0) * stakes.chip_value for player in state.players]
    paid_out = [sum(paid_in) if seat == winner else 0 for seat in range(len(paid_in))]
    return Settlement(paid_in, paid_out)


def expected_net(state: State, stakes: Stakes, chances: Sequence[float]) -> list[float]:
    """Each seat's average gain, given its chance of winning."""
    # Whoever wins is paid the same, so any seat will do.
    paid_in, (winnings, *_) = settle(state, stakes, winner=0)
    return [chance * winnings - cost for chance, cost in zip(chances, paid_in, strict=True)]
