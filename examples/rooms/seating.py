"""Seats being taken and given up. Each function gives the room after, or raises a `Refusal`."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from unicodedata import category

from names import name_key, tidy
from room import Person, Refusal, Room, Why

MAX_PEOPLE, MAX_NAME, MAX_LISTED, MAX_UNLISTED = 12, 24, 48, 24
# Where Unicode puts new emoji and ideographs, none of which is another spelling of anything.
_SAFE_IF_NEW = re.compile("[\U0001f300-\U0001faff\U00020000-\U0003fffd]")


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if not name_key(name) or len(name) > MAX_NAME:
        raise Refusal(422, f"Type a name of 1 to {MAX_NAME} characters.")
    if {"Cc", "Cs"} & set(map(category, name)):
        raise Refusal(422, "A name cannot hold a control character or a lone surrogate.")
    # A browser that knows it might take this name for someone else's, and add up their debts.
    if "Cn" in map(category, _SAFE_IF_NEW.sub("", name)):
        raise Refusal(422, "That name has a character that is too new here. Leave it out.")
    return name


def require_space(room: Room, name: str) -> None:
    is_one_name_more = len(room.listed) >= MAX_LISTED and name_key(name) not in room.listed
    if len(room.present) >= MAX_PEOPLE or is_one_name_more:
        raise Refusal(409, "This room is full.")


def seat_of(room: Room, token: str) -> Person:
    if person := room.holder_of(token):
        return person
    raise Refusal(403, "You have no seat in this room.")


def require_host(room: Room, person: Person) -> None:
    if person.id != room.host:
        raise Refusal(403, "Only the host can do that.")


def seat(room: Room, person: Person) -> Room:
    """Of those who have gone and are not on the list, only the last few are remembered."""
    others = [other for other in room.people if name_key(other.name) != name_key(person.name)]
    unlisted = [other for other in others if not room.holds_name(other)]
    dropped = [*unlisted[:-MAX_UNLISTED], *(x for x in unlisted if x.token == person.token)]
    people = (*(other for other in others if other not in dropped), person)
    claims = tuple(claim for claim in room.claims if claim.token != person.token)
    return _with_a_host(replace(room, people=people, claims=claims))


def move_seat(room: Room, person: Person, token: str) -> Room:
    """The move is permanent: the old browser keeps no right to the seat."""
    claims = tuple(x for x in room.claims if x.token != token and x.person != person.id)
    moved = replace(person, token=token, is_in=False, has_missed=False)
    return replace(room.with_person(moved), claims=claims)


def add_computer(room: Room, id: str) -> Room:
    taken = {name_key(each.name) for each in room.people if each.token or not each.gone}
    name = next(name for n in count(1) if name_key(name := f"Bot {n}") not in taken)
    require_space(room, name)
    return seat(room, replace(room.called(name) or Person(id, name, None), gone=None))


def leave(room: Room, person: Person, why: Why = "left") -> Room:
    """In mid-game the computer plays on for them, so removing someone never takes their stake."""
    for each in room.people:
        if each == person or (person.token and each.token == person.token):
            room = room.with_person(replace(each, gone=why, is_in=False, has_missed=False))
    return _with_a_host(room)


def remove(room: Room, by: Person, id: str) -> Room:
    require_host(room, by)
    if room.person(id).gone:
        raise Refusal(409, "That person is no longer in the room.")
    return leave(room, room.person(id), "left" if id == by.id else "removed")


def make_host(room: Room, by: Person, id: str, away: Collection[str]) -> Room:
    """The host may hand the role on. While they are away, anyone may take it."""
    if id != by.id or room.host not in away:
        require_host(room, by)
    if room.person(id) not in room.humans:
        raise Refusal(422, "The host must be a person who is in the room.")
    return replace(room, host=id)


def come_back(room: Room, person: Person) -> Room:
    return room.with_person(replace(person, has_missed=False))


def _with_a_host(room: Room) -> Room:
    """A host who goes is followed by whoever has sat longest."""
    ids = [person.id for person in room.humans]
    return room if room.host in ids else replace(room, host=next(iter(ids), None))
