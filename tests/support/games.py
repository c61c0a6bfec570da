"""States and games to test with."""

import hashlib
import json

import msgspec
from hypothesis import strategies as st

from service.api.schemas.loading import load
from service.api.schemas.state import game_state, make_rules
from service.game.dice import seeded_dice
from service.game.setup import new_game
from service.game.state import Player, Stakes
from service.game.variants import VARIANTS
from service.odds.game import FOLLOWED_RULES
from tests.support.server import ROOT
from tests.support.turns import random_turns

KEY = "a-key-for-the-tests-and-nothing-else"
DEALER_KEY = "the-dealer-key-of-the-tests-0123456789"
TAKE_POT = {"variant": "wild", "three_wilds": "take_pot"}
DOT_OUT = {"variant": "dots_to_win", "final_roll": "dot_out"}
RULES = [*({"variant": id} for id in VARIANTS), TAKE_POT, DOT_OUT]
# The odds refuse the rest.
ODDS_RULES = [rules for rules in RULES if set(rules) <= set(FOLLOWED_RULES)]

_STATE = game_state()
_STAKES = st.builds(
    Stakes,
    chip_value=st.integers(1, 10**12),
    currency=st.just("USD"),
    fee_basis_points=st.integers(0, 5000),
    fee_cap=st.none() | st.integers(1, 10**15),
)


def rules_id(rules):
    return "-".join(map(str, rules.values()))


def vectors(name):
    return json.loads((ROOT / "tests/vectors" / f"{name}.json").read_text(encoding="utf-8"))


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def table(chips=(3, 3, 3), variant="classic", **fields):
    """A state as plain data, in `rolling` unless the fields say otherwise."""
    return {
        "version": 1,
        "rules": {"variant": variant},
        "players": [{"name": f"P{seat}", "chips": held} for seat, held in enumerate(chips)],
        "pot": 0,
        "phase": "rolling",
        "current_seat": 0,
        "step": 0,
    } | fields


def without(state, *seats):
    """The plain state with these players gone."""
    gone = {"gone_since": 1}
    players = [p | gone if seat in seats else p for seat, p in enumerate(state["players"])]
    return state | {"players": players, "step": max(state["step"], 1)}


def parsed(plain):
    return load(_STATE, as_json(plain))


def names(count):
    return [{"name": f"P{seat}"} for seat in range(count)]


def seed_of(seat):
    return f"the-seed-of-seat-{seat}-".ljust(32, "x")


def sealed_setup(players=3, hashed=(0, 2), **fields):
    seated = names(players)
    for seat in hashed:
        seated[seat]["seed_hash"] = hashlib.sha256(seed_of(seat).encode()).hexdigest()
    return {"players": seated, "sealed": True, "dealer_key": DEALER_KEY} | fields


def follow(client, update, **extra):
    """Make the move that `next` asks for, taking from the last seats on offer."""
    state, due = update["state"], update["next"]
    if due["action"] == "reveal":
        extra["seeds"] = [{"seat": seat, "seed": seed_of(seat)} for seat in due["seats"]]
    if due["action"] == "take":
        extra["take"] = due["seats"][::-1][: due["chips"]]
    return client.ok(due["action"], state=state, **extra), extra.get("take")


def play_out(client, update, **extra):
    """Every Update of a game, and the takes that were made."""
    updates, takes = [update], []
    while "next" in update:
        step = update["state"]["step"]
        update, take = follow(client, update, **extra)
        updates.append(update)
        takes += [{"step": step, "take": take}] if take else []
    return updates, takes


@st.composite
def new_games(draw, max_players=7, max_chips=6, rule_sets=RULES):
    rules = draw(st.sampled_from(rule_sets))
    chips = draw(st.lists(st.integers(1, max_chips), min_size=2, max_size=max_players))
    return new_game(
        [Player(f"P{seat}") for seat in range(len(chips))],
        chips,
        make_rules(**rules),
        stakes=draw(st.none() | _STAKES),
        first_seat=draw(st.none() | st.integers(0, len(chips) - 1)),
        seed=str(draw(st.integers(0, 10**6))),
        carried_pot=draw(st.just(0) | st.integers(1, max_chips)),
    )


@st.composite
def games_under_way(draw, **limits):
    state = draw(new_games(**limits))
    states = [state, *(turn.after for turn in random_turns(state, seeded_dice(state.seed)))]
    return states[min(draw(st.integers(0, 40)), len(states) - 1)]


def leaves(value, path=()):
    """Every (path, value) inside plain data, lists and objects included."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), inner
            yield from leaves(inner, (*path, key))


def replaced(value, path, new):
    """A copy with `new` at `path`, or with nothing there if `new` is `...`."""
    copy = parent = as_json(value)
    for key in path[:-1]:
        parent = parent[key]
    if new is ...:
        del parent[path[-1]]
    else:
        parent[path[-1]] = new
    return copy
