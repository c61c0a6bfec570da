"""Getting a seat: at once, or by asking. Each function gives the room after, or refuses."""

from dataclasses import replace

import seating
from names import name_key
from room import Claim, Json, Person, Refusal, Room

MAX_CLAIMS, CLAIM_SECONDS, REFUSED_SECONDS = 5, 180, 60


def join(room: Room, asked: Claim) -> Room:
    """In mid-game this is for the next game. Joining twice seats a phone once."""
    if room.holder_of(asked.token):
        return room
    asked = replace(asked, name=seating.checked_name(asked.name))
    person = _newcomer(room, asked)
    own = {each.id: each.gone for each in room.people if each.token == asked.token}
    # An emptied room does not go to the next passer-by.
    is_open = not room.update and room.humans and "removed" not in own.values()
    if is_open or own.get(person.id) == "left":
        return seating.seat(room, person)
    if not room.humans:
        raise Refusal(403, "Everyone has left this room, so nobody can let you in.")
    return _wait(room, asked)


def claim(room: Room, asked: Claim) -> Room:
    """Ask for the seat of the person with that name, which only their own browser can give."""
    person = room.called(asked.name)
    if not person or not person.token or not room.holds_name(person):
        raise Refusal(422, "No person in the room has that name.")
    if room.holder_of(asked.token) or person.token == asked.token:
        raise Refusal(409, "This browser has a seat already.")
    return _wait(room, replace(asked, person=person.id, name=person.name))


def standing_of(room: Room, token: str, now: float) -> Json:
    """Who a browser is or why it has no seat, its claim, and those that it may answer."""
    person, claims = room.holder_of(token), [x for x in _fresh(room, now) if not x.is_refused]
    own = [each for each in room.people if each.token == token]
    return {
        "person": person and person.id,
        "names": [each.name for each in own],
        "lost": own[-1].gone if own and not person else None,
        "claim": next((claim.id for claim in claims if claim.token == token), None),
        "refused": any(claim.is_refused and claim.token == token for claim in room.claims),
        "judges": [claim.id for claim in claims if _may_answer(room, claim, token)],
    }


def answer(room: Room, by: str, id: str, agrees: bool, now: float) -> Room:
    claim = next((claim for claim in _fresh(room, now) if claim.id == id), None)
    if not claim or claim.is_refused:
        raise Refusal(409, "That request has been answered already, or has lapsed.")
    if not _may_answer(room, claim, by):
        raise Refusal(403, "That request is not yours to answer.")
    if not agrees:
        refused = replace(claim, is_refused=True, at=now)
        return replace(room, claims=tuple(refused if x == claim else x for x in room.claims))
    if claim.person:
        return seating.move_seat(room, room.person(claim.person), claim.token)
    return seating.seat(room, _newcomer(room, claim))


def _may_answer(room: Room, claim: Claim, token: str) -> bool:
    if claim.person:
        return any(each.id == claim.person and each.token == token for each in room.people)
    return bool(room.holder_of(token))


def _newcomer(room: Room, asked: Claim) -> Person:
    """Who they would sit down as. A name that is on the list stays with its browser."""
    namesake = room.called(asked.name)
    if namesake and namesake.token != asked.token and room.holds_name(namesake):
        if not namesake.token:
            raise Refusal(422, "Someone else has this name: a computer. Pick another.")
        raise Refusal(422, "Someone else has this name, in another browser.", "name_taken")
    seating.require_space(room, asked.name)
    if namesake and namesake.token == asked.token:
        return replace(namesake, gone=None, is_in=asked.is_in)
    return Person(asked.id, asked.name, asked.token, asked.is_in)


def _wait(room: Room, asked: Claim) -> Room:
    fresh = _fresh(room, asked.at)
    for each in fresh:
        if each.is_refused and (
            each.token == asked.token or name_key(each.name) == name_key(asked.name)
        ):
            raise Refusal(429, "That has just been refused. You can ask again in a minute.")
        if replace(each, id=asked.id, at=asked.at) == asked:
            return room
    others = [each for each in fresh if each.token != asked.token]
    if sum(not each.is_refused for each in others) >= MAX_CLAIMS:
        raise Refusal(429, "Too many people are asking to come in. Try again in a few minutes.")
    return replace(room, claims=(*others, asked))


def _fresh(room: Room, now: float) -> list[Claim]:
    lasts = {True: REFUSED_SECONDS, False: CLAIM_SECONDS}
    return [claim for claim in room.claims if now - claim.at < lasts[claim.is_refused]]
