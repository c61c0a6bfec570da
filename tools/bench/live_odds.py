"""Odds for tables that are too large to solve, asked after every roll."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from math import inf
from statistics import median

from service.game.dice import seeded_dice
from service.game.moves import play
from service.game.plain import plain_state
from service.odds.exact import solve, within_reach
from service.odds.game import Game
from service.odds.simulation import FAIR_ERROR, Position, estimates, hand_over, simulate
from tests.support.client import Client
from tests.support.games import ODDS_RULES, TAKE_POT, parsed, rules_id, table
from tools.bench.gauges import megabytes, service, timed

CLASSIC, SIZES = ODDS_RULES[0], range(8, 13)
SECONDS_A_ROLL, ROLLS = 3, 10


def measure(pinned, rounds):
    cases = [(CLASSIC, players) for players in (7, 8, 10, 12, 20, 50)]
    cases += [(rules, 10) for rules in ODDS_RULES[1:]]
    for rules, players in cases:
        yield f"`{rules_id(rules)}`, {players} players", beside_counting(rules, players, rounds)
    variants = [rules for rules in ODDS_RULES if rules != TAKE_POT]
    for count, name, rule_sets in (
        (100, "`classic`", [CLASSIC]),
        (200, "`classic`", [CLASSIC]),
        (100, "every rule set but `take_pot`", variants),
        (100, "every rule set", ODDS_RULES),
    ):
        yield f"{count} tables of {name}", many_tables(pinned, count, rule_sets)


def states_of_a_game(rules, players, seed):
    state, dice = parsed(table([3] * players, rules=rules)), seeded_dice(str(seed))
    while not state.is_over:
        if not state.owed:
            yield state
        state = play(state, dice, 1).state


def beside_counting(rules, players, rounds):
    """Against playing every game to its end and counting winners, to an error of 0.0025."""
    states = list(states_of_a_game(rules, players, "bench"))
    game = Game.of(states[0])
    simulated = [state for state in states if not within_reach(game, sum(state.chips))]
    levels = [] if hand_over(game) is None else list(solve(game, hand_over(game)))
    rows = []
    for state in simulated[:: max(1, len(simulated) // (4 * rounds))]:
        position = Position.of(state)
        estimate, seconds = timed(simulate, position, levels)
        _, counting = timed(list, estimates(position, (), FAIR_ERROR, FAIR_ERROR, inf))
        rows.append((estimate.standard_error, seconds / counting, seconds * 1000))
    error, ratio, ms = map(median, zip(*rows, strict=True))
    return f"standard error {error:.4f}, in {ratio:.2f} of the time of counting ({ms:.0f} ms)"


def many_tables(pinned, count, rule_sets):
    """Each table is somewhere in a game of its own, and asks at its own moment."""
    kinds = [(rules, players) for rules in rule_sets for players in SIZES]

    def ask(number, kind):
        rng, answers = random.Random(number), []
        states = list(states_of_a_game(*kind, number))
        skipped = rng.randrange(len(states))
        due = began + rng.uniform(0, SECONDS_A_ROLL)
        with Client(server.url) as client:
            for state in islice(cycle(states), skipped, skipped + ROLLS):
                time.sleep(max(0, due - time.monotonic()))
                answers.append(timed(client.post, "odds", {"state": plain_state(state)}))
                due += SECONDS_A_ROLL
        return answers

    with service(pinned) as server, ThreadPoolExecutor(count) as pool:
        with Client(server.url) as client:
            for rules, players in kinds:
                warm_up(client, rules, players)
        began = time.monotonic() + 1
        answers = [a for each in pool.map(ask, range(count), cycle(kinds)) for a in each]
        peak = megabytes(server, "VmHWM")
    statuses = Counter(answer.status_code for answer, _ in answers)
    assert set(statuses) <= {200, 429}
    middle = median(seconds for _, seconds in answers) * 1000
    return f"{statuses[429]} `busy` of {len(answers):,}; median {middle:.0f} ms; {peak:.0f} MB"


def warm_up(client, rules, players):
    """Have the worker solve the largest table that such a game will need."""
    game = Game.of(parsed(table([3] * players, rules=rules)))
    if reachable := [total for total in range(3 * players) if within_reach(game, total)]:
        client.ok("odds", state=table([reachable[-1] - 1, 1] + [0] * (players - 2), rules=rules))
