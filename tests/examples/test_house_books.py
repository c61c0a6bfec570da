import csv
import io
import json
import os
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import records
import sqlalchemy as sql
from database import Database
from house_settings import TERMS
from sqlalchemy.dialects import postgresql
from tables import seats

from tests.support.games import RULES, rules_id
from tests.support.house import House, nets, play_out
from tests.support.released import FOLDER as RELEASED


def exported(house, file):
    status, said = house.command("books", file)
    assert status == 0, said
    return file.read_bytes().decode("utf-8-sig")


@pytest.mark.parametrize("rules", RULES, ids=rules_id)
def test_every_game_that_the_house_can_deal_sums_to_zero(new_house, rules):
    house = new_house(terms=TERMS | {"rules": rules, "chips": 1})
    update = play_out(house.begin("Ana", "Ben", "Cy"))
    while rules.get("final_roll") == "dot_out" and "carry_over" not in update:
        update = play_out(house.begin("Ana", "Ben", "Cy"))
    pots = [line["net"] for line in house.books() if line["account"] == "(pot)"]
    assert pots == (["300"] if "carry_over" in update else [])


def test_what_is_held_in_mid_game_is_the_buy_ins_and_each_line_names_its_unit(new_house):
    for currency in ("USD", "jpy", "coins"):
        house = new_house(terms=TERMS | {"stakes": {"chip_value": 100, "currency": currency}})
        house.begin("Ana", "Ben")
    lines = house.books()
    assert {(line["ended"], line["outcome"]) for line in lines} == {("", "unfinished")}
    assert (nets(lines[:3]), lines[2]["account"]) == ([-300, -300, 600], "(held)")
    assert [line["unit"] for line in lines[::3]] == ["USD 0.01", "JPY 1", "smallest unit of coins"]


def test_no_cell_runs_as_a_formula_however_the_file_is_split(house, tmp_path):
    names = ["=1+1", "a;=1+1;", 'a;"=1+1', "b; @SUM(A1)", "c,-2+3", "007", 'Zoë, "Z"']
    house.deal(*names)
    text = exported(house, tmp_path / "books.csv")
    for delimiter in ",;\t":
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
            rows = csv.reader(io.StringIO(text), delimiter=delimiter, quoting=quoting)
            starts = {cell.lstrip(' "')[:2] for row in rows for cell in row}
            assert not starts & {"=1", "@S", "-2", "00"}
    assert [line["name"].replace("'", "") for line in house.books()[:-1]] == names


@pytest.mark.parametrize("address", ["{}", "sqlite:///{}", "sqlite:///file:{}?uri=true"])
def test_the_books_cannot_be_written_over_the_database(server, tmp_path, address):
    house = House(server.url, address.format(tmp_path / "db"))
    house.deal("Ana", "Ben")
    (tmp_path / "link").hardlink_to(tmp_path / "db")
    for name in ("db", "db-wal", "link", "no such folder/books.csv"):
        assert house.command("books", tmp_path / name)[0] == 1
    assert len(house.books()) == 3


def test_the_dates_are_ones_that_a_spreadsheet_reads(house):
    play_out(house.begin("Ana", "Ben"))
    assert {(x["started"], x["ended"]) for x in house.books()} == {("1970-01-01 00:16:40",) * 2}


def test_no_transaction_is_open_while_the_books_reader_is_awaited(house, tmp_path):
    house.deal(*"ABCDEFGH")
    os.mkfifo(pipe := tmp_path / "pipe")
    engine, has_ended = house.cardroom.database.engine, threading.Event()
    sql.event.listen(engine, "commit", lambda _: has_ended.set())
    with ThreadPoolExecutor(1) as pool:
        exporting = pool.submit(house.command, "books", pipe)
        ended_first = has_ended.wait(10)
        lines = pipe.read_text(encoding="utf-8-sig").splitlines()
    assert (ended_first, exporting.result()[0], len(lines)) == (True, 0, 10)


@pytest.mark.parametrize("end", ["won", "refunded"])
def test_a_game_is_paid_only_under_its_rows_lock(house, end):
    """SQLite has no such lock, so this reads each statement as PostgreSQL would get it."""
    phones, engine, transactions = house.begin("Ana", "Ben"), house.cardroom.database.engine, []

    def note(_, statement, *__):
        transactions[-1].append(str(statement.compile(dialect=postgresql.dialect())))

    sql.event.listen(engine, "begin", lambda _: transactions.append([]))
    sql.event.listen(engine, "before_execute", note)
    play_out(phones) if end == "won" else house.cardroom.refund(phones[0].game(), force=True)
    (paying,) = [each for each in transactions if "INSERT INTO ledger" in " ".join(each)]
    assert re.search(r"FROM deals .*WHERE deals.game = .* FOR UPDATE$", paying[0], re.DOTALL)


def test_a_checkpoint_needs_no_further_connection_once_it_holds_the_lock(house):
    """Writers who wait for that lock may have taken all the rest."""

    def take_the_rest(_connection, _cursor, statement, *_):
        while statement == "BEGIN IMMEDIATE" and engine.pool.checkedout() < engine.pool.size():
            taken.append(held.enter_context(engine.connect()))

    engine, taken = house.cardroom.database.engine, []
    sql.event.listen(engine, "after_cursor_execute", take_the_rest)
    with ExitStack() as held:
        house.cardroom.database.checkpoint()
    assert len(taken) == engine.pool.size() - 2


def test_sqlite_makes_a_checkpoint_only_while_writers_are_shut_out(house, tmp_path):
    database, refusals = house.cardroom.database, []

    def try_to_write(_, __, statement, *___):
        if "wal_checkpoint" in statement:
            other = sqlite3.connect(tmp_path / "db", timeout=0)
            with closing(other), pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("BEGIN IMMEDIATE")
            refusals.append(statement)

    house.deal("Ana", "Ben")
    sql.event.listen(database.engine, "before_cursor_execute", try_to_write)
    house.run_for(0)
    with database.reading() as db:
        assert (len(refusals), db.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar()) == (1, 0)
    assert b"Ana" in (tmp_path / "db").read_bytes()


def test_no_password_is_printed():
    database = Database("postgres://house:sesame@db.example/games?password=sesame")
    assert database.name == "postgresql+psycopg://house:***@db.example/games"


def test_starting_reads_no_game(house):
    house.deal("Ana", "Ben")
    database, asked = house.cardroom.database, []
    sql.event.listen(database.engine, "before_cursor_execute", lambda *call: asked.append(call[2]))
    with database.writing() as db:
        records.prepare(db, 60)
    assert (len(asked) > 1, re.findall(r"FROM (?!clock)\w+", " ".join(asked))) == (True, [])


@pytest.mark.parametrize(
    "file", sorted(RELEASED.glob("*/platform.json")), ids=lambda file: file.parent.name
)
def test_a_database_of_a_release_keeps_its_books_its_hashes_and_its_game(new_house, tmp_path, file):
    """Each was made by that release's own example. Never record one again."""
    recorded = json.loads(file.read_text(encoding="utf-8"))
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.executescript("\n".join(recorded["dump"]))
    new_house()
    house, books = new_house(seed_seconds=1, turn_seconds=1), recorded["books"]
    lines = list(csv.reader(io.StringIO(exported(house, tmp_path / "books.csv"))))
    # Earlier releases wrote each date with a `T` and a zone.
    books = [[re.sub(r"T(\d\d:.*)\+00:00", r" \1", cell) for cell in line] for line in books]
    assert [line[: len(books[0])] for line in lines[: len(books)]] == books

    with house.cardroom.database.reading() as db:
        game = records.game(db, recorded["unfinished"])
    player = game.state["players"][0]
    phone = house.phone("Ana")
    assert phone.send("/sit", {"name": "Ana", "seed_hash": player["seed_hash"]})[0] == 409
    with phone.client.session_transaction() as session:
        session["account"] = game.seats[0].account
    if "cookie" in recorded:
        name, value = recorded["cookie"]
        signer = house.app.session_interface.get_signing_serializer(house.app)
        assert phone.client.get_cookie(name)
        assert signer.loads(value)["account"] == game.seats[0].account
    while "next" in phone.view()["update"]:
        house.run_for(5)
    paid = [line for line in house.books() if line["game"] == recorded["unfinished"]]
    assert nets(paid) == [-300, 15, 285]


def test_a_game_that_was_declined_under_release_2_0_is_still_called_off(house):
    ana, ben = house.deal("Ana", "Ben")
    ana.give_seed()
    with house.cardroom.database.writing() as db:
        db.execute(seats.update().filter_by(seat=1).values(has_declined=True))
        records.allow(db, ben.game(), 0)
    assert ben.send("/seed", {"game": ben.game(), "seed": ben.seed})[1]["code"] == "called_off"
    house.run_for(0)
    assert ana.state()["no_winner"] == "void"
