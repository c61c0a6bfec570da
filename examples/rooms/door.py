"""Getting a seat: at once, or by asking. Each function gives the room after, or refuses."""

from collections.abc import Collection
from dataclasses import replace

import rights
import seating
from names import look
from room import Claim, Person, Refusal, Room

MAX_CLAIMS, CLAIM_SECONDS = 5, 180


def join(room: Room, asked: Claim) -> Room:
    """In mid-game this is for the next game. Joining twice seats a phone once."""
    if room.holder_of(asked.token):
        return room
    asked = replace(asked, name=seating.checked_name(asked.name))
    _require_a_place(room, asked)
    if rights.may_sit_unasked(room, asked.token, asked.name):
        return _let_in(room, asked)
    return _wait(room, asked)


def claim(room: Room, asked: Claim) -> Room:
    """Ask, from another browser, for the seat of the person with that name."""
    person = room.called(asked.name)
    if not person or not person.token:
        raise Refusal(422, "No person in the room has that name.")
    if room.holder_of(asked.token):
        raise Refusal(409, "This browser has a seat already.")
    return _wait(room, replace(asked, person=person.id, name=person.name))


def waiting(room: Room, now: float) -> list[Claim]:
    return [claim for claim in room.claims if not claim.is_refused and _is_fresh(claim, now)]


def answer(
    room: Room, by: Person, id: str, agrees: bool, away: Collection[str], now: float
) -> Room:
    claim = next((claim for claim in waiting(room, now) if claim.id == id), None)
    if not claim:
        raise Refusal(409, "That request has been answered already, or has lapsed.")
    if by not in rights.judges(room, claim, away):
        raise Refusal(403, "That request is not yours to answer.")
    if not agrees:
        claims = (replace(each, is_refused=True) if each == claim else each for each in room.claims)
        return replace(room, claims=tuple(claims))
    if claim.person:
        return seating.move_seat(room, room.person(claim.person), claim.token)
    _require_a_place(room, claim)
    return _let_in(room, claim)


def _require_a_place(room: Room, asked: Claim) -> None:
    namesake = room.called(asked.name)
    if not namesake:
        return seating.require_space(room)
    if not namesake.token:
        raise Refusal(422, "Someone else has this name: a computer. Pick another.")
    if namesake.token != asked.token:
        way_out = "If that is you, in another browser, say so. If not, add an initial."
        raise Refusal(422, f"Someone else has this name. {way_out}", "name_taken")
    return None


def _let_in(room: Room, asked: Claim) -> Room:
    before = room.departure_of(asked.token)
    has_played = bool(before and before.has_played and look(before.name) == look(asked.name))
    # If they left in mid-game, they are still in that game.
    gone = room.called(asked.name)
    id, name = (gone.id, gone.name) if gone else (asked.id, asked.name)
    return seating.seat(room, Person(id, name, asked.token, asked.agreed, has_played))


def _wait(room: Room, asked: Claim) -> Room:
    if not room.humans:
        raise Refusal(403, "Everyone has left this room, so nobody can let you in.")
    same = asked.token, asked.person, asked.name, asked.agreed
    claims = waiting(room, asked.at)
    if any((each.token, each.person, each.name, each.agreed) == same for each in claims):
        return room
    if sum(each.token != asked.token for each in claims) >= MAX_CLAIMS:
        raise Refusal(429, "Too many people are asking to come in. Try again in a few minutes.")
    kept = (each for each in room.claims if each.token != asked.token and _is_fresh(each, asked.at))
    return replace(room, claims=(*kept, asked))


def _is_fresh(claim: Claim, now: float) -> bool:
    return now - claim.at < CLAIM_SECONDS
