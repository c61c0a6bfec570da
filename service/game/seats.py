"""Who sits beside whom."""

# Play goes clockwise, to the left.
LEFT, RIGHT = 1, -1


def neighbor(players: int, seat: int, side: int) -> int:
    return (seat + side) % players
