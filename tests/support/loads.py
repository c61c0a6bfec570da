"""Heavy and mixed requests, for the stress tests and the benchmark."""

from tests.support.games import RULES, TAKE_POT, table

# The slowest found of each kind: exact, exact under take_pot, simulated, and refused.
COSTLIEST_ODDS = [
    table([273, 273], "wild"),
    table([38, 38], rules=TAKE_POT),
    table([3] * 50, rules=TAKE_POT),
    table([1901] + [1] * 99, "dots_to_win"),
]


def random_position(rng):
    players = rng.choice([2, 3, 4, 5, 6, 7, 8, 10, 20, 50])
    most = max(2, rng.choice([12, 24, 48, 96]) // players)
    return table([rng.randint(1, most) for _ in range(players)], rules=rng.choice(RULES))
