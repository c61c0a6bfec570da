"""The spec's examples. The engine makes their answers, so that a mock tells the truth."""

from collections import defaultdict
from typing import NamedTuple

from service.api import routes
from service.api.operations import OPERATIONS
from service.fairness.keys import SecretKey
from service.fairness.replay import Record
from service.fairness.sealing import Dealer, Terms, affix_seal
from service.fairness.seeds import Reveal, sealed_dice, sha256
from service.fairness.verifying import plain_verdict, verify
from service.game.dice import seeded_dice
from service.game.events import Update
from service.game.moves import Roll, Take, apply, play
from service.game.plain import Plain, plain_state, plain_update
from service.game.quitting import Leave, Void
from service.game.setup import new_game
from service.game.state import Player, Rules, Stakes, State
from service.game.variants import DOTS_TO_WIN, WILD

# Signs these examples and nothing else. No server uses it unless it is told to.
EXAMPLE_KEY = "example-key-of-the-docs-never-deploy-it"

_PLAYERS = (Player("Ana"), Player("Ben"), Player("Cy"))
_DICE = seeded_dice("demo")


class Example(NamedTuple):
    summary: str
    request: Plain | None
    answer: Plain


def examples() -> dict[str, dict[str, Example]]:
    """By operation id, then by name."""
    found: dict[str, dict[str, Example]] = defaultdict(dict)
    for group in (_open_games(), _sealed_games(), _odds(), _listings()):
        for operation, cases in group.items():
            found[operation] |= cases
    return found


def _table(rules: Rules) -> State:
    return new_game(_PLAYERS, (3, 3, 3), rules, first_seat=0)


def _moved(summary: str, before: State, update: Update, **fields: object) -> Example:
    return Example(summary, {"state": plain_state(before), **fields}, plain_update(update))


def _open_games() -> dict[str, dict[str, Example]]:
    names = [{"name": player.name} for player in _PLAYERS]
    classic, wild = _table(Rules()), _table(Rules(WILD))
    seeded = classic._replace(seed="demo")
    staked = new_game(_PLAYERS[:2], (5, 2), Rules(WILD), Stakes(100, "USD"))
    dot_out, with_fee = Rules(DOTS_TO_WIN, final_roll="dot_out"), Stakes(100, "USD", 250)
    rematch = new_game(_PLAYERS, (3, 3, 3), dot_out, with_fee, first_seat=0, carried_pot=9)
    taking = apply(wild, Roll(faces=["wild", "wild", "left"]))
    return {
        "createGame": {
            "classic": Example(
                "A classic game in which Ana starts",
                {"players": names, "first_seat": 0},
                plain_update(Update(classic, [])),
            ),
            "stakes": Example(
                "A wild game for a dollar a chip, with a roll-off",
                {
                    "players": [{"name": "Ana", "chips": 5}, {"name": "Ben", "chips": 2}],
                    "rules": {"variant": "wild"},
                    "stakes": {"chip_value": 100, "currency": "USD"},
                },
                plain_update(Update(staked, [])),
            ),
            "rematch": Example(
                "Dotting out, with a pot from the last game and a fee of 2.5%",
                {
                    "players": names,
                    "rules": {"variant": "dots_to_win", "final_roll": "dot_out"},
                    "stakes": {"chip_value": 100, "currency": "USD", "fee_basis_points": 250},
                    "first_seat": 0,
                    "carried_pot": 9,
                },
                plain_update(Update(rematch, [])),
            ),
        },
        "roll": {
            "server": _moved(
                "The server rolls, here from a seed", seeded, apply(seeded, Roll(), _DICE)
            ),
            "values": _moved(
                "Ordinary dice", classic, apply(classic, Roll([4, 1, 5])), roll=[4, 1, 5]
            ),
            "faces": _moved("The game's own dice", wild, taking, faces=["wild", "wild", "left"]),
        },
        "take": {
            "chosen": _moved(
                "Two chips from Cy", taking.state, apply(taking.state, Take([2, 2])), take=[2, 2]
            ),
            "richest": _moved("The default take", taking.state, apply(taking.state, Take())),
        },
        "play": {
            "bots": _moved(
                "Move for Ana and Ben", seeded, play(seeded, _DICE, 9, [0, 1]), seats=[0, 1]
            ),
        },
        "leave": {"early": _moved("Cy goes home", classic, apply(classic, Leave(2)), seat=2)},
        "voidGame": {
            "refund": _moved(
                "Stakes go back, and the carried pot waits", rematch, apply(rematch, Void())
            ),
        },
    }


def _sealed_games() -> dict[str, dict[str, Example]]:
    key, game_id = SecretKey(EXAMPLE_KEY), sha256("example game 1")[:32]
    dealer_key, seed = "example-dealer-key-use-a-random-one", "example-seed-of-ana-use-a-random-one"
    players = (Player("Ana", seed_hash=sha256(seed)), Player("Ben"))
    dealer, terms = Dealer(key, dealer_key), Terms(dealer_key, receipts=True)
    table = new_game(players, (2, 2), Rules(), Stakes(100, "USD", 250), first_seat=0)
    start = affix_seal(table, terms, key, game_id)
    begun, revealed = apply(start, Reveal([(0, seed)]))
    end = dealer.sign(play(begun, sealed_dice(begun, key.server_seed(game_id)), 100).state)
    return {
        "createGame": {
            "sealed": Example(
                "sealed: a game with receipts, on a server that has a key in LCR_SECRET_KEYS",
                {
                    "players": [
                        {"name": "Ana", "chips": 2, "seed_hash": sha256(seed)},
                        {"name": "Ben", "chips": 2},
                    ],
                    "stakes": {"chip_value": 100, "currency": "USD", "fee_basis_points": 250},
                    "first_seat": 0,
                    "sealed": True,
                    "receipts": True,
                    "dealer_key": dealer_key,
                },
                plain_update(Update(start, [])),
            ),
        },
        "reveal": {
            "seeds": _moved(
                "Ana gives up her seed. First replace `state` with one from the example `sealed`",
                start,
                Update(dealer.sign(begun), revealed),
                seeds=[{"seat": 0, "seed": seed}],
                dealer_key=dealer_key,
            ),
        },
        "verify": {
            "honest": Example(
                "An honest game with receipts",
                {"start": plain_state(start), "end": plain_state(end)},
                plain_verdict(verify(Record(start, end)), end),
            ),
        },
    }


def _odds() -> dict[str, dict[str, Example]]:
    # Written out, so that serving the spec does not load numpy. A test holds it to the solver.
    answer = {
        "method": "exact",
        "win": [0.3068430142, 0.3280187297, 0.365138256],
        "expected_rolls": 17.5158860102,
        "standard_error": 0.0,
    }
    request = {"state": plain_state(_table(Rules()))}
    return {
        "getOdds": {"classic": Example("Three players: the last seat is best", request, answer)}
    }


def _listings() -> dict[str, dict[str, Example]]:
    return {
        OPERATIONS[view].id: {"answer": Example("The answer", None, view().get_json())}
        for view in (routes.list_variants, routes.get_health)
    }
