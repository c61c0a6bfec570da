"""The house, killed once before and once after each write and each call to the service."""

import os
import signal
import sys
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import records
import sqlalchemy as sql
from app import create_app
from cardroom import Cardroom
from flask import has_request_context, request
from house_settings import TERMS, from_environment
from tables import deals, seats, updates

# One chip each keeps the games short. Time runs out only when the test turns the clock.
settings = replace(from_environment(), terms=TERMS | {"chips": 1})
cardroom = Cardroom(replace(settings, seed_seconds=3600, turn_seconds=3600))
app = create_app(cardroom)
writing, post = cardroom.database.writing, cardroom.dealer.post


def occasion(function):
    """What tells this write or call from another. A tick is the same however far play has got."""
    if function == "public_keys":
        return f"sweeper {function}"
    counts = (deals.c.game, updates.c.step, seats.c.seed)
    with cardroom.database.reading() as db:
        progress = [db.scalar(sql.select(sql.func.count(column))) for column in counts]
    who = f"{request.path} {request.get_data()}" if has_request_context() else "sweeper"
    return f"{who.split()[0]} {function} {progress} {who}"


def crash_once(moment, occasion):
    text = f"{moment} {occasion}"
    mark = Path(os.environ["CRASHES"], sha256(text.encode()).hexdigest())
    try:
        # A link is made with its text in one step. Another thread's crash could leave a file empty.
        mark.symlink_to(text)
    except FileExistsError:
        return
    os.kill(os.getpid(), signal.SIGKILL)


def crashing_write():
    this = occasion(sys._getframe(1).f_code.co_name)

    @contextmanager
    def transaction():
        with writing() as db:
            yield db
            crash_once("before-write", this)
        crash_once("after-write", this)

    return transaction()


def crashing_post(path, **body):
    this = occasion(sys._getframe(1).f_code.co_name)
    crash_once("before-call", this)
    answer = post(path, **body)
    crash_once("after-call", this)
    return answer


def crashing_tick(*arguments):
    crash_once("before-write", "sweeper tick")
    advance_clock(*arguments)
    crash_once("after-write", "sweeper tick")


advance_clock, records.advance_clock = records.advance_clock, crashing_tick
cardroom.database.writing, cardroom.dealer.post = crashing_write, crashing_post
