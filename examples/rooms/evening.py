"""The evening's lines. Only a game's winner, or the person who was paid, can change one.

The page works out who pays whom, with `web/shared/evening`. A test holds its balances to these.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from names import look
from room import Json, Person, Refusal, Room

MAX_GAMES, FREE_PAYMENTS, LATE_PAYMENTS_EACH, MAX_MOVED_SEATS = 300, 300, 100, 50


def with_line(room: Room, line: Json, now: float) -> Room:
    return replace(room, evening=(*room.evening, line | {"at": round(now * 1000)}))


def lines_of(room: Room, kind: str) -> list[Json]:
    return [line for line in room.evening if line["kind"] == kind]


def pay(room: Room, by: str, payment: Json, lines_seen: int, now: float) -> Room:
    payee = _require_owner(room, by, payment["to"], "Only the person who was paid can record that.")
    payer = room.called(payment["from"])
    if not payer or payer == payee:
        raise Refusal(422, "A payment is between two people of this evening.")
    line = {"kind": "payment", **payment, "from": payer.name, "to": payee.name, "by": payee.name}
    # From a second tab. Other people's payments are no reason to refuse.
    since = room.evening[max(0, lines_seen) :]
    if any((each.get("from"), each.get("to")) == (payer.name, payee.name) for each in since):
        raise Refusal(409, "A payment between those two has just been recorded. Look again.")
    left = _require_settling(room, line)
    payments = lines_of(room, "payment")
    if len(payments) >= FREE_PAYMENTS and all(left):
        raise Refusal(409, "The list is so long that a payment must now square one of the two.")
    if sum(each["to"] == payee.name for each in payments[FREE_PAYMENTS:]) >= LATE_PAYMENTS_EACH:
        raise Refusal(409, "The list has no room for more payments to you.")
    return with_line(room, line, now)


def strike(room: Room, by: str, place: int, is_struck: bool) -> Room:
    if not 0 <= place < len(room.evening):
        raise Refusal(422, "There is no such line.")
    lines = list(room.evening)
    line = lines[place]
    refusal = "Only a game's winner, or the person who was paid, can change that line."
    _require_owner(room, by, line.get("to") or _winner(line), refusal)
    if line["kind"] == "payment" and line.get("isStruck") and not is_struck:
        _require_settling(room, line)
    lines[place] = line | {"isStruck": is_struck}
    return replace(room, evening=tuple(lines))


def note_moved_seat(room: Room, person: Person, now: float) -> Room:
    if len(lines_of(room, "seat_moved")) >= MAX_MOVED_SEATS:
        raise Refusal(409, "Too many seats have been moved. Sit down under a new name.")
    return with_line(room, {"kind": "seat_moved", "name": person.name}, now)


def balances(lines: Iterable[Json]) -> Counter[tuple[str, str]]:
    """What each name's look is still to get, or below 0 to pay, in each currency."""
    nets: Counter[tuple[str, str]] = Counter()
    for line in lines:
        for loser, winner, currency, units in _debts_from(line):
            nets[look(loser), currency] -= units
            nets[look(winner), currency] += units
    return nets


def must_be_kept(room: Room) -> bool:
    """Whoever was given a seat may have struck out what its owner is owed."""
    return any(balances(room.evening).values()) or bool(lines_of(room, "seat_moved"))


def _require_owner(room: Room, token: str, name: str, refusal: str) -> Person:
    person = room.called(name)
    if not person or person.token != token:
        raise Refusal(403, refusal)
    return person


def _require_settling(room: Room, payment: Json) -> tuple[int, int]:
    """So nobody can invent a debt or a currency. It gives the two balances that would be left."""
    payer, payee = ((look(payment[side]), payment["currency"]) for side in ("from", "to"))
    nets, units = balances(room.evening), payment["units"]
    left = nets[payer] + units, nets[payee] - units
    # Whoever rounded up may have their change back at once, from someone who is still owed money.
    since_the_game = takewhile(lambda x: "to" in x or not _debts_from(x), room.evening[::-1])
    pair = {payment["from"], payment["to"]}
    theirs = (x for x in since_the_game if {x.get("from"), x.get("to")} == pair)
    is_change = units <= min(nets[payee], balances(theirs)[payee])
    if not is_change and (abs(left[0]) >= abs(nets[payer]) or abs(left[1]) >= abs(nets[payee])):
        raise Refusal(409, "That payment would not bring both people's balances nearer to zero.")
    return left


def _winner(line: Json) -> str:
    end = line.get("state", {})
    return end["players"][end["result"]["winner_seat"]]["name"] if "result" in end else ""


def _debts_from(line: Json) -> list[tuple[str, str, str, int]]:
    """A pot that nobody won goes back, so only a game with a winner moves money."""
    if line.get("isStruck") or line.get("isPractice"):
        return []
    if line["kind"] == "payment":
        return [(line["from"], line["to"], line["currency"], -line["units"])]
    if not (winner := _winner(line)) or not (stakes := line["state"].get("stakes")):
        return []
    return [
        (each["name"], winner, stakes["currency"], each["starting_chips"] * stakes["chip_value"])
        for each in line["state"]["players"]
    ]
