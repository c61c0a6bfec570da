"""The relay's whole contact with the game service."""

from typing import Any

import requests
from room import Json, Refusal, Room
from settings import SERVICE


def new_game(room: Room, names: list[str]) -> Json:
    players = [{"name": name} for name in names]
    return call("POST", "games", {"players": players, "rules": room.rules, "stakes": room.stakes})


def check(room: Room) -> Room:
    """Have the service judge the rules and stakes now, and not when a game starts."""
    new_game(room, ["A", "B"])
    return room


def move(room: Room, route: str, **choice: Any) -> Json:
    """Always from the stored state, and never with a phone's own dice."""
    assert room.update
    return call("POST", f"games/{route}", {"state": room.update["state"], **choice})


def call(method: str, path: str, body: Json | None = None) -> Json:
    try:
        with requests.Session() as session:
            # These calls go through no proxy. On macOS, even looking for one can crash a worker.
            session.trust_env = False
            answer = session.request(method, f"{SERVICE}/v1/{path}", json=body, timeout=10)
        said: Json = answer.json()
    except requests.RequestException:
        raise Refusal(502, "The game service did not answer. Try again.") from None
    if not answer.ok:
        raise Refusal(answer.status_code, said["detail"])
    return said
