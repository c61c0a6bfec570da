"""Games and the evening. Each function gives the room after, or raises a `Refusal`."""

from collections.abc import Collection
from dataclasses import replace

from room import Json, Person, Refusal, Room
from seating import changed, come_back, leave, require_host
from settings import COMPUTER_SECONDS, TURN_SECONDS

# Every version of a room holds its evening.
MAX_LINES = 300


def require_version(room: Room, version: int) -> None:
    """A double tap or a stale tab names an old one."""
    if version != room.version:
        raise Refusal(409, "The game has moved on.")


def require_turn(room: Room, person: Person, version: int) -> None:
    # People may have come and gone since that version, but no move was made.
    if not room.moved <= version <= room.version:
        raise Refusal(409, "The game has moved on.")
    if person != room.mover:
        raise Refusal(403, "It is not your turn.")


def choose_game(room: Room, by: Person, rules: Json, stakes: Json | None) -> Room:
    require_host(room, by)
    _require_no_game(room)
    return replace(room, rules=rules, stakes=stakes)


def ready(room: Room, by: Person, without: Collection[str], away: Collection[str]) -> Room:
    """The room for a new game. Those in `without` leave it, if they are away."""
    _require_no_game(room)
    _require_a_free_line(room)
    room = come_back(room, by)
    for person in room.people:
        if person.id in without and person.id in away and person.id != by.id:
            room = leave(room, person)
    if len(room.people) < 2:
        raise Refusal(409, "A game needs two players. Invite a friend, or add a computer.")
    return room


def begin(room: Room, update: Json) -> Room:
    playing, version = tuple(person.id for person in room.people), room.version + 1
    return replace(room, update=update, playing=playing, began=version, moved=version)


def after_own_move(room: Room, person: Person, update: Json, now: float) -> Room:
    return _after_move(come_back(room, person), update, now)


def after_computers_move(room: Room, update: Json, now: float) -> Room:
    if room.mover and room.mover.token:
        room = changed(room, replace(room.mover, has_missed=True))
        room = replace(room, moved_for=room.next["seat"])
    return _after_move(room, update, now)


def seconds_for_the_move(room: Room) -> float | None:
    """After that, the computer makes it."""
    if not (mover := room.mover):
        return None
    is_waited_for = mover.token and not (mover.has_missed or mover.is_gone)
    return TURN_SECONDS if is_waited_for else COMPUTER_SECONDS


def pay(room: Room, payment: Json, lines_seen: int, now: float) -> Room:
    # The payer and the payee may both tap Paid.
    if lines_seen != len(room.evening):
        raise Refusal(409, "The list has changed since. Look at it again.")
    _require_a_free_line(room)
    return _with_line(room, {"kind": "payment", **payment}, now)


def strike(room: Room, by: Person, place: int, is_struck: bool) -> Room:
    require_host(room, by)
    if not 0 <= place < len(room.evening):
        raise Refusal(422, "There is no such line.")
    lines = list(room.evening)
    lines[place] = lines[place] | {"isStruck": is_struck}
    return replace(room, evening=tuple(lines))


def _after_move(room: Room, update: Json, now: float) -> Room:
    is_practice = not all(room.person(id).token for id in room.playing)
    room = replace(room, update=update, moved=room.version + 1)
    if room.next:
        return room
    line = {"kind": "game", "state": update["state"], "isPractice": is_practice}
    claims = (claim for claim in room.claims if not room.person(claim.person).is_gone)
    return _with_line(replace(room, people=tuple(room.present), claims=tuple(claims)), line, now)


def _with_line(room: Room, line: Json, now: float) -> Room:
    return replace(room, evening=(*room.evening, line | {"at": round(now * 1000)}))


def _require_no_game(room: Room) -> None:
    if room.next:
        raise Refusal(409, "A game is going on. Wait for its end.")


def _require_a_free_line(room: Room) -> None:
    if len(room.evening) >= MAX_LINES:
        raise Refusal(409, "This evening's list is full. Settle up, and make a new room.")
