"""What a move costs, as the relay gets more rooms or a longer evening."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median, median_low
from tempfile import TemporaryDirectory

import requests

from tests.support.rooms import Phone, relay
from tools.bench.gauges import service

FEW, MANY, PHONES, SECONDS_A_MOVE, MOVES, GAMES = 5, 45, 4, 2, 5, 32


def measure(pinned, rounds):
    pairs = [(delay(pinned, FEW), delay(pinned, MANY)) for _ in range(rounds)]
    ratio, few, many = median_low((many / few, few, many) for few, many in pairs)
    both = f"{many * 1000:.1f} against {few * 1000:.1f} ms"
    yield f"a move, with {MANY} rooms against {FEW}", f"{ratio:.2f} times as long ({both})"
    yield from long_evening(pinned)


def long_evening(pinned):
    with (
        TemporaryDirectory() as folder,
        service(pinned) as server,
        relay(server, f"{folder}/db", wrapper=pinned) as running,
    ):
        phones, moves, arrivals = (
            sit_down(running.url, {"chip_value": 25, "currency": "USD"}),
            [],
            [],
        )
        for _ in range(GAMES):
            moves.append(play_out(phones, arrivals))
            assert all(phone.act("agree").ok for phone in phones)
            assert phones[0].act("start").ok
        late = median(play_out(phones, arrivals := []))
        both = (
            f"{late / median(moves[0]):.2f} times ({late:.0f} against {median(moves[0]):.0f} bytes)"
        )
        yield f"a move's size after {GAMES} games of four, against the first", both
        yield "arriving then, at the worst moment of a game", f"{max(arrivals) / 1000:.0f} kB"
        stranger, stored = Phone(running.url, phones[0].room), []
        for _ in range(2):
            for number in range(500):
                assert stranger.post(
                    ("join", "claim")[number % 2], name=("Eve", "Ana")[number % 2]
                ).ok
            with closing(sqlite3.connect(f"{folder}/db")) as db:
                stored.append(db.execute("SELECT total(length(body)) FROM versions").fetchone()[0])
        yield (
            "what is stored after a stranger's 1,000 requests, against 500",
            f"{stored[1] / stored[0]:.2f} times",
        )


def play_out(phones, arrivals):
    """The bytes of each move. Those that a newcomer would be sent are added to `arrivals`."""
    sizes, room = [], phones[0].latest()
    while due := room["update"].get("next"):
        assert phones[due["seat"]].post("move", version=room["version"]).ok
        (room,) = phones[0].versions(**{"Last-Event-ID": str(room["version"])})
        sizes.append(len(json.dumps(room)))
        arrivals.append(len(json.dumps(phones[0].versions())))
    return sizes


def delay(pinned, rooms):
    with (
        TemporaryDirectory() as folder,
        service(pinned) as server,
        relay(server, f"{folder}/db", wrapper=pinned) as running,
        ThreadPoolExecutor(rooms * (PHONES + 1)) as pool,
    ):
        tables = [sit_down(running.url) for _ in range(rooms)]
        hearing = [[pool.submit(listen, phone) for phone in phones] for phones in tables]
        first = time.monotonic() + 2
        starts = [first + SECONDS_A_MOVE * place / rooms for place in range(rooms)]
        moves = pool.map(play, tables, starts)
        return median(
            max(heard.result()[step] for heard in listeners) - sent
            for times, listeners in zip(moves, hearing, strict=True)
            for step, sent in enumerate(times, start=1)
        )


def sit_down(url, stakes=None):
    phones = [Phone(url).make_room(stakes=stakes)]
    for number in range(1, PHONES):
        phones.append(Phone(url, phones[0].room))
        phones[-1].post("join", name=f"Friend {number}")
    assert phones[0].act("start").ok
    return phones


def listen(phone):
    """When each step was heard. The phone keeps the latest version, to move on."""
    heard, url = {}, f"{phone.url}/rooms/{phone.room}/events"
    with requests.get(url, stream=True, timeout=30) as stream:
        for line in stream.iter_lines(None):
            if line.startswith(b"data: {"):
                phone.shown = json.loads(line[6:])
                heard[phone.shown["update"]["state"]["step"]] = time.monotonic()
            if MOVES in heard:
                return heard
    raise AssertionError("the stream ended")


def play(phones, start):
    times = []
    for number in range(MOVES):
        time.sleep(max(0, start + number * SECONDS_A_MOVE - time.monotonic()))
        times.append(time.monotonic())
        room = phones[0].shown
        assert phones[room["update"]["next"]["seat"]].post("move", version=room["version"]).ok
    return times
