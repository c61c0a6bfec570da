"""Where the server's rolls come from. Moves are handed their dice and make no randomness."""

import hmac
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice

# Given a state's step and a number of dice, their values.
Dice = Callable[[int, int], list[int]]

_VALUES = bytes(byte % 6 + 1 for byte in range(256))
# 256 is no multiple of 6: keeping these bytes would favor the values 1 to 4.
_UNEVEN = bytes(range(252, 256))


def no_dice(step: int, dice: int) -> list[int]:
    """For a move that needs none."""
    raise AssertionError("this move was given no dice")


def secure_dice() -> Dice:
    """Dice from the operating system's secure generator, for one request."""
    values = _values(os.urandom(128) for _ in count())
    return lambda _step, dice: list(islice(values, dice))


def seeded_dice(key: str, client_seed: str = "") -> Dice:
    """Dice that depend only on the two seeds and the step, so that anyone can repeat them."""
    secret = key.encode()

    def roll(step: int, dice: int) -> list[int]:
        blocks = (
            hmac.digest(secret, f"{client_seed}:{step}:{block}".encode(), "sha256")
            for block in count()
        )
        return list(islice(_values(blocks), dice))

    return roll


def _values(blocks: Iterable[bytes]) -> Iterator[int]:
    for block in blocks:
        yield from block.translate(_VALUES, _UNEVEN)
