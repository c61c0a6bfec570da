"""Receipts: signatures that anyone can check with a public key. They are Ed25519 (RFC 8032)."""

from functools import lru_cache

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from service.fairness.keys import SecretKey
from service.game.plain import Plain, plain_state
from service.game.state import State

# The prime of the curve's field.
_P = 2**255 - 19


def unsigned(state: State) -> Plain:
    """All of a sealed state but its signature."""
    plain = plain_state(state)
    del plain["seal"]["signature"]
    return plain


def signed_form(state: State) -> bytes:
    """What a signature covers: the state less its signature, as canonical JSON (RFC 8785).

    A state has only ASCII keys and integers below 2^53, so sorting the keys is all that it takes.
    """
    return msgspec.json.encode(unsigned(state), order="sorted")


class HouseKey:
    """One platform's key pair.

    Anyone who can reach the server can seal a game, so a key of the server's alone would sign a
    stranger's made-up win. That is why it depends on the dealer key too.
    """

    def __init__(self, key: SecretKey, dealer_key: str) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(key.receipt_secret(dealer_key))
        self.public_key = self._private.public_key().public_bytes_raw().hex()

    def signature(self, message: bytes) -> str:
        return self._private.sign(message).hex()


# Making a key pair costs as much as signing. The size bounds what strangers can fill it with.
house_key = lru_cache(maxsize=256)(HouseKey)


def is_signed_by(state: State, public_key: str) -> bool:
    if not state.seal or _has_small_order(public_key):
        return False
    try:
        signature = bytes.fromhex(state.seal.signature)
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
        key.verify(signature, signed_form(state))
    except (InvalidSignature, ValueError):
        return False
    return True


def _has_small_order(public_key: str) -> bool:
    """Under such a key one signature passes for any message, and RFC 8032 does not refuse it."""
    # Dropping the sign of x, and reducing y, covers every encoding of a point.
    y = int.from_bytes(bytes.fromhex(public_key), "little") % 2**255
    # The three factors are 0 for the points of order 4, of order 1 and 2, and of order 8.
    return y * (y**2 - 1) * (121665 * y**4 - 243332 * y**2 + 121666) % _P == 0
