"""A room at one moment, and the two forms in which it is written: for the store and for phones."""

from dataclasses import asdict, dataclass
from typing import Any

Json = dict[str, Any]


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
    # They missed a countdown, and have not been back since.
    has_missed: bool = False
    # They left in mid-game. They stay listed until it ends, since their bet stands.
    is_gone: bool = False


@dataclass(frozen=True)
class Claim:
    """Another browser says that it is `person`."""

    id: str
    person: str
    token: str


@dataclass(frozen=True)
class Room:
    id: str
    rules: Json
    stakes: Json | None = None
    # In the order in which they sat down.
    people: tuple[Person, ...] = ()
    claims: tuple[Claim, ...] = ()
    # The lines of `web/shared/evening/lines.js`.
    evening: tuple[Json, ...] = ()
    # The latest game: the service's last answer, and the id of the person in each seat.
    update: Json | None = None
    playing: tuple[str, ...] = ()
    # The seat whose move the computer made, in this version.
    moved_for: int | None = None
    # Every change is a new version. In these two, the game began and its last move was made.
    version: int = 0
    began: int = 0
    moved: int = 0

    @property
    def present(self) -> list[Person]:
        return [person for person in self.people if not person.is_gone]

    @property
    def host(self) -> Person | None:
        return next((person for person in self.present if person.token), None)

    @property
    def next(self) -> Json:
        """What the game waits for. It is empty between games."""
        return dict((self.update or {}).get("next", {}))

    @property
    def seats(self) -> list[Person]:
        """The players of the game that is going on, and then whoever waits for the next."""
        players = [self.person(id) for id in self.playing] if self.next else []
        return players + [person for person in self.people if person not in players]

    @property
    def mover(self) -> Person | None:
        return self.seats[self.next["seat"]] if self.next else None

    def person(self, id: str) -> Person:
        for person in self.people:
            if person.id == id:
                return person
        raise Refusal(409, "That person is no longer in the room.")

    def holder_of(self, token: str) -> Person | None:
        return next((person for person in self.present if person.token == token), None)


def for_phones(room: Room) -> Json:
    """Anyone with the link can read this, so it has no token."""
    shown = {name: value for name, value in vars(room).items() if value is not None}
    return shown | {
        "people": [
            {"id": each.id, "name": each.name, "computer": not each.token}
            | {"missed": each.has_missed, "gone": each.is_gone}
            for each in room.people
        ],
        "claims": [{"id": claim.id, "person": claim.person} for claim in room.claims],
        "host": room.host and room.host.id,
    }


def for_the_store(room: Room) -> Json:
    people, claims = map(asdict, room.people), map(asdict, room.claims)
    return vars(room) | {"people": list(people), "claims": list(claims)}


def from_the_store(kept: Json) -> Room:
    if "seats" in kept:
        kept = _from_release_1_2(**kept)
    parts: Json = {
        "people": tuple(Person(**person) for person in kept["people"]),
        "claims": tuple(Claim(**claim) for claim in kept.get("claims", ())),
        "evening": tuple(kept.get("evening", ())),
        "playing": tuple(kept["playing"]),
    }
    return Room(**kept | parts)


def _from_release_1_2(seats: list[Json], **kept: Any) -> Json:
    """Nobody could leave then, so a seat's number will do as an id."""
    people = [{"id": f"seat-{number}", **seat} for number, seat in enumerate(seats)]
    dealt = len(kept["update"]["state"]["players"]) if "update" in kept else 0
    playing = [person["id"] for person in people[:dealt]]
    return kept | {"people": people, "playing": playing, "moved": kept["version"]}
