"""Starting games and moving in them. Each function gives the room after, or raises a `Refusal`."""

from collections.abc import Collection
from dataclasses import replace

from evening import with_line
from rights import require_host
from room import Json, Person, Refusal, Room
from seating import come_back
from settings import COMPUTER_SECONDS, TURN_SECONDS

# No game starts once the evening is this long. Payments are always taken.
MAX_LINES = 300


def require_version(room: Room, version: int) -> None:
    """A double tap or a stale tab names an old one. A stranger's request does not outdate it."""
    if not room.changed <= version <= room.version:
        raise Refusal(409, "The room has just changed. Look again, and try once more.")


def require_same_game(room: Room, version: int | None) -> None:
    """What was asked for before a game began does not stand for that game."""
    if version is not None and version < room.began and room.next:
        raise Refusal(409, "A game has begun since then. Look again, and try once more.")


def require_turn(room: Room, person: Person, version: int) -> None:
    if not room.next:
        raise Refusal(409, "No game is going on.")
    # People may have come and gone since that version, but no move was made.
    if not room.moved <= version <= room.version:
        raise Refusal(409, "The game has moved on.")
    if person != room.mover:
        raise Refusal(403, "It is not your turn.")


def choose_game(room: Room, by: Person, rules: Json, stakes: Json | None) -> Room:
    require_host(room, by)
    _require_no_game(room)
    priced = room.priced if stakes == room.stakes else room.version + 1
    room = room.with_person(replace(by, agreed=stakes))
    return replace(room, rules=rules, stakes=stakes, priced=priced)


def stakes_seen(room: Room, version: int | None) -> Json | None:
    """The room's stakes, unless they have changed since the version that a phone was showing."""
    return room.stakes if version is None or version >= room.priced else None


def agree(room: Room, person: Person, version: int) -> Room:
    if stakes_seen(room, version) != room.stakes:
        raise Refusal(409, "The stakes have changed again. Look at them once more.")
    return room.with_person(replace(person, agreed=room.stakes))


def players(
    room: Room, by: Person, without: Collection[str], away: Collection[str]
) -> list[Person]:
    """Who is dealt in. The undecided sit out, and so do those in `without` who are away."""
    _require_no_game(room)
    if len(room.evening) >= MAX_LINES:
        raise Refusal(409, "This evening's list is full. Settle up, and make a new room.")
    if not room.has_agreed(by):
        raise Refusal(409, "The stakes have changed. Agree to them first.")
    absent = set(without) & set(away) - {by.id}
    dealt = [each for each in room.people if room.has_agreed(each) and each.id not in absent]
    if len(dealt) >= 2:
        return dealt
    if len(room.people) >= 2:
        raise Refusal(409, "A game needs two players who are here and have agreed to the stakes.")
    raise Refusal(409, "A game needs two players. Invite a friend, or add a computer.")


def begin(room: Room, players: list[Person], update: Json) -> Room:
    for person in players:
        room = room.with_person(replace(room.person(person.id), has_played=True))
    playing, version = tuple(person.id for person in players), room.version + 1
    return replace(room, update=update, playing=playing, began=version, moved=version)


def after_own_move(room: Room, person: Person, update: Json, now: float) -> Room:
    return _after_move(come_back(room, person), update, now)


def after_computers_move(room: Room, update: Json, now: float, has_tapped: bool = False) -> Room:
    """Someone who has tapped, while the service was down, has missed nothing."""
    if (mover := room.mover) and mover.token:
        room = room.with_person(replace(mover, has_missed=not has_tapped))
        room = replace(room, moved_for=room.next["seat"])
    return _after_move(room, update, now)


def seconds_for_the_move(room: Room) -> float | None:
    """After that, the computer makes it."""
    if not (mover := room.mover):
        return None
    is_waited_for = mover.token and not (mover.has_missed or mover.is_gone)
    return TURN_SECONDS if is_waited_for else COMPUTER_SECONDS


def _after_move(room: Room, update: Json, now: float) -> Room:
    is_practice = not all(room.person(id).token for id in room.playing)
    room = replace(room, update=update, moved=room.version + 1)
    if room.next:
        return room
    line = {"kind": "game", "state": update["state"], "isPractice": is_practice}
    gone = {person.id for person in room.people if person.is_gone}
    # Whoever was asking for such a seat now asks to come in under its name.
    claims = (replace(each, person=None) if each.person in gone else each for each in room.claims)
    return with_line(replace(room, people=tuple(room.present), claims=tuple(claims)), line, now)


def _require_no_game(room: Room) -> None:
    if room.next:
        raise Refusal(409, "A game is going on. Wait for its end.")
