"""A verdict in words."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from service.fairness.caveats import caveats
from service.fairness.replay import Record
from service.fairness.verifying import Verdict
from service.fairness.warnings import warnings
from service.game.events import Event
from service.game.plain import plain_state
from service.game.stakes import settle
from service.game.state import VOID, Stakes, State

# Each house rule's sentence, from its value. `web/verify/terms.js` has the same for a player's app.
RULE_WORDS: dict[str, Callable[[object], str]] = {
    "three_wilds": lambda value: (
        "Three wilds take the pot." if value == "take_pot" else "Three wilds win at once."
    ),
    "final_roll": lambda value: (
        "The last player with chips must roll only dots, or nobody wins."
        if value == "dot_out"
        else "The last player with chips needs three dots."
    ),
}


class Held(NamedTuple):
    """What the caller gave beside the record. Either ties the game to the one that they mean."""

    key: bool
    start: bool


def report(record: Record, verdict: Verdict, held: Held) -> Iterator[str]:
    """The game move by move, the findings, the caveats, and on the last line the verdict."""
    names = _names(record.start)
    yield from _transcript(verdict.events, names)
    if verdict.signed_by:
        yield _signer(verdict.signed_by, record, held)
    if not verdict.reason:
        seeded = ", ".join(names[seat] for seat in record.end.seeded_seats)
        place = "on record" if record.end.was_voided_in_seeding else "in the dice"
        yield f"Seeds {place}: {seeded or 'none'}."
        if record.end.stakes and verdict.signed_by and any(held):
            yield from _money(record.end, record.end.stakes, names)
        elif record.end.stakes:
            yield "Its amounts are left out, since nothing shows that anyone owes them."
    for caveat in caveats(record, verdict):
        yield f"Note: {caveat}"
    if held.key and verdict.signed_by not in (None, record.public_key):
        yield "Note: A house that has changed its key publishes the old one too. Give them all."
    if verdict.reason:
        yield f"INVALID ({verdict.reason}): {verdict.detail}"
        return
    yield from (f"Warning: {warning}" for warning in warnings(record.start, record.end))
    if record.end.no_winner == VOID:
        finding = f"the game was called off, and {_about_the_void(record.end, verdict, names)}"
    else:
        finding = "every roll follows from the seeds, and the game ends as recorded."
    if any(held):
        yield f"VALID: {finding}"
    else:
        yield f"The record agrees with itself: {finding}"
        yield what_to_add(verdict)


def what_to_add(verdict: Verdict) -> str:
    start = "--start with the first state that you saved"
    if verdict.signed_by:
        advice = f"Add --public-key with the key that the house has published, or {start}."
    else:
        advice = f"It is not signed, so no --public-key can match it. Add {start}."
    return f"UNCONFIRMED: anyone could have made this game. {advice}"


def _signer(signed_by: str, record: Record, held: Held) -> str:
    if held.start or (held.key and signed_by == record.public_key):
        return f"Signed by the key {signed_by}."
    # Never the whole of an unchecked key, or it might be copied into --public-key.
    return f"Signed by a key that begins {signed_by[:8]}."


def report_start(record: Record, verdict: Verdict, held: Held) -> Iterator[str]:
    """The terms, for a player who has yet to give up a seed."""
    start, names = record.start, _names(record.start)
    if verdict.signed_by:
        yield _signer(verdict.signed_by, record, held)
    else:
        yield "It is not signed."
    rules = plain_state(start)["rules"]
    yield f"The game is {rules.pop('variant')}."
    yield from (RULE_WORDS[name](value) for name, value in rules.items())
    yield f"Chips: {', '.join(f'{name} {n}' for name, n in zip(names, start.chips, strict=True))}."
    if start.carried_pot:
        yield f"The pot starts with {start.carried_pot}."
    if stakes := start.stakes:
        cap = f", up to {stakes.fee_cap}" if stakes.fee_cap else ""
        yield f"A chip is worth {stakes.chip_value}, in the smallest unit of {stakes.currency}."
        yield f"The house keeps {stakes.fee_basis_points / 100:g}% of the prize{cap}."
    if not start.opening:
        yield f"{names[start.current_seat]} starts."
    yield from (f"Warning: {warning}" for warning in warnings(start, start))


def _names(start: State) -> list[str]:
    return [f"{player.name} (seat {seat})" for seat, player in enumerate(start.players)]


def _about_the_void(end: State, verdict: Verdict, names: list[str]) -> str:
    if missing := ", ".join(names[seat] for seat in end.missing_seats):
        return f"the house says that no seed came from {missing}."
    takes = " and default takes" if end.rules.variant.has_wilds else ""
    winner = "nobody" if verdict.would_have_won is None else names[verdict.would_have_won]
    return f"with the same dice{takes} {winner} would have won."


def _transcript(events: Sequence[Event], names: list[str]) -> Iterator[str]:
    for event in events:
        if line := _describe(event, names):
            stage = " (roll-off)" if event.get("purpose") == "opening" else ""
            yield f"step {event['step']}: {line}{stage}"


def _describe(event: Event, names: list[str]) -> str | None:
    match event:
        case {"type": "rolled", "seat": seat, "roll": roll, "faces": faces}:
            return f"{names[seat]} rolls {' '.join(map(str, roll))}: {', '.join(faces)}"
        case {"type": "opening_tied", "seats": seats}:
            return f"{', '.join(names[seat] for seat in seats)} tie in the roll-off"
        case {"type": "opening_won", "seat": seat}:
            return f"{names[seat]} wins the roll-off, and goes first"
        case {"type": "chips_moved", "cause": "wild", "to_seat": seat, "from_seat": victim}:
            return f"{names[seat]} takes a chip from {names[victim]}"
        case {"type": "chips_moved", "cause": "three_wilds", "to_seat": seat}:
            return f"{names[seat]} takes the pot"
        case {"type": "player_gone", "seat": seat}:
            return f"{names[seat]} leaves"
        case {"type": "game_ended", "reason": reason}:
            return f"the game ends with no winner ({reason})"
        case {"type": "game_won", "seat": seat, "reason": reason}:
            return f"{names[seat]} wins ({reason})"
    return None


def _money(end: State, stakes: Stakes, names: list[str]) -> Iterator[str]:
    money = settle(end, stakes)
    yield f"Money, in the smallest unit of {stakes.currency}:"
    for name, cost, paid in zip(names, money.paid_in, money.paid_out, strict=True):
        yield f"  {name} paid in {cost} and is paid {paid}: {paid - cost:+}"
    if end.carried_pot:
        yield f"  {end.carried_pot * stakes.chip_value} came from the last game's pot."
    if stakes.fee_basis_points:
        yield f"  The house's fee is {money.fee}."
    if money.carry_over:
        yield f"  {money.carry_over} waits for the next game."
