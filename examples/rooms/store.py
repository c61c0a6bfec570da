"""Rooms in SQLite. A room's latest versions are kept, so that a phone can catch up on its game."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

import stored_form
from evening import balances
from playing import seconds_for_the_move
from room import Json, Refusal, Room

# Rooms that are kept only for their debts do not count toward the first limit.
MAX_ROOMS, MAX_WITH_DEBTS, MAX_VERSIONS = 200, 20_000, 80
# A room expires this long after its last change.
KEEP_SECONDS, KEEP_DEBTS_SECONDS = 6 * 3600, 30 * 24 * 3600

_LATEST = "rooms JOIN versions USING (id, version)"
_HAS_DEBTS = "id IN (SELECT id FROM debts)"
_DROP_VERSION = "DELETE FROM versions WHERE id = ? AND version = ?"


class Store:
    def __init__(self, path: str, now: Callable[[], float] = time.time) -> None:
        self.now = now
        self._db, self._lock = sqlite3.connect(path, check_same_thread=False), threading.RLock()
        # One for each room that has a stream, so that a move wakes no other room's.
        self._news: WeakValueDictionary[str, threading.Condition] = WeakValueDictionary()
        # One for each room that is being changed, which may include a call to the service.
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        # So that a move does not read a long evening again.
        self._evening = lru_cache(64)(self._read_evening)
        # `due` is when the computer moves for whoever's turn it is.
        self._db.executescript("""
            PRAGMA journal_mode = WAL;
            CREATE TABLE IF NOT EXISTS rooms (id PRIMARY KEY, version, due, touched);
            CREATE TABLE IF NOT EXISTS versions (id, version, body, PRIMARY KEY (id, version));
            CREATE TABLE IF NOT EXISTS evenings (id PRIMARY KEY, body);
            CREATE TABLE IF NOT EXISTS debts (id PRIMARY KEY);
        """)
        is_earlier = "json_extract(body, '$.game_began_in') IS NULL"
        for row in self._rows(f"SELECT body, due, touched FROM {_LATEST} WHERE {is_earlier}"):
            self._upgrade(*row)

    def create(self, room: Room) -> None:
        counts = f"SELECT count(*), total(due IS NOT NULL OR NOT {_HAS_DEBTS}) FROM rooms"
        # Of the rooms that were never played in, the first to go are those that nobody joined.
        unplayed = f"""
            SELECT id FROM {_LATEST} WHERE json_extract(body, '$.update') IS NULL
            ORDER BY json_extract(body, '$.more_than_claims_changed_in') > 0, touched LIMIT 1
        """
        with self._lock, self._db as db:
            kept, in_use = db.execute(counts).fetchone()
            is_full = in_use >= MAX_ROOMS or kept >= MAX_ROOMS + MAX_WITH_DEBTS
            if is_full and not _delete(db, unplayed):
                raise Refusal(503, "All the rooms are in use. Try again later.")
            _write(db, room, None, self.now())

    def latest(self, id: str) -> Room:
        with self._lock:
            for (body,) in self._rows(f"SELECT body FROM {_LATEST} WHERE id = ?", id):
                room = stored_form.load(body)
                return replace(room, evening=self._evening(id, room.evening_changed_in))
        raise Refusal(404, "There is no such room. It may have expired.")

    def change(self, id: str, edit: Callable[[Room], Room]) -> Room:
        """Keep what `edit` makes of a room. Changes to one room take turns."""
        with self._lock:
            turn = self._turns.setdefault(id, threading.Lock())
        with turn:
            before = _without_events(self.latest(id))
            if (after := edit(before)) != before:
                self._save(before, after)
            return after

    def wait_for_news(self, id: str, version: int, patience: float) -> None:
        unchanged = "SELECT 1 FROM rooms WHERE id = ? AND version = ?"
        with (news := self._news_of(id)):
            news.wait_for(lambda: not self._rows(unchanged, id, version), patience)

    def between(self, id: str, after: int, before: int) -> list[Room]:
        """Those of the versions between these two that are kept, without their evenings."""
        query = "SELECT body FROM versions WHERE id = ? AND version > ? AND version < ?"
        rows = self._rows(f"{query} ORDER BY version", id, after, before)
        return [stored_form.load(body) for (body,) in rows]

    def seconds_left(self, id: str, version: int) -> float | None:
        query = "SELECT due - ? FROM rooms WHERE id = ? AND version = ?"
        return next((left for (left,) in self._rows(query, self.now(), id, version)), None)

    def due_by(self, moment: float) -> list[str]:
        return [id for (id,) in self._rows("SELECT id FROM rooms WHERE due <= ?", moment)]

    def restart_countdown(self, id: str, at_least: float = 0) -> None:
        with self._lock:
            if (seconds := seconds_for_the_move(self.latest(id))) is not None:
                due = self.now() + max(seconds, at_least)
                self._rows("UPDATE rooms SET due = ? WHERE id = ?", due, id)

    def expire(self) -> None:
        old = f"SELECT id FROM rooms WHERE touched < ? AND (touched < ? OR NOT {_HAS_DEBTS})"
        with self._lock, self._db as db:
            _delete(db, old, self.now() - KEEP_SECONDS, self.now() - KEEP_DEBTS_SECONDS)

    def _save(self, before: Room, room: Room) -> None:
        is_only_claims = replace(room, claims=before.claims) == before
        room, seconds = replace(room, version=before.version + 1), seconds_for_the_move(room)
        if room.evening != before.evening:
            room = replace(room, evening_changed_in=room.version)
        with self._lock, self._db as db:
            row = db.execute("SELECT due, touched FROM rooms WHERE id = ?", [room.id]).fetchone()
            if not row:
                raise Refusal(404, "The room has just expired.")
            due, touched = row
            # A countdown runs from the last move, whoever comes or goes meanwhile.
            waited = room.last_moved_in == before.last_moved_in and seconds_for_the_move(before)
            due = seconds and seconds + (due - waited if waited else self.now())
            # Whoever has only the link can neither keep a room alive nor add to what is stored.
            if not is_only_claims:
                room, touched = replace(room, more_than_claims_changed_in=room.version), self.now()
            elif before.more_than_claims_changed_in < before.version:
                db.execute(_DROP_VERSION, [room.id, before.version])
            _write(db, room, due, touched)
        with (news := self._news_of(room.id)):
            news.notify_all()

    def _upgrade(self, body: str, due: float | None, touched: float) -> None:
        """Only the latest version needs it. Before release 2.0.0, that held the evening too."""
        room = stored_form.load(body)
        with self._lock, self._db as db:
            for (lines,) in db.execute("SELECT body FROM evenings WHERE id = ?", [room.id]):
                room = replace(room, evening=tuple(json.loads(lines)))
            room = replace(room, evening_changed_in=room.version)
            _write(db, stored_form.with_every_name(room), due, touched)

    def _read_evening(self, id: str, _changed_in: int) -> tuple[Json, ...]:
        return tuple(json.loads(self._rows("SELECT body FROM evenings WHERE id = ?", id)[0][0]))

    def _news_of(self, id: str) -> threading.Condition:
        with self._lock:
            return self._news.setdefault(id, threading.Condition())

    def _rows(self, query: str, *values: Any) -> list[Any]:
        with self._lock, self._db as db:
            return db.execute(query, values).fetchall()


def _without_events(room: Room) -> Room:
    """The phones have been told of the last move, so the next version must not tell it again."""
    return replace(room, update=room.update and room.update | {"events": []}, moved_for=None)


def _write(db: sqlite3.Connection, room: Room, due: float | None, touched: float) -> None:
    id, version = room.id, room.version
    db.execute("REPLACE INTO rooms VALUES (?, ?, ?, ?)", [id, version, due, touched])
    if room.evening_changed_in == version:
        db.execute("REPLACE INTO evenings VALUES (?, ?)", [id, json.dumps(room.evening)])
        db.execute("DELETE FROM debts WHERE id = ?", [id])
        if any(balances(room.evening).values()):
            db.execute("INSERT INTO debts VALUES (?)", [id])
    is_owed = db.execute("SELECT 1 FROM debts WHERE id = ?", [id]).fetchone()
    room = replace(room, kept_until=touched + (KEEP_DEBTS_SECONDS if is_owed else KEEP_SECONDS))
    db.execute("REPLACE INTO versions VALUES (?, ?, ?)", [id, version, stored_form.dump(room)])
    latest = f"SELECT version FROM versions WHERE id = ? ORDER BY version DESC LIMIT {MAX_VERSIONS}"
    prune = f"DELETE FROM versions WHERE id = ? AND (version < ? OR version NOT IN ({latest}))"
    db.execute(prune, [id, room.game_began_in, id])


def _delete(db: sqlite3.Connection, query: str, *values: Any) -> bool:
    """Deletes the rooms whose ids the query gives, and says whether there were any."""
    ids = db.execute(query, values).fetchall()
    for table in ("rooms", "versions", "evenings", "debts"):
        db.executemany(f"DELETE FROM {table} WHERE id = ?", ids)
    return bool(ids)
