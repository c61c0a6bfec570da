"""Moves for computers and for people whose time is up, and lets old rooms expire."""

import logging
import math
import sqlite3
import threading
import time
from collections.abc import Callable

import games
from playing import after_computers_move
from presence import Presence
from room import Refusal, Room
from settings import TURN_SECONDS
from store import Store

TICK_SECONDS, RETRY_SECONDS = min(0.2, TURN_SECONDS), 2

log = logging.getLogger(__name__)


class Clock:
    def __init__(self, store: Store, presence: Presence) -> None:
        self.store, self.presence = store, presence
        # Each room moves on a thread of its own, so that the clock waits for none.
        self.moving: dict[str, threading.Thread] = {}
        self.was_stopped = True

    def run(self, sleep: Callable[[float], None] = time.sleep) -> None:
        """It outlasts any failure, such as a full disk."""
        while True:
            try:
                self.tick()
            except Exception:
                log.exception("The clock failed, and will try again.")
                self.was_stopped = True
            sleep(RETRY_SECONDS if self.was_stopped else TICK_SECONDS)

    def tick(self) -> None:
        if self.was_stopped:
            # Nobody could move meanwhile.
            for id in self.store.due_by(math.inf):
                self.store.restart_countdown(id)
            self.was_stopped = False
        self.store.expire()
        self.moving = {id: thread for id, thread in self.moving.items() if thread.is_alive()}
        for id in set(self.store.due_by(self.store.now())) - set(self.moving):
            self.moving[id] = threading.Thread(target=self._move_in, args=[id], daemon=True)
            self.moving[id].start()

    def _move_in(self, id: str) -> None:
        try:
            self.store.change(id, self._move)
        except (Refusal, sqlite3.OperationalError) as error:
            log.warning("An overdue move failed, and will be tried again: %r", error)
            # The player could not have moved either.
            self.store.restart_countdown(id, at_least=RETRY_SECONDS)

    def _move(self, room: Room) -> Room:
        # A player who moves at the last moment wins the race.
        if room.id not in self.store.due_by(self.store.now()):
            return room
        update = games.move(room, "play", max_steps=1)
        has_tapped = self.presence.tapped.pop(room.id, None) == room.last_moved_in
        return after_computers_move(room, update, self.store.now(), has_tapped)
