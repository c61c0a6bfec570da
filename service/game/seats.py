"""Who sits beside whom. When a player leaves, the table closes up."""

from collections.abc import Sequence

from service.game.state import Player

# Play goes clockwise, to the left.
LEFT, RIGHT = 1, -1


def neighbor(players: Sequence[Player], seat: int, side: int) -> int:
    """The nearest player on that side who is not gone."""
    seat = (seat + side) % len(players)
    while players[seat].gone_since:
        seat = (seat + side) % len(players)
    return seat
