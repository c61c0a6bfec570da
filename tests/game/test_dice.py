import hmac
from collections import Counter

import pytest

from service.game import dice
from tests.support.games import vectors


@pytest.mark.parametrize("case", vectors("dice"))
def test_seeded_dice_follow_the_published_method(case):
    assert dice.seeded_dice(case["key"], case["client_seed"])(case["step"], 3) == case["roll"]


def test_seeded_dice_go_on_into_the_next_block():
    raw = b"".join(hmac.digest(b"demo", b":5:%d" % block, "sha256") for block in range(3))
    assert dice.seeded_dice("demo")(5, 70) == [byte % 6 + 1 for byte in raw if byte < 252][:70]


@pytest.mark.parametrize(("count", "limit"), [(1, 20.52), (3, 284.8)])
def test_seeded_dice_pass_a_chi_square_test(count, limit):
    # The limits are the 99.9th percentiles for 5 and 215 degrees of freedom.
    roll, rolls = dice.seeded_dice("chi-square"), 43_200
    seen = Counter(tuple(roll(step, count)) for step in range(rolls))
    expected = rolls / 6**count
    assert len(seen) == 6**count
    assert sum((times - expected) ** 2 / expected for times in seen.values()) < limit


def test_secure_dice_use_each_even_byte_of_the_system_generator_once(monkeypatch):
    blocks = iter([bytes([255, 252, 251]), bytes(range(256))])
    monkeypatch.setattr(dice.os, "urandom", lambda _size: next(blocks))
    roll = dice.secure_dice()
    assert roll(0, 1) == [6]
    assert Counter(roll(1, 252)) == dict.fromkeys(range(1, 7), 42)


def test_secure_dice_never_repeat_a_roll_within_a_request(monkeypatch):
    monkeypatch.setattr("os.urandom", lambda _: bytes([0, 1, 255, 2, 3]))
    roll = dice.secure_dice()
    assert [roll(0, 3), roll(1, 3), roll(2, 1)] == [[1, 2, 3], [4, 1, 2], [3]]
