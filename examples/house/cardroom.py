"""Who waits for a game, whose seeds have come, and whose time is up. `Platform` keeps the games."""

import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from gaming_platform import Json, Platform

SEED_SECONDS, TURN_SECONDS = 60, 15
MAX_SEATS, MAX_NAME = 8, 24


@dataclass
class Table:
    game: str
    # When the house stops waiting for the seeds, or for the move.
    due: float
    seeds: dict[str, str] = field(default_factory=dict)


class Cardroom:
    """A refusal is a `ValueError`, with a sentence for the player. Hold `lock` for each call."""

    def __init__(self, platform: Platform, now: Callable[[], float] = time.monotonic) -> None:
        self.platform, self.now = platform, now
        self.lock = threading.Lock()
        self.waiting: dict[str, Json] = {}
        # Each account's latest table. Games that a restart cut short go on.
        self.tables: dict[str, Table] = {}
        with platform.transaction() as db:
            unfinished = db.execute("SELECT game FROM games WHERE ended IS NULL").fetchall()
        for (game,) in unfinished:
            self._lay_table(platform.latest(game)["state"])

    def sit(self, account: str, name: str, seed_hash: str) -> None:
        name, seed_hash = " ".join(name.split()), seed_hash.lower()
        others = [player for id, player in self.waiting.items() if id != account]
        if not (0 < len(name) <= MAX_NAME and name.isprintable()):
            raise ValueError(f"Type a name of 1 to {MAX_NAME} ordinary characters.")
        if not re.fullmatch("[0-9a-f]{64}", seed_hash):
            raise ValueError("A seed's hash is 64 hex digits.")
        if self.platform.has_seen(seed_hash) or any(p["seed_hash"] == seed_hash for p in others):
            raise ValueError("That hash has been seen before: make a fresh seed.")
        if account in self.tables and "next" in self.platform.latest(self.tables[account].game):
            raise ValueError("Your game is still going.")
        if len(others) >= MAX_SEATS:
            raise ValueError("The table is full. Try again once it has been dealt.")
        self.waiting[account] = {"id": account, "name": name, "seed_hash": seed_hash}

    def stand(self, account: str) -> None:
        self.waiting.pop(account, None)

    def deal(self, account: str) -> None:
        if account not in self.waiting or len(self.waiting) < 2:
            raise ValueError("A game needs you and one other player.")
        self._lay_table(self.platform.create(list(self.waiting.values())))
        self.waiting = {}

    def give_seed(self, account: str, game: str, seed: str) -> None:
        table = self._table(account, game)
        table.seeds[account] = seed
        if len(table.seeds) == len(self.platform.latest(game)["state"]["players"]):
            self._after(table, self.platform.reveal(game, table.seeds))

    def roll(self, account: str, game: str, step: int) -> None:
        self._after(self._table(account, game), self.platform.move(game, account, step))

    def view(self, account: str) -> Json:
        """All that one player's page shows. Their asking is also what runs their game's clock."""
        names = [player["name"] for player in self.waiting.values()]
        view: Json = {"waiting": names, "is_waiting": account in self.waiting}
        if not (table := self.tables.get(account)):
            return view
        self._keep_time(table)
        updates = self.platform.updates(table.game)
        events = [event for update in updates for event in update["events"]]
        return view | {
            "start": updates[0]["state"],
            "update": updates[-1] | {"events": events},
            "has_seed": account in table.seeds,
            "seconds": max(0, round(table.due - self.now())),
        }

    def _keep_time(self, table: Table) -> None:
        state = self.platform.latest(table.game)["state"]
        if self.now() < table.due or state["phase"] == "finished":
            return
        if state["phase"] == "seeding":
            self._after(table, self.platform.reveal(table.game, table.seeds))
        else:
            self._after(table, self.platform.move_for_absent(table.game, state["step"]))

    def _after(self, table: Table, has_moved: bool) -> None:
        if has_moved:
            table.due = self.now() + TURN_SECONDS

    def _lay_table(self, state: Json) -> None:
        table = Table(state["seal"]["game_id"], self.now() + SEED_SECONDS)
        self.tables |= {player["id"]: table for player in state["players"]}

    def _table(self, account: str, game: str) -> Table:
        if account not in self.tables or self.tables[account].game != game:
            raise ValueError("That is not your game.")
        return self.tables[account]
