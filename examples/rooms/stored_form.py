"""A version of a room as the store keeps it, and how earlier releases kept it."""

import json
import re
from dataclasses import asdict, fields, replace
from typing import TypeVar

from names import name_key
from room import Claim, Json, Person, Room

T = TypeVar("T", Room, Person, Claim)
# The token of a name whose browser an earlier release did not remember. No browser has it.
FORGOTTEN = "forgotten"
_RENAMED = {"began": "game_began_in", "moved": "last_moved_in", "priced": "stakes_changed_in"}
_RENAMED |= {"listed": "evening_changed_in", "changed": "more_than_claims_changed_in"}


def dump(room: Room) -> str:
    """The evening is kept apart, once for all versions."""
    return json.dumps(asdict(replace(room, evening=())))


def load(body: str) -> Room:
    kept = json.loads(body)
    if "game_began_in" not in kept:
        kept = _from_before_2_1(kept)
    kept["people"] = [_made(Person, each) for each in kept["people"]]
    kept["claims"] = [_made(Claim, each) for each in kept.get("claims", ())]
    return _made(Room, kept)


def with_every_name(room: Room) -> Room:
    """Earlier releases could forget whose a name on the list was."""
    for name in room.listed.values():
        if not room.called(name):
            token = None if re.fullmatch(r"Bot \d+", name) else FORGOTTEN
            gone = Person(f"name-{len(room.people)}", name, token, gone="left")
            room = replace(room, people=(*room.people, gone))
    return room


def _made(kind: type[T], kept: Json) -> T:
    frozen: Json = {name: tuple(x) if isinstance(x, list) else x for name, x in kept.items()}
    return kind(**{field.name: frozen[field.name] for field in fields(kind) if field.name in kept})


def _from_before_2_1(kept: Json) -> Json:
    """Nobody is in the next game, since those releases did not ask for each one."""
    if seats := kept.get("seats"):
        # In release 1.2.0 nobody could leave, so a seat's number will do as an id.
        people = [{"id": f"seat-{number}", **seat} for number, seat in enumerate(seats)]
        dealt = len(kept["update"]["state"]["players"]) if "update" in kept else 0
        playing = [person["id"] for person in people[:dealt]]
        kept |= {"people": people, "playing": playing, "moved": kept["version"]}
    gone = {
        name_key(each["name"]): each | {"id": f"gone-{number}", "gone": each["why"]}
        for number, each in enumerate(kept.get("departures", ()))
        if each["why"] != "moved"
    }
    for each in kept["people"]:
        why = gone.pop(name_key(each["name"]), {}).get("gone", "left")
        each["gone"] = why if each.get("is_gone") else None
    humans = (each["id"] for each in kept["people"] if each["token"] and not each["gone"])
    usual = {"host": next(humans, None), "listed": kept["version"], "changed": kept["version"]}
    kept = usual | kept | {"people": [*kept["people"], *gone.values()]}
    return {_RENAMED.get(name, name): value for name, value in kept.items()}
