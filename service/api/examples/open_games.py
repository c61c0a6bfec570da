"""Examples of ordinary moves."""

from service.api.examples.parts import PLAYERS, Example, Examples, moved, table
from service.game.dice import seeded_dice
from service.game.events import Update
from service.game.moves import Roll, Take, apply, play
from service.game.plain import plain_update
from service.game.quitting import Leave, Void
from service.game.setup import new_game
from service.game.state import Rules, Stakes
from service.game.variants import DOTS_TO_WIN, WILD

_DICE = seeded_dice("demo")


def open_games() -> Examples:
    names = [{"name": player.name} for player in PLAYERS]
    classic, wild = table(Rules()), table(Rules(WILD))
    seeded = classic._replace(seed="demo")
    staked = new_game(PLAYERS[:2], (5, 2), Rules(WILD), Stakes(100, "USD"))
    dot_out, with_fee = Rules(DOTS_TO_WIN, final_roll="dot_out"), Stakes(100, "USD", 250)
    rematch = new_game(PLAYERS, (3, 3, 3), dot_out, with_fee, first_seat=0, carried_pot=9)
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
            "server": moved(
                "The server rolls, here from a seed", seeded, apply(seeded, Roll(), _DICE)
            ),
            "values": moved(
                "Ordinary dice", classic, apply(classic, Roll([4, 1, 5])), roll=[4, 1, 5]
            ),
            "faces": moved("The game's own dice", wild, taking, faces=["wild", "wild", "left"]),
        },
        "take": {
            "chosen": moved(
                "Two chips from Cy", taking.state, apply(taking.state, Take([2, 2])), take=[2, 2]
            ),
            "richest": moved("The default take", taking.state, apply(taking.state, Take())),
        },
        "play": {
            "bots": moved(
                "Move for Ana and Ben", seeded, play(seeded, _DICE, 9, [0, 1]), seats=[0, 1]
            ),
        },
        "leave": {"early": moved("Cy goes home", classic, apply(classic, Leave(2)), seat=2)},
        "voidGame": {
            "refund": moved(
                "Stakes go back, and the carried pot waits", rematch, apply(rematch, Void())
            ),
        },
    }
