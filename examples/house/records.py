"""The queries and writes of play. Each works inside the transaction that it is given."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sql
from house_settings import Json
from sqlalchemy import Connection, bindparam, select
from tables import clock, deals, games, hashes, ledger, lobby, metadata, seats, updates

Row = sql.Row[*tuple[Any, ...]]
Entry = tuple[str, str, int, int]
# More moves than a page that asks once a second can miss.
RECENT_MOVES = 4
# PostgreSQL's advisory locks. SQLite has one lock, which every writer takes.
LOBBY, SCHEMA = 4275, 4276

# Every phone asks for these each second, and building a query costs as much as running it.
_CLOCK = select(clock)
_WAITING = (
    select(lobby)
    .where(lobby.c.terms == bindparam("terms"), lobby.c.last_asked > bindparam("since"))
    .order_by(lobby.c.number)
)
_DEAL = select(deals).filter_by(game=bindparam("id"))
_SEATS = select(seats).filter_by(game=bindparam("id")).order_by(seats.c.seat)
_UPDATES = select(updates.c.body).filter_by(game=bindparam("id"))
_START = _UPDATES.filter_by(step=0)
_RECENT = _UPDATES.order_by(updates.c.step.desc()).limit(RECENT_MOVES)
_OWN = select(seats.c.game).filter_by(account=bindparam("account"))
_LATEST = _OWN.join(deals, deals.c.game == seats.c.game).order_by(deals.c.number.desc()).limit(1)
_REFUNDED = _OWN.join(games, games.c.game == seats.c.game).where(games.c.outcome == "refunded")


@dataclass(frozen=True)
class Game:
    id: str
    # The latest, with the events of the last few moves.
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


def lock(db: Connection, what: int) -> None:
    if db.dialect.name == "postgresql":
        db.execute(select(sql.func.pg_advisory_xact_lock(what)))


def prepare(db: Connection, seconds_to_resume: float) -> None:
    """Makes the tables, and takes in the games of a database from before `deals`."""
    lock(db, SCHEMA)
    if sql.inspect(db).has_table("deals"):
        # It changes nothing, but fails on a database that cannot be written.
        db.execute(clock.delete().where(sql.false()))
        return
    metadata.create_all(db)
    db.execute(clock.insert().values(seconds=0, last_tick=0))
    if db.dialect.name == "sqlite":
        # Its `rowid` has the order of play. No release before `deals` ran on PostgreSQL.
        earlier = select(games.c.game, games.c.ended).order_by(sql.text("rowid"))
        for game, ended in db.execute(earlier).all():
            start = start_of(db, game)
            accounts = [player["id"] for player in start["players"]]
            _add_deal(db, start, accounts, None if ended else seconds_to_resume)


def read_clock(db: Connection) -> Row:
    return db.execute(_CLOCK).one()


def advance_clock(db: Connection, before: Row, seconds: float, last_tick: float) -> None:
    """It does nothing if another process has ticked since `before`, or is ticking now."""
    same = select(clock.c.last_tick).filter_by(last_tick=before.last_tick)
    free = clock.c.last_tick.in_(same.with_for_update(skip_locked=True).correlate(None))
    after = {"seconds": clock.c.seconds + seconds, "last_tick": last_tick}
    db.execute(clock.update().where(free).values(after))


def waiting(db: Connection, terms: Json, asked_since: float) -> Sequence[Row]:
    """A seat that was taken on other terms does not count."""
    return db.execute(_WAITING, {"terms": json.dumps(terms), "since": asked_since}).all()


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


def game(db: Connection, id: str, locked: bool = False) -> Game | None:
    if not (deal := db.execute(_DEAL.with_for_update() if locked else _DEAL, {"id": id}).first()):
        return None
    players = db.execute(_SEATS, {"id": id}).all()
    recent = [json.loads(body) for body in db.scalars(_RECENT, {"id": id})]
    events = [event for update in reversed(recent) for event in update["events"]]
    return Game(id, recent[0] | {"events": events}, players, deal.due)


def start_of(db: Connection, game: str) -> Json:
    body = db.execute(_START, {"id": game}).scalar_one()
    return dict(json.loads(body)["state"])


def latest_game(db: Connection, account: str) -> Game | None:
    id = db.scalar(_LATEST, {"account": account})
    return game(db, id) if id else None


def refunded_games(db: Connection, account: str) -> list[str]:
    return list(db.scalars(_REFUNDED, {"account": account}))


def missed_seeds(db: Connection, account: str) -> list[float]:
    """When the last two voids that name this account were made, the latest first."""
    own = select(games.c.ended).join(seats, games.c.game == seats.c.game)
    named = own.filter_by(account=account, seed=None).where(games.c.outcome == "void")
    dates = db.scalars(named.order_by(games.c.ended.desc()).limit(2))
    return [datetime.fromisoformat(date).timestamp() for date in dates]


def overdue_games(db: Connection) -> list[str]:
    """A game that is locked is left out, so that it cannot hold up the rest."""
    overdue = select(deals.c.game).where(deals.c.due <= read_clock(db).seconds)
    return list(db.scalars(overdue.order_by(deals.c.due).with_for_update(skip_locked=True)))


def add_game(db: Connection, first: Json, accounts: list[str], seconds: float, now: float) -> None:
    state = first["state"]
    price = {name: state["stakes"][name] for name in ("currency", "chip_value")}
    db.execute(games.insert().values(game=state["seal"]["game_id"], started=_date(now), **price))
    _add_deal(db, state, accounts, read_clock(db).seconds + seconds)
    add_update(db, first)


def _add_deal(db: Connection, start: Json, accounts: list[str], due: float | None) -> None:
    game, price = start["seal"]["game_id"], start["stakes"]["chip_value"]
    db.execute(deals.insert().values(game=game, public_key=start["seal"]["public_key"], due=due))
    for seat, (account, player) in enumerate(zip(accounts, start["players"], strict=True)):
        who = {"account": account, "name": player["name"], "paid_in": player["chips"] * price}
        db.execute(seats.insert().values(game=game, seat=seat, **who))
        if "seed_hash" in player and not has_seen(db, player["seed_hash"]):
            db.execute(hashes.insert().values(hash=player["seed_hash"]))


def add_update(db: Connection, update: Json) -> None:
    key = {"game": update["state"]["seal"]["game_id"], "step": update["state"]["step"]}
    db.execute(updates.insert().values(**key, body=json.dumps(update)))


def set_seed(db: Connection, game: str, account: str, seed: str) -> None:
    db.execute(seats.update().filter_by(game=game, account=account).values(seed=seed))


def allow(db: Connection, game: str, seconds: float) -> None:
    """Sets how long the house waits, from now."""
    db.execute(deals.update().filter_by(game=game).values(due=read_clock(db).seconds + seconds))


def end_game(db: Connection, game: str, outcome: str, entries: list[Entry], now: float) -> None:
    db.execute(games.update().filter_by(game=game).values(ended=_date(now), outcome=outcome))
    db.execute(deals.update().filter_by(game=game).values(due=None))
    db.execute(ledger.insert().values([(game, *entry) for entry in entries]))


def _date(now: float) -> str:
    return datetime.fromtimestamp(now, UTC).isoformat(timespec="seconds")
