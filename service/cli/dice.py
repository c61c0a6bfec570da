"""Dice for whoever must show that they are fair."""

from collections.abc import Iterator
from itertools import count, islice

import click

from service.fairness.keys import SecretKey, new_secret
from service.fairness.seeds import sealed_dice, sha256
from service.game.limits import MAX_DICE
from service.game.setup import new_game
from service.game.state import Player, Rules

# About as long as a real game, so that the sample crosses from game to game as often as play does.
_STEPS_A_GAME = 60
_LINES_A_WRITE = 10_000


@click.command()
@click.option("--count", "wanted", type=click.IntRange(min=0), required=True, help="How many dice.")
@click.option("--seed", help="Any text, which makes the output repeatable. Random by default.")
def dice(wanted: int, seed: str | None) -> None:
    """Print dice, one a line, drawn by the code of sealed games under a key made for this run."""
    values = islice(_dice_of_games(new_secret() if seed is None else ascii(seed)), wanted)
    while lines := [f"{value}\n" for value in islice(values, _LINES_A_WRITE)]:
        click.echo("".join(lines), nl=False)


def _dice_of_games(secret: str) -> Iterator[int]:
    key, table = SecretKey(secret), new_game([Player("")] * 2, (3, 3), Rules())
    for number in count():
        players = tuple(Player("", seed=sha256(f"{secret}:{number}:{seat}")) for seat in range(2))
        roll = sealed_dice(table._replace(players=players), key.server_seed(f"{number:032x}"))
        for step in range(1, _STEPS_A_GAME + 1):
            yield from roll(step, MAX_DICE)
