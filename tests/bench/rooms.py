"""How long a move takes to reach a room's phones, as the relay gets more rooms."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from tempfile import TemporaryDirectory

import requests

from tests.bench.gauges import service
from tests.support.rooms import Phone, relay

FEW, MANY, PHONES, SECONDS_A_MOVE, MOVES = 5, 45, 4, 2, 5


def measure(pinned, rounds):
    pairs = [(delay(pinned, FEW), delay(pinned, MANY)) for _ in range(rounds)]
    few, many = (median(each) * 1000 for each in zip(*pairs, strict=True))
    ratio = median(many / few for few, many in pairs)
    both = f"{many:.0f} against {few:.0f} ms"
    yield f"a move, with {MANY} rooms against {FEW}", f"{ratio:.2f} times as long ({both})"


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


def sit_down(url):
    phones = [Phone(url).make_room()]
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
