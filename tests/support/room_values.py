"""Rooms as plain values, for tests that need no server."""

import playing
import pytest
from room import Claim, Person, Refusal, Room

from tests.support.games import table

STAKES = {"chip_value": 25, "currency": "USD"}
_PEOPLE = (Person(name.lower(), name, f"{name}'s token", True) for name in ("Ana", "Ben", "Cy"))
LOBBY = Room("r", {"variant": "classic"}, STAKES, tuple(_PEOPLE), host="ana")
_PLAYERS = [{"name": person.name, "starting_chips": 3} for person in LOBBY.people]
# Ana wins, so Ben and Cy each owe her 75.
_END = {"players": _PLAYERS, "stakes": STAKES, "result": {"winner_seat": 0}, "phase": "finished"}
FINISHED = {"state": _END, "events": []}


def turn_of(seat):
    return {
        "state": table() | {"players": _PLAYERS},
        "events": [],
        "next": {"action": "roll", "seat": seat},
    }


def begun(room, seat=1):
    return playing.begin(room, list(room.people), turn_of(seat))


IN_PLAY = begun(LOBBY)
ANA, BEN, CY = IN_PLAY.people
PLAYED = playing.after_move(IN_PLAY, FINISHED, 0)


def asking(name, token="new token", at=0):
    return Claim(f"claim of {token}", None, token, name, True, at)


def payment(payer, payee, units=75):
    return {"from": payer, "to": payee, "currency": "USD", "units": units}


def status_of(action, *arguments):
    with pytest.raises(Refusal) as refusal:
        action(*arguments)
    return refusal.value.status


class Time:
    now = 1000.0

    def __call__(self):
        return self.now


def tick(ticking):
    ticking.tick()
    for thread in ticking.moving.values():
        thread.join()
