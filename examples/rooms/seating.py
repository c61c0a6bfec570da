"""People coming and going. Each function gives the room after, or raises a `Refusal`."""

from dataclasses import replace
from itertools import count

from names import look, tidy
from room import Claim, Person, Refusal, Room

MAX_PEOPLE, MAX_NAME = 12, 24


def seated(room: Room, token: str) -> Person:
    if person := room.holder_of(token):
        return person
    raise Refusal(403, "You have no seat in this room.")


def require_host(room: Room, person: Person) -> None:
    if person != room.host:
        raise Refusal(403, "Only the host can do that.")


def join(room: Room, newcomer: Person) -> Room:
    """In mid-game this takes a place for the next one. Joining twice seats a phone once."""
    for person in room.people:
        if newcomer.token and person.token == newcomer.token:
            return _returned(room, person, person.token)
    name = tidy(newcomer.name)
    if not look(name) or len(name) > MAX_NAME:
        raise Refusal(422, f"Type a name of 1 to {MAX_NAME} characters.")
    if namesake := _called(room, name):
        way_out = "If that is you, in another browser, say so. If not, add an initial."
        if not namesake.token:
            raise Refusal(422, "Someone else has this name: a computer. Pick another.")
        raise Refusal(422, f"Someone else has this name. {way_out}", "name_taken")
    if len(room.people) >= MAX_PEOPLE:
        raise Refusal(409, "This room is full.")
    return replace(room, people=(*room.people, replace(newcomer, name=name)))


def add_computer(room: Room, id: str) -> Room:
    name = next(name for n in count(1) if not _called(room, name := f"Bot {n}"))
    return join(room, Person(id, name, token=None))


def leave(room: Room, person: Person) -> Room:
    """In mid-game the computer plays on for them, so removing someone never takes their stake."""
    room = replace(room, claims=_claims_but_for(room, person))
    if room.next and person.id in room.playing:
        return changed(room, replace(person, is_gone=True))
    return replace(room, people=tuple(other for other in room.people if other != person))


def remove(room: Room, by: Person, id: str) -> Room:
    require_host(room, by)
    return leave(room, room.person(id))


def come_back(room: Room, person: Person) -> Room:
    return changed(room, replace(person, has_missed=False))


def claim(room: Room, name: str, token: str, id: str) -> Room:
    """Ask for a seat from another browser. It takes the place of any earlier claim to that seat."""
    person = _called(room, name)
    if not person or not person.token:
        raise Refusal(422, "No person in the room has that name.")
    if any(other.token == token for other in room.people):
        raise Refusal(409, "This browser has a seat already.")
    others = (each for each in _claims_but_for(room, person) if each.token != token)
    return replace(room, claims=(*others, Claim(id, person.id, token)))


def judges(room: Room, claim: Claim) -> list[Person]:
    """Who may answer a claim. A host who sits alone answers for their own seat."""
    people = [person for person in room.present if person.token]
    if people[1:] and people[0].id == claim.person:
        return people[1:]
    return people[:1]


def answer_claim(room: Room, by: Person, id: str, agrees: bool) -> Room:
    claim = next((claim for claim in room.claims if claim.id == id), None)
    if not claim:
        raise Refusal(409, "That has been answered already.")
    if by not in judges(room, claim):
        raise Refusal(403, "The host answers this or, for the host's own seat, anyone else.")
    room = replace(room, claims=tuple(other for other in room.claims if other != claim))
    # That browser may have sat down under another name since.
    if not agrees or any(person.token == claim.token for person in room.people):
        return room
    return _returned(room, room.person(claim.person), claim.token)


def changed(room: Room, person: Person) -> Room:
    people = (person if other.id == person.id else other for other in room.people)
    return replace(room, people=tuple(people))


def _returned(room: Room, person: Person, token: str) -> Room:
    back = replace(person, token=token, has_missed=False, is_gone=False)
    if not person.is_gone:
        return changed(room, back)
    # They are the newest arrival now, so a host who left is not the host again.
    return replace(room, people=(*(other for other in room.people if other != person), back))


def _called(room: Room, name: str) -> Person | None:
    return next((person for person in room.people if look(person.name) == look(name)), None)


def _claims_but_for(room: Room, person: Person) -> tuple[Claim, ...]:
    return tuple(claim for claim in room.claims if claim.person != person.id)
