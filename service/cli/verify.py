"""Checking a sealed game offline."""

import json
import sys
from typing import BinaryIO

import click

from service.api.reader import read_json
from service.api.schemas.fields import Part
from service.api.schemas.loading import load
from service.api.schemas.requests import VerifyRequestSchema
from service.fairness import verifying
from service.game.events import Event
from service.game.refusal import Refusal


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Check a finished sealed game, with no server and no secret.

    FILE (or - for standard input) holds the body of POST /v1/games/verify. The exit status is 0 for
    a valid game, 1 for an invalid one, and 2 for a file that cannot be read.
    """
    raw = file.read()
    try:
        # Unlike a request, a file may be UTF-16, as PowerShell saves it.
        game = load(Part(VerifyRequestSchema), read_json(raw, json.detect_encoding(raw)))
    except Refusal as refusal:
        raise click.ClickException(_printable(refusal.detail, sys.stderr.encoding)) from None

    reason, events = verifying.verify(game["start"], game["end"], game.get("takes", ()))
    names = [f"{player.name} (seat {seat})" for seat, player in enumerate(game["start"].players)]
    for event in events:
        if line := _describe(event, names):
            click.echo(_printable(f"step {event['step']}: {line}", sys.stdout.encoding))
    if reason:
        click.echo(f"INVALID ({reason}): {verifying.REASONS[reason]}.")
        sys.exit(1)
    click.echo("VALID: every roll follows from the seeds, and the game ends as recorded.")


def _describe(event: Event, names: list[str]) -> str | None:
    match event:
        case {"type": "rolled", "seat": seat, "roll": roll, "faces": faces}:
            return f"{names[seat]} rolls {' '.join(map(str, roll))}: {', '.join(faces)}"
        case {"type": "chips_moved", "cause": "wild", "to_seat": seat, "from_seat": victim}:
            return f"{names[seat]} takes a chip from {names[victim]}"
        case {"type": "player_gone", "seat": seat}:
            return f"{names[seat]} leaves"
        case {"type": "game_ended", "reason": reason}:
            return f"the game ends with no winner ({reason})"
        case {"type": "game_won", "seat": seat, "reason": reason}:
            return f"{names[seat]} wins ({reason})"
    return None


def _printable(text: str, encoding: str) -> str:
    """Escape whatever in a file's text could steer a terminal, or is beyond its encoding."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return shown.encode(encoding, "backslashreplace").decode(encoding)
