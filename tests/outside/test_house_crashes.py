"""A copy of the house under gunicorn, with two processes that keep being killed."""

import os
import shutil
from contextlib import nullcontext, suppress

import pytest
import requests
from database import Database
from tables import clock

from tests.support.games import DEALER_KEY
from tests.support.house import HttpPhone, books_of, play_out
from tests.support.postgres import postgres
from tests.support.server import BIN, ROOT, Process, free_port, wait_until

WRITES = ["/sit sit", "/deal deal", "/seed give_seed", "/stand stand", "/roll _move"]
WRITES += ["sweeper _move", "sweeper tick"]
CALLS = ["/deal deal", "/roll _move", "sweeper _move", "sweeper public_keys"]


class PersistentPhone(HttpPhone):
    """It asks again until it gets an answer, as the page and its player do."""

    def send(self, path, body):
        def answer():
            with suppress(requests.RequestException):
                return HttpPhone.send(self, path, body)

        return wait_until(answer, 60)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_every_game_ends_and_is_paid_once_whenever_the_house_dies(kind, server, client, tmp_path):
    copy, crashes = (
        shutil.copytree(ROOT / "examples/house", tmp_path / "house"),
        tmp_path / "crashes",
    )
    shutil.copy(ROOT / "tests/support/crashing_house.py", copy)
    crashes.mkdir()
    port = free_port()
    command = [BIN / "gunicorn", "--bind", f"127.0.0.1:{port}", "crashing_house:app"]
    settings = {"PLATFORM_SERVICE": server.url, "PLATFORM_DEALER_KEY": DEALER_KEY}
    with (
        postgres() if kind == "postgresql" else nullcontext(str(tmp_path / "db")) as address,
        Process(
            command, port, "/", copy, CRASHES=str(crashes), PLATFORM_DATABASE=address, **settings
        ) as house,
    ):
        database = Database(address)
        ana, ben = phones = [PersistentPhone(house.url, name) for name in ("Ana", "Ben")]
        for phone in phones:
            phone.view()
        verdicts = []
        for story in ("both play", "both leave", "Ben withholds"):
            ana.sit()
            ana.ok("/stand")
            for phone in phones:
                phone.sit()
            ana.ok("/deal")
            ana.give_seed()
            if story.startswith("both"):
                ben.give_seed()
                wait_until(lambda: ana.state()["step"])
            if story == "both play":
                play_out(phones)
            while (state := ana.state())["phase"] != "finished":
                with database.writing() as db:
                    db.execute(clock.update().values(seconds=clock.c.seconds + 3600))
                wait_until(lambda step=state["step"]: ana.state()["step"] > step)
            verdicts.append(client.ok("verify", start=ben.view()["start"], end=ben.state()))
        lines = books_of(database)
        database.engine.dispose()
        assert "Traceback" not in house.err.read_text()

    assert [verdict.get("missing_seats") for verdict in verdicts] == [None, None, [1]]
    owed = [[*(each["net"] for each in v["payouts"]), v["fee"]] for v in verdicts]
    assert [int(line["net"]) for line in lines] == [net for game in owed for net in game]
    happened = {" ".join(os.readlink(mark).split()[:3]) for mark in crashes.iterdir()}
    for kind, places in (("write", WRITES), ("call", CALLS)):
        wanted = {f"{when}-{kind} {place}" for when in ("before", "after") for place in places}
        assert wanted - happened == set()
