"""Checking a sealed game offline."""

import json
import re
import sys
from typing import BinaryIO

import click

from service.api.reader import check_brackets, read_json
from service.api.schemas.loading import load
from service.api.schemas.objects import ObjectField
from service.api.schemas.requests import VerifyRequestSchema
from service.cli.findings import report
from service.fairness import verifying
from service.game.refusal import Refusal

# Far more than any real game needs. Without a bound, the wrong file could use up all memory.
_MAX_MEBIBYTES = 8


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--public-key",
    metavar="HEX",
    help="The key that the house has published. It replaces any `public_key` in FILE.",
)
def verify(file: BinaryIO, public_key: str | None) -> None:
    """Check a finished sealed game, with no server and no secret.

    FILE (or - for standard input) holds the body of POST /v1/games/verify. The exit status is 0 for
    a valid game, 1 for an invalid one, and 2 if no verdict could be reached or written.
    """
    # An empty key, as from an unset variable, must not pass for no key.
    if public_key is not None and not re.fullmatch("[0-9a-fA-F]{64}", public_key):
        raise click.BadParameter("a key is 64 hex digits.", param_hint="--public-key")
    if sys.stdout is None:
        raise click.ClickException("Standard output is closed, so no verdict can be written.")
    record = _read(file)
    if public_key:
        record = record._replace(public_key=public_key.lower())
    verdict = verifying.verify(record)
    for line in report(record, verdict):
        click.echo(_printable(line, sys.stdout.encoding))
    sys.exit(1 if verdict.reason else 0)


def _read(file: BinaryIO) -> verifying.Record:
    raw = file.read(_MAX_MEBIBYTES * 2**20 + 1)
    if len(raw) > _MAX_MEBIBYTES * 2**20:
        raise click.ClickException(f"The file is over {_MAX_MEBIBYTES} MiB: it cannot be a game.")
    try:
        check_brackets(raw)
        # Unlike a request, a file may be UTF-16, as PowerShell saves it.
        fields = load(ObjectField(VerifyRequestSchema), read_json(raw, json.detect_encoding(raw)))
    except Refusal as refusal:
        raise click.ClickException(_printable(refusal.detail, sys.stderr.encoding)) from None
    return verifying.Record(**fields)


def _printable(text: str, encoding: str) -> str:
    """Escape whatever in a file's text could steer a terminal, or is beyond its encoding."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return shown.encode(encoding, "backslashreplace").decode(encoding)
