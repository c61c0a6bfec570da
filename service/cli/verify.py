"""Checking a sealed game offline."""

import json
import os
import re
import sys
from typing import Any

import click

from service.api.reader import check_brackets, read_json
from service.api.schemas.loading import load
from service.api.schemas.objects import ObjectField
from service.api.schemas.requests import VerifyRequestSchema
from service.cli.findings import Held, report, report_start, what_to_add
from service.cli.links import FRAGMENT, unpack
from service.fairness import verifying
from service.fairness.replay import Record
from service.game.refusal import Refusal

# Far more than any real game needs. Without a bound, the wrong file could use up all memory.
_MAX_MEBIBYTES = 8
_MAX_BYTES = _MAX_MEBIBYTES * 2**20
_INVALID, _UNCONFIRMED = 1, 3
# It may come with quotes or a full stop.
_PASTED_KEY = r"\W*([0-9a-fA-F]{64})\W*"


@click.command()
@click.argument("game")
@click.option(
    "--public-key",
    metavar="HEX",
    help="The key that the house has published. It replaces any `public_key` in GAME.",
)
@click.option("--start", metavar="FILE", help="Your own copy of the first state, or its Update.")
@click.option("--seen", metavar="FILE", help="The latest state that you were shown, or its Update.")
@click.option("--json", "as_json", is_flag=True, help="Print the Verdict, as the route gives it.")
def verify(
    game: str, public_key: str | None, start: str | None, seen: str | None, as_json: bool
) -> None:
    """Check a finished sealed game, with no server and no secret.

    GAME is its link, in quotes, or a file (- for standard input) that holds the link or the body of
    POST /v1/games/verify. Anyone can seal a game, so also give --public-key or --start.

    \b
    Exit status:
      0  valid, and tied to your --public-key or --start
      1  invalid
      2  no verdict could be reached or written, as for a start alone
      3  it replays, but you gave neither --public-key nor --start
    """
    # An empty key, as from an unset variable, must not pass for no key.
    key = None if public_key is None else re.fullmatch(_PASTED_KEY, "".join(public_key.split()))
    if public_key is not None and not key:
        raise click.BadParameter("a key is 64 hex digits.", param_hint="--public-key")
    if sys.stdout is None:
        raise click.ClickException("Standard output is closed, so no verdict can be written.")
    try:
        record, is_start_alone = _read_record(game, start, seen)
    except Refusal as refusal:
        raise click.ClickException(_printable(refusal.detail, sys.stderr.encoding)) from None
    if key:
        record = record._replace(public_key=key[1].lower())
    verdict = verifying.verify(record)
    # A `public_key` inside the record does not count, since the record's maker chose it.
    held = Held(key=bool(key), start=start is not None)
    if is_start_alone and verdict.reason == "commitment_mismatch":
        for line in () if as_json else report_start(record, verdict, held):
            click.echo(_printable(line, sys.stdout.encoding))
        raise click.ClickException("This is the start of a game, so it has no verdict yet.")
    status = _INVALID if verdict.reason else 0 if any(held) else _UNCONFIRMED
    if as_json:
        click.echo(json.dumps(verifying.plain_verdict(verdict, record.end)))
        if status == _UNCONFIRMED:
            click.echo(what_to_add(verdict), err=True)
    else:
        for line in report(record, verdict, held):
            click.echo(_printable(line, sys.stdout.encoding))
    sys.exit(status)


def _read_record(game: str, start: str | None, seen: str | None) -> tuple[Record, bool]:
    """The record, and whether GAME is only a start, which then stands for its end too."""
    body = _read(game)
    lone = _state_in(body, "start") if isinstance(body, dict) and "end" not in body else None
    if is_start_alone := isinstance(lone, dict) and lone.get("step") == 0:
        body = (body if "start" in body else {}) | {"start": lone, "end": lone}
    for field, source, in_a_record in (("start", start, "start"), ("seen", seen, "end")):
        if source is not None and isinstance(body, dict):
            body[field] = _state_in(_read(source), in_a_record)
    return Record(**load(ObjectField(VerifyRequestSchema), body)), is_start_alone


def _state_in(saved: Any, in_a_record: str) -> Any:
    """A player may have saved a state, the Update that it came in, or a whole record."""
    if not isinstance(saved, dict):
        raise click.ClickException("--start and --seen each take a state, as a JSON object.")
    return saved.get("state") or saved.get(in_a_record) or saved


def _read(source: str) -> Any:
    if FRAGMENT.search(source) and not os.path.exists(source):
        raw = os.fsencode(source)
    else:
        with click.File("rb").convert(source, None, None) as file:
            raw = _bounded(file.read(_MAX_BYTES + 1))
    # Unlike a request, a file may be UTF-16, as PowerShell saves it.
    if linked := unpack(raw.decode(json.detect_encoding(raw), "replace"), _MAX_BYTES + 1):
        raw = _bounded(linked)
    check_brackets(raw)
    return read_json(raw, json.detect_encoding(raw))


def _bounded(raw: bytes) -> bytes:
    if len(raw) > _MAX_BYTES:
        raise click.ClickException(f"This is over {_MAX_MEBIBYTES} MiB: it cannot be a game.")
    return raw


def _printable(text: str, encoding: str) -> str:
    """Escape whatever in a file's text could steer a terminal, or is beyond its encoding."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return shown.encode(encoding, "backslashreplace").decode(encoding)
