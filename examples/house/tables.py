"""What the house stores."""

import sqlalchemy as sql
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, Table, Text

metadata = sql.MetaData()

# Every Update is kept and none is changed, since they are the evidence in a dispute.
updates = Table(
    "updates",
    metadata,
    Column("game", Text, primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("body", Text),
)
games = Table(
    "games",
    metadata,
    Column("game", Text, primary_key=True),
    Column("started", Text),
    Column("ended", Text),
    Column("outcome", Text),
    Column("currency", Text),
    Column("chip_value", BigInteger),
)
ledger = Table(
    "ledger",
    metadata,
    Column("game", Text, primary_key=True),
    Column("account", Text, primary_key=True),
    Column("name", Text),
    Column("paid_in", BigInteger),
    Column("paid_out", BigInteger),
)
# A seed that has served one game may be known, and then protects nobody.
hashes = Table("hashes", metadata, Column("hash", Text, primary_key=True))
deals = Table(
    "deals",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("game", Text, unique=True),
    Column("public_key", Text, index=True),
    # When the house stops waiting, by its own clock. Null once the game has ended.
    Column("due", Double, index=True),
)
seats = Table(
    "seats",
    metadata,
    Column("game", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("account", Text, index=True),
    Column("name", Text),
    Column("paid_in", BigInteger),
    Column("seed", Text),
    # Only release 2.0.0 set this.
    Column("has_declined", Boolean, default=False),
)
lobby = Table(
    "lobby",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("account", Text, unique=True),
    Column("name", Text),
    Column("seed_hash", Text),
    Column("terms", Text),
    Column("last_asked", Double),
)
# One row. `seconds` counts only the time in which the house and the service were both up.
clock = Table("clock", metadata, Column("seconds", Double), Column("last_tick", Double))
