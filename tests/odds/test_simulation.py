from math import inf

import pytest

from service.odds.chances import odds
from service.odds.simulation import estimates
from service.odds.starters import starters
from tests.support.games import RULES, parsed, rules_id, table

OPENING = {"phase": "opening", "current_seat": 1, "opening": {"seats": [0, 1, 3], "dots": [2]}}


@pytest.mark.parametrize("rules", RULES, ids=rules_id)
@pytest.mark.parametrize(
    ("chips", "fields"),
    [((5, 0, 1, 2), {"current_seat": 2, "pot": 4}), ((3, 3), {}), ((1, 2, 3, 4), OPENING)],
)
def test_simulation_agrees_with_exact_within_four_standard_errors(rules, chips, fields):
    state = parsed(table(chips, rules=rules, **fields))
    *_, estimate = estimates(state, starters(state), 0.0015, inf)
    exact = odds(state)
    assert estimate.standard_error <= 0.0015
    assert estimate.win == pytest.approx(exact["win"], abs=4 * estimate.standard_error)
    assert estimate.expected_rolls == pytest.approx(exact["expected_rolls"], rel=0.01)
    unwon = pytest.approx(exact["no_winner"], abs=0.005) if "no_winner" in exact else 0
    assert round(1 - sum(estimate.win), 9) == unwon


def test_a_batch_that_runs_out_of_work_counts_for_nothing():
    assert list(estimates(parsed(table([30, 30])), {0: 1.0}, 0.0025, 5_000_000)) == []


def test_less_work_gives_a_larger_error_and_says_so():
    *_, estimate = estimates(parsed(table([30, 30])), {0: 1.0}, 0.0025, 50_000_000)
    chance = estimate.win[0]
    assert estimate.standard_error > 0.0025
    assert estimate.standard_error == pytest.approx(
        (chance * (1 - chance) / estimate.samples) ** 0.5
    )
