"""A platform's side of a sealed game. Run it with the URL of a server that has a secret key."""

import hashlib
import json
import secrets
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import Any

import requests

Json = dict[str, Any]


class Platform:
    def __init__(self, server: str, database: str, dealer_key: str) -> None:
        self.server, self.database, self.dealer_key = server, database, dealer_key
        with self.transaction() as db:
            db.execute("CREATE TABLE games (id TEXT PRIMARY KEY, step INTEGER, latest TEXT)")
            db.execute("CREATE TABLE ledger (game, player, net, PRIMARY KEY (game, player))")

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.database)) as db, db:
            yield db

    def post(self, path: str, **body: Any) -> Json:
        answer = requests.post(f"{self.server}/v1/games{path}", json=body, timeout=10)
        if not answer.ok:
            raise RuntimeError(answer.text)
        return answer.json()

    def create(self, hashes: dict[str, str]) -> Json:
        update = self.post(
            "",
            players=[{"name": who, "id": who, "seed_hash": given} for who, given in hashes.items()],
            stakes={"chip_value": 100, "currency": "USD"},
            sealed=True,
            dealer_key=self.dealer_key,
        )
        with self.transaction() as db:
            row = update["state"]["seal"]["game_id"], json.dumps(update)
            db.execute("INSERT INTO games VALUES (?, 0, ?)", row)
        return update["state"]

    def latest(self, game: str) -> Json:
        with self.transaction() as db:
            return json.loads(
                db.execute("SELECT latest FROM games WHERE id = ?", [game]).fetchone()[0]
            )

    def reveal(self, game: str, seeds: dict[str, str]) -> bool:
        state = self.latest(game)["state"]
        listed = [{"seat": n, "seed": seeds[p["id"]]} for n, p in enumerate(state["players"])]
        return self.move("/reveal", state, seeds=listed)

    def roll(self, game: str, player: str, step: int) -> bool:
        """Roll for a signed-in player, from the stored state: never from one that they send."""
        state = self.latest(game)["state"]
        if state["step"] != step or state["players"][state["current_seat"]]["id"] != player:
            return False
        return self.move("/roll", state)

    def move(self, path: str, state: Json, **fields: Any) -> bool:
        update = self.post(path, state=state, dealer_key=self.dealer_key, **fields)
        game = state["seal"]["game_id"]
        with self.transaction() as db:
            swap = "UPDATE games SET step = ?, latest = ? WHERE id = ? AND step = ?"
            row = update["state"]["step"], json.dumps(update), game, state["step"]
            if not db.execute(swap, row).rowcount:
                return False
            # In the same transaction as the last swap, so a game is paid exactly once.
            for payout in update.get("payouts", []):
                entry = game, state["players"][payout["seat"]]["id"], payout["net"]
                db.execute("INSERT INTO ledger VALUES (?, ?, ?)", entry)
        return True


def demonstrate(platform: Platform) -> None:
    # Each seed stays on its player's device until that player has saved the start.
    seeds = {name: secrets.token_hex() for name in ("Ana", "Ben", "Cy")}
    hashes = {name: hashlib.sha256(seed.encode()).hexdigest() for name, seed in seeds.items()}
    start = platform.create(hashes)
    assert {player["id"]: player["seed_hash"] for player in start["players"]} == hashes
    game = start["seal"]["game_id"]
    platform.reveal(game, seeds)

    with ThreadPoolExecutor(2) as taps:
        while "next" in (update := platform.latest(game)):
            state = update["state"]
            move = game, state["players"][state["current_seat"]]["id"], state["step"]
            # Every move arrives twice at once, as from a double tap, and only one may count.
            racing = [taps.submit(platform.roll, *move) for _ in range(2)]
            assert sorted(tap.result() for tap in racing) == [False, True]

    print("valid:", platform.post("/verify", start=start, end=update["state"])["valid"])
    with platform.transaction() as db:
        print("ledger:", json.dumps(dict(db.execute("SELECT player, net FROM ledger"))))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
        demonstrate(Platform(server, f"{folder}/platform.db", secrets.token_hex()))
