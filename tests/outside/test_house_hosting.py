"""The house on the databases that people host it on."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import database
import pytest
import records
from sqlalchemy.exc import DBAPIError
from tables import clock

from tests.support.games import DEALER_KEY
from tests.support.house import House, HttpPhone, deal, hash_of, nets, play_out
from tests.support.postgres import pgbouncer, postgres
from tests.support.server import BIN, ROOT, Process, free_port
from tests.support.tools import run


def test_on_postgresql_behind_pgbouncer_a_fault_stays_at_its_table(server, monkeypatch):
    with postgres() as direct, pgbouncer(direct) as address, ThreadPoolExecutor(6) as pool:
        house = House(server.url, address, turn_seconds=1)
        stuck, free = house.begin("Ana", "Ben"), house.begin("Cy", "Di")
        game, frozen = stuck[0].game(), database.Database(direct)

        # Another process has frozen with one game's lock, and one more with the lobby's.
        with frozen.engine.begin() as db:
            records.game(db, game, locked=True)
            records.lock(db, records.LOBBY)
            house.run_for(2)
            assert (stuck[0].state()["step"], free[0].state()["step"]) == (1, 3)
            play_out(free)
            db.execute(clock.update().values(seconds=clock.c.seconds))
            house.run_for(0)

            monkeypatch.setattr(database, "_LIMITS", database._LIMITS.replace("'6s'", "'50ms'"))
            assert stuck[0].send("/roll", {"game": game, "step": 1})[1]["code"] == "database_down"
            assert free[0].send("/stand", {})[0] == 503
            monkeypatch.undo()

        # The house's own transaction loses its lock once it has gone silent.
        with monkeypatch.context() as patch:
            patch.setattr(database, "_LIMITS", database._LIMITS.replace("'5s'", "'200ms'"))
            silent = frozen.writing()
            records.game(silent.__enter__(), game, locked=True)
        moves = pool.map(lambda _: stuck[0].send("/roll", {"game": game, "step": 1})[0], range(6))
        assert (set(moves), stuck[0].state()["step"]) == ({200}, 2)
        with pytest.raises(DBAPIError):
            silent.__exit__(None, None, None)
        play_out(stuck)
        assert nets(house.books()) == [-300, -300, 15, 15, 285, 285]

        def sit(number):
            return house.phone("").send("/sit", {"name": "Eve", "seed_hash": hash_of(str(number))})

        assert sorted(status for status, _ in pool.map(sit, range(6))) == [200] + [409] * 5
        for each in (frozen, house.cardroom.database):
            each.close()


def test_a_database_that_goes_silent_is_logged_and_waited_for():
    as_oneself = [] if os.geteuid() == 0 else ["--user", "--map-current-user", "--keep-caps"]
    # Debian keeps `nft` off an ordinary user's path.
    settings = "PYTHONPATH=examples/house", f"PATH={os.environ['PATH']}:/usr/sbin"
    script = sys.executable, "-m", "tests.support.silent_database", os.readlink("/proc/self/ns/net")
    printed = run("unshare", *as_oneself, "--net", "env", *settings, *script, cwd=ROOT)
    print(printed)
    assert printed.endswith("the house moves again\n")


def test_after_a_clean_stop_the_sqlite_file_alone_holds_everything(server, tmp_path):
    port, folder = free_port(), ROOT / "examples/house"
    settings = {"PLATFORM_SERVICE": server.url, "PLATFORM_DEALER_KEY": DEALER_KEY}
    command = [BIN / "gunicorn", "--bind", f"127.0.0.1:{port}"]
    with Process(
        command, port, cwd=folder, PLATFORM_DATABASE=f"{tmp_path}/db", **settings
    ) as house:
        phones = deal([HttpPhone(house.url, name) for name in ("Ana", "Ben")])
        for phone in phones:
            phone.client.close()
        assert (house.stop(), "Traceback" in house.err.read_text()) == (0, False)
    assert len(House(server.url, shutil.copy(tmp_path / "db", tmp_path / "copy")).books()) == 3
