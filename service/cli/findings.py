"""A verdict in words."""

from collections.abc import Iterator, Sequence

from service.fairness.caveats import caveats
from service.fairness.replay import Record
from service.fairness.terms import warnings
from service.fairness.verifying import Verdict
from service.game.events import Event
from service.game.plain import plain_state
from service.game.stakes import settle
from service.game.state import VOID, Stakes, State


def report(record: Record, verdict: Verdict) -> Iterator[str]:
    """The game move by move, the findings, the caveats, and on the last line the verdict."""
    names = _names(record.start)
    yield from _transcript(verdict.events, names)
    if verdict.signed_by:
        yield f"Signed by the key {verdict.signed_by}."
    if not verdict.reason:
        seeded = ", ".join(names[seat] for seat in record.end.seeded_seats)
        place = "on record" if record.end.was_voided_in_seeding else "in the dice"
        yield f"Seeds {place}: {seeded or 'none'}."
        if record.end.stakes and verdict.signed_by:
            yield from _money(record.end, record.end.stakes, names)
        elif record.end.stakes:
            yield "Its amounts are left out, since nothing shows that anyone owes them."
    for caveat in caveats(record, verdict):
        yield f"Note: {caveat}"
    if not verdict.reason:
        yield from (f"Warning: {warning}" for warning in warnings(record.start, record.end))
    if verdict.reason:
        yield f"INVALID ({verdict.reason}): {verdict.detail}"
    elif record.end.no_winner == VOID:
        yield f"VALID: the game was called off, and {_about_the_void(record.end, verdict, names)}"
    else:
        yield "VALID: every roll follows from the seeds, and the game ends as recorded."


def report_start(start: State, verdict: Verdict) -> Iterator[str]:
    """The terms, for a player who has yet to give up a seed."""
    names = _names(start)
    yield f"Signed by the key {verdict.signed_by}." if verdict.signed_by else "It is not signed."
    yield f"The game is {', with '.join(plain_state(start)['rules'].values())}."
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
