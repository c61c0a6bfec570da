"""A room at one moment, as plain values, and the form in which phones see it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from names import name_key

Json = dict[str, Any]
Why = Literal["left", "removed"]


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
    # They have said that they are in the next game, at the room's stakes.
    is_in: bool = False
    # They missed a countdown, and have not been back since.
    has_missed: bool = False
    gone: Why | None = None


@dataclass(frozen=True)
class Claim:
    """A browser asks for the seat of `person` or, without one, to be let in under `name`."""

    id: str
    person: str | None
    token: str
    name: str = ""
    is_in: bool = False
    # When it was made or, once it is refused, when that was.
    at: float = 0
    is_refused: bool = False


@dataclass(frozen=True)
class Room:
    id: str
    rules: Json
    stakes: Json | None = None
    # In the order in which they sat down, with those who have gone. No two names look alike.
    people: tuple[Person, ...] = ()
    host: str | None = None
    claims: tuple[Claim, ...] = ()
    # The lines of `web/shared/evening/lines.js`.
    evening: tuple[Json, ...] = ()
    # The latest game: the service's last answer, and the id of the person in each seat.
    update: Json | None = None
    playing: tuple[str, ...] = ()
    # How many lines the evening had when that game began.
    lines_before_game: int | None = None
    # The seat whose move the computer made, in this version.
    moved_for: int | None = None
    # Every change is a new version.
    version: int = 0
    game_began_in: int = 0
    last_moved_in: int = 0
    stakes_changed_in: int = 0
    # The store sets these three.
    evening_changed_in: int = 0
    more_than_claims_changed_in: int = 0
    kept_until: float = 0

    @property
    def present(self) -> list[Person]:
        return [person for person in self.people if not person.gone]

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

    @property
    def undecided(self) -> list[Person]:
        """Who would sit the next game out. A game with a computer in it is not for money."""
        is_for_money = self.stakes and self.humans == self.present
        return [person for person in self.humans if is_for_money and not person.is_in]

    @cached_property
    def listed(self) -> dict[str, str]:
        """Each name that is on the evening's list, or in the latest game, by its key."""
        games = [line["state"] for line in (*self.evening, self.update or {}) if "state" in line]
        names = {player["name"] for game in games for player in game["players"]}
        names |= {line[side] for line in self.evening if "to" in line for side in ("from", "to")}
        return {name_key(name): name for name in sorted(names)}

    def holds_name(self, person: Person) -> bool:
        return not person.gone or name_key(person.name) in self.listed

    def person(self, id: str) -> Person:
        for person in self.people:
            if person.id == id:
                return person
        raise Refusal(409, "That person is no longer in the room.")

    def called(self, name: str) -> Person | None:
        return next(
            (person for person in self.people if name_key(person.name) == name_key(name)), None
        )

    def holder_of(self, token: str) -> Person | None:
        return next((person for person in self.present if person.token == token), None)

    def with_person(self, person: Person) -> "Room":
        people = (person if other.id == person.id else other for other in self.people)
        return replace(self, people=tuple(people))


def for_phones(room: Room) -> Json:
    """Anyone with the link can read this, so it has no token. The stream adds the evening."""
    public = ["id", "rules", "stakes", "version"]
    public += ["update", "playing", "lines_before_game", "moved_for"]
    return {name: getattr(room, name) for name in public if getattr(room, name) is not None} | {
        "began": room.game_began_in,
        "moved": room.last_moved_in,
        "people": [
            {"id": each.id, "name": each.name, "computer": not each.token}
            | {"missed": each.has_missed, "gone": bool(each.gone)}
            for each in room.people
            if not each.gone or (room.next and each.id in room.playing)
        ],
        "host": room.host,
        "undecided": [each.id for each in room.undecided],
        "claims": [
            {"id": claim.id, "person": claim.person, "name": claim.name}
            for claim in room.claims
            if not claim.is_refused
        ],
        "kept_until": round(room.kept_until * 1000),
    }
