"""Where the server's rolls come from. Moves are handed their dice and make no randomness."""

import hmac
import os
from collections.abc import Callable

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
    unused: list[int] = []

    def roll(_step: int, dice: int) -> list[int]:
        while len(unused) < dice:
            unused.extend(_values(os.urandom(128)))
        values = unused[:dice]
        del unused[:dice]
        return values

    return roll


def seeded_dice(key: str, client_seed: str = "") -> Dice:
    """Dice that depend only on the two seeds and the step, so that anyone can repeat them."""
    secret = key.encode()

    def roll(step: int, dice: int) -> list[int]:
        values, block = b"", 0
        while len(values) < dice:
            message = f"{client_seed}:{step}:{block}".encode()
            values, block = values + _values(hmac.digest(secret, message, "sha256")), block + 1
        return list(values[:dice])

    return roll


def _values(random_bytes: bytes) -> bytes:
    return random_bytes.translate(_VALUES, _UNEVEN)
