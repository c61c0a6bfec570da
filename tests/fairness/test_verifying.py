import pytest

from service.fairness.replay import Record
from service.fairness.seeds import sealed_dice
from service.fairness.verifying import verify
from service.game.checks import check_state
from service.game.moves import play
from tests.support.games import replaced, seed_of, vectors
from tests.support.released import as_released
from tests.support.sealed import first_game, sealed_game

HONEST = vectors("verify")[0]["request"]


@pytest.mark.parametrize("case", vectors("verify"), ids=lambda case: case["name"])
def test_a_game_gets_its_verdict_with_no_key(keyless, case):
    verdict = as_released(keyless.ok("verify", **case["request"]), "1.1.0")
    assert (verdict["valid"], verdict.get("reason")) == (case["valid"], case.get("reason"))
    assert verdict["events"] == case.get("events", verdict["events"])


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("start", "seal"), ..., "bad_start"),
        (("start", "seal", "server_seed"), "5e" * 32, "bad_start"),
        (("start", "step"), 1, "bad_start"),
        (("start", "pot"), 1, "bad_start"),
        (("start", "phase"), "opening", "bad_start"),
        (("start", "seed"), "demo", "bad_start"),
        (("start", "current_seat"), 9, "bad_start"),
        (("start", "opening", "seats"), [0, 1], "bad_start"),
        (("start", "players", 1, "chips"), 0, "bad_start"),
        (("start", "players", 1, "chips"), 2000, "bad_start"),
        (("start", "players", 0, "seed"), "a" * 32, "bad_start"),
        (("end", "seal"), ..., "commitment_mismatch"),
        (("end", "seal", "server_seed"), ..., "commitment_mismatch"),
        (("end", "players", 0, "seed"), ..., "seed_mismatch"),
        (("end", "players", 1, "seed"), seed_of(1), "seed_mismatch"),
        (("end", "players", 2), ..., "seed_mismatch"),
        (("takes", 0, "take"), [1], "illegal_take"),
        (("takes", 0, "take"), [50], "illegal_take"),
        (("takes",), [*HONEST["takes"], HONEST["takes"][0]], "illegal_take"),
        (("takes",), [*HONEST["takes"], {"step": 99, "take": [1]}], "illegal_take"),
        (("takes",), ..., None),
        (("end", "step"), 3, "end_mismatch"),
        (("end", "step"), 20_000, "end_mismatch"),
        (("end", "players", 0, "name"), "Eve", "end_mismatch"),
        (("end", "seal", "game_id"), "9" * 32, "end_mismatch"),
        (("end", "seal", "commitment"), "9" * 64, "end_mismatch"),
        (("end", "seal", "signature"), "9" * 64, None),
    ],
)
def test_the_verdict_names_the_first_check_to_fail(keyless, path, value, reason):
    assert keyless.ok("verify", **replaced(HONEST, path, value)).get("reason") == reason


def test_other_takes_lead_to_another_end(keyless):
    first, *_, last = vectors("sealed_game")["updates"]
    assert keyless.ok("verify", start=first["state"], end=last["state"])["reason"] == "end_mismatch"


def test_only_an_end_past_step_20000_is_too_costly(keyless):
    body = replaced(HONEST, ("end", "step"), 20_001)
    assert keyless.refused("verify", **body) == ("too_costly", "/end/step")


def test_every_sealed_game_verifies_with_its_leaves_and_voids():
    endings = set()
    for game in map(sealed_game, range(400)):
        check_state(game.end)
        verdict = verify(game.record())
        assert (verdict.reason, verdict.events) == (None, game.events)
        endings.add(game.events[-1]["reason"])
    assert len(endings) == 8


def test_a_leave_counts_only_if_the_start_allowed_it():
    def has_a_leave(game):
        return not game.takes and len(game.end.present_seats) < len(game.end.players)

    game = first_game(has_a_leave, allow_leaving=True, receipts=False)
    start, end = (s._replace(seal=s.seal._replace(allow_leaving=False)) for s in game[:2])
    verdict = verify(Record(start, end))
    assert verdict.reason == "end_mismatch"
    assert "player_gone" not in {event["type"] for event in verdict.events}


def test_a_replay_stops_at_its_cap_and_an_unfinished_end_there_is_no_end():
    def is_plain_and_long(game):
        return not game.start.hashed_seats and game.end.step > 10 and not game.takes

    game = first_game(is_plain_and_long, allow_leaving=False, receipts=False)
    dice = sealed_dice(game.start, game.end.seal.server_seed)
    paused, events = play(game.start, dice, 3)
    verdict = verify(Record(game.start, paused._replace(seal=game.end.seal)), max_step=3)
    assert (verdict.reason, verdict.events) == ("end_mismatch", events)


@pytest.mark.parametrize(
    ("path", "value"),
    [(("pot",), 99), (("players", 1, "name"), "Eve"), (("carried_pot",), 1), (("result",), ...)],
)
def test_a_mismatch_points_to_the_field_that_differs(keyless, path, value):
    detail = keyless.ok("verify", **replaced(HONEST, ("end", *path), value))["detail"]
    assert f" /end/{'/'.join(map(str, path))}." in detail
    assert "Eve" not in detail
