"""The queries and writes of play. Each works inside the transaction that it is given."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sql
from database import clock, deals, games, hashes, ledger, lobby, metadata, seats, updates
from house_settings import Json
from sqlalchemy import Connection, select

Row = sql.Row[*tuple[Any, ...]]
Entry = tuple[str, str, int, int]


@dataclass(frozen=True)
class Game:
    id: str
    update: Json
    seats: Sequence[Row]
    due: float | None

    @property
    def state(self) -> Json:
        return dict(self.update["state"])

    @property
    def is_over(self) -> bool:
        return self.due is None

    def has_seed_of(self, seat: Row) -> bool:
        """The house holds it, or it is in the state already."""
        return bool(seat.seed) or "seed" in self.state["players"][seat.seat]


def prepare(db: Connection, seconds_to_resume: float) -> None:
    """Makes any missing tables, and takes in the games of a database from before `deals`."""
    metadata.create_all(db)
    if not db.execute(select(clock)).first():
        db.execute(clock.insert().values(seconds=0, last_tick=0))
    earlier = select(games.c.game, games.c.ended).where(games.c.game.not_in(select(deals.c.game)))
    if db.execute(earlier).first():
        due = read_clock(db).seconds + seconds_to_resume
        # Such a database is SQLite's, whose `rowid` has the order of play.
        for game, ended in db.execute(earlier.order_by(sql.text("rowid"))).all():
            start = select(updates.c.body).filter_by(game=game, step=0)
            _add_deal(
                db, json.loads(db.execute(start).scalar_one())["state"], None if ended else due
            )


def read_clock(db: Connection) -> Row:
    return db.execute(select(clock)).one()


def set_clock(db: Connection, seconds: float, last_tick: float) -> None:
    db.execute(clock.update().values(seconds=seconds, last_tick=last_tick))


def waiting(db: Connection, terms: Json, asked_since: float) -> Sequence[Row]:
    """A seat that was taken on other terms does not count."""
    query = select(lobby).filter_by(terms=json.dumps(terms)).where(lobby.c.last_asked > asked_since)
    return db.execute(query.order_by(lobby.c.number)).all()


def sit(db: Connection, account: str, name: str, seed_hash: str, terms: Json, now: float) -> None:
    stand(db, account)
    seat = {"account": account, "name": name, "seed_hash": seed_hash, "last_asked": now}
    db.execute(lobby.insert().values(**seat, terms=json.dumps(terms)))


def keep_waiting(db: Connection, account: str, now: float) -> None:
    db.execute(lobby.update().filter_by(account=account).values(last_asked=now))


def stand(db: Connection, account: str) -> None:
    db.execute(lobby.delete().filter_by(account=account))


def drop_lapsed(db: Connection, asked_since: float) -> None:
    db.execute(lobby.delete().where(lobby.c.last_asked <= asked_since))


def has_seen(db: Connection, seed_hash: str) -> bool:
    return bool(db.execute(select(hashes).filter_by(hash=seed_hash)).first())


def public_keys(db: Connection) -> list[str]:
    return sorted(db.scalars(select(deals.c.public_key).distinct()))


def game(db: Connection, id: str) -> Game | None:
    if not (deal := db.execute(select(deals).filter_by(game=id)).first()):
        return None
    latest = select(updates.c.body).filter_by(game=id).order_by(updates.c.step.desc()).limit(1)
    players = db.execute(select(seats).filter_by(game=id).order_by(seats.c.seat)).all()
    return Game(id, json.loads(db.execute(latest).scalar_one()), players, deal.due)


def latest_game(db: Connection, account: str) -> Game | None:
    own = select(seats.c.game).filter_by(account=account).join(deals, deals.c.game == seats.c.game)
    id = db.scalar(own.order_by(deals.c.number.desc()).limit(1))
    return game(db, id) if id else None


def refunded_games(db: Connection, account: str) -> list[str]:
    own = select(seats.c.game).filter_by(account=account).join(games, games.c.game == seats.c.game)
    return list(db.scalars(own.where(games.c.outcome == "refunded")))


def overdue_games(db: Connection) -> list[str]:
    overdue = select(deals.c.game).where(deals.c.due <= read_clock(db).seconds)
    return list(db.scalars(overdue.order_by(deals.c.due)))


def updates_of(db: Connection, game: str) -> list[Json]:
    bodies = db.scalars(select(updates.c.body).filter_by(game=game).order_by(updates.c.step))
    return [json.loads(body) for body in bodies]


def add_game(db: Connection, first: Json, seconds: float) -> None:
    state = first["state"]
    price = {name: state["stakes"][name] for name in ("currency", "chip_value")}
    db.execute(games.insert().values(game=state["seal"]["game_id"], started=_now(), **price))
    _add_deal(db, state, read_clock(db).seconds + seconds)
    add_update(db, first)


def _add_deal(db: Connection, start: Json, due: float | None) -> None:
    game, price = start["seal"]["game_id"], start["stakes"]["chip_value"]
    db.execute(deals.insert().values(game=game, public_key=start["seal"]["public_key"], due=due))
    for seat, player in enumerate(start["players"]):
        who = {"account": player["id"], "name": player["name"], "paid_in": player["chips"] * price}
        db.execute(seats.insert().values(game=game, seat=seat, **who))
        if "seed_hash" in player and not has_seen(db, player["seed_hash"]):
            db.execute(hashes.insert().values(hash=player["seed_hash"]))


def add_update(db: Connection, update: Json) -> None:
    """Every move adds one to `step`, so the second of two that race gets an `IntegrityError`."""
    key = {"game": update["state"]["seal"]["game_id"], "step": update["state"]["step"]}
    db.execute(updates.insert().values(**key, body=json.dumps(update)))


def set_seat(db: Connection, game: str, account: str, **values: Any) -> None:
    db.execute(seats.update().filter_by(game=game, account=account).values(**values))


def allow(db: Connection, game: str, seconds: float) -> None:
    """Sets how long the house waits, from now."""
    db.execute(deals.update().filter_by(game=game).values(due=read_clock(db).seconds + seconds))


def postpone(db: Connection, game: str, seconds: float) -> None:
    """Unless another process has moved or ended the game meanwhile."""
    now = read_clock(db).seconds
    overdue = deals.update().filter_by(game=game).where(deals.c.due <= now)
    db.execute(overdue.values(due=now + seconds))


def end_game(db: Connection, game: str, outcome: str, entries: list[Entry]) -> None:
    db.execute(games.update().filter_by(game=game).values(ended=_now(), outcome=outcome))
    db.execute(deals.update().filter_by(game=game).values(due=None))
    db.execute(ledger.insert().values([(game, *entry) for entry in entries]))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
