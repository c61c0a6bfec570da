"""Moves for computers and for people whose time is up, and lets old rooms expire."""

import logging
import time
from collections.abc import Callable
from functools import partial

import games
from playing import after_computers_move
from room import Refusal, Room
from settings import TURN_SECONDS
from store import Store

TICK_SECONDS, RETRY_SECONDS = min(0.2, TURN_SECONDS), 2

log = logging.getLogger(__name__)


def keep_time(store: Store, sleep: Callable[[float], None] = time.sleep) -> None:
    """It outlasts any failure, such as a full disk."""
    was_stopped = True
    while True:
        try:
            if was_stopped:
                # Nobody could move meanwhile.
                store.postpone(TURN_SECONDS)
                was_stopped = False
            tick(store)
        except Exception:
            log.exception("The clock failed, and will try again.")
            was_stopped = True
        sleep(RETRY_SECONDS if was_stopped else TICK_SECONDS)


def tick(store: Store) -> None:
    store.expire()
    for id, version in store.overdue().items():
        try:
            store.change(id, partial(_move, version=version, now=store.now()))
        except Refusal as refusal:
            log.warning("An overdue move failed, and will be tried again: %r", refusal.detail)
            store.postpone(RETRY_SECONDS, id)


def _move(room: Room, version: int, now: float) -> Room:
    # A player who moves at the last moment wins the race.
    if room.version != version:
        return room
    return after_computers_move(room, games.move(room, "play", max_steps=1), now)
