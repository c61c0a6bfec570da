"""A platform's side of sealed games with receipts, on SQLite. Copy it and adapt it.

    python gaming_platform.py [SERVER [BOOKS.csv]]

The server needs a secret key. Behind a proxy that asks who you are, give it as
http://user:password@host. This plays an evening of three games, and exports the books.
"""

import base64
import csv
import hashlib
import json
import re
import secrets
import sqlite3
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import Any

import requests

Json = dict[str, Any]

STAKES = {"chip_value": 100, "currency": "USD", "fee_basis_points": 250}
# The accounts that are not players: the fee's, and in the books that of stakes not yet paid out.
HOUSE, HELD = "(house)", "(held)"
# What 1 is worth in the books. Add the currencies that you take.
UNITS = {"USD": "USD 0.01", "EUR": "EUR 0.01", "GBP": "GBP 0.01", "JPY": "JPY 1", "KRW": "KRW 1"}
# `busy`, and a proxy that found no server. The service keeps nothing, so it is safe to ask again.
RETRIED, TRIES = (429, 502, 503, 504), 5


class ServiceError(Exception):
    """The service refused or did not answer. Nothing was stored, so the call can be made again."""


class Platform:
    """Each move returns whether it counted. One that is late, repeated or out of turn does not."""

    def __init__(self, server: str, database: str, dealer_key: str) -> None:
        self.server, self.database, self.dealer_key = server.rstrip("/"), database, dealer_key
        with self.transaction() as db:
            # Every Update is kept and none is changed, since they are the evidence in a dispute.
            db.executescript("""
                CREATE TABLE IF NOT EXISTS updates (game, step, body, PRIMARY KEY (game, step));
                CREATE TABLE IF NOT EXISTS games (
                    game PRIMARY KEY, started, ended, outcome, currency, chip_value
                );
                CREATE TABLE IF NOT EXISTS ledger (
                    game, account, name, paid_in, paid_out, PRIMARY KEY (game, account)
                );
                CREATE TABLE IF NOT EXISTS hashes (hash PRIMARY KEY NOT NULL);
                -- For a database from before that table.
                INSERT OR IGNORE INTO hashes SELECT json_extract(value, '$.seed_hash')
                FROM updates, json_each(body, '$.state.players')
                WHERE step = 0 AND NOT EXISTS (SELECT 1 FROM hashes);
            """)

    def create(self, players: list[Json], stakes: Json = STAKES) -> Json:
        """Seat each `{id, name, seed_hash}`. Each must save this start before giving up a seed."""
        accounts = [HOUSE, HELD, *(player["id"] for player in players)]
        if len(set(accounts)) < len(accounts):
            raise ValueError("Each player needs an account id of their own.")
        # In `classic` nobody has a choice to make, so looking ahead gains the house nothing.
        rules = {"variant": "classic"}
        update = self.post(
            "", players=players, rules=rules, stakes=stakes, sealed=True, receipts=True
        )
        # A seed that has served one game may be known, and then protects nobody.
        hashes = [[each["seed_hash"]] for each in update["state"]["players"] if "seed_hash" in each]
        try:
            with self.transaction() as db:
                db.executemany("INSERT INTO hashes VALUES (?)", hashes)
        except sqlite3.IntegrityError:
            raise ValueError("That hash has been seen before: make a fresh seed.") from None
        self.store(update)
        return dict(update["state"])

    def has_seen(self, seed_hash: str) -> bool:
        with self.transaction() as db:
            query = "SELECT 1 FROM hashes WHERE hash = ?"
            return bool(db.execute(query, [seed_hash.lower()]).fetchone())

    def reveal(self, game: str, seeds: dict[str, str]) -> bool:
        """Call this once every seed has come, or the time for them is up."""
        state = self.latest(game)["state"]
        if state["phase"] != "seeding":
            return False
        came = [
            {"seat": seat, "seed": seed}
            for seat, player in enumerate(state["players"])
            if sha256(seed := seeds.get(player["id"], "")) == player["seed_hash"]
            # Anyone can promise the hash of text that is no seed, and the service would refuse it.
            and re.fullmatch(r"[\w-]{32,128}", seed, re.ASCII)
        ]
        # A void refunds everyone, and its record names only those whose seeds did not come.
        route = "/reveal" if len(came) == len(state["players"]) else "/void"
        return self.store(self.post(route, state=state, seeds=came))

    def move(self, game: str, player: str, step: int) -> bool:
        """Roll for a signed-in player, from the stored state: never from one that they send."""
        update = self.latest(game)
        if not is_due(update, step) or player != whose_turn(update):
            return False
        return self.store(self.post("/roll", state=update["state"]))

    def move_for_absent(self, game: str, step: int) -> bool:
        """Call this when the time for a move is up. The absent player's bet stands."""
        update = self.latest(game)
        if not is_due(update, step):
            return False
        return self.store(self.post("/play", state=update["state"], max_steps=1))

    def link(self, game: str, page: str) -> str:
        """The link with which a player checks a finished game on `page`."""
        start, end = self.updates(game)[0]["state"], self.latest(game)["state"]
        record = {"start": start, "end": end, "public_key": start["seal"]["public_key"]}
        # A negative window size means raw DEFLATE, with no header.
        packed = zlib.compress(json.dumps(record).encode(), wbits=-15)
        return f"{page}#{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"

    def store(self, update: Json) -> bool:
        """Keep an Update and pay what it owes. Show it to players only after this returns True."""
        state, now = update["state"], datetime.now(UTC).isoformat(timespec="seconds")
        game, stakes = state["seal"]["game_id"], state["stakes"]
        with self.transaction() as db:
            # Every move adds one to `step`, so of two that race, the second finds its row taken.
            row = game, state["step"], json.dumps(update)
            if not db.execute("INSERT OR IGNORE INTO updates VALUES (?, ?, ?)", row).rowcount:
                return False
            terms = game, now, stakes["currency"], stakes["chip_value"]
            db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, NULL, NULL, ?, ?)", terms)
            # In the same transaction as the last step, so that a game is paid exactly once.
            if "payouts" in update:
                end = now, state.get("no_winner", "won"), game
                db.execute("UPDATE games SET ended = ?, outcome = ? WHERE game = ?", end)
                entries = [
                    (game, player["id"], player["name"], payout["paid_in"], payout["paid_out"])
                    for player, payout in zip(state["players"], update["payouts"], strict=True)
                ]
                entries.append((game, HOUSE, "", 0, update.get("fee", 0)))
                db.executemany("INSERT INTO ledger VALUES (?, ?, ?, ?, ?)", entries)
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
            query = "SELECT account, paid_out - paid_in FROM ledger WHERE game = ?"
            return dict(db.execute(query, [game]))

    def export_books(self, path: str) -> None:
        """A line for each account in each game. Money is in the last column's unit."""
        terms = "game", "started", "ended", "outcome", "currency", "chip_value"
        with self.transaction() as db:
            games = db.execute("SELECT * FROM games ORDER BY rowid").fetchall()
        # Without the byte-order mark, Excel would garble "Zoë".
        with open(path, "w", encoding="utf-8-sig", newline="") as file:
            books = csv.writer(file)
            books.writerow([*terms, "account", "name", "paid_in", "paid_out", "net", "unit"])
            for game, started, ended, outcome, currency, chip_value in games:
                unit = UNITS.get(currency.upper(), f"smallest unit of {currency}")
                for account, name, paid_in, paid_out in self.entries(game, bool(outcome)):
                    about = outcome or "unfinished", currency, chip_value, account, name
                    money = paid_in, paid_out, paid_out - paid_in, unit
                    books.writerow([game, started, ended, *map(as_cell, (*about, *money))])

    def entries(self, game: str, is_paid: bool) -> list[tuple[str, str, int, int]]:
        """Each account, its name, and what it paid in and was paid. They sum to zero."""
        if is_paid:
            with self.transaction() as db:
                query = "SELECT account, name, paid_in, paid_out FROM ledger WHERE game = ?"
                return db.execute(f"{query} ORDER BY rowid", [game]).fetchall()
        state = self.latest(game)["state"]
        price = state["stakes"]["chip_value"]
        stakes = [(p["id"], p["name"], p["starting_chips"] * price, 0) for p in state["players"]]
        return [*stakes, (HELD, "", 0, sum(paid_in for _, _, paid_in, _ in stakes))]

    def post(self, path: str, **body: Any) -> Json:
        url, body = f"{self.server}/v1/games{path}", body | {"dealer_key": self.dealer_key}
        for tries_left in reversed(range(TRIES)):
            try:
                answer = requests.post(url, json=body, timeout=10)
                if answer.ok:
                    return dict(answer.json())
            except requests.RequestException as error:
                cause, wait = type(error).__name__, ""
            else:
                cause, wait = cause_of(answer), answer.headers.get("Retry-After", "")
                if answer.status_code not in RETRIED:
                    break
            if tries_left:
                time.sleep(min(int(wait), 10) if wait.isdecimal() else 1)
        raise ServiceError(cause)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.database)) as db, db:
            yield db


def cause_of(answer: requests.Response) -> str:
    # A proxy's own error page is not a problem, nor even JSON.
    is_problem = answer.headers.get("Content-Type") == "application/problem+json"
    return f"{answer.status_code}: {answer.json()['detail'] if is_problem else answer.reason}"


def as_cell(value: object) -> object:
    """A spreadsheet would run a name such as `=1+1`, and turn `007` into 7. A quote stops that."""
    is_risky = isinstance(value, str) and value not in ("", HOUSE, HELD) and not value[0].isalpha()
    return f"'{value}" if is_risky else value


def sha256(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def is_due(update: Json, step: int) -> bool:
    return update["state"]["step"] == step and "seat" in update.get("next", {})


def whose_turn(update: Json) -> str:
    return str(update["state"]["players"][update["next"]["seat"]]["id"])


# The rest stands in for the players. Real phones use `player.js`, as the page in `house/` does.

NAMES = {"u1": "Ana", "u2": "Ben", "u3": "Cy"}


def sit_down(platform: Platform, names: dict[str, str] = NAMES) -> tuple[str, dict[str, str]]:
    """Each seed stays on its player's phone until that player has saved the start."""
    seeds = {id: secrets.token_hex() for id in names}
    players = [{"id": id, "name": names[id], "seed_hash": sha256(seeds[id])} for id in names]
    start = platform.create(players)
    for player in start["players"]:
        assert player["seed_hash"] == sha256(seeds[player["id"]])
    return start["seal"]["game_id"], seeds


def play_a_game(platform: Platform, absent: str = "", seedless: str = "") -> str:
    game, seeds = sit_down(platform)
    platform.reveal(game, {id: seed for id, seed in seeds.items() if id != seedless})
    while "next" in (update := platform.latest(game)):
        player, step = whose_turn(update), update["state"]["step"]
        if player == absent:
            platform.move_for_absent(game, step)
        else:
            platform.move(game, player, step)
    return game


def demonstrate(platform: Platform) -> None:
    # Players must never be given the proxy's password.
    page = re.sub("//[^/]*@", "//", platform.server) + "/verify"
    for story, game in {
        "Everyone plays to the end.": play_a_game(platform),
        "Cy drops out, and the game goes on.": play_a_game(platform, absent="u3"),
        "Ben's seed never comes, so the game is void.": play_a_game(platform, seedless="u2"),
    }.items():
        print(story)
        print("Ledger:", json.dumps(platform.ledger(game)))
        print("Link:", platform.link(game, page), end="\n\n")
    print("The key to publish:", platform.latest(game)["state"]["seal"]["public_key"])


if __name__ == "__main__":
    server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
    with tempfile.TemporaryDirectory() as folder:
        # A real platform makes its dealer key once and keeps it, since its public key follows.
        house = Platform(server, f"{folder}/platform.db", secrets.token_hex())
        try:
            demonstrate(house)
        except ServiceError as error:
            sys.exit(f"The service failed: {error}")
        if len(sys.argv) > 2:
            house.export_books(sys.argv[2])
