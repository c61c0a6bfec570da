"""Who is away. A page that is in sight calls in every ten seconds."""

import time
from collections.abc import Callable
from math import inf

from room import Room

SILENT_SECONDS = 25


class Presence:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        # When each person was last heard from.
        self._heard: dict[tuple[str, str], float] = {}
        # The move that someone has tapped for, in each room in which the service failed them.
        self.tapped: dict[str, int] = {}
        self._started = self._swept = now()

    def hear(self, room: Room, token: str) -> None:
        now = self._now()
        if now - self._swept > SILENT_SECONDS:
            heard = self._heard.copy().items()
            self._heard = {who: at for who, at in heard if now - at <= SILENT_SECONDS}
            self._swept = now
        if person := room.holder_of(token):
            self._heard[room.id, person.id] = now

    @property
    def is_new(self) -> bool:
        """Whether some phones may not have had time to call in."""
        return self._now() - self._started <= SILENT_SECONDS

    def away(self, room: Room) -> list[str]:
        """The ids of those who have missed a countdown, or whose phone is silent."""
        since = self._now() - SILENT_SECONDS
        heard = {each: self._heard.get((room.id, each.id), -inf) for each in room.humans}
        return [each.id for each in room.humans if each.has_missed or heard[each] < since]
