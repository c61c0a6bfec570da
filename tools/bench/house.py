"""How long a player waits for a roll, beside an export or other tables, and what a start costs."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, median_low
from tempfile import TemporaryDirectory

from tables import deals, games, ledger, seats

from tests.support.games import DEALER_KEY
from tests.support.house import House, HttpPhone, begin, play_out
from tests.support.postgres import postgres
from tests.support.server import BIN, ROOT, Process, environment, free_port
from tools.bench.gauges import service, timed, unpinned

GAMES, FOLDER = 10_000, ROOT / "examples/house"
FEW, MANY, SECONDS, SECONDS_A_ROLL, STORED = 5, 50, 12, 2, 200_000


class TimedPhone(HttpPhone):
    def __init__(self, url, name):
        super().__init__(url, name)
        self.waits = []

    def send(self, path, body):
        began, answer = time.monotonic(), super().send(path, body)
        if path == "/roll":
            self.waits.append(time.monotonic() - began)
        return answer


def measure(pinned, rounds):
    with unpinned():
        pairs = [(beside_tables(FEW), beside_tables(MANY)) for _ in range(rounds)]
    ratio, few, many = median_low((many / few, few, many) for (few, _), (many, _) in pairs)
    both = f"{many * 1000:.1f} against {few * 1000:.1f} ms"
    yield (
        f"a roll on PostgreSQL, {MANY} tables against {FEW}",
        f"{ratio:.2f} times as long ({both})",
    )
    down = sum(told for pair in pairs for _, told in pair)
    yield "answers meanwhile that said that the service was down", down
    yield starting(rounds)
    yield from exporting(pinned, rounds)


def running(server, database, pinned=()):
    port, settings = free_port(), settings_for(server, database)
    return Process(
        [*pinned, BIN / "gunicorn", "-b", f"127.0.0.1:{port}"], port, "/", FOLDER, **settings
    )


def settings_for(server, database):
    settings = {"PLATFORM_SERVICE": server.url, "PLATFORM_DEALER_KEY": DEALER_KEY}
    return settings | {"PLATFORM_DATABASE": database}


def beside_tables(count):
    """Each table has two phones that ask once a second, and a roll every two seconds."""

    def keep_playing(phones, start):
        waits, down = [], 0
        for second in range(SECONDS):
            time.sleep(max(0, start + second - time.monotonic()))
            views = [phone.view() for phone in phones]
            down += sum(not view["is_service_up"] for view in views)
            if second % SECONDS_A_ROLL == 0 and (due := views[0]["update"].get("next")):
                state = views[0]["update"]["state"]
                move = {"game": state["seal"]["game_id"], "step": state["step"]}
                (status, _), took = timed(phones[due["seat"]].send, "/roll", move)
                waits.append(took)
                down += status != 200
        return waits, down

    with postgres() as address, service() as server, running(server, address) as house:
        tables, now = [new_table(house.url) for _ in range(count)], time.monotonic()
        starts = [now + SECONDS_A_ROLL * place / count for place in range(count)]
        with ThreadPoolExecutor(count) as pool:
            waits, down = zip(*pool.map(keep_playing, tables, starts), strict=True)
    return median(wait for each in waits for wait in each), sum(down)


def starting(rounds):
    def start():
        return median(timed(House, server.url, address)[1] for _ in range(3 * rounds))

    with postgres() as address, service() as server:
        house = House(server.url, address)
        empty = start()
        with house.cardroom.database.writing() as db:
            for table in ("games", "deals"):
                ids = f"SELECT md5(n::text) FROM generate_series(1, {STORED}) n"
                db.exec_driver_sql(f"INSERT INTO {table} (game) {ids}")
        full = start()
    both = f"{full * 1000:.0f} against {empty * 1000:.0f} ms"
    return f"opening {STORED:,} games, against none", f"{full / empty:.2f} times as long ({both})"


def exporting(pinned, rounds):
    with TemporaryDirectory() as folder, service(pinned) as server:
        fill(House(server.url, f"{folder}/db"))
        settings = settings_for(server, f"{folder}/db")
        with running(server, f"{folder}/db", pinned) as house:
            idle, busy, seconds = [], [], []
            for _ in range(rounds):
                play(house.url, idle)
                began, export = time.monotonic(), [*pinned, BIN / "flask", "books", f"{folder}/csv"]
                options = {"cwd": FOLDER, "env": environment(**settings), "stdout": subprocess.PIPE}
                with subprocess.Popen(export, **options) as books:
                    while books.poll() is None:
                        play(house.url, busy)
                assert books.returncode == 0
                seconds.append(time.monotonic() - began)
    ratio, worst = median(busy) / median(idle), max(busy) * 1000
    both = (
        f"{median(busy) * 1000:.1f} against {median(idle) * 1000:.1f} ms, at worst {worst:.0f} ms"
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


def new_table(url):
    return begin([TimedPhone(url, name) for name in ("Ana", "Ben")])


def play(url, waits):
    play_out(phones := new_table(url))
    waits += [wait for phone in phones for wait in phone.waits]
