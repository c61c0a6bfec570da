"""How long a player waits for a roll while the house exports the books of 10,000 games."""

import subprocess
import time
from statistics import median
from tempfile import TemporaryDirectory

from database import deals, games, ledger, seats

from tests.bench.gauges import service
from tests.support.games import DEALER_KEY
from tests.support.house import House, HttpPhone, play_out
from tests.support.server import BIN, ROOT, Process, environment, free_port

GAMES, FOLDER = 10_000, ROOT / "examples/house"


class TimedPhone(HttpPhone):
    def send(self, path, body):
        began, answer = time.monotonic(), super().send(path, body)
        if path == "/roll":
            self.waits.append(time.monotonic() - began)
        return answer


def measure(pinned, rounds):
    with TemporaryDirectory() as folder, service(pinned) as server:
        fill(House(server.url, f"{folder}/db"))
        settings = {"PLATFORM_SERVICE": server.url, "PLATFORM_DEALER_KEY": DEALER_KEY}
        settings["PLATFORM_DATABASE"], port = f"{folder}/db", free_port()
        command = [*pinned, BIN / "gunicorn", "--bind", f"127.0.0.1:{port}"]
        with Process(command, port, "/", FOLDER, **settings) as house:
            idle, busy, seconds = [], [], []
            for _ in range(rounds):
                play(house.url, idle)
                began, export = time.monotonic(), [*pinned, BIN / "flask", "books", f"{folder}/csv"]
                options = {"cwd": FOLDER, "env": environment(**settings), "stdout": subprocess.PIPE}
                with subprocess.Popen(export, **options) as exporting:
                    while exporting.poll() is None:
                        play(house.url, busy)
                assert exporting.returncode == 0
                seconds.append(time.monotonic() - began)
    ratio, worst = median(busy) / median(idle), max(busy) * 1000
    both = (
        f"{median(busy) * 1000:.0f} against {median(idle) * 1000:.0f} ms, at worst {worst:.0f} ms"
    )
    yield f"a roll, while {GAMES:,} games are exported", f"{ratio:.2f} times as long ({both})"
    yield "the export, on the same core", f"under {median(seconds):.1f} s"


def fill(house):
    """One real game, and copies of its rows under other ids."""
    play_out(house.begin("Ana", "Ben", "Cy"))
    with house.cardroom.database.writing() as db:
        for table in (games, deals, seats, ledger):
            rows = [row._asdict() for row in db.execute(table.select())]
            copies = [row | {"game": f"{n:032x}"} for n in range(1, GAMES) for row in rows]
            db.execute(
                table.insert(), [{k: v for k, v in c.items() if k != "number"} for c in copies]
            )


def play(url, waits):
    phones = [TimedPhone(url, name) for name in ("Ana", "Ben")]
    for phone in phones:
        phone.waits = waits
        phone.sit()
    phones[0].ok("/deal")
    for phone in phones:
        phone.give_seed()
    play_out(phones)
