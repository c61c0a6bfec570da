"""A platform's side of sealed games with receipts, on SQLite. Copy it and adapt it.

Run it with the URL of a server that has a secret key. It plays two games: in one a player drops
out, and in the other a seed never comes.
"""

import base64
import hashlib
import json
import secrets
import sqlite3
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import requests

Json = dict[str, Any]

STAKES = {"chip_value": 100, "currency": "USD", "fee_basis_points": 250}
# Accounts in the ledger that are not players.
HOUSE, CARRIED = "(house)", "(next game)"


class Platform:
    """Each move returns whether it counted. One that is late, repeated or out of turn does not."""

    def __init__(self, server: str, database: str, dealer_key: str) -> None:
        self.server, self.database, self.dealer_key = server, database, dealer_key
        with self.transaction() as db:
            # Every Update is kept and none is changed, since they are the evidence in a dispute.
            db.executescript("""
                CREATE TABLE IF NOT EXISTS updates (game, step, body, PRIMARY KEY (game, step));
                CREATE TABLE IF NOT EXISTS ledger (game, account, net, PRIMARY KEY (game, account));
            """)

    def create(self, seed_hashes: dict[str, str], names: dict[str, str]) -> Json:
        """Seat the players, by account id. Each must save this start before giving up a seed."""
        players = [
            {"id": player, "name": names[player], "seed_hash": seed_hash}
            for player, seed_hash in seed_hashes.items()
        ]
        update = self.post(
            "",
            players=players,
            rules={"variant": "wild"},
            stakes=STAKES,
            sealed=True,
            receipts=True,
        )
        self.store(update)
        return dict(update["state"])

    def reveal(self, game: str, seeds: dict[str, str]) -> bool:
        """Call this once every seed has come, or the time for them is up."""
        state = self.latest(game)["state"]
        if state["phase"] != "seeding":
            return False
        listed = []
        for seat, player in enumerate(state["players"]):
            seed = seeds.get(player["id"])
            if seed is None or sha256(seed) != player["seed_hash"]:
                # Everyone is refunded. A seed serves one game, so a new game needs new ones.
                return self.store(self.post("/void", state=state))
            listed.append({"seat": seat, "seed": seed})
        return self.store(self.post("/reveal", state=state, seeds=listed))

    def move(self, game: str, player: str, step: int, take: list[int] | None = None) -> bool:
        """Roll or take for a signed-in player, from the stored state: never from one they send."""
        update = self.latest(game)
        if not is_due(update, step) or player != whose_turn(update):
            return False
        if update["next"]["action"] == "take":
            return self.store(self.post("/take", state=update["state"], take=take))
        return self.store(self.post("/roll", state=update["state"]))

    def move_for_absent(self, game: str, step: int) -> bool:
        """Call this when the time for a move is up. The absent player's bet stands."""
        update = self.latest(game)
        if not is_due(update, step):
            return False
        seats = [update["next"]["seat"]]
        return self.store(self.post("/play", state=update["state"], seats=seats, max_steps=1))

    def link(self, game: str, page: str) -> str:
        """The link with which a player checks a finished game on `page`."""
        start, end = self.updates(game)[0]["state"], self.latest(game)["state"]
        record = {"start": start, "end": end, "public_key": start["seal"]["public_key"]}
        # A negative window size means raw DEFLATE, with no header.
        packed = zlib.compress(json.dumps(record).encode(), wbits=-15)
        return f"{page}#{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"

    def store(self, update: Json) -> bool:
        """Keep an Update and pay what it owes. Show it to players only after this returns True."""
        state = update["state"]
        game = state["seal"]["game_id"]
        with self.transaction() as db:
            # Every move adds one to `step`, so of two that race, the second finds its row taken.
            row = game, state["step"], json.dumps(update)
            if not db.execute("INSERT OR IGNORE INTO updates VALUES (?, ?, ?)", row).rowcount:
                return False
            # In the same transaction as the last step, so that a game is paid exactly once.
            nets = {state["players"][p["seat"]]["id"]: p["net"] for p in update.get("payouts", [])}
            nets |= {HOUSE: update.get("fee", 0), CARRIED: update.get("carry_over", 0)}
            entries = [(game, account, net) for account, net in nets.items() if net]
            db.executemany("INSERT INTO ledger VALUES (?, ?, ?)", entries)
        return True

    def updates(self, game: str) -> list[Json]:
        with self.transaction() as db:
            rows = db.execute("SELECT body FROM updates WHERE game = ? ORDER BY step", [game])
            return [json.loads(body) for (body,) in rows]

    def latest(self, game: str) -> Json:
        with self.transaction() as db:
            query = "SELECT body FROM updates WHERE game = ? ORDER BY step DESC LIMIT 1"
            return dict(json.loads(db.execute(query, [game]).fetchone()[0]))

    def ledger(self, game: str) -> dict[str, int]:
        with self.transaction() as db:
            return dict(db.execute("SELECT account, net FROM ledger WHERE game = ?", [game]))

    def post(self, path: str, **body: Any) -> Json:
        body["dealer_key"] = self.dealer_key
        answer = requests.post(f"{self.server}/v1/games{path}", json=body, timeout=10)
        if not answer.ok:
            raise RuntimeError(answer.json()["detail"])
        return dict(answer.json())

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.database)) as db, db:
            yield db


def sha256(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def is_due(update: Json, step: int) -> bool:
    return update["state"]["step"] == step and "seat" in update.get("next", {})


def whose_turn(update: Json) -> str:
    return str(update["state"]["players"][update["next"]["seat"]]["id"])


# The rest stands in for the players and their phones.

NAMES = {"u1": "Ana", "u2": "Ben", "u3": "Cy"}


def sit_down(platform: Platform) -> tuple[str, dict[str, str]]:
    """Each seed stays on its player's phone until that player has saved the start."""
    seeds = {player: secrets.token_hex() for player in NAMES}
    start = platform.create({player: sha256(seed) for player, seed in seeds.items()}, NAMES)
    for player in start["players"]:
        assert player["seed_hash"] == sha256(seeds[player["id"]])
    return start["seal"]["game_id"], seeds


def demonstrate(platform: Platform) -> None:
    page = f"{platform.server}/verify"
    game, seeds = sit_down(platform)
    print("The key to publish:", platform.latest(game)["state"]["seal"]["public_key"])
    platform.reveal(game, seeds)
    while "next" in (update := platform.latest(game)):
        player, step, due = whose_turn(update), update["state"]["step"], update["next"]
        if player == "u3":
            platform.move_for_absent(game, step)
        elif due["action"] == "take":
            platform.move(game, player, step, take=due["seats"][: due["chips"]])
        else:
            platform.move(game, player, step)
    print("\nCy dropped out, and the game went on.")
    print("Ledger:", json.dumps(platform.ledger(game)))
    print("Link:", platform.link(game, page))

    game, seeds = sit_down(platform)
    del seeds["u2"]
    platform.reveal(game, seeds)
    print("\nBen's seed never came, so the game is void.")
    print("Ledger:", json.dumps(platform.ledger(game)))
    print("Link:", platform.link(game, page))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
        # A real platform makes its dealer key once and keeps it, since its public key follows.
        demonstrate(Platform(server, f"{folder}/platform.db", secrets.token_hex()))
