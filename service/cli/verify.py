"""Checking a sealed game offline."""

import json
import os
import sys
from typing import Any, NamedTuple

import click

from service.api.reader import check_brackets, read_json
from service.api.schemas.loading import load
from service.api.schemas.objects import ObjectField
from service.api.schemas.requests import VerifyRequestSchema
from service.api.schemas.state import game_state
from service.cli.findings import Held, report, report_start, what_to_add
from service.cli.links import FRAGMENT, is_json, unpack
from service.cli.pasted import holds_game, holds_key_beside_game, keys_in, record_in
from service.fairness import verifying
from service.fairness.replay import Record
from service.fairness.verifying import Verdict
from service.game.refusal import Refusal
from service.game.state import State

# Far more than any real game needs. Without a bound, the wrong file could use up all memory.
_MAX_MEBIBYTES = 8
_MAX_BYTES = _MAX_MEBIBYTES * 2**20
_INVALID, _UNCONFIRMED = 1, 3
_KEY_BESIDE_THE_GAME = (
    "A key that comes with a game proves nothing, since whoever sent the game could have made "
    "both. Get the house's key from its own site."
)
_OTHER_START = "The start in GAME differs from your --start. The verdict goes by yours."
_OTHER_SEEN = "The `seen` in GAME does not fit this game. The verdict goes by your --seen."


@click.command()
@click.argument("game")
@click.option(
    "--public-key",
    metavar="KEY",
    multiple=True,
    help="A key that the house has published, or a file that holds it. It replaces any key in "
    "GAME. Repeat it for a house that has changed its key.",
)
@click.option("--all-keys", is_flag=True, help="Every key in a --public-key is the house's.")
@click.option("--start", metavar="FILE", help="Your own copy of the first state, or its Update.")
@click.option("--seen", metavar="FILE", help="The latest state that you were shown, or its Update.")
@click.option("--json", "as_json", is_flag=True, help="Print the Verdict, as the route gives it.")
def verify(
    game: str,
    public_key: tuple[str, ...],
    all_keys: bool,
    start: str | None,
    seen: str | None,
    as_json: bool,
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
    keys = {key for source in public_key for key in _read_keys(source, all_keys)}
    if sys.stdout is None:
        raise click.ClickException("Standard output is closed, so no verdict can be written.")
    try:
        message = _message(game)
        record, is_start_alone, has_other_start, its_seen = _read_record(message, start, seen)
    except Refusal as refusal:
        raise click.ClickException(_printable(refusal.detail, sys.stderr.encoding)) from None
    if keys:
        named = record.start.seal and record.start.seal.public_key
        record = record._replace(public_key=named if named in keys else min(keys))
    elif holds_key_beside_game(_text_of(message)):
        click.echo(f"Note: {_KEY_BESIDE_THE_GAME}", err=True)
    if has_other_start:
        click.echo(f"Warning: {_OTHER_START}", err=True)
    verdict = verifying.verify(record)
    if its_seen is not None and not verdict.reason:
        record, verdict = _with_its_seen(record, verdict, its_seen)
    # A `public_key` inside the record does not count, since the record's maker chose it.
    held = Held(key=bool(keys), start=start is not None)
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


class _Read(NamedTuple):
    record: Record
    # The start then stands for the end too.
    is_start_alone: bool
    has_other_start: bool
    # The record's own `seen`, if --seen has taken its place.
    its_seen: Any


def _read_record(message: bytes, start: str | None, seen: str | None) -> _Read:
    body = _json_in(message)
    lone = _state_in(body, "start") if isinstance(body, dict) and "end" not in body else None
    if is_start_alone := isinstance(lone, dict) and lone.get("step") == 0:
        body = (body if "start" in body else {}) | {"start": lone, "end": lone}
    given = dict(body) if isinstance(body, dict) else {}
    for field, source, in_a_record in (("start", start, "start"), ("seen", seen, "end")):
        if source is not None and isinstance(body, dict):
            body[field] = _state_in(_json_in(_message(source)), in_a_record)
    record = Record(**load(ObjectField(VerifyRequestSchema), body))
    has_other_start = bool(start and given.get("start")) and _state(given["start"]) != record.start
    return _Read(record, is_start_alone, has_other_start, given.get("seen") if seen else None)


def _state(given: Any) -> State | None:
    try:
        state: State = load(game_state(), given)
    except Refusal:
        return None
    return state


def _with_its_seen(record: Record, verdict: Verdict, its_seen: Any) -> tuple[Record, Verdict]:
    """An honest link may hold another step than the player's own, so that is checked too."""
    linked = record._replace(seen=_state(its_seen))
    if linked.seen == record.seen:
        return record, verdict
    found = verifying.verify(linked)
    # A signed state that the game never reached is proof against the house, whoever holds it.
    if found.reason == "seen_mismatch" and found.signed_by:
        return linked, found
    if found.reason or not linked.seen:
        click.echo(f"Warning: {_OTHER_SEEN}", err=True)
    return record, verdict


def _state_in(saved: Any, in_a_record: str) -> Any:
    """A player may have saved a state, the Update that it came in, or a whole record."""
    if not isinstance(saved, dict):
        raise click.ClickException("--start and --seen each take a state, as a JSON object.")
    return saved.get("state") or saved.get(in_a_record) or saved


def _read_keys(source: str, are_all_the_houses: bool) -> set[str]:
    text = _text_of(_read_file(source)) if os.path.exists(source) else source
    keys = keys_in(text)
    if not keys:
        cause = "a key is 64 hex digits."
    elif holds_game(text):
        cause = f"this also holds a game. {_KEY_BESIDE_THE_GAME}"
    elif len(keys) == 1 or are_all_the_houses:
        return keys
    else:
        cause = (
            f"this holds {len(keys)} different keys. Which is the house's? Give that one alone or, "
            "if the house has published them all, add --all-keys."
        )
    raise click.BadParameter(cause, param_hint="--public-key")


def _message(source: str) -> bytes:
    is_message = (FRAGMENT.search(source) or "{" in source) and not os.path.exists(source)
    return os.fsencode(source) if is_message else _read_file(source)


def _json_in(message: bytes) -> Any:
    raw = _game_in(message)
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
    if not holds_game(text) and keys_in(text):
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
