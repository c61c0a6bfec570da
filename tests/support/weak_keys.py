"""Ed25519 keys and signatures on which libraries disagree, found by arithmetic on the curve."""

from contextlib import suppress
from hashlib import sha512

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from service.fairness.receipts import signed_form
from tests.support.sealed import first_game

P = 2**255 - 19
D = -121665 * pow(121666, -1, P) % P
# The neutral point and a scalar of 0.
BLANK_SIGNATURE = (1).to_bytes(64, "little")


def _roots(square):
    root = pow(square, (P + 3) // 8, P)
    found = {root, root * pow(2, (P - 1) // 4, P) % P}
    return [y for each in found if each * each % P == square % P for y in (each, P - each)]


def weak_keys():
    # A point of order 8 doubles to one whose y is 0, which makes its y squared a root of this.
    order_8 = [y for root in _roots(1 + D) for y in _roots((root - 1) * pow(D, -1, P) % P)]
    assert len(order_8) == 2
    spellings = [y + sign for y in (0, 1, P - 1, P, P + 1, *order_8) for sign in (0, 2**255)]
    return [number.to_bytes(32, "little").hex() for number in spellings]


def forged_under(key):
    """A game under a key that nobody holds, and whether plain Ed25519 takes it as signed."""
    game = first_game(lambda game: not game.takes, receipts=True)
    for number in range(2000):
        change = {"public_key": key, "signature": BLANK_SIGNATURE.hex(), "key_id": f"{number:08x}"}
        start, end = (state._replace(seal=state.seal._replace(**change)) for state in game[:2])
        forged = game._replace(start=start, end=end)
        with suppress(InvalidSignature):
            for state in (start, end):
                signer = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
                signer.verify(BLANK_SIGNATURE, signed_form(state))
            return forged, True
    return forged, False


def signed_with_torsion():
    """A game whose signatures hold only if both sides are multiplied by 8, as noble does."""
    order = 2**252 + 27742317777372353535851937790883648493
    # The key is the base point, whose secret is 1. R is the point of order 2, whose nonce is 0.
    key, point = bytes.fromhex("58" + "66" * 31), (P - 1).to_bytes(32, "little")

    def signed(state):
        state = state._replace(seal=state.seal._replace(public_key=key.hex()))
        scalar = int.from_bytes(sha512(point + key + signed_form(state)).digest(), "little") % order
        signature = point + scalar.to_bytes(32, "little")
        return state._replace(seal=state.seal._replace(signature=signature.hex()))

    game = first_game(lambda game: not game.takes, receipts=True)
    return game._replace(start=signed(game.start), end=signed(game.end))
