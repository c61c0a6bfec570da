"""Checking a finished sealed game by replaying it. That needs no secret.

The player's page, in `web/verify/`, does the same in JavaScript. A test holds the two together.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from service.fairness.receipts import is_signed_by, unsigned
from service.fairness.replay import Invalid, Record, replay, would_have_won
from service.fairness.seeds import matches
from service.game.events import Event
from service.game.limits import MAX_STEP
from service.game.plain import Plain, plain_money
from service.game.refusal import Refusal
from service.game.setup import new_game
from service.game.state import Seal, State

# In the order in which they are checked.
REASONS = (
    "bad_start",
    "bad_signature",
    "commitment_mismatch",
    "seed_mismatch",
    "illegal_take",
    "end_mismatch",
    "seen_mismatch",
)
# The hex digits of a signature that only the server can check. A receipt's has twice as many.
_SEAL_SIGNATURE = 64


class Verdict(NamedTuple):
    # The replay, as far as it got.
    events: list[Event]
    signed_by: str | None
    # Both are None for a valid game.
    reason: str | None = None
    detail: str | None = None
    # In a valid void, if it can be known.
    would_have_won: int | None = None


def verify(
    record: Record, max_step: int = MAX_STEP, at_step: Callable[[int], None] = lambda _: None
) -> Verdict:
    """Check that the end follows from the start, replaying at most to `max_step`."""
    if record.end.step > max_step:
        detail = f"Check a game of over {max_step} steps offline: `left-center-right verify FILE`."
        raise Refusal("too_costly", detail, "/end/step")
    events: list[Event] = []
    signed_by = _signer(record)
    try:
        seal = _check_start(record.start)
        _check_signatures(record, seal, signed_by)
        server_seed = _check_commitment(seal, record.end)
        before = last = record.start
        passed = record.seen and unsigned(record.seen) == unsigned(last)
        for state in replay(record, server_seed, max_step, events):
            at_step(state.step)
            if state.is_over:
                state = state._replace(seal=seal._replace(server_seed=server_seed))
            before, last = last, state
            if record.seen and record.seen.step == state.step:
                passed = unsigned(record.seen) == unsigned(state)
        _check_end(last, record.end)
        if record.seen and not passed:
            detail = f"The state that was seen, at step {record.seen.step}, is not in this record."
            raise Invalid("seen_mismatch", detail)
    except Invalid as invalid:
        reason, detail = invalid.args
        if reason in ("bad_signature", "commitment_mismatch") and record.is_of_two_games:
            detail = "The start is of another game than the end."
        return Verdict(events, signed_by, reason, detail)
    winner = would_have_won(before, last, server_seed, max_step)
    return Verdict(events, signed_by, would_have_won=winner)


def plain_verdict(verdict: Verdict, end: State) -> Plain:
    plain: Plain = {"valid": not verdict.reason}
    if verdict.signed_by:
        plain["signed_by"] = verdict.signed_by
    if verdict.reason:
        plain |= {"reason": verdict.reason, "detail": verdict.detail}
    else:
        plain["seeded_seats"] = end.seeded_seats
        # The dice do not depend on the stakes, so anyone could have edited unsigned ones.
        if verdict.signed_by:
            plain |= plain_money(end)
        if verdict.would_have_won is not None:
            plain["would_have_won"] = verdict.would_have_won
        if end.was_voided_in_seeding:
            plain["missing_seats"] = end.missing_seats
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
        raise Invalid("bad_start", "The start is not the first state of a sealed game.")
    return seal


def _check_signatures(record: Record, seal: Seal, signed_by: str | None) -> None:
    wanted, seen = record.public_key, record.seen
    if (seal.public_key and not signed_by) or _lost_its_key(seal) or _lost_its_key(record.end.seal):
        detail = (
            "This is not the record that was signed: something in it has been changed. "
            "Ask the house for it again."
        )
    elif wanted and not seal.public_key:
        detail = "A key was given to check against, but this game is not signed."
    elif wanted and wanted != seal.public_key:
        detail = "The game is signed by another key than the one that was given."
    elif seen and (not seen.seal or seen.seal.game_id != seal.game_id):
        detail = "The state that was seen is of another game."
    elif seen and (not is_signed_by(seen, signed_by) if signed_by else _lost_its_key(seen.seal)):
        detail = "The state that was seen is not as it was signed: give it just as it came."
    else:
        return
    raise Invalid("bad_signature", detail)


def _lost_its_key(seal: Seal | None) -> bool:
    return bool(seal and not seal.public_key and len(seal.signature) != _SEAL_SIGNATURE)


def _check_commitment(seal: Seal, end: State) -> str:
    if not end.seal or not end.seal.server_seed:
        detail = "The end has no server seed, which a sealed game gives up once it is over."
    elif not matches(end.seal.server_seed, seal.commitment):
        detail = "The server seed in the end is not the one that the start committed to."
    else:
        return end.seal.server_seed
    raise Invalid("commitment_mismatch", detail)


def _check_end(last: State, end: State) -> None:
    replayed, claimed = unsigned(last), unsigned(end)
    pointer = _difference(replayed, claimed, "/end") if last.is_over else "/end/phase"
    if pointer:
        detail = f"The replay does not arrive at the end: they differ at {pointer}."
        if last.rules.variant.has_wilds and not last.has_receipts:
            detail += " If players chose whom to take from, their takes must be listed."
        raise Invalid("end_mismatch", detail)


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
