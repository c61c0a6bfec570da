"""Checking a sealed game offline."""

import json
import os
import sys
from typing import Any

import click

from service.api.reader import check_brackets, read_json
from service.api.schemas.loading import load
from service.api.schemas.objects import ObjectField
from service.api.schemas.requests import VerifyRequestSchema
from service.cli.findings import Held, report, report_start, what_to_add
from service.cli.links import FRAGMENT, is_json, unpack
from service.cli.pasted import keys_in, record_in
from service.fairness import verifying
from service.fairness.replay import Record
from service.game.refusal import Refusal

# Far more than any real game needs. Without a bound, the wrong file could use up all memory.
_MAX_MEBIBYTES = 8
_MAX_BYTES = _MAX_MEBIBYTES * 2**20
_INVALID, _UNCONFIRMED = 1, 3


@click.command()
@click.argument("game")
@click.option(
    "--public-key",
    metavar="KEY",
    help="The house's published key, or a file that holds it. It replaces any key in GAME.",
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
    key = None if public_key is None else _read_key(public_key)
    if sys.stdout is None:
        raise click.ClickException("Standard output is closed, so no verdict can be written.")
    try:
        record, is_start_alone = _read_record(game, start, seen)
    except Refusal as refusal:
        raise click.ClickException(_printable(refusal.detail, sys.stderr.encoding)) from None
    if key:
        record = record._replace(public_key=key)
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


def _read_key(source: str) -> str:
    keys = keys_in(_text_of(_read_file(source)) if os.path.exists(source) else source)
    if len(keys) == 1:
        return keys.pop()
    question = f"this holds {len(keys)} different keys. Which is the house's? Give that one alone."
    cause = question if keys else "a key is 64 hex digits."
    raise click.BadParameter(cause, param_hint="--public-key")


def _read(source: str) -> Any:
    is_message = (FRAGMENT.search(source) or "{" in source) and not os.path.exists(source)
    raw = _game_in(os.fsencode(source) if is_message else _read_file(source))
    check_brackets(raw)
    return read_json(raw, json.detect_encoding(raw))


def _game_in(raw: bytes) -> bytes:
    """The JSON in a message, or else all of `raw`, so that the reader names the fault."""
    text = _text_of(raw)
    if linked := unpack(text, _MAX_BYTES + 1):
        return _bounded(linked)
    if record := record_in(text):
        # U+FFFD stands for bytes that could not be decoded.
        return raw if "\ufffd" in record else record.encode()
    has_link = FRAGMENT.search(text) and not is_json(text)
    # It may be a broken record, with a `#` in a name.
    if has_link and not text.lstrip().startswith("{"):
        raise click.ClickException(
            "The link is cut off or damaged. Copy all of it, or ask for it again."
        )
    if '"players"' not in text and '"seal"' not in text and len(keys_in(text)) == 1:
        raise click.ClickException("This is a key. Give it as --public-key, beside the game.")
    return raw


def _read_file(name: str) -> bytes:
    with click.File("rb").convert(name, None, None) as file:
        return _bounded(file.read(_MAX_BYTES + 1))


def _text_of(raw: bytes) -> str:
    # Unlike a request, a file may be UTF-16, as PowerShell saves it.
    return raw.decode(json.detect_encoding(raw), "replace")


def _bounded(raw: bytes) -> bytes:
    if len(raw) > _MAX_BYTES:
        raise click.ClickException(f"This is over {_MAX_MEBIBYTES} MiB: it cannot be a game.")
    return raw


def _printable(text: str, encoding: str) -> str:
    """Escape whatever in a file's text could steer a terminal, or is beyond its encoding."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return shown.encode(encoding, "backslashreplace").decode(encoding)
