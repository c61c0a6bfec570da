"""What the house asks of PostgreSQL. tests/outside/test_house_hosting.py has a real one."""

from contextlib import nullcontext
from unittest.mock import MagicMock

import pytest
from database import Database
from sqlalchemy import event


class Stop(Exception):
    pass


def options_for(address):
    def connect(_dialect, _record, _arguments, options):
        raise Stop(options)

    engine = Database(address).engine
    event.listen(engine, "do_connect", connect)
    with pytest.raises(Stop) as stop:
        engine.connect()
    return stop.value.args[0]


def test_the_operators_own_limits_win():
    names = "connect_timeout", "tcp_user_timeout", "keepalives_idle", "prepare_threshold"
    usual = options_for("postgres://house@127.0.0.1/db")
    own = options_for("postgres://house@127.0.0.1/db?connect_timeout=30&tcp_user_timeout=0")
    assert [usual[name] for name in names] == [5, 4000, 1, None]
    assert [own[name] for name in names] == ["30", "0", 1, None]


def test_so_does_their_wait_for_sqlite(tmp_path):
    for query, wanted in (("", 5000), ("?timeout=30", 30_000)):
        with Database(f"sqlite:///{tmp_path}/db{query}").at_once() as db:
            assert db.exec_driver_sql("PRAGMA busy_timeout").scalar() == wanted


def test_a_write_is_limited_as_a_whole_however_many_are_ahead_of_it():
    database, db = Database("postgres://house@127.0.0.1/db"), MagicMock()
    database.engine = MagicMock()
    database.engine.connect().execution_options.return_value = nullcontext(db)
    with database.writing():
        (limits,) = db.exec_driver_sql.call_args.args
    assert "set_config('statement_timeout', '6s', true)" in limits
