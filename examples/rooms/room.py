"""A room at one moment, as plain values, and the form in which phones see it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from names import look

Json = dict[str, Any]
Why = Literal["left", "removed", "moved"]


class Refusal(Exception):
    """`detail` is for the player. A `code` lets the page offer a way out."""

    def __init__(self, status: int, detail: str, code: str | None = None) -> None:
        self.status, self.detail, self.code = status, detail, code


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    # The hash of their browser's secret. A computer has none.
    token: str | None
    # The stakes that they last agreed to.
    agreed: Json | None = None
    has_played: bool = False
    # They missed a countdown, and have not been back since.
    has_missed: bool = False
    # They left in mid-game. They stay listed until it ends, since their bet stands.
    is_gone: bool = False


@dataclass(frozen=True)
class Claim:
    """A browser asks for the seat of `person` or, without one, to be let in under `name`."""

    id: str
    person: str | None
    token: str
    name: str = ""
    agreed: Json | None = None
    at: float = 0
    is_refused: bool = False


@dataclass(frozen=True)
class Departure:
    """A browser that had a seat, and why it has none now."""

    token: str
    name: str
    has_played: bool
    why: Why


@dataclass(frozen=True)
class Room:
    id: str
    rules: Json
    stakes: Json | None = None
    # In the order in which they sat down.
    people: tuple[Person, ...] = ()
    host: str | None = None
    claims: tuple[Claim, ...] = ()
    departures: tuple[Departure, ...] = ()
    # The lines of `web/shared/evening/lines.js`.
    evening: tuple[Json, ...] = ()
    # The latest game: the service's last answer, and the id of the person in each seat.
    update: Json | None = None
    playing: tuple[str, ...] = ()
    # The seat whose move the computer made, in this version.
    moved_for: int | None = None
    # Every change is a new version. In the next three the game began, its last move was made, and
    # the stakes changed.
    version: int = 0
    began: int = 0
    moved: int = 0
    priced: int = 0
    # The store sets these: the versions in which the evening last changed, and anything but the
    # claims did, and when the room expires.
    listed: int = 0
    changed: int = 0
    kept_until: float = 0

    @property
    def present(self) -> list[Person]:
        return [person for person in self.people if not person.is_gone]

    @property
    def humans(self) -> list[Person]:
        return [person for person in self.present if person.token]

    @property
    def next(self) -> Json:
        """What the game waits for. It is empty between games."""
        return dict((self.update or {}).get("next", {}))

    @property
    def mover(self) -> Person | None:
        return self.person(self.playing[self.next["seat"]]) if self.next else None

    def person(self, id: str) -> Person:
        for person in self.people:
            if person.id == id:
                return person
        raise Refusal(409, "That person is no longer in the room.")

    def called(self, name: str) -> Person | None:
        return next((person for person in self.people if look(person.name) == look(name)), None)

    def holder_of(self, token: str) -> Person | None:
        return next((person for person in self.present if person.token == token), None)

    def departure_of(self, token: str) -> Departure | None:
        return next((each for each in self.departures if each.token == token), None)

    def has_agreed(self, person: Person) -> bool:
        return not person.token or not self.stakes or person.agreed == self.stakes

    def with_person(self, person: Person) -> "Room":
        people = (person if other.id == person.id else other for other in self.people)
        return replace(self, people=tuple(people))


def for_phones(room: Room) -> Json:
    """Anyone with the link can read this, so it has no token. The stream adds the evening."""
    public = "id", "rules", "stakes", "update", "playing", "moved_for", "version", "began", "moved"
    return {name: getattr(room, name) for name in public if getattr(room, name) is not None} | {
        "people": [
            {"id": each.id, "name": each.name, "computer": not each.token}
            | {"missed": each.has_missed, "gone": each.is_gone}
            for each in room.people
        ],
        "host": room.host,
        "undecided": [each.id for each in room.present if not room.has_agreed(each)],
        "claims": [
            {"id": claim.id, "person": claim.person, "name": claim.name}
            for claim in room.claims
            if not claim.is_refused
        ],
        "kept_until": round(room.kept_until * 1000),
    }
