import pytest

from tests.support.games import (
    DOT_OUT,
    RULES,
    TAKE_POT,
    names,
    play_out,
    rules_id,
    table,
    vectors,
    without,
)
from tests.support.released import as_released

LAST_STEP = 2**53 - 1
TAKING = table([3, 1, 3, 0], "wild", phase="taking", owed=2)
FINISHED = table([1, 0], phase="finished", result={"winner_seat": 0, "reason": "last_holder"})


@pytest.mark.parametrize("case", vectors("moves"), ids=lambda case: case["name"])
def test_a_move_gets_its_whole_answer(keyless, case):
    # test_explanations.py has the cases for the fields that were added since.
    assert as_released(keyless.ok(case["route"], **case["request"]), "1.1.0") == case["answer"]


@pytest.mark.parametrize("rules", RULES, ids=rules_id)
def test_a_client_that_only_follows_next_finishes_a_game(keyless, rules):
    stakes = {"chip_value": 25, "currency": "USD"}
    updates, _ = play_out(
        keyless, keyless.ok("games", players=names(3), rules=rules, stakes=stakes, seed="demo")
    )
    end = updates[-1]
    if end["events"][-1]["type"] == "game_won":
        assert end["payouts"][end["state"]["result"]["winner_seat"]]["net"] == 150
    else:
        assert (rules, end["carry_over"]) == (DOT_OUT, 225)
    assert keyless.ok("play", state=end["state"]) == end | {"events": []}


def test_faces_play_as_their_values_do(keyless):
    by_value = keyless.ok("roll", state=table(), roll=[4, 1, 5])
    del by_value["events"][0]["roll"]
    assert keyless.ok("roll", state=table(), faces=["left", "dot", "center"]) == by_value


def test_the_server_rolls_differently_each_time(keyless):
    rolls = {tuple(keyless.ok("roll", state=table())["events"][0]["roll"]) for _ in range(20)}
    assert len(rolls) > 5


@pytest.mark.parametrize("limit", [{"max_steps": 0}, {"seats": []}, {"seats": [1, 2]}])
def test_play_may_make_no_move(keyless, limit):
    due = {"action": "roll", "seat": 0, "dice": 3, "purpose": "turn"}
    assert keyless.ok("play", state=table(), **limit) == {
        "state": table(),
        "events": [],
        "next": due,
    }


def test_names_and_ids_come_back_exactly_as_sent(keyless):
    players = [
        {"name": " <b>Zoe\u0308</b> \u202e\u2028", "id": "\0\n\"'", "chips": 3},
        {"name": "🎲" * 64, "chips": 3},
    ]
    assert keyless.ok("games", players=players)["state"]["players"] == players


def test_the_highest_step_is_reached_but_never_passed(keyless):
    state = keyless.ok("roll", state=table(step=LAST_STEP - 1), roll=[1, 1, 1])["state"]
    assert keyless.ok("play", state=state, max_steps=0)["state"]["step"] == LAST_STEP
    taking = TAKING | {"step": LAST_STEP}
    for route, last in [("roll", state), ("play", state), ("take", taking), ("void", state)]:
        assert keyless.refused(route, state=last) == ("impossible_state", "/state/step")
    assert keyless.ok("odds", state=taking) == keyless.ok("odds", state=TAKING)


def test_variants_describe_their_dice(keyless):
    variants = {v["id"]: v["faces"] for v in keyless.get("/v1/variants").json()["variants"]}
    assert list(variants) == ["classic", "wild", "last_chip_wins", "dots_to_win"]
    assert variants["wild"] == ["wild", "dot", "dot", "left", "center", "right"]


@pytest.mark.parametrize(
    ("route", "body", "code", "pointer"),
    [
        ("roll", {"state": table([0, 1, 1])}, "impossible_state", "/state/current_seat"),
        ("take", {"state": table([0, 1, 1])}, "impossible_state", "/state/current_seat"),
        ("odds", {"state": table([0, 1, 1])}, "impossible_state", "/state/current_seat"),
        ("roll", {"state": TAKING, "roll": [1]}, "wrong_phase", "/state/phase"),
        ("roll", {"state": FINISHED}, "wrong_phase", "/state/phase"),
        ("take", {"state": table()}, "wrong_phase", "/state/phase"),
        ("reveal", {"state": table(), "seeds": []}, "wrong_phase", "/state/phase"),
        ("roll", {"state": table(), "roll": [1, 2]}, "illegal_roll", "/roll"),
        ("roll", {"state": table([1, 1]), "faces": ["dot"] * 2}, "illegal_roll", "/faces"),
        ("roll", {"state": table([1, 1]), "faces": ["wild"]}, "illegal_roll", "/faces/0"),
        ("roll", {"state": table([1, 1]), "roll": [1], "faces": ["dot"]}, "illegal_roll", "/faces"),
        ("take", {"state": TAKING, "take": [2]}, "illegal_take", "/take"),
        ("take", {"state": TAKING, "take": [0, 2]}, "illegal_take", "/take/0"),
        ("take", {"state": TAKING, "take": [1, 1]}, "illegal_take", "/take/1"),
        ("take", {"state": TAKING, "take": [2, 3]}, "illegal_take", "/take/1"),
        ("take", {"state": TAKING, "take": [4, 2]}, "illegal_take", "/take/0"),
        ("leave", {"state": FINISHED, "seat": 0}, "wrong_phase", "/state/phase"),
        ("void", {"state": FINISHED}, "wrong_phase", "/state/phase"),
        ("leave", {"state": table(), "seat": 3}, "illegal_leave", "/seat"),
        ("leave", {"state": without(table([3, 3, 0]), 2), "seat": 2}, "illegal_leave", "/seat"),
        ("play", {"state": FINISHED, "seats": [0, 2]}, "illegal_setup", "/seats/1"),
    ],
)
def test_a_move_that_does_not_fit_the_game_is_refused(keyless, route, body, code, pointer):
    assert keyless.refused(route, **body) == (code, pointer)


@pytest.mark.parametrize(
    ("setup", "pointer"),
    [
        ({"first_seat": 2}, "/first_seat"),
        ({"players": [{"name": "A", "chips": 1998}, {"name": "B"}]}, "/players"),
        ({"players": [{"name": "A", "chips": 298}, {"name": "B"}], "rules": TAKE_POT}, "/players"),
        ({"rules": {"variant": "classic", "three_wilds": "win"}}, "/rules/three_wilds"),
        ({"rules": {"variant": "classic", "final_roll": "dot_out"}}, "/rules/final_roll"),
        ({"carried_pot": 1995}, "/carried_pot"),
        ({"allow_leaving": True}, "/allow_leaving"),
        ({"sealed": True}, "/dealer_key"),
        ({"sealed": True, "dealer_key": "k" * 32, "seed": "demo"}, "/seed"),
        ({"sealed": False, "dealer_key": "k" * 32}, "/dealer_key"),
        ({"players": [*names(1), {"name": "B", "seed_hash": "a" * 64}]}, "/players/1/seed_hash"),
    ],
)
def test_an_illegal_setup_is_refused(client, setup, pointer):
    assert client.refused("games", **{"players": names(2)} | setup) == ("illegal_setup", pointer)
