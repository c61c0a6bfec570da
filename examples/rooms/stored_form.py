"""A version of a room as the store keeps it, and how earlier releases kept it."""

import json
from dataclasses import asdict, replace
from typing import Any

from evening import players
from names import look
from room import Claim, Departure, Json, Person, Room

_PARTS = {"people": Person, "claims": Claim, "departures": Departure}


def dump(room: Room) -> str:
    """The evening is kept apart, once for all versions."""
    parts = {name: list(map(asdict, getattr(room, name))) for name in _PARTS}
    return json.dumps(vars(room) | parts | {"evening": []})


def load(body: str) -> Room:
    kept = json.loads(body)
    if "seats" in kept:
        kept = _from_release_1_2(**kept)
    parts: Json = {
        name: tuple(kind(**e) for e in kept.get(name, ())) for name, kind in _PARTS.items()
    }
    parts |= {"evening": tuple(kept.get("evening", ())), "playing": tuple(kept["playing"])}
    return Room(**kept | parts)


def upgraded(room: Room) -> Room:
    """Before release 2.0.0 the host was whoever had sat longest, and nobody agreed to stakes."""
    last_stakes = room.update["state"].get("stakes") if room.update else room.stakes
    played = players(room)
    people = tuple(
        replace(p, agreed=last_stakes, has_played=p.id in room.playing or look(p.name) in played)
        for p in room.people
    )
    host = next((person.id for person in room.humans), None)
    return replace(room, people=people, host=host, changed=room.version, listed=room.version)


def _from_release_1_2(seats: list[Json], **kept: Any) -> Json:
    """Nobody could leave then, so a seat's number will do as an id."""
    people = [{"id": f"seat-{number}", **seat} for number, seat in enumerate(seats)]
    dealt = len(kept["update"]["state"]["players"]) if "update" in kept else 0
    playing = [person["id"] for person in people[:dealt]]
    return kept | {"people": people, "playing": playing, "moved": kept["version"]}
