"""Answers explain themselves, so that a client needs no rules."""

from itertools import product

import pytest
from hypothesis import given, settings

from service.game.dice import seeded_dice
from service.game.events import Update
from service.game.moves import Take, apply
from service.game.plain import plain_update
from service.game.refusal import Refusal
from tests.support.games import DOT_OUT, TAKE_POT, new_games, table
from tests.support.turns import random_turns

ROLL_OFF = {"phase": "opening", "opening": {"seats": [0, 1], "dots": []}}


@pytest.mark.parametrize(
    ("state", "faces", "purpose", "idle"),
    [
        (table(), "left center right", "turn", {}),
        (table([1, 1], "wild", **ROLL_OFF), "wild center left", "opening", {}),
        (table([1, 1], "dots_to_win"), "center", "turn", {}),
        (table([1, 0], "last_chip_wins"), "left", "turn", {}),
        (table([1, 0], rules=DOT_OUT), "center", "final", {}),
        (table([1, 0], "dots_to_win"), "dot dot dot", "final", {}),
        (table([1, 0], "dots_to_win"), "dot left right", "final", {2: "no_chips"}),
        (table([2, 0], "dots_to_win"), "center center dot", "final", {1: "last_chip"}),
        (
            table([1, 0], "dots_to_win"),
            "center left center",
            "final",
            {0: "last_chip", 2: "no_chips"},
        ),
        (table([3, 1], "wild"), "wild dot wild", "turn", {2: "nothing_to_take"}),
        (table([3, 1], "wild"), "wild wild center", "turn", {1: "nothing_to_take"}),
        (table([3, 1], "wild"), "wild wild left", "turn", {}),
        (table([3, 1], "wild"), "wild wild wild", "turn", {}),
        (table([3, 1], rules=TAKE_POT, pot=1), "wild wild wild", "turn", {}),
        (
            table([3, 1], rules=TAKE_POT),
            "wild wild wild",
            "turn",
            dict.fromkeys(range(3), "empty_pot"),
        ),
    ],
)
def test_a_roll_says_what_it_is_for_and_why_a_die_did_nothing(keyless, state, faces, purpose, idle):
    assert keyless.ok("play", state=state, max_steps=0)["next"]["purpose"] == purpose
    rolled = keyless.ok("roll", state=state, faces=faces.split())["events"][0]
    listed = [{"die": die, "reason": reason} for die, reason in idle.items()]
    assert (rolled["purpose"], rolled.get("idle")) == (purpose, listed or None)


def test_a_take_says_how_much_each_seat_can_give(keyless):
    state = table([1, 0, 3, 5], "wild", phase="taking", owed=2, current_seat=2)
    due = keyless.ok("play", state=state, max_steps=0)["next"]
    assert (due["seats"], due["available"]) == ([0, 3], [1, 2])


def is_accepted(state, take):
    try:
        apply(state, Take(take))
    except Refusal:
        return False
    return True


@settings(max_examples=200)
@given(new_games(max_chips=3).filter(lambda state: state.rules.variant.has_wilds))
def test_a_take_is_accepted_exactly_when_next_alone_allows_it(start):
    for state in (turn.after for turn in random_turns(start, seeded_dice(start.seed))):
        if state.owed:
            due = plain_update(Update(state, []))["next"]
            most = dict(zip(due["seats"], due["available"], strict=True))
            for take in product(range(len(state.chips)), repeat=due["chips"]):
                allowed = all(take.count(seat) <= most.get(seat, 0) for seat in take)
                assert is_accepted(state, take) == allowed


@settings(max_examples=200)
@given(new_games(max_chips=3))
def test_every_die_of_a_turn_is_a_dot_or_idle_or_moves_a_chip_or_is_owed(start):
    for _, _, after, (rolled, *rest) in random_turns(start, seeded_dice(start.seed)):
        if rolled.get("purpose") in ("turn", "final") and rolled["faces"].count("wild") < 3:
            moved = sum(event["type"] == "chips_moved" for event in rest) + (after.owed or 0)
            dots, idle = rolled["faces"].count("dot"), len(rolled.get("idle", ()))
            assert dots + idle + moved == len(rolled["faces"])
