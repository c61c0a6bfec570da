"""Checking a finished sealed game by replaying it. That needs no secret.

The player's page, in `web/verify/`, does the same in JavaScript. A test holds the two together.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from service.fairness.receipts import is_signed_by
from service.fairness.seeds import Reveal, matches, sealed_dice
from service.game.dice import Dice
from service.game.events import Event
from service.game.limits import MAX_STEP
from service.game.moves import Move, Roll, Take, apply
from service.game.plain import Plain, plain_money, plain_state
from service.game.quitting import Leave, Void
from service.game.refusal import Refusal
from service.game.setup import new_game
from service.game.state import VOID, RecordedTake, Seal, State

# In the order in which they are checked.
REASONS = (
    "bad_start",
    "bad_signature",
    "commitment_mismatch",
    "seed_mismatch",
    "illegal_take",
    "end_mismatch",
)


class Record(NamedTuple):
    """A game to check."""

    start: State
    end: State
    # The checker's own notes of the players' choices.
    takes: Sequence[RecordedTake] = ()
    # The key that must have signed it.
    public_key: str | None = None


class Verdict(NamedTuple):
    # The replay, as far as it got.
    events: list[Event]
    signed_by: str | None
    # Both are None for a valid game.
    reason: str | None = None
    detail: str | None = None


class _Invalid(Exception):
    """A check has failed. The arguments are the reason and the detail."""


def verify(record: Record, max_step: int = MAX_STEP) -> Verdict:
    """Check that the end follows from the start, replaying at most to `max_step`."""
    if record.end.step > max_step:
        detail = f"Check a game of over {max_step} steps offline: `left-center-right verify FILE`."
        raise Refusal("too_costly", detail, "/end/step")
    events: list[Event] = []
    signed_by = _signer(record)
    try:
        seal = _check_start(record.start)
        _check_signatures(seal, signed_by, record.public_key)
        server_seed = _check_commitment(seal, record.end)
        begun = _reveal(record, events)
        last = _replay(begun, record, sealed_dice(begun, server_seed), max_step, events)
        _check_end(last._replace(seal=seal._replace(server_seed=server_seed)), record.end)
    except _Invalid as invalid:
        return Verdict(events, signed_by, *invalid.args)
    return Verdict(events, signed_by)


def plain_verdict(verdict: Verdict, end: State) -> Plain:
    plain: Plain = {"valid": not verdict.reason}
    if verdict.signed_by:
        plain["signed_by"] = verdict.signed_by
    if verdict.reason:
        plain |= {"reason": verdict.reason, "detail": verdict.detail}
    else:
        plain |= {"seeded_seats": end.seeded_seats, **plain_money(end)}
    return plain | {"events": verdict.events}


def _signer(record: Record) -> str | None:
    """The start's public key, if it signed both states."""
    key = record.start.seal and record.start.seal.public_key
    if key and is_signed_by(record.start, key) and is_signed_by(record.end, key):
        return key
    return None


def _check_start(start: State) -> Seal:
    first_seat = None if start.opening else start.current_seat
    try:
        new = new_game(
            start.players,
            start.chips,
            start.rules,
            start.stakes,
            first_seat,
            carried_pot=start.carried_pot,
        )
    except Refusal:
        new = None
    seal = start.seal
    if not seal or seal.server_seed or not all(start.chips) or start._replace(seal=None) != new:
        raise _Invalid("bad_start", "The start is not the first state of a sealed game.")
    return seal


def _check_signatures(seal: Seal, signed_by: str | None, wanted: str | None) -> None:
    if seal.public_key and not signed_by:
        detail = (
            "The start or the end is not as it was signed. Something in it has been changed, "
            "if only a name that was trimmed or normalized."
        )
    elif wanted and not seal.public_key:
        detail = "A key was given to check against, but this game has no receipts."
    elif wanted and wanted != seal.public_key:
        detail = "The game is signed by another key than the one that was given."
    else:
        return
    raise _Invalid("bad_signature", detail)


def _check_commitment(seal: Seal, end: State) -> str:
    if not end.seal or not end.seal.server_seed:
        detail = "The end has no server seed, which a sealed game gives up once it is over."
    elif not matches(end.seal.server_seed, seal.commitment):
        detail = "The server seed in the end is not the one that the start committed to."
    else:
        return end.seal.server_seed
    raise _Invalid("commitment_mismatch", detail)


def _reveal(record: Record, events: list[Event]) -> State:
    start, end = record.start, record.end
    seeds = [(seat, player.seed) for seat, player in enumerate(end.players) if player.seed]
    # Only a game that was called off in `seeding` never shows its seeds.
    if not seeds and (not start.hashed_seats or (end.no_winner, end.step) == (VOID, 1)):
        return start
    try:
        begun, revealed = apply(start, Reveal(seeds))
    except Refusal:
        detail = "The players' seeds in the end do not match the hashes in the start."
        raise _Invalid("seed_mismatch", detail) from None
    events += revealed
    return begun


def _replay(state: State, record: Record, dice: Dice, max_step: int, events: list[Event]) -> State:
    """Play to the real end and not to the claimed step, so that the real game judges each take."""
    # Notes come before the game's own record, so that notes which differ make the game invalid.
    choices = _by_step(record.end.takes) | _by_step(record.takes)
    quits = _quits(state, record.end)
    while not state.is_over and state.step < max_step:
        move = quits.get(state.step)
        if move is None:
            move = Take(choices.pop(state.step, None)) if state.owed else Roll()
        try:
            state, happened = apply(state, move, dice)
        except Refusal:
            detail = f"The take at step {state.step} is against the rules."
            raise _Invalid("illegal_take", detail) from None
        events += happened
    if choices:
        raise _Invalid("illegal_take", f"No take was due at step {min(choices)}.")
    return state


def _by_step(takes: Sequence[RecordedTake]) -> dict[int, tuple[int, ...]]:
    choices = {}
    for step, take in takes:
        if step in choices:
            raise _Invalid("illegal_take", f"The take at step {step} is listed twice.")
        choices[step] = take
    return choices


def _quits(start: State, end: State) -> dict[int, Move]:
    """The leaves and the void that `end` records, by the step that each was made on."""
    quits: dict[int, Move] = {}
    if start.seal and start.seal.allow_leaving:
        for seat, player in enumerate(end.players[: len(start.players)]):
            if player.gone_since:
                quits[player.gone_since - 1] = Leave(seat)
    if end.no_winner == VOID:
        quits[end.step - 1] = Void()
    return quits


def _check_end(last: State, end: State) -> None:
    replayed, claimed = plain_state(last), plain_state(end)
    del replayed["seal"]["signature"], claimed["seal"]["signature"]
    pointer = _difference(replayed, claimed, "/end") if last.is_over else "/end/phase"
    if pointer:
        detail = f"The replay does not arrive at the end: they differ at {pointer}."
        if last.rules.variant.has_wilds and not last.has_receipts:
            detail += " If players chose whom to take from, their takes must be listed."
        raise _Invalid("end_mismatch", detail)


def _difference(ours: Any, theirs: Any, pointer: str) -> str | None:
    """A JSON pointer to the first place where two plain values differ."""
    if ours == theirs:
        return None
    inside = []
    if isinstance(ours, dict) and isinstance(theirs, dict):
        inside = [(key, ours.get(key), theirs.get(key)) for key in sorted(ours | theirs)]
    elif isinstance(ours, list | tuple) and theirs and len(ours) == len(theirs):
        inside = [(place, item, theirs[place]) for place, item in enumerate(ours)]
    found = (_difference(one, other, f"{pointer}/{key}") for key, one, other in inside)
    return next(filter(None, found), pointer)
