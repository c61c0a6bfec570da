"""Seats being taken and given up. Each function gives the room after, or raises a `Refusal`."""

from dataclasses import replace
from itertools import count
from unicodedata import category

from names import look, tidy
from rights import require_host
from room import Departure, Person, Refusal, Room, Why

MAX_PEOPLE, MAX_NAME, MAX_DEPARTURES = 12, 24, 24


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if not look(name) or len(name) > MAX_NAME:
        raise Refusal(422, f"Type a name of 1 to {MAX_NAME} characters.")
    if {"Cc", "Cs"} & set(map(category, name)):
        raise Refusal(422, "A name cannot hold a control character or a lone surrogate.")
    return name


def require_space(room: Room) -> None:
    if len(room.people) >= MAX_PEOPLE:
        raise Refusal(409, "This room is full.")


def seat(room: Room, person: Person) -> Room:
    others = (other for other in room.people if other.id != person.id)
    return _with_a_host(_welcomed(replace(room, people=(*others, person)), person))


def move_seat(room: Room, person: Person, token: str) -> Room:
    """The person keeps their place, their role and their game, in another browser."""
    moved = replace(person, token=token, has_missed=False, is_gone=False)
    room = _welcomed(room.with_person(moved), moved)
    if person.token != token:
        room = _with_departure(room, person, "moved")
    return _with_a_host(room)


def add_computer(room: Room, id: str) -> Room:
    require_space(room)
    name = next(name for n in count(1) if not room.called(name := f"Bot {n}"))
    return seat(room, Person(id, name, token=None))


def leave(room: Room, person: Person, why: Why = "left") -> Room:
    """In mid-game the computer plays on for them, so removing someone never takes their stake."""
    claims = (claim for claim in room.claims if claim.person != person.id)
    room = _with_departure(replace(room, claims=tuple(claims)), person, why)
    if room.next and person.id in room.playing:
        return _with_a_host(room.with_person(replace(person, is_gone=True)))
    return _with_a_host(replace(room, people=tuple(p for p in room.people if p.id != person.id)))


def remove(room: Room, by: Person, id: str) -> Room:
    require_host(room, by)
    return leave(room, room.person(id), "left" if id == by.id else "removed")


def hand_on(room: Room, by: Person, id: str) -> Room:
    require_host(room, by)
    if room.person(id) not in room.humans:
        raise Refusal(422, "The host must be a person who is in the room.")
    return replace(room, host=id)


def come_back(room: Room, person: Person) -> Room:
    return room.with_person(replace(person, has_missed=False))


def _welcomed(room: Room, person: Person) -> Room:
    """A name is a balance, so whoever left under this one can no longer just walk back in."""
    claims = (claim for claim in room.claims if claim.token != person.token)
    departures = (
        each
        for each in room.departures
        if each.token != person.token
        and (each.why != "left" or look(each.name) != look(person.name))
    )
    return replace(room, claims=tuple(claims), departures=tuple(departures))


def _with_departure(room: Room, person: Person, why: Why) -> Room:
    if not person.token:
        return room
    others = [each for each in room.departures if each.token != person.token]
    departure = Departure(person.token, person.name, person.has_played, why)
    return replace(room, departures=(*others, departure)[-MAX_DEPARTURES:])


def _with_a_host(room: Room) -> Room:
    """A host who goes is followed by whoever has sat longest, of those who have played."""
    if room.host in (person.id for person in room.humans):
        return room
    heirs = sorted(room.humans, key=lambda person: not person.has_played)
    return replace(room, host=heirs[0].id if heirs else None)
