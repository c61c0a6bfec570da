"""Money, as whole numbers of the currency's smallest unit."""

from service.game.state import Stakes, State


def paid_in(state: State, stakes: Stakes) -> list[int]:
    return [(player.starting_chips or 0) * stakes.chip_value for player in state.players]


def payouts(state: State, stakes: Stakes, winner: int) -> list[dict[str, int]]:
    """The winner is paid everything that was paid in."""
    paid = paid_in(state, stakes)
    won = [sum(paid) if seat == winner else 0 for seat in range(len(paid))]
    return [
        {"seat": seat, "paid_in": cost, "paid_out": prize, "net": prize - cost}
        for seat, (cost, prize) in enumerate(zip(paid, won, strict=True))
    ]
