"""Who may do what. The README has the same rules as a table."""

from collections.abc import Collection

from names import look
from room import Claim, Json, Person, Refusal, Room


def seated(room: Room, token: str) -> Person:
    if person := room.holder_of(token):
        return person
    raise Refusal(403, "You have no seat in this room.")


def require_host(room: Room, person: Person) -> None:
    if person.id != room.host:
        raise Refusal(403, "Only the host can do that.")


def may_sit_unasked(room: Room, token: str, name: str) -> bool:
    departure = room.departure_of(token)
    if departure and departure.why == "removed":
        return False
    if departure and departure.why == "left" and look(departure.name) == look(name):
        return True
    # An emptied room does not go to the next passer-by.
    return not room.update and bool(room.humans)


def judges(room: Room, claim: Claim, away: Collection[str]) -> list[Person]:
    """Who may answer a claim."""
    trusted = [each for each in room.humans if each.has_played or each.id == room.host]
    if not claim.person:
        return trusted
    owner = [each for each in room.humans if each.id == claim.person]
    if owner and claim.person not in away:
        return owner
    if room.host != claim.person and room.host not in away:
        trusted = [each for each in trusted if each.id == room.host]
    return [*owner, *(each for each in trusted if each not in owner)]


def require_party(room: Room, person: Person, payment: Json) -> None:
    """For recording a payment, and for striking one out."""
    parties = look(payment["from"]), look(payment["to"])
    if look(person.name) not in parties and person.id != room.host:
        raise Refusal(403, "Only the payer, the payee or the host can do that with a payment.")
