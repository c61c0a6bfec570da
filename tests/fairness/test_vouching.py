"""What the routes vouch for, and the keys that a house publishes so that they can."""

from tests.support.client import Client
from tests.support.games import DEALER_KEY, KEY, sealed_setup
from tests.support.sealed import PUBLIC_KEY, sealed_by_a_stranger, with_raised_stakes
from tests.support.server import serve


def test_an_unsigned_game_gets_a_verdict_on_its_dice_and_none_on_its_money(keyless):
    verdict = keyless.ok("verify", **with_raised_stakes())
    assert (verdict["valid"], set(verdict)) == (True, {"valid", "seeded_seats", "events"})


def test_a_strangers_game_names_its_signer_and_fails_under_the_houses_key(keyless):
    record = sealed_by_a_stranger()
    assert keyless.ok("verify", **record)["signed_by"] == record["public_key"] != PUBLIC_KEY
    verdict = keyless.ok("verify", **record | {"public_key": PUBLIC_KEY})
    assert (verdict["reason"], "payouts" in verdict) == ("bad_signature", False)


def test_a_house_learns_its_next_key_before_any_game_uses_it():
    lists, seals = [], []
    for keys in (f"{KEY},{'n' * 32}", f"{'n' * 32},{KEY}"):
        with serve(LCR_SECRET_KEYS=keys) as server, Client(server.url) as client:
            lists.append(client.ok("public-keys", dealer_key=DEALER_KEY)["keys"])
            seal = client.ok("games", **sealed_setup(receipts=True))["state"]["seal"]
            seals.append({name: seal[name] for name in ("key_id", "public_key")})
    assert lists == [seals, seals[::-1]]


def test_public_keys_need_a_dealer_key_and_a_secret_key(client, keyless):
    assert client.refused("public-keys") == ("invalid_request", "/dealer_key")
    assert keyless.refused("public-keys", dealer_key=DEALER_KEY)[0] == "sealing_disabled"
