"""Runs the house's clock, and moves each game whose time is up. Every process has one sweeper."""

import logging
import threading
import time
from collections.abc import Callable

import records
from cardroom import Cardroom
from dealer import ServiceDown, ServiceRefused

log = logging.getLogger("gunicorn.error")

# A longer gap between two ticks means that this process was not running properly.
LONGEST_TICK = 3
# Machines' times differ a little. A greater difference means that one was set back.
MOST_SKEW = 60
RETRY_SECONDS = 5


class Sweeper:
    def __init__(self, cardroom: Cardroom) -> None:
        self.cardroom, self.database = cardroom, cardroom.database
        # When this process last found the service up. None just after a start or a failure.
        self.last_up: float | None = None
        self.last_fault = ""
        # When each game that could not move was last tried.
        self.failed: dict[str, float] = {}

    def start(self) -> None:
        """The clock has a thread of its own, so that no game can hold it up."""
        for job in (self.tick, self.sweep):
            threading.Thread(target=self._repeat, args=[job], daemon=True).start()

    def _repeat(self, job: Callable[[], None]) -> None:
        settings = self.cardroom.settings
        while True:
            try:
                job()
            except Exception:
                log.exception("The sweeper failed, and will try again.")
            time.sleep(min(0.5, settings.seed_seconds / 4, settings.turn_seconds / 4))

    def sweep(self) -> None:
        with self.database.at_once() as db:
            overdue = records.overdue_games(db)
        now = self.cardroom.now()
        self.failed = {id: at for id, at in self.failed.items() if 0 <= now - at < RETRY_SECONDS}
        for game in (id for id in overdue if id not in self.failed):
            try:
                self.cardroom.move_if_due(game)
            except Exception as error:
                log.error("Game %s cannot move: %r", game, error)
                self.failed[game] = self.cardroom.now()
        self.database.checkpoint()

    def tick(self) -> None:
        """Counts only time in which a player could have acted, and counts it once."""
        since, self.last_up = self.last_up, None
        try:
            self.cardroom.dealer.public_keys()
        except (ServiceDown, ServiceRefused) as error:
            if since is not None or str(error) != self.last_fault:
                log.warning("No service: %s", error)
            self.last_fault = str(error)
            return
        with self.database.at_once() as db:
            before, now = records.read_clock(db), self.cardroom.now()
            last_tick = now if before.last_tick > now + MOST_SKEW else before.last_tick
            is_running = since is not None and now - since <= LONGEST_TICK
            passed = max(0, now - max(since or 0, last_tick)) if is_running else 0
            records.advance_clock(db, before, passed, max(now, last_tick))
        self.last_up = now
