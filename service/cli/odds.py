"""Each seat's chance in a new game, without a request's limits on work."""

import sys
from math import inf
from typing import get_args

import click

from service.game import limits
from service.game.refusal import Refusal
from service.game.setup import new_game
from service.game.state import FinalRoll, Player, Rules, State, ThreeWilds
from service.game.variants import VARIANTS

# The most players to solve exactly. Under `take_pot` a solve takes many more rounds.
_MOST_EXACT, _MOST_EXACT_TAKE_POT = 8, 6
_TARGET_ERROR = 0.0005
_BAR = 40


@click.command()
@click.option(
    "--players", type=click.IntRange(limits.MIN_PLAYERS, limits.MAX_PLAYERS), required=True
)
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="classic", show_default=True)
@click.option("--three-wilds", type=click.Choice(get_args(ThreeWilds)), help="For wild.")
@click.option("--final-roll", type=click.Choice(get_args(FinalRoll)), help="For dots_to_win.")
def odds(
    players: int, variant: str, three_wilds: ThreeWilds | None, final_roll: FinalRoll | None
) -> None:
    """Print each seat's chance when seat 0 rolls first.

    Exact for up to eight players, or six under take_pot, and simulated for more.
    """
    rules, chips = Rules(VARIANTS[variant], three_wilds, final_roll), [limits.STARTING_CHIPS]
    try:
        state = new_game([Player("")] * players, chips * players, rules, first_seat=0)
    except Refusal as refusal:
        detail = refusal.detail.replace("`three_wilds`", "--three-wilds")
        raise click.ClickException(detail.replace("`final_roll`", "--final-roll")) from None
    exact = players <= (_MOST_EXACT_TAKE_POT if rules.takes_pot else _MOST_EXACT)
    win, rolls, method = _solve(state) if exact else _simulate(state)
    click.echo(
        ", ".join(filter(None, [variant, three_wilds, final_roll, f"{players} players", method]))
    )
    for seat, chance in enumerate(win):
        click.echo(f"seat {seat:>2}  {chance:.6f}  {'#' * round(_BAR * chance / max(win))}")
    if rules.dots_out:
        click.echo(f"nobody   {1 - sum(win):.6f}")
    click.echo(f"expected rolls: {rolls:.2f}")


def _solve(state: State) -> tuple[list[float], float, str]:
    from service.odds.exact import look_up, solve
    from service.odds.game import Game
    from service.odds.positions import count_up_to

    players, total = len(state.chips), sum(state.chips)
    size = count_up_to(players, total)
    for solved, level in enumerate(solve(Game.of(state), total)):
        if solved == total:
            win, rolls = look_up(level, state.chips, 0)
        if size > 1_000_000:
            _progress(f"solved {count_up_to(players, solved):,} of {size:,} positions")
    _progress("")
    return win, rolls, "exact"


def _simulate(state: State) -> tuple[list[float], float, str]:
    from service.odds.exact import solve
    from service.odds.simulation import Position, estimates, hand_over

    position = Position.of(state)
    total = hand_over(position.game)
    levels = [] if total is None else list(solve(position.game, total))
    for estimate in estimates(position, levels, _TARGET_ERROR, _TARGET_ERROR, inf):
        method = f"{estimate.samples:,} games, standard error {estimate.standard_error:.5f}"
        _progress(method)
    _progress("")
    return list(estimate.win), estimate.expected_rolls, f"simulated: {method}"


def _progress(text: str) -> None:
    """One line that rewrites itself on a terminal, and a line at a time elsewhere."""
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{text}", err=True, nl=False)
    elif text:
        click.echo(text, err=True)
