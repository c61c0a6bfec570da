"""Each seat's chance in a new game, without a request's limits on work."""

import sys
from math import comb, inf

import click

from service.game import limits
from service.game.setup import new_game
from service.game.state import Player, Rules, State
from service.game.variants import VARIANTS

# Eight players with three chips each.
_MAX_POSITIONS = comb(8 * limits.STARTING_CHIPS + 8, 8)
_TARGET_ERROR = 0.0005
_BAR = 40


@click.command()
@click.option(
    "--players", type=click.IntRange(limits.MIN_PLAYERS, limits.MAX_PLAYERS), required=True
)
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="classic", show_default=True)
def odds(players: int, variant: str) -> None:
    """Print each seat's chance when seat 0 rolls first.

    Exact for up to eight players, and simulated for more.
    """
    chips = [limits.STARTING_CHIPS] * players
    state = new_game([Player("")] * players, chips, Rules(VARIANTS[variant]), first_seat=0)
    exact = comb(sum(chips) + players, players) <= _MAX_POSITIONS
    win, rolls, method = _solve(state) if exact else _simulate(state)
    click.echo(f"{variant}, {players} players, {method}")
    for seat, chance in enumerate(win):
        click.echo(f"seat {seat:>2}  {chance:.6f}  {'#' * round(_BAR * chance / max(win))}")
    click.echo(f"expected rolls: {rolls:.2f}")


def _solve(state: State) -> tuple[list[float], float, str]:
    from service.odds.exact import look_up, solve
    from service.odds.game import Game

    players, total = len(state.chips), sum(state.chips)
    size, done = comb(total + players, players), 0
    for level in solve(Game.of(state), total):
        done += len(level)
        if size > 1_000_000:
            _progress(f"solved {done:,} of {size:,} positions")
    _progress("")
    return *look_up(level, state.chips, 0), "exact"


def _simulate(state: State) -> tuple[list[float], float, str]:
    from service.odds.simulation import estimates

    for estimate in estimates(state, {0: 1.0}, _TARGET_ERROR, inf):
        method = f"{estimate.samples:,} games, standard error {estimate.standard_error:.5f}"
        _progress(method)
    _progress("")
    return estimate.win, estimate.expected_rolls, f"simulated: {method}"


def _progress(text: str) -> None:
    """One line that rewrites itself on a terminal, and a line at a time elsewhere."""
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{text}", err=True, nl=False)
    elif text:
        click.echo(text, err=True)
