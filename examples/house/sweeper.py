"""Runs the house's clock, and moves each game whose time is up. Every process has one sweeper."""

import logging
import time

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

    def run(self) -> None:
        settings = self.cardroom.settings
        while True:
            was_up = self.last_up is not None
            try:
                self.sweep()
            except (ServiceDown, ServiceRefused) as error:
                log.log(logging.WARNING if was_up else logging.DEBUG, "No service: %s", error)
            except Exception:
                log.exception("The sweep failed.")
            time.sleep(min(0.5, settings.seed_seconds / 4, settings.turn_seconds / 4))

    def sweep(self) -> None:
        self.tick()
        with self.database.reading() as db:
            overdue = records.overdue_games(db)
        for game in overdue:
            try:
                self.cardroom.move_if_due(game)
            except Exception as error:
                log.error("Game %s cannot move: %r", game, error)
                with self.database.writing() as db:
                    records.postpone(db, game, RETRY_SECONDS)

    def tick(self) -> None:
        """Counts only time in which a player could have acted, and counts it once."""
        since, self.last_up = self.last_up, None
        self.cardroom.dealer.public_keys()
        with self.database.writing() as db:
            (seconds, last_tick), now = records.read_clock(db), self.cardroom.now()
            if last_tick > now + MOST_SKEW:
                last_tick = now
            if since is not None and now - since <= LONGEST_TICK:
                seconds += max(0, now - max(since, last_tick))
            records.set_clock(db, seconds, max(now, last_tick))
        self.last_up = now
