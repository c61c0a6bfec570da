"""What each game owes to whom, and the books as CSV. Every game's entries sum to zero."""

import csv
import re
from collections.abc import Sequence
from itertools import groupby
from typing import TextIO

import sqlalchemy as sql
from house_settings import Json
from records import Entry, Row
from tables import deals, games, ledger, seats

# The accounts that are not players: the fee, the stakes of a game in play, and a pot nobody won.
HOUSE, HELD, POT = "(house)", "(held)", "(pot)"
# The unit in which each currency's amounts are written. Add the currencies that you take.
UNITS = {"USD": "USD 0.01", "EUR": "EUR 0.01", "GBP": "GBP 0.01", "JPY": "JPY 1", "KRW": "KRW 1"}
COLUMNS = [*games.c.keys(), "account", "name", "paid_in", "paid_out", "net", "unit"]


def entries_of_end(players: Sequence[Row], update: Json) -> list[Entry]:
    entries = [
        (player.account, player.name, payout["paid_in"], payout["paid_out"])
        for player, payout in zip(players, update["payouts"], strict=True)
    ]
    entries.append((HOUSE, "", 0, update.get("fee", 0)))
    if unwon := update.get("carry_over"):
        entries.append((POT, "", 0, unwon))
    return entries


def entries_of_refund(players: Sequence[Row]) -> list[Entry]:
    return [(player.account, player.name, player.paid_in, player.paid_in) for player in players]


def export(db: sql.Connection, file: TextIO) -> int:
    """Writes a line for each account in each game, and gives the number of games."""
    books, count = csv.writer(file), 0
    books.writerow(COLUMNS)
    rows = db.execute(_lines().execution_options(yield_per=1000))
    for about, lines in groupby(rows, lambda row: row[:6]):
        game, started, ended, outcome, currency, chip_value = about
        entries = [line[6:10] for line in lines]
        if not outcome:
            entries.append((HELD, "", 0, sum(paid_in for _, _, paid_in, _ in entries)))
        unit = UNITS.get(currency.upper(), f"smallest unit of {currency}")
        terms = (
            game,
            _date(started),
            _date(ended),
            outcome or "unfinished",
            _text(currency),
            chip_value,
        )
        for account, name, paid_in, paid_out in entries:
            money = paid_in, paid_out, paid_out - paid_in
            books.writerow([*terms, _text(account), _text(name), *money, _text(unit)])
        count += 1
    return count


def _lines() -> sql.Executable:
    """The ledger of each game that has ended, and the stakes of each that has not."""
    dealt = games.join(deals, deals.c.game == games.c.game)
    its_seat = (seats.c.game == ledger.c.game) & (seats.c.account == ledger.c.account)
    order = deals.c.number.label("number"), seats.c.seat.label("seat")
    paid = sql.select(games, *ledger.c["account", "name", "paid_in", "paid_out"], *order)
    held = sql.select(games, *seats.c["account", "name", "paid_in"], sql.literal(0), *order)
    lines = sql.union_all(
        paid.select_from(
            dealt.join(ledger, ledger.c.game == games.c.game).outerjoin(seats, its_seat)
        ),
        held.select_from(dealt.join(seats, seats.c.game == games.c.game)).where(
            games.c.ended.is_(None)
        ),
    )
    columns = lines.selected_columns
    return lines.order_by(columns.number, columns.seat.nulls_last(), columns.account)


def _date(stored: str | None) -> str:
    """UTC, as `2030-01-31 20:05:00`. With a `T` or a zone, a spreadsheet would read it as text."""
    return (stored or "")[:19].replace("T", " ")


def _text(value: str) -> str:
    """A spreadsheet would run `=1+1`, and turn `007` into 7. A `'` before it stops both.

    It may also start a new cell at any semicolon or tab, where it ignores the file's quotes.
    """
    if value in ("", HOUSE, HELD, POT):
        return value
    guarded = re.sub(r"""(?<=[,;\t\r\n])(?=[\s"]*[-=+@\uff1d\uff0b\uff0d\uff20])""", "'", value)
    return guarded if value[0].isalpha() else f"'{guarded}"
