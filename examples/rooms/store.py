"""Rooms in SQLite. A room's latest versions are kept, so that a phone can catch up on its game."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

import stored_form
from evening import has_debts
from playing import seconds_for_the_move
from room import Json, Refusal, Room

# Rooms that are kept only for their debts do not count toward the first limit.
MAX_ROOMS, MAX_WITH_DEBTS, MAX_VERSIONS = 200, 20_000, 80
# A room expires this long after its last change.
KEEP_SECONDS, KEEP_DEBTS_SECONDS = 6 * 3600, 30 * 24 * 3600

_LATEST = "rooms JOIN versions USING (id, version)"
_HAS_DEBTS = "id IN (SELECT id FROM debts)"


class Store:
    def __init__(self, path: str, now: Callable[[], float] = time.time) -> None:
        self.now = now
        self._db, self._lock = sqlite3.connect(path, check_same_thread=False), threading.RLock()
        # One for each room that has a stream, so that a move wakes no other room's.
        self._news: WeakValueDictionary[str, threading.Condition] = WeakValueDictionary()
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
        earlier = "SELECT id, touched FROM rooms WHERE id NOT IN (SELECT id FROM evenings)"
        for id, touched in self._rows(earlier):
            self._upgrade(id, touched)

    def create(self, room: Room) -> None:
        counts = f"SELECT count(*), total(due IS NOT NULL OR NOT {_HAS_DEBTS}) FROM rooms"
        # Of the rooms that were never played in, the first to go are those that nobody joined.
        unplayed = f"""
            SELECT id FROM {_LATEST} WHERE NOT {_HAS_DEBTS} AND json_extract(body, '$.began') = 0
            ORDER BY json_extract(body, '$.changed') > 0, touched LIMIT 1
        """
        with self._transaction() as db:
            kept, in_use = db.execute(counts).fetchone()
            is_full = in_use >= MAX_ROOMS or kept >= MAX_ROOMS + MAX_WITH_DEBTS
            if is_full and not _delete(db, unplayed):
                raise Refusal(503, "All the rooms are in use. Try again later.")
            db.execute("INSERT INTO rooms VALUES (?, 0, NULL, ?)", [room.id, self.now()])
            _write_evening(db, room)
            _insert(db, room, self.now())

    def latest(self, id: str) -> Room:
        with self._lock:
            for (body,) in self._rows(f"SELECT body FROM {_LATEST} WHERE id = ?", id):
                room = stored_form.load(body)
                return replace(room, evening=self._evening(id, room.listed))
        raise Refusal(404, "There is no such room. It may have expired.")

    def change(self, id: str, edit: Callable[[Room], Room]) -> Room:
        """Keep what `edit` makes of a room. If it loses a race, it is asked again."""
        while True:
            before = _less_its_news(self.latest(id))
            after = edit(before)
            if after == before or self._save(before, after):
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

    def due_by(self, moment: float) -> dict[str, int]:
        """The version of each room whose countdown ends by then, by its id."""
        return dict(self._rows("SELECT id, version FROM rooms WHERE due <= ?", moment))

    def restart_countdown(self, id: str, at_least: float = 0) -> None:
        with self._lock:
            if (seconds := seconds_for_the_move(self.latest(id))) is not None:
                due = self.now() + max(seconds, at_least)
                self._rows("UPDATE rooms SET due = ? WHERE id = ?", due, id)

    def expire(self) -> None:
        old = f"SELECT id FROM rooms WHERE touched < ? AND (touched < ? OR NOT {_HAS_DEBTS})"
        with self._transaction() as db:
            _delete(db, old, self.now() - KEEP_SECONDS, self.now() - KEEP_DEBTS_SECONDS)

    def _save(self, before: Room, room: Room) -> bool:
        is_only_claims = replace(room, claims=before.claims) == before
        room, seconds = replace(room, version=before.version + 1), seconds_for_the_move(room)
        with self._transaction() as db:
            # Of two changes that race, the second finds that the version has moved on.
            claim = "UPDATE rooms SET version = ? WHERE id = ? AND version = ? RETURNING touched"
            if not (won := db.execute(claim, [room.version, room.id, before.version]).fetchall()):
                return False
            # Whoever has only the link can neither keep a room alive nor add to what is stored.
            touched = won[0][0] if is_only_claims else self.now()
            db.execute("UPDATE rooms SET touched = ? WHERE id = ?", [touched, room.id])
            if not is_only_claims:
                room = replace(room, changed=room.version)
            elif before.changed < before.version:
                db.execute(
                    "DELETE FROM versions WHERE id = ? AND version = ?", [room.id, before.version]
                )
            # A friend who joins must not start the countdown again.
            if (room.moved, seconds) != (before.moved, seconds_for_the_move(before)):
                due = None if seconds is None else self.now() + seconds
                db.execute("UPDATE rooms SET due = ? WHERE id = ?", [due, room.id])
            if room.evening != before.evening:
                room = replace(room, listed=room.version)
                _write_evening(db, room)
            _insert(db, room, touched)
        with (news := self._news_of(room.id)):
            news.notify_all()
        return True

    def _upgrade(self, id: str, touched: float) -> None:
        """Before release 2.0.0, every version held the evening."""
        ((body,),) = self._rows(f"SELECT body FROM {_LATEST} WHERE id = ?", id)
        latest = stored_form.load(body)
        rooms = [*self.between(id, latest.version - MAX_VERSIONS, latest.version), latest]
        with self._transaction() as db:
            db.execute("DELETE FROM versions WHERE id = ?", [id])
            _write_evening(db, latest)
            for room in rooms:
                _insert(db, stored_form.upgraded(room), touched)

    def _read_evening(self, id: str, _listed: int) -> tuple[Json, ...]:
        return tuple(json.loads(self._rows("SELECT body FROM evenings WHERE id = ?", id)[0][0]))

    def _news_of(self, id: str) -> threading.Condition:
        with self._lock:
            return self._news.setdefault(id, threading.Condition())

    def _rows(self, query: str, *values: Any) -> list[Any]:
        with self._transaction() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db:
            yield self._db


def _less_its_news(room: Room) -> Room:
    """The phones have been told of the last move, so the next version must not tell it again."""
    return replace(room, update=room.update and room.update | {"events": []}, moved_for=None)


def _write_evening(db: sqlite3.Connection, room: Room) -> None:
    db.execute("REPLACE INTO evenings VALUES (?, ?)", [room.id, json.dumps(room.evening)])
    noting = (
        "REPLACE INTO debts VALUES (?)" if has_debts(room) else "DELETE FROM debts WHERE id = ?"
    )
    db.execute(noting, [room.id])


def _insert(db: sqlite3.Connection, room: Room, touched: float) -> None:
    is_owed = db.execute("SELECT 1 FROM debts WHERE id = ?", [room.id]).fetchone()
    room = replace(room, kept_until=touched + (KEEP_DEBTS_SECONDS if is_owed else KEEP_SECONDS))
    db.execute(
        "INSERT INTO versions VALUES (?, ?, ?)", [room.id, room.version, stored_form.dump(room)]
    )
    latest = "SELECT version FROM versions WHERE id = :id ORDER BY version DESC LIMIT :most"
    prune = (
        f"DELETE FROM versions WHERE id = :id AND (version < :began OR version NOT IN ({latest}))"
    )
    db.execute(prune, {"id": room.id, "most": MAX_VERSIONS, "began": room.began})


def _delete(db: sqlite3.Connection, query: str, *values: Any) -> bool:
    """Deletes the rooms whose ids the query gives, and says whether there were any."""
    ids = db.execute(query, values).fetchall()
    for table in ("rooms", "versions", "evenings", "debts"):
        db.executemany(f"DELETE FROM {table} WHERE id = ?", ids)
    return bool(ids)
