"""The house, while its database's packets are dropped. Run it in a network namespace of its own."""

import os
import sys
import time

from tests.support.games import DEALER_KEY, KEY
from tests.support.house import HttpPhone, begin
from tests.support.postgres import postgres
from tests.support.server import BIN, ROOT, Process, serve, wait_until
from tests.support.tools import run

SILENCE = """table inet test { chain input { type filter hook input priority 0
  tcp dport 5432 drop; tcp sport 5432 drop
}; }"""

is_own = os.readlink("/proc/self/ns/net") != sys.argv[1]
assert is_own, "in the namespace of its caller, it could cut off a real database"
run("ip", "link", "set", "lo", "up")
with postgres(5432) as address, serve(LCR_SECRET_KEYS=KEY) as service:
    settings = {"SERVICE": service.url, "DEALER_KEY": DEALER_KEY, "DATABASE": address}
    settings = {f"PLATFORM_{name}": value for name, value in settings.items()}
    folder = ROOT / "examples/house"
    with Process(
        [BIN / "gunicorn"], 8080, cwd=folder, PLATFORM_TURN_SECONDS="2", **settings
    ) as house:
        phones = begin([HttpPhone(house.url, name) for name in ("Ana", "Ben")])

        run("nft", "-f", "-", stdin=SILENCE)
        began = time.monotonic()
        wait_until(lambda: "The sweeper failed" in house.err.read_text())
        print(f"logged after {time.monotonic() - began:.1f} s")
        assert phones[0].send("/table", None)[1]["code"] == "database_down"

        run("nft", "delete", "table", "inet", "test")
        wait_until(lambda: phones[0].send("/healthz", None)[0] == 200)
        step = phones[0].state()["step"]
        wait_until(lambda: phones[0].state()["step"] > step)
        print("the house moves again")
