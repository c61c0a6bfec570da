"""Money, as whole numbers of the currency's smallest unit. All of it is settled here."""

from collections.abc import Sequence
from typing import NamedTuple

from service.game.state import VOID, Stakes, State

_BASIS_POINTS_IN_ALL = 10_000


class Settlement(NamedTuple):
    """Where a game's money came from and where it goes. The lists are by seat."""

    paid_in: list[int]
    paid_out: list[int]
    fee: int = 0
    # What waits for the next game.
    carry_over: int = 0


def settle(state: State, stakes: Stakes) -> Settlement:
    """The money of a finished game."""
    paid_in, prize = _paid_in(state, stakes), _prize(state, stakes)
    paid_out = [0] * len(paid_in)
    if state.result:
        fee = _fee(prize, stakes)
        paid_out[state.result.winner_seat] = prize - fee
        return Settlement(paid_in, paid_out, fee)
    if state.no_winner == VOID:
        paid_out = paid_in
    return Settlement(paid_in, paid_out, carry_over=prize - sum(paid_out))


def expected_net(state: State, stakes: Stakes, chances: Sequence[float]) -> list[float]:
    """Each seat's average gain, given its chance of winning."""
    paid_out: Sequence[float]
    if state.is_over:
        paid_out = settle(state, stakes).paid_out
    else:
        prize = _prize(state, stakes)
        winnings = prize - _fee(prize, stakes)
        paid_out = [chance * winnings for chance in chances]
    return [float(out - cost) for out, cost in zip(paid_out, _paid_in(state, stakes), strict=True)]


def _paid_in(state: State, stakes: Stakes) -> list[int]:
    return [(player.starting_chips or 0) * stakes.chip_value for player in state.players]


def _prize(state: State, stakes: Stakes) -> int:
    return sum(_paid_in(state, stakes)) + state.carried_pot * stakes.chip_value


def _fee(prize: int, stakes: Stakes) -> int:
    share = prize * stakes.fee_basis_points // _BASIS_POINTS_IN_ALL
    return share if stakes.fee_cap is None else min(share, stakes.fee_cap)
