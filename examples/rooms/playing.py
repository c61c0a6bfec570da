"""Starting games and moving in them. Each function gives the room after, or raises a `Refusal`."""

from collections.abc import Collection
from dataclasses import replace

from evening import MAX_GAMES, lines_of, with_line
from room import Json, Person, Refusal, Room
from seating import require_host
from settings import COMPUTER_SECONDS, TURN_SECONDS


def require_seen(room: Room, version: int | None, since: int) -> None:
    """A double tap or a stale tab names a version from before the change that matters to it."""
    if version is not None and not since <= version <= room.version:
        raise Refusal(409, "The room has just changed. Look again, and try once more.")


def require_turn(room: Room, person: Person, version: int) -> None:
    if not room.next:
        raise Refusal(409, "No game is going on.")
    require_seen(room, version, room.last_moved_in)
    if person != room.mover:
        raise Refusal(403, "It is not your turn.")


def choose_game(room: Room, by: Person, rules: Json, stakes: Json | None) -> Room:
    require_host(room, by)
    _require_no_game(room)
    if stakes != room.stakes:
        claims = tuple(replace(claim, is_in=False) for claim in room.claims)
        room = replace(_with_nobody_in(room), claims=claims, stakes_changed_in=room.version + 1)
    return replace(room, rules=rules, stakes=stakes)


def agree(room: Room, person: Person, version: int, is_in: bool = True) -> Room:
    """One tap counts for one game, at the price that was on the screen."""
    if is_in:
        require_seen(room, version, max(room.stakes_changed_in, room.game_began_in))
    return room.with_person(replace(person, is_in=is_in, has_missed=False))


def players(room: Room, by: Person, away: Collection[str]) -> list[Person]:
    """Who is dealt in. Whoever is away or undecided sits out, unless they start the game."""
    _require_no_game(room)
    if len(lines_of(room, "game")) >= MAX_GAMES:
        raise Refusal(409, "This evening's list is full. Settle up, and make a new room.")
    out = {each.id for each in room.undecided} | set(away)
    dealt = [each for each in room.present if each == by or each.id not in out]
    if len(dealt) >= 2:
        return dealt
    if len(room.present) >= 2:
        raise Refusal(409, "A game needs two players who are here, and have said that they are in.")
    raise Refusal(409, "A game needs two players. Invite a friend, or add a computer.")


def begin(room: Room, players: list[Person], update: Json) -> Room:
    playing, version = tuple(person.id for person in players), room.version + 1
    room = replace(_with_nobody_in(room), update=update, playing=playing)
    room = replace(room, lines_before_game=len(room.evening))
    return replace(room, game_began_in=version, last_moved_in=version)


def after_computers_move(room: Room, update: Json, now: float, has_tapped: bool = False) -> Room:
    """Someone who has tapped, while the service was down, has missed nothing."""
    if (mover := room.mover) and mover.token:
        room = room.with_person(replace(mover, has_missed=not (has_tapped or mover.gone)))
        room = replace(room, moved_for=room.next["seat"])
    return after_move(room, update, now)


def seconds_for_the_move(room: Room) -> float | None:
    """After that, the computer makes it."""
    if not (mover := room.mover):
        return None
    is_waited_for = mover.token and not (mover.has_missed or mover.gone)
    return TURN_SECONDS if is_waited_for else COMPUTER_SECONDS


def after_move(room: Room, update: Json, now: float) -> Room:
    room = replace(room, update=update, last_moved_in=room.version + 1)
    if room.next:
        return room
    computers = [seat for seat, id in enumerate(room.playing) if not room.person(id).token]
    line = {"kind": "game", "state": update["state"], "isPractice": bool(computers)}
    return with_line(room, line | {"computers": computers}, now)


def _with_nobody_in(room: Room) -> Room:
    return replace(room, people=tuple(replace(each, is_in=False) for each in room.people))


def _require_no_game(room: Room) -> None:
    if room.next:
        raise Refusal(409, "A game is going on. Wait for its end.")
