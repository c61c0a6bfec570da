"""The service's secret keys, and everything that is derived from one.

The labels and messages here are part of the state format: to change one strands every sealed game.
"""

import hmac
import secrets

MIN_KEY_LENGTH = 32
# The spec's examples are sealed under it, so it is no secret. No server uses it unless told to.
EXAMPLE_KEY = "example-key-of-the-docs-never-deploy-it"
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"


def new_secret() -> str:
    return secrets.token_hex(32)


class SecretKey:
    """One entry of `LCR_SECRET_KEYS`. Each use of it has a key of its own."""

    def __init__(self, secret: str) -> None:
        def derive(label: str) -> bytes:
            return hmac.digest(secret.encode(), f"left-center-right/v1/{label}".encode(), "sha256")

        self.id = derive("key-id").hex()[:8]
        self.has_quotes = secret != secret.strip(_QUOTES)
        self._seeding = hmac.new(derive("server-seed"), digestmod="sha256")
        self._tagging = hmac.new(derive("dealer-tag"), digestmod="sha256")
        self._signing = hmac.new(derive("signature"), digestmod="sha256")
        self._receipting = derive("receipt")

    def server_seed(self, game_id: str) -> str:
        return _digest(self._seeding, game_id.encode())

    def dealer_tag(self, game_id: str, dealer_key: str) -> str:
        return _digest(self._tagging, f"{game_id}:{dealer_key}".encode())

    def receipt_secret(self, dealer_key: str) -> bytes:
        """The private half of an Ed25519 key."""
        return hmac.digest(self._receipting, dealer_key.encode(), "sha256")

    def signature(self, message: bytes) -> str:
        return _digest(self._signing, message)


def _digest(keyed: hmac.HMAC, message: bytes) -> str:
    # Copying a keyed hash costs less than keying a new one.
    mac = keyed.copy()
    mac.update(message)
    return mac.hexdigest()


EXAMPLE_KEY_ID = SecretKey(EXAMPLE_KEY).id
