import hmac

import pytest
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from service.fairness.caveats import caveats
from service.fairness.replay import Record
from service.fairness.verifying import verify
from service.game.plain import plain_state
from service.game.state import RecordedTake
from tests.support.edits import SCHEMAS, edits, respelled
from tests.support.games import (
    DEALER_KEY,
    KEY,
    as_json,
    names,
    parsed,
    play_out,
    replaced,
    sealed_setup,
    table,
    vectors,
)
from tests.support.released import as_released
from tests.support.sealed import DEALER, first_game
from tests.support.weak_keys import forged_under, weak_keys

GUARD = {"dealer_key": DEALER_KEY}
WITH_TAKES = first_game(lambda game: len(game.end.takes) > 1 and game.end.stakes, receipts=True)


def unsigned(state):
    return rfc8785.dumps(replaced(state, ("seal", "signature"), ...))


def taking(**fields):
    """A state with receipts in which seat 0 takes two chips. The default take is [1, 2]."""
    seal = plain_state(WITH_TAKES.start)["seal"]
    state = table([3, 3, 3], "wild", phase="taking", owed=2, step=5000, seal=seal, **fields)
    return as_json(plain_state(DEALER.sign(parsed(state))))


@pytest.mark.parametrize("case", vectors("receipts"), ids=lambda case: case["name"])
def test_a_receipt_gets_its_verdict_with_no_key(keyless, case):
    verdict = as_released(keyless.ok("verify", **case["request"]), "1.1.0")
    assert {field: verdict.get(field) for field in case["verdict"]} == case["verdict"]
    assert verdict.get("signed_by") == case["verdict"].get("signed_by")
    assert ("detail" in verdict) != verdict["valid"] == ("payouts" in verdict)


def test_an_outside_reader_accepts_the_signature_of_every_state(client):
    players = [
        {"name": 'Zo\u00eb "Z" \\ / \U0001f3b2', "id": "".join(map(chr, range(33)))},
        {"name": "line\u2028break\u2029", "id": "\x7f\x80\x9f\ufeff\uffff"},
        {"name": "e\u0301 </script>"},
    ]
    stakes = {"chip_value": 10**12, "currency": "\u20ac", "fee_cap": 10**15}
    setup = sealed_setup(receipts=True, rules={"variant": "wild"}, stakes=stakes)
    updates, _ = play_out(client, client.ok("games", **setup | {"players": players}), **GUARD)
    key = Ed25519PublicKey.from_public_bytes(
        bytes.fromhex(updates[0]["state"]["seal"]["public_key"])
    )
    for state in [
        *(update["state"] for update in updates),
        taking(takes=[{"step": 1, "take": [2]}]),
    ]:
        assert key.verify(bytes.fromhex(state["seal"]["signature"]), unsigned(state)) is None


def test_the_public_key_comes_from_the_secret_and_the_dealer_key_together(client):
    def issued(dealer_key):
        setup = sealed_setup(receipts=True, dealer_key=dealer_key)
        return client.ok("games", **setup)["state"]["seal"]["public_key"]

    label = hmac.digest(KEY.encode(), b"left-center-right/v1/receipt", "sha256")
    pair = Ed25519PrivateKey.from_private_bytes(hmac.digest(label, DEALER_KEY.encode(), "sha256"))
    assert issued(DEALER_KEY) == pair.public_key().public_bytes_raw().hex() != issued("s" * 32)


def test_receipts_need_a_sealed_game(client):
    assert client.refused("games", players=names(2), receipts=True) == (
        "illegal_setup",
        "/receipts",
    )
    assert "public_key" not in client.ok("games", **sealed_setup(receipts=False))["state"]["seal"]


def test_no_field_of_a_receipt_can_be_changed_added_or_removed(client):
    state = WITH_TAKES.request()["end"]
    assert client.ok("play", state=respelled(state, SCHEMAS["State"]), **GUARD)["state"] == state
    special = {"key_id": "unknown_key", "game_id": "bad_dealer_key", "dealer_tag": "bad_dealer_key"}
    for path, value in edits(state):
        edited = replaced(state, path, value)
        code, _ = client.refused("play", state=edited, **GUARD)
        if code != "invalid_request":
            assert code == special.get(path[-1], "bad_signature"), path
            verdict = client.ok("verify", **WITH_TAKES.request() | {"end": edited})
            assert (verdict["reason"], verdict.get("signed_by")) == ("bad_signature", None), path


def test_a_move_never_trusts_the_public_key_that_a_state_brings(client):
    own = Ed25519PrivateKey.from_private_bytes(bytes(32))
    state = replaced(taking(), ("seal", "public_key"), own.public_key().public_bytes_raw().hex())
    state["seal"]["signature"] = own.sign(unsigned(state)).hex()
    assert client.refused("take", state=state, **GUARD)[0] == "bad_signature"


@pytest.mark.parametrize("dealer_key", [None, "x" * 32])
def test_the_dealer_key_is_checked_before_a_receipt(client, dealer_key):
    assert client.refused("take", state=taking(), dealer_key=dealer_key)[0] == "bad_dealer_key"


@pytest.mark.parametrize(
    ("take", "recorded"), [(None, False), ([1, 2], False), ([2, 1], True), ([2, 2], True)]
)
def test_a_take_is_recorded_if_its_list_is_not_the_default(client, take, recorded):
    after = client.ok("take", state=taking(), take=take, **GUARD)["state"]
    assert after.get("takes") == ([{"step": 5000, "take": take}] if recorded else None)


def test_a_full_record_refuses_a_choice_and_the_game_can_still_end(client):
    takes = [{"step": step, "take": [1]} for step in range(2000)]
    last = client.ok("take", state=taking(takes=takes[1:]), take=[2, 2], **GUARD)["state"]
    assert len(last["takes"]) == 2000
    full = taking(takes=takes)
    assert client.refused("take", state=full, take=[2, 2], **GUARD) == ("too_costly", "/take")
    assert client.ok("take", state=full, take=[1, 2], **GUARD)["state"]["takes"] == takes
    assert client.ok("play", state=full, **GUARD)["state"]["phase"] == "finished"


def test_only_a_game_with_receipts_has_takes(client):
    state = table(takes=[{"step": 0, "take": [1]}])
    assert client.refused("roll", state=state) == ("impossible_state", "/state/takes")
    assert "takes" not in client.ok("roll", state=table(takes=[]))["state"]


def test_notes_that_differ_from_the_record_make_the_game_invalid():
    def has_a_pair(game):
        return any(len(set(take)) == 2 for _, take in game.end.takes)

    start, end, notes, _ = first_game(has_a_pair, receipts=True)
    assert verify(Record(start, end, notes)).reason is None
    # The same chips move, so only the record can tell.
    step, take = next(entry for entry in end.takes if len(set(entry.take)) == 2)
    verdict = verify(Record(start, end, [RecordedTake(step, take[::-1])]))
    assert (verdict.reason, "/end/takes" in verdict.detail) == ("end_mismatch", True)


def test_a_start_must_be_signed_too():
    start, end, *_ = WITH_TAKES
    forged = start._replace(seal=start.seal._replace(signature=end.seal.signature))
    assert verify(Record(forged, end))[1:3] == (None, "bad_signature")


def test_a_pinned_key_must_have_signed():
    start, end, *_ = WITH_TAKES
    assert verify(Record(start, end, (), start.seal.public_key)).reason is None
    assert verify(Record(start, end, (), "0" * 64)).reason == "bad_signature"
    # Stripping the key must not turn a receipt into a game that passes without one.
    stripped = [state._replace(seal=state.seal._replace(public_key=None)) for state in (start, end)]
    assert verify(Record(*stripped, (), start.seal.public_key)).reason == "bad_signature"


def test_only_one_whole_game_with_no_notes_can_blame_the_house():
    def blames(*fields):
        record = Record(*fields)
        verdict = verify(record)
        assert verdict.reason
        assert verdict.signed_by
        return "signed a false record" in caveats(record, verdict)[0]

    start, end, *_ = WITH_TAKES
    other = first_game(lambda game: game.start.seal != start.seal, receipts=True)
    assert blames(start, DEALER.sign(end._replace(pot=end.pot + 1)))
    assert not blames(start, other.end)
    assert not blames(end, end)
    assert not blames(start, start)
    assert not blames(start, end, [RecordedTake(0, (1,))])
    assert not blames(start, end, (), "0" * 64)


def test_no_key_of_small_order_signs_anything():
    forgeries = [forged_under(key) for key in weak_keys()]
    assert sum(passes for _, passes in forgeries) >= 8, "these are real forgeries"
    assert {verify(game.record())[1:3] for game, _ in forgeries} == {(None, "bad_signature")}


@pytest.mark.parametrize("cut", [("start",), ("end",), ("start", "end")])
def test_a_receipts_signature_with_no_key_was_never_issued(keyless, cut):
    game = first_game(lambda game: not game.takes, receipts=False).request()
    for state in cut:
        game[state]["seal"]["signature"] *= 2
    assert keyless.ok("verify", **game)["reason"] == "bad_signature"
