"""Getting a seat: at once, or by asking. Each function gives the room after, or refuses."""

from collections.abc import Collection
from dataclasses import replace

import evening
import seating
from names import look
from room import FORGOTTEN, Claim, Json, Person, Refusal, Room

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
    """Ask for the seat of the person with that name. A browser that had it before need not wait."""
    person = room.called(asked.name)
    if not person or not person.token or not room.holds_name(person):
        raise Refusal(422, "No person in the room has that name.")
    if asked.token in person.old_tokens:
        return seating.move_seat(room, person, asked.token)
    if room.holder_of(asked.token) or person.token == asked.token:
        raise Refusal(409, "This browser has a seat already.")
    return _wait(room, replace(asked, person=person.id, name=person.name))


def standing_of(room: Room, token: str, away: Collection[str], now: float) -> Json:
    """Who a browser is or why it has no seat, its claim, and those that it may answer."""
    person, claims = room.holder_of(token), [x for x in _fresh(room, now) if not x.is_refused]
    own = [each for each in room.people if each.token == token]
    moved = [x.name for x in room.people if token in x.old_tokens and room.holds_name(x)]
    return {
        "person": person and person.id,
        "names": [each.name for each in own],
        "moved": moved,
        "lost": None if person else "moved" if moved else own[-1].gone if own else None,
        "claim": next((claim.id for claim in claims if claim.token == token), None),
        "refused": any(claim.is_refused and claim.token == token for claim in room.claims),
        "judges": [claim.id for claim in claims if token in judges(room, claim, away)],
    }


def judges(room: Room, claim: Claim, away: Collection[str]) -> set[str | None]:
    """The browsers that may answer a claim now."""
    if not claim.person:
        return {each.token for each in room.humans}
    owner = [each for each in room.people if each.id == claim.person]
    is_absent = any(each.gone or each.id in away for each in owner)
    return {each.token for each in owner} | (_yet_to_agree(room, claim) if is_absent else set())


def answer(room: Room, by: str, id: str, agrees: bool, away: Collection[str], now: float) -> Room:
    claim = next((claim for claim in _fresh(room, now) if claim.id == id), None)
    if not claim or claim.is_refused:
        raise Refusal(409, "That request has been answered already, or has lapsed.")
    if by not in judges(room, claim, away):
        raise Refusal(403, "That request is not yours to answer.")
    if not agrees:
        return _with_claim(room, replace(claim, is_refused=True, at=now))
    if not claim.person:
        return seating.seat(room, _newcomer(room, claim))
    owner = room.person(claim.person)
    if by != owner.token:
        if _yet_to_agree(room, claim) - {by}:
            return _with_claim(room, replace(claim, agreed_by=(*claim.agreed_by, by)))
        room = evening.note_moved_seat(room, owner, now)
    return seating.move_seat(room, owner, claim.token)


def _yet_to_agree(room: Room, claim: Claim) -> set[str | None]:
    """Without its owner, a seat moves only if everyone else who is seated or listed agrees."""
    others = {x.token for x in room.people if x.id != claim.person and room.holds_name(x)}
    return others - {None, FORGOTTEN, claim.token, *claim.agreed_by}


def _newcomer(room: Room, asked: Claim) -> Person:
    """Who they would sit down as. A name that is on the list stays with its browser."""
    namesake = room.called(asked.name)
    if namesake and namesake.token != asked.token and room.holds_name(namesake):
        if not namesake.token:
            raise Refusal(422, "Someone else has this name: a computer. Pick another.")
        way_out = "If that is you, in another browser, say so. If not, add an initial."
        raise Refusal(422, f"Someone else has this name. {way_out}", "name_taken")
    seating.require_space(room, asked.name)
    if namesake and namesake.token == asked.token:
        return replace(namesake, gone=None, is_in=asked.is_in)
    return Person(asked.id, asked.name, asked.token, asked.is_in)


def _wait(room: Room, asked: Claim) -> Room:
    fresh = _fresh(room, asked.at)
    for each in fresh:
        if each.is_refused and (each.token == asked.token or look(each.name) == look(asked.name)):
            raise Refusal(429, "That has just been refused. You can ask again in a minute.")
        if replace(each, id=asked.id, at=asked.at, agreed_by=()) == asked:
            return room
    others = [each for each in fresh if each.token != asked.token]
    if sum(not each.is_refused for each in others) >= MAX_CLAIMS:
        raise Refusal(429, "Too many people are asking to come in. Try again in a few minutes.")
    return replace(room, claims=(*others, asked))


def _with_claim(room: Room, claim: Claim) -> Room:
    return replace(room, claims=tuple(claim if x.id == claim.id else x for x in room.claims))


def _fresh(room: Room, now: float) -> list[Claim]:
    lasts = {True: REFUSED_SECONDS, False: CLAIM_SECONDS}
    return [claim for claim in room.claims if now - claim.at < lasts[claim.is_refused]]
