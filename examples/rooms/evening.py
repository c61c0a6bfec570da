"""The evening's lines. The page works out who pays whom, with `web/shared/evening`."""

from collections import Counter
from dataclasses import replace

from names import look
from rights import require_host, require_party
from room import Json, Person, Refusal, Room


def with_line(room: Room, line: Json, now: float) -> Room:
    return replace(room, evening=(*room.evening, line | {"at": round(now * 1000)}))


def pay(room: Room, by: Person, payment: Json, lines_seen: int, now: float) -> Room:
    require_party(room, by, payment)
    parties = {look(payment["from"]), look(payment["to"])}
    if len(parties) < 2 or not parties <= players(room) | {look(p.name) for p in room.people}:
        raise Refusal(422, "A payment is between two people of this evening.")
    # The payer and the payee may both tap Paid. Other people's payments are no reason to refuse.
    since = (line for line in room.evening[max(0, lines_seen) :] if line["kind"] == "payment")
    if any({look(line["from"]), look(line["to"])} == parties for line in since):
        raise Refusal(409, "A payment between those two has just been recorded. Look again.")
    return with_line(room, {"kind": "payment", **payment, "by": by.name}, now)


def strike(room: Room, by: Person, place: int, is_struck: bool) -> Room:
    if not 0 <= place < len(room.evening):
        raise Refusal(422, "There is no such line.")
    lines = list(room.evening)
    if lines[place]["kind"] == "payment":
        require_party(room, by, lines[place])
    else:
        require_host(room, by)
    lines[place] = lines[place] | {"isStruck": is_struck}
    return replace(room, evening=tuple(lines))


def players(room: Room) -> set[str]:
    """The look of each name that is on the list."""
    names: set[str] = set()
    for line in room.evening:
        if line["kind"] == "game":
            names.update(player["name"] for player in line["state"]["players"])
        else:
            names.update((line["from"], line["to"]))
    return set(map(look, names))


def has_debts(room: Room) -> bool:
    """A pot that nobody won goes back, so only a game with a winner moves money."""
    nets: Counter[tuple[str, str]] = Counter()
    for line in (line for line in room.evening if not line.get("isStruck")):
        if line["kind"] == "payment":
            moves = [(line["from"], line["to"], line["currency"], -line["units"])]
        else:
            moves = [] if line["isPractice"] else _losses(line["state"])
        for loser, winner, currency, units in moves:
            nets[look(loser), currency] -= units
            nets[look(winner), currency] += units
    return any(nets.values())


def _losses(end: Json) -> list[tuple[str, str, str, int]]:
    if "stakes" not in end or "result" not in end:
        return []
    winner = end["players"][end["result"]["winner_seat"]]["name"]
    currency, price = end["stakes"]["currency"], end["stakes"]["chip_value"]
    return [(p["name"], winner, currency, p["starting_chips"] * price) for p in end["players"]]
