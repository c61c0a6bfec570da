"""Sealing a new game, guarding its moves, and signing each state."""

import hmac
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from service.fairness.keys import SecretKey
from service.fairness.receipts import HouseKey, house_key, signed_form
from service.fairness.seeds import sha256
from service.game.plain import Plain
from service.game.refusal import Refusal
from service.game.state import Seal, State


class Terms(NamedTuple):
    """What a request for a new game may ask of its seal."""

    dealer_key: str | None = None
    allow_leaving: bool = False
    receipts: bool = False


class Dealer(NamedTuple):
    """The two secrets that a sealed game is played under."""

    key: SecretKey
    dealer_key: str

    def sign(self, state: State) -> State:
        """Sign a sealed state, giving up the server seed if the game is over."""
        assert state.seal
        seal = state.seal
        if state.is_over:
            seal = seal._replace(server_seed=self.key.server_seed(seal.game_id))
            state = state._replace(seal=seal)
        return state._replace(seal=seal._replace(signature=self.signature(state)))

    def signature(self, state: State) -> str:
        """Signs what the state means: it has been parsed, so its spelling is gone."""
        # The key pair is always derived. A `public_key` that a state brings is never trusted.
        signer: SecretKey | HouseKey = house_key(*self) if state.has_receipts else self.key
        return signer.signature(signed_form(state))


def check_open_setup(state: State, terms: Terms) -> None:
    """Refuse a new open game that looks as if it was meant to be sealed."""
    pointers = [f"/{field}" for field, value in terms._asdict().items() if value]
    pointers += [f"/players/{seat}/seed_hash" for seat in state.hashed_seats]
    if pointers:
        detail = 'This field is for sealed games: add `"sealed": true`, or remove it.'
        raise Refusal("illegal_setup", detail, pointers[0])


def seal_new_game(state: State, terms: Terms, keys: Sequence[SecretKey]) -> State:
    if state.seed:
        detail = "Anyone can predict the rolls of a `seed`: remove it from a sealed game."
        raise Refusal("illegal_setup", detail, "/seed")
    if not terms.dealer_key:
        detail = "A sealed game needs a `dealer_key`: a secret of yours that players never see."
        raise Refusal("illegal_setup", detail, "/dealer_key")
    _require_a_key(keys, "/sealed")
    return affix_seal(state, terms, keys[0], secrets.token_hex(16))


def public_keys(dealer_key: str, keys: Sequence[SecretKey]) -> Plain:
    _require_a_key(keys, "/dealer_key")
    pairs = ((key.id, house_key(key, dealer_key).public_key) for key in keys)
    return {"keys": [{"key_id": id, "public_key": public_key} for id, public_key in pairs]}


def _require_a_key(keys: Sequence[SecretKey], pointer: str) -> None:
    if not keys:
        detail = (
            "This server has no secret key. Make one with `left-center-right keygen`, "
            "and start the server with it in LCR_SECRET_KEYS. For tests, use `serve --example-key`."
        )
        raise Refusal("sealing_disabled", detail, pointer)


def affix_seal(state: State, terms: Terms, key: SecretKey, game_id: str) -> State:
    assert terms.dealer_key
    seal = Seal(
        game_id,
        key.id,
        commitment=sha256(key.server_seed(game_id)),
        dealer_tag=key.dealer_tag(game_id, terms.dealer_key),
        signature="",
        allow_leaving=terms.allow_leaving,
        public_key=house_key(key, terms.dealer_key).public_key if terms.receipts else None,
    )
    return Dealer(key, terms.dealer_key).sign(state._replace(seal=seal))


def admit(state: State, dealer_key: str | None, keys: Sequence[SecretKey]) -> Dealer | None:
    """Pass a move's guards. Returns the dealer of a sealed game, and None for an open one."""
    if not state.seal:
        if dealer_key:
            detail = (
                "A `dealer_key` came with a state that has no `seal`: send the state as issued."
            )
            raise Refusal("bad_signature", detail, "/state/seal")
        return None
    key = next((key for key in keys if key.id == state.seal.key_id), None)
    if not key:
        detail = "This server lacks the key that sealed this game: list it in LCR_SECRET_KEYS."
        raise Refusal("unknown_key", detail, "/state/seal/key_id")
    dealer = Dealer(key, dealer_key or "")
    if state.has_receipts:
        # A receipt is checked by signing again, which takes the right dealer key.
        _check_dealer_key(state.seal, dealer)
        _check_signature(state.seal, dealer.signature(state))
    else:
        _check_signature(state.seal, dealer.signature(state))
        _check_dealer_key(state.seal, dealer)
    return dealer


def _check_signature(seal: Seal, expected: str) -> None:
    if not hmac.compare_digest(expected, seal.signature):
        detail = (
            "This state has changed since it was signed: send it as it was issued. Check that "
            "nothing on the way has trimmed or normalized a name, or dropped or filled in a field."
        )
        raise Refusal("bad_signature", detail, "/state/seal/signature")


def _check_dealer_key(seal: Seal, dealer: Dealer) -> None:
    tag = dealer.key.dealer_tag(seal.game_id, dealer.dealer_key)
    if not dealer.dealer_key or not hmac.compare_digest(tag, seal.dealer_tag):
        detail = "Send the `dealer_key` that this game was created with, and its seal unchanged."
        raise Refusal("bad_dealer_key", detail, "/dealer_key")
