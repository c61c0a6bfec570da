import random
from functools import cache
from math import inf, sqrt
from statistics import fmean

import numpy as np
import pytest

from service.odds import chances
from service.odds.chances import odds
from service.odds.exact import solve
from service.odds.simulation import Position, estimates
from service.odds.tables import Tables
from service.odds.workload import Workload
from tests.support.games import DOT_OUT, ODDS_RULES, TAKE_POT, parsed, rules_id, table

OPENING = {"phase": "opening", "current_seat": 1, "opening": {"seats": [0, 1, 3], "dots": [2]}}


@cache
def small_table(game):
    return () if game.rules.takes_pot else list(solve(game, 4))


def estimated(state, error, levels=None, work=inf):
    """With a hand-over at four chips, so that a game which can be solved is simulated too."""
    position = Position.of(state)
    levels = small_table(position.game) if levels is None else levels
    return list(estimates(position, levels, error, error, work))[-1]


def in_roll_off(chips, seats, dots, **fields):
    opening = {"seats": seats, "dots": dots}
    return table(chips, phase="opening", current_seat=seats[len(dots)], opening=opening, **fields)


@pytest.mark.parametrize("levels", [None, ()], ids=["handed over", "played out"])
@pytest.mark.parametrize("rules", ODDS_RULES, ids=rules_id)
@pytest.mark.parametrize(
    ("chips", "fields"),
    [((5, 0, 1, 2), {"current_seat": 2, "pot": 4}), ((3, 3), {}), ((1, 2, 3, 4), OPENING)],
)
def test_simulation_agrees_with_exact_within_four_standard_errors(rules, chips, fields, levels):
    state = parsed(table(chips, rules=rules, **fields))
    estimate, exact = estimated(state, 0.0015, levels), odds(state)
    near = 4 * estimate.standard_error
    assert estimate.standard_error <= 0.0015
    assert estimate.win == pytest.approx(exact["win"], abs=near)
    rolls_near = 4 * estimate.rolls_standard_error
    assert estimate.expected_rolls == pytest.approx(exact["expected_rolls"], abs=rolls_near)
    unwon = pytest.approx(exact["no_winner"], abs=near) if "no_winner" in exact else 0
    assert round(1 - sum(estimate.win), 9) == unwon


def assert_standard_normal(scores, least_spread=0.85):
    """Errors, each divided by its stated size, have a mean of 0 and a spread of 1."""
    assert abs(fmean(scores)) < 3.5 / sqrt(len(scores))
    assert least_spread < sqrt(fmean(score**2 for score in scores)) < 1.15


@pytest.mark.parametrize("rules", ODDS_RULES, ids=rules_id)
def test_over_many_positions_the_errors_are_unbiased_and_as_large_as_stated(rules):
    rng, cases = random.Random(1), set()
    while len(cases) < 200:
        # Under `take_pot` each total is a solve of its own, so all of these have one total.
        chips = tuple(rng.randint(1, 8) for _ in range(3))
        if 7 <= sum(chips) <= 14:
            cases.add((chips, rng.randrange(3)))
    favorite, rolls, nobody = [], [], []
    for chips, seat in sorted(cases):
        state = parsed(table(chips, rules=rules, current_seat=seat, pot=14 - sum(chips)))
        estimate, exact = estimated(state, 0.008 if rules == TAKE_POT else 0.003), odds(state)
        best, error = np.argmax(exact["win"]), estimate.standard_error
        favorite.append((estimate.win[best] - exact["win"][best]) / error)
        nobody.append((sum(exact["win"]) - sum(estimate.win)) / error)
        too_long = estimate.expected_rolls - exact["expected_rolls"]
        rolls.append(too_long / estimate.rolls_standard_error)
    assert_standard_normal(favorite)
    assert_standard_normal(rolls)
    if rules == DOT_OUT:
        # The stated error is the largest, which is a seat's and not this one.
        assert_standard_normal(nobody, least_spread=0)


@pytest.mark.parametrize("rules", ODDS_RULES, ids=rules_id)
@pytest.mark.parametrize("chips", [[3] * 9, [1, 5] * 4, [3] * 3], ids=len)
def test_seats_that_are_alike_get_equal_chances_and_gains(rules, chips):
    state = in_roll_off(chips, [*range(len(chips))], [], rules=rules)
    state["players"] = [player | {"starting_chips": player["chips"]} for player in state["players"]]
    answer = odds(parsed(state | {"stakes": {"chip_value": 100, "currency": "USD"}}))
    for field in ("win", "expected_net"):
        assert len(set(zip(chips, answer[field], strict=True))) == len(set(chips))


def test_a_lopsided_roll_off_weighs_its_starters():
    # Seat 0 has rolled three dots, and starting is a large handicap.
    state = parsed(in_roll_off([3, 3], [0, 1], [3]))
    estimate = estimated(state, 0.002)
    assert estimate.win == pytest.approx(odds(state)["win"], abs=4 * estimate.standard_error)
    assert estimate.win[0] < 0.42


def test_a_clean_sweep_still_claims_an_error():
    lopsided = parsed(table([1, 400]))
    position = Position.of(lopsided)._replace(chips=(0, 400), starters=(0, 1))
    *_, estimate = estimates(position, (), 0.0025, 0.0025, inf)
    assert (estimate.win, estimate.standard_error) == ((0, 1), 1 / estimate.samples)


@pytest.mark.parametrize("players", [7, 8, 10, 12, 20])
def test_a_party_table_gets_a_sharp_answer_from_few_games(players):
    answer = odds(parsed(table([4, 2] + [3] * (players - 2))))
    assert (answer["method"], answer["standard_error"] <= 0.001) == ("simulated", True)
    assert answer["samples"] < 6000


def test_an_answer_does_not_depend_on_what_is_cached(monkeypatch):
    def asked_after(*earlier):
        monkeypatch.setattr(chances, "_tables", Tables(Workload()))
        monkeypatch.setattr(chances, "_estimates", {})
        return [odds(parsed(table(chips))) for chips in (*earlier, [3] * 12)][-1]

    beyond_the_hand_over, below_it = [1] * 7 + [0] * 5, [1] * 3 + [0] * 9
    assert asked_after() == asked_after(beyond_the_hand_over) == asked_after(below_it)


def test_a_repeated_position_is_not_simulated_again(monkeypatch):
    first = odds(parsed(table([3] * 9)))
    monkeypatch.setattr(chances, "_workload", None)
    assert odds(parsed(table([3] * 9, step=7, pot=4))) == first


def test_a_batch_that_runs_out_of_work_counts_for_nothing():
    position = Position.of(parsed(table([30, 30])))
    assert list(estimates(position, (), 0.0025, 0.0025, 5_000_000)) == []


def test_less_work_gives_a_larger_error_and_says_so():
    estimate = estimated(parsed(table([30, 30])), 0.0025, (), work=50_000_000)
    chance = estimate.win[0]
    assert estimate.standard_error > 0.0025
    assert estimate.standard_error == pytest.approx(sqrt(chance * (1 - chance) / estimate.samples))
