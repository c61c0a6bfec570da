"""The evening's lines. Only a game's winner, or the person who was paid, can change one.

The page works out who pays whom, with `web/shared/evening`. A test holds its balances to these.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from names import name_key
from room import Json, Person, Refusal, Room

MAX_GAMES, MAX_PAYMENTS_EACH = 300, 300
# With this much recorded by everyone, the page's sums are still below 2^53, and so exact.
MAX_UNITS_EACH = 10**14


def with_line(room: Room, line: Json, now: float) -> Room:
    return replace(room, evening=(*room.evening, line | {"at": round(now * 1000)}))


def lines_of(room: Room, kind: str) -> list[Json]:
    return [line for line in room.evening if line["kind"] == kind]


def pay(room: Room, by: str, payment: Json, lines_seen: int, now: float) -> Room:
    """A payee can only make themselves worse off, so their word is taken for any amount."""
    payee = _require_owner(room, by, payment["to"], "Only the person who was paid can record that.")
    payer = room.called(payment["from"])
    if not payer or payer == payee:
        raise Refusal(422, "A payment is between two people of this evening.")
    states = [x["state"] for x in lines_of(room, "game") if not x.get("isPractice")]
    states += [room.update["state"]] if room.update and room.next else []
    if payment["currency"] not in (x["stakes"]["currency"] for x in states if "stakes" in x):
        raise Refusal(422, "This evening has not played for that currency.")
    # From a second tab. Other people's payments are no reason to refuse.
    since = room.evening[max(0, lines_seen) :]
    if any((each.get("from"), each.get("to")) == (payer.name, payee.name) for each in since):
        raise Refusal(409, "A payment between those two has just been recorded. Look again.")
    own = [each["units"] for each in lines_of(room, "payment") if each["to"] == payee.name]
    if len(own) >= MAX_PAYMENTS_EACH:
        raise Refusal(409, "The list has no room for more payments to you.")
    if sum(own) + payment["units"] > MAX_UNITS_EACH:
        raise Refusal(422, "That amount is too large to be added up exactly.")
    line = {"kind": "payment", **payment, "from": payer.name, "to": payee.name, "by": payee.name}
    return with_line(room, line, now)


def strike(room: Room, by: str, place: int, is_struck: bool) -> Room:
    if not 0 <= place < len(room.evening):
        raise Refusal(422, "There is no such line.")
    lines = list(room.evening)
    line = lines[place]
    refusal = "Only a game's winner, or the person who was paid, can change that line."
    _require_owner(room, by, line.get("to") or _winner(line), refusal)
    lines[place] = line | {"isStruck": is_struck}
    return replace(room, evening=tuple(lines))


def balances(lines: Iterable[Json]) -> Counter[tuple[str, str]]:
    """What each name's key is still to get, or below 0 to pay, in each currency."""
    nets: Counter[tuple[str, str]] = Counter()
    for line in lines:
        for loser, winner, currency, units in _debts_from(line):
            nets[name_key(loser), currency] -= units
            nets[name_key(winner), currency] += units
    return nets


def _require_owner(room: Room, token: str, name: str, refusal: str) -> Person:
    person = room.called(name)
    if not person or person.token != token:
        raise Refusal(403, refusal)
    return person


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
