"""Moves for computers and for people whose time is up, and lets old rooms expire."""

import logging
import math
import time
from collections.abc import Callable
from functools import partial

import games
from playing import after_computers_move
from presence import Presence
from room import Refusal, Room
from settings import TURN_SECONDS
from store import Store

TICK_SECONDS, RETRY_SECONDS = min(0.2, TURN_SECONDS), 2

log = logging.getLogger(__name__)


def keep_time(
    store: Store, presence: Presence, sleep: Callable[[float], None] = time.sleep
) -> None:
    """It outlasts any failure, such as a full disk."""
    was_stopped = True
    while True:
        try:
            if was_stopped:
                # Nobody could move meanwhile.
                for id in store.due_by(math.inf):
                    store.restart_countdown(id)
            was_stopped = False
            tick(store, presence)
        except Exception:
            log.exception("The clock failed, and will try again.")
            was_stopped = True
        sleep(RETRY_SECONDS if was_stopped else TICK_SECONDS)


def tick(store: Store, presence: Presence) -> None:
    store.expire()
    for id, version in store.due_by(store.now()).items():
        try:
            tapped = presence.tapped.get(id)
            store.change(id, partial(_move, version=version, now=store.now(), tapped=tapped))
            presence.tapped.pop(id, None)
        except Refusal as refusal:
            log.warning("An overdue move failed, and will be tried again: %r", refusal.detail)
            # The player could not have moved either.
            store.restart_countdown(id, at_least=RETRY_SECONDS)


def _move(room: Room, version: int, now: float, tapped: int | None) -> Room:
    # A player who moves at the last moment wins the race.
    if room.changed > version:
        return room
    update = games.move(room, "play", max_steps=1)
    return after_computers_move(room, update, now, has_tapped=tapped == room.moved)
