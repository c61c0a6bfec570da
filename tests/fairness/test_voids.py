"""A void must answer for itself."""

import pytest

from service.fairness.caveats import caveats
from service.fairness.replay import Record
from service.fairness.seeds import Reveal, sealed_dice
from service.fairness.verifying import verify
from service.game.moves import apply, play
from service.game.quitting import Void
from tests.support.games import (
    DEALER_KEY,
    RULES,
    play_out,
    replaced,
    rules_id,
    sealed_setup,
    seed_of,
    vectors,
)
from tests.support.sealed import DEALER, SECRET, first_game, sealed_game

GUARD = {"dealer_key": DEALER_KEY}
RECORDS = {case["name"]: case.get("record") for case in vectors("records")}


def seeds(*seats):
    return [{"seat": seat, "seed": seed_of(seat)} for seat in seats]


@pytest.fixture
def start(client):
    return client.ok("games", **sealed_setup(receipts=True))["state"]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("a void after the reveal", {"valid": True, "would_have_won": 1, "missing_seats": None}),
        ("a void in seeding", {"valid": True, "would_have_won": None, "missing_seats": [0]}),
        ("the same void, backdated", {"reason": "seen_mismatch", "would_have_won": None}),
        ("amounts raised, and the key cut out", {"reason": "bad_signature"}),
        ("a key of small order", {"reason": "bad_signature", "signed_by": None}),
        ("forints", {"valid": True, "would_have_won": None, "missing_seats": None}),
    ],
)
def test_a_recorded_case_gets_its_verdict(keyless, name, wanted):
    verdict = keyless.ok("verify", **RECORDS[name])
    assert {field: verdict.get(field) for field in wanted} == wanted


@pytest.mark.parametrize("rules", RULES, ids=rules_id)
def test_would_have_won_is_who_wins_when_the_server_plays_on(client, rules):
    start = client.ok("games", **sealed_setup(rules=rules, receipts=True))
    updates, _ = play_out(client, start, **GUARD)
    for update in updates[1:-1:7]:
        played_on = client.ok("play", state=update["state"], **GUARD)["state"]
        end = client.ok("void", state=update["state"], **GUARD)["state"]
        verdict = client.ok("verify", start=start["state"], end=end, seen=update["state"])
        assert verdict["valid"]
        assert verdict.get("would_have_won") == played_on.get("result", {}).get("winner_seat")


def played_on(game, moves):
    state = game.start
    if state.hashed_seats:
        state = apply(state, Reveal([(seat, seed_of(seat)) for seat in state.hashed_seats])).state
    return play(state, sealed_dice(state, SECRET.server_seed(state.seal.game_id)), moves).state


def test_nobody_would_have_won_an_unwon_game_or_one_past_the_step_limit():
    def voided(game):
        return Record(game.start, DEALER.sign(apply(played_on(game, 0), Void()).state))

    def is_unwon(game):
        return game.start.rules.dots_out and played_on(game, 999).no_winner

    assert verify(voided(first_game(is_unwon)))[2:] == (None, None, None)
    game = sealed_game(0)
    won = played_on(game, 999)
    assert verify(voided(game), won.step).would_have_won == won.result.winner_seat
    assert verify(voided(game), won.step - 1)[2:] == (None, None, None)


@pytest.mark.parametrize(("came", "missing"), [((), [0, 2]), ((2,), [0]), ((2, 0), [])])
def test_a_void_in_seeding_records_the_seeds_that_came(client, start, came, missing):
    end = client.ok("void", state=start, seeds=seeds(*came), **GUARD)["state"]
    assert client.ok("play", state=end, **GUARD)["state"] == end
    verdict = client.ok("verify", start=start, end=end)
    assert (verdict["missing_seats"], verdict["seeded_seats"]) == (missing, sorted(came))
    assert [event["type"] for event in verdict["events"]] == ["game_ended"]

    begun = client.ok("reveal", state=start, seeds=seeds(0, 2), **GUARD)["state"]
    winner = client.ok("play", state=begun, **GUARD)["state"]["result"]["winner_seat"]
    assert verdict.get("would_have_won") == (None if missing else winner)
    assert client.ok("verify", start=start, end=end, seen=begun)["reason"] == "seen_mismatch"


def test_a_voids_seeds_must_match_and_belong_to_seeding(client, start):
    def refused(state, given):
        return client.refused("void", state=state, seeds=given, **GUARD)

    assert refused(start, [{"seat": 0, "seed": seed_of(2)}]) == ("wrong_seed", "/seeds/0/seed")
    assert refused(start, seeds(1)) == ("wrong_seed", "/seeds/0/seat")
    assert refused(start, seeds(0, 0)) == ("wrong_seed", "/seeds/1/seat")
    begun = client.ok("reveal", state=start, seeds=seeds(0, 2), **GUARD)["state"]
    assert refused(begun, seeds(0)) == ("wrong_phase", "/state/phase")
    end = client.ok("void", state=begun, seeds=[], **GUARD)["state"]
    half = replaced(end, ("players", 0, "seed"), ...)
    assert client.refused("odds", state=half) == ("impossible_state", "/state/players/0/seed")


@pytest.mark.parametrize("receipts", [True, False])
def test_every_state_of_a_game_may_be_the_seen_one_and_none_after_a_void(client, receipts):
    first = client.ok("games", **sealed_setup(receipts=receipts))
    states = [update["state"] for update in play_out(client, first, **GUARD)[0]]
    void = client.ok("void", state=states[2], **GUARD)["state"]
    for seen in states:
        assert client.ok("verify", start=states[0], end=states[-1], seen=seen)["valid"]
        verdict = client.ok("verify", start=states[0], end=void, seen=seen)
        assert verdict.get("reason") == (None if seen["step"] <= 2 else "seen_mismatch")
        assert ("signed_by" in verdict) == receipts


def test_only_a_seen_state_that_the_house_signed_for_this_game_blames_it():
    def judged(seen):
        record = Record(game.start, game.end, seen=seen)
        verdict = verify(record)
        return verdict.reason, "signed both" in " ".join(caveats(record, verdict))

    game, other = (sealed_game(number, receipts=True) for number in (0, 1))
    edited = game.start._replace(pot=9)
    assert judged(DEALER.sign(edited)) == ("seen_mismatch", True)
    for seen in (edited, other.start, game.start._replace(seal=None)):
        assert judged(seen) == ("bad_signature", False)
