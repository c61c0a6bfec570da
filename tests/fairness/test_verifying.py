import pytest

from tests.support.games import replaced, seed_of, vectors

HONEST = vectors("verify")[0]["request"]


@pytest.mark.parametrize("case", vectors("verify"), ids=lambda case: case["name"])
def test_a_game_gets_its_verdict_with_no_key(keyless, case):
    verdict = keyless.ok("verify", **case["request"])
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
