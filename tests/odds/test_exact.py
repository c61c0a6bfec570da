from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings

from service.api.schemas.state import make_rules
from service.game import moves
from service.game.endings import end_on_chips
from service.game.refusal import Refusal
from service.game.turn import dice_due
from service.odds import positions
from service.odds.chances import odds
from service.odds.exact import solve, within_reach
from service.odds.game import Game
from tests.support.client import SPEC
from tests.support.games import (
    ODDS_RULES,
    RULES,
    TAKE_POT,
    games_under_way,
    parsed,
    rules_id,
    table,
)


def assert_follows_the_engine(state):
    """The odds are the chance-weighted odds after each possible roll of the real engine."""
    here = odds(state)
    assert here["method"] == "exact"
    assert sum(here["win"]) + here.get("no_winner", 0) == pytest.approx(1, abs=1e-9)
    if state.is_over:
        certain = here["win"][state.result.winner_seat] if state.result else here["no_winner"]
        assert (certain, here["expected_rolls"]) == (1, 0)
        return
    if state.owed:
        following, rolls = Counter([moves.apply(state, moves.Take()).state]), 0
    else:
        dice = product(range(1, 7), repeat=dice_due(state))
        following = Counter(moves.apply(state, moves.Roll(roll)).state for roll in dice)
        rolls = 0 if state.opening else 1
    values = [[*(after := odds(then))["win"], after["expected_rolls"]] for then in following]
    *win, length = np.average(values, axis=0, weights=list(following.values()))
    assert here["win"] == pytest.approx(win, abs=1e-9)
    assert here["expected_rolls"] == pytest.approx(length + rolls, abs=1e-9)


@pytest.mark.parametrize("rules", ODDS_RULES, ids=rules_id)
@pytest.mark.parametrize(
    "chips", [(3, 3), (1, 1), (5, 1, 0, 2), (2, 0, 1, 0, 1), (1, 0, 0), (3, 0, 0), (5, 0, 0)]
)
def test_exact_odds_follow_the_engine_in_every_variant(rules, chips):
    if end_on_chips(make_rules(**rules), chips, 0):
        chips = (*chips[:-1], 1)
    assert_follows_the_engine(parsed(table(chips, rules=rules, pot=2)))


@settings(max_examples=60)
@given(games_under_way(max_players=4, max_chips=3, rule_sets=ODDS_RULES))
def test_exact_odds_follow_the_engine_in_every_phase(state):
    assert_follows_the_engine(state)


def test_the_end_of_a_large_game_is_exact():
    assert_follows_the_engine(parsed(table([2, *[0] * 9, 1, *[0] * 8, 1], "wild", pot=56)))


@pytest.mark.parametrize(
    ("players", "most"),
    [(2, 546), (3, 94), (4, 41), (5, 25), (6, 18), (7, 14), (8, 12), (20, 5), (100, 2)],
)
def test_the_exact_range_is_as_documented(players, most):
    game = Game.of(parsed(table([1] * players)))
    assert within_reach(game, most)
    assert not within_reach(game, most + 1)


@pytest.mark.parametrize(("players", "most"), [(2, 76), (3, 21), (4, 12)])
def test_under_take_pot_the_range_counts_the_pot(players, most):
    state = parsed(table([1] * players, rules=TAKE_POT, pot=most - players))
    assert within_reach(Game.of(state), players)
    assert not within_reach(Game.of(state._replace(pot=state.pot + 1)), players)


def test_the_worked_example_of_the_solver():
    assert positions.layouts(3, 2).T.tolist() == [[0, 0], [0, 1], [1, 0], [0, 2], [1, 1], [2, 0]]
    *_, level = solve(Game.of(parsed(table([1, 1]))), 2)
    assert level == pytest.approx(np.array([[1, 0, 0], [1 / 3, 2 / 3, 2]]))


def test_ranks_number_every_position_once():
    layouts = positions.layouts(4, 5)
    assert layouts.shape == (3, 56)
    assert [positions.rank(column) for column in layouts.T.tolist()] == list(range(56))
    assert positions.ranks(layouts).tolist() == list(range(56))


def test_a_table_does_not_depend_on_what_was_solved_before():
    game = Game.of(parsed(table(variant="wild")))
    lower = list(solve(game, 4))
    in_two_parts = [*lower, *solve(game, 9, lower)]
    assert all(map(np.array_equal, in_two_parts, solve(game, 9)))
    assert len(in_two_parts) == 10


def test_the_tested_rule_sets_cover_every_house_rule():
    house_rules = SPEC["components"]["schemas"]["Rules"]["properties"]
    assert {name for rules in RULES for name in rules} == set(house_rules)


def test_the_odds_refuse_a_house_rule_that_they_do_not_follow(monkeypatch):
    monkeypatch.setattr("service.odds.game.FOLLOWED_RULES", ("variant",))
    with pytest.raises(Refusal, match="cannot follow the house rule `three_wilds`"):
        odds(parsed(table(rules=TAKE_POT)))
