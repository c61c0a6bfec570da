"""The evening's lines. Only its winner can change a game. A payee has the last word on a payment.

The page works out who pays whom, with `web/shared/evening`. A test holds its balances to these.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from names import name_key
from room import Json, Refusal, Room

MAX_GAMES, MAX_PAYMENTS_EACH = 300, 300
# Even if everyone records this much, the page's sums stay below 2^53, and so are exact.
MAX_UNITS_EACH = 10**14


def with_line(room: Room, line: Json, now: float) -> Room:
    return replace(room, evening=(*room.evening, line | {"at": round(now * 1000)}))


def lines_of(room: Room, kind: str) -> list[Json]:
    return [line for line in room.evening if line["kind"] == kind]


def pay(room: Room, by: str, payment: Json, lines_seen: int, now: float) -> Room:
    """Any amount is taken, since the payee can strike it out."""
    payer, payee = room.called(payment["from"]), room.called(payment["to"])
    recorder = next((each for each in (payee, payer) if each and each.token == by), None)
    if not recorder:
        raise Refusal(403, "Only the person who paid, or who was paid, can record that.")
    if not (payer and payer.token and payee and payee.token) or payer == payee:
        raise Refusal(422, "A payment is between two people of this evening.")
    if recorder == payer and payer.gone == "removed" and not room.holder_of(by):
        raise Refusal(403, "You were removed, so the person who was paid must record that.")
    states = [x["state"] for x in lines_of(room, "game") if not x.get("isPractice")]
    states += [room.update["state"]] if room.update and room.next else []
    if payment["currency"] not in (x["stakes"]["currency"] for x in states if "stakes" in x):
        raise Refusal(422, "This evening has not played for that currency.")
    # From a second tab. Other people's payments are no reason to refuse.
    since = room.evening[max(0, lines_seen) :]
    if any((each.get("from"), each.get("to")) == (payer.name, payee.name) for each in since):
        raise Refusal(409, "A payment between those two has just been recorded. Look again.")
    own = [x["units"] for x in lines_of(room, "payment") if x.get("by", x["to"]) == recorder.name]
    if len(own) >= MAX_PAYMENTS_EACH:
        raise Refusal(409, "The list has no room for you to record more payments.")
    if sum(own) + payment["units"] > MAX_UNITS_EACH:
        raise Refusal(422, "That amount is too large to be added up exactly.")
    line = {"kind": "payment", **payment, "from": payer.name, "to": payee.name}
    return with_line(room, line | {"by": recorder.name}, now)


def strike(room: Room, by: str, place: int, is_struck: bool) -> Room:
    if not 0 <= place < len(room.evening):
        raise Refusal(422, "There is no such line.")
    lines = list(room.evening)
    line = lines[place]
    names = [line.get("to") or _winner(line)]
    if is_struck and "by" in line and line["by"] == line["from"]:
        names.append(line["from"])
    if not any(person and person.token == by for person in map(room.called, names)):
        raise Refusal(403, "Only a game's winner, or the person who was paid, can do that.")
    lines[place] = line | {"isStruck": is_struck}
    return replace(room, evening=tuple(lines))


def balances(lines: Iterable[Json]) -> Counter[tuple[str, str]]:
    """What each person is still owed, by name key and currency. A debt is negative."""
    nets: Counter[tuple[str, str]] = Counter()
    for line in lines:
        for loser, winner, currency, units in _debts_from(line):
            nets[name_key(loser), currency] -= units
            nets[name_key(winner), currency] += units
    return nets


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
