"""Each seat's chance in a new game, without a request's limits on work."""

import json
import re
import sys
from math import inf
from typing import get_args

import click

from service.game import limits
from service.game.plain import Plain
from service.game.refusal import Refusal
from service.game.setup import new_game
from service.game.state import FinalRoll, Player, Rules, State, ThreeWilds
from service.game.variants import VARIANTS

# The most players, of three chips each, to solve. Under `take_pot` a solve takes many more rounds.
_MOST_EXACT, _MOST_EXACT_TAKE_POT = 8, 6
_TARGET_ERROR = 0.0005
_BAR = 40


def _read_chips(_: click.Context, __: click.Parameter, text: str | None) -> list[int] | None:
    if text is None:
        return None
    counts = [part for part in re.split(r"[,\s]+", text) if part]
    fits = limits.MIN_PLAYERS <= len(counts) <= limits.MAX_PLAYERS
    if not fits or not all(re.fullmatch(r"[1-9][0-9]{0,3}", count) for count in counts):
        raise click.BadParameter("give 2 to 100 seats one chip or more each, such as 1,3,3,3.")
    return list(map(int, counts))


@click.command()
@click.option("--players", type=click.IntRange(limits.MIN_PLAYERS, limits.MAX_PLAYERS))
@click.option("--chips", metavar="1,3,3,3", callback=_read_chips, help="Each seat's: 3 by default.")
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="classic", show_default=True)
@click.option("--three-wilds", type=click.Choice(get_args(ThreeWilds)), help="For wild.")
@click.option("--final-roll", type=click.Choice(get_args(FinalRoll)), help="For dots_to_win.")
@click.option("--json", "as_json", is_flag=True, help="Print Odds, in the form of the route's.")
def odds(
    players: int | None,
    chips: list[int] | None,
    variant: str,
    three_wilds: ThreeWilds | None,
    final_roll: FinalRoll | None,
    as_json: bool,
) -> None:
    """Print each seat's chance when seat 0 rolls first. Give --players or --chips.

    Exact for up to eight players of three chips, or six under take_pot, and simulated for more.
    """
    chips = chips or [limits.STARTING_CHIPS] * (players or 0)
    if not chips or players not in (None, len(chips)):
        raise click.UsageError("Give --players, or --chips with one number for each player.")
    rules = Rules(VARIANTS[variant], three_wilds, final_roll)
    try:
        state = new_game([Player("")] * len(chips), chips, rules, first_seat=0)
    except Refusal as refusal:
        detail = refusal.detail.replace("`three_wilds`", "--three-wilds")
        raise click.ClickException(detail.replace("`final_roll`", "--final-roll")) from None
    answer = _solve(state) if _can_solve(state) else _simulate(state)
    if rules.dots_out:
        answer["no_winner"] = max(0.0, 1 - sum(answer["win"]))
    if as_json:
        click.echo(json.dumps(answer))
        return
    method = f"simulated: {_effort(answer)}" if "samples" in answer else "exact"
    heading = [variant, three_wilds, final_roll, f"{len(chips)} players", method]
    click.echo(", ".join(filter(None, heading)))
    for seat, chance in enumerate(win := answer["win"]):
        click.echo(f"seat {seat:>2}  {chance:.6f}  {'#' * round(_BAR * chance / max(win))}")
    if rules.dots_out:
        click.echo(f"nobody   {answer['no_winner']:.6f}")
    click.echo(f"expected rolls: {answer['expected_rolls']:.2f}")


def _can_solve(state: State) -> bool:
    from service.odds.exact import within_reach
    from service.odds.game import Game
    from service.odds.positions import count_up_to

    def numbers(players: int, total: int) -> int:
        return count_up_to(players, total) * (players + 1)

    players, total = len(state.chips), sum(state.chips)
    most = _MOST_EXACT_TAKE_POT if state.rules.takes_pot else _MOST_EXACT
    most_chips = most * limits.STARTING_CHIPS
    is_small = total <= most_chips and numbers(players, total) <= numbers(most, most_chips)
    return is_small or within_reach(Game.of(state), total)


def _solve(state: State) -> Plain:
    from service.odds.chances import exact_answer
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
    return exact_answer(win, rolls)


def _simulate(state: State) -> Plain:
    from service.odds.exact import solve
    from service.odds.simulation import Position, estimates, hand_over

    position = Position.of(state)
    total = hand_over(position.game)
    levels = [] if total is None else list(solve(position.game, total))
    for estimate in estimates(position, levels, _TARGET_ERROR, _TARGET_ERROR, inf):
        answer = {"method": "simulated", **estimate._asdict()}
        _progress(_effort(answer))
    _progress("")
    return answer


def _effort(answer: Plain) -> str:
    return f"{answer['samples']:,} games, standard error {answer['standard_error']:.5f}"


def _progress(text: str) -> None:
    """One line that rewrites itself on a terminal, and a line at a time elsewhere."""
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{text}", err=True, nl=False)
    elif text:
        click.echo(text, err=True)
