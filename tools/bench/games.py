"""What playing games costs."""

from service.ops.adapter import THREADS
from tests.support.client import Client
from tests.support.games import DEALER_KEY, follow, names, sealed_setup, table
from tests.support.server import BIN, ROOT, Process, free_port
from tools.bench.gauges import Rounds, megabytes, service, wrk

GTHREAD = "-k gthread --threads 64 --keep-alive 75 --no-control-socket --graceful-timeout 1"
PARSER = "--http-parser python"


def yardstick(pinned, program, options):
    port = free_port()
    return Process([*pinned, BIN / program, *options.format(port=port).split()], port, cwd=ROOT)


def measure(pinned, rounds):
    flask = f"tools.bench.floor:app -b 127.0.0.1:{{port}} {GTHREAD} {PARSER}"
    fastapi = "tools.bench.fastapi_roll:app --port {port} --no-access-log"
    granian = f"--interface wsgi --factory --blocking-threads {THREADS} service.app:create_app"
    with (
        yardstick(pinned, "granian", f"--port {{port}} {granian}") as other_server,
        yardstick(pinned, "gunicorn", flask) as floor,
        yardstick(pinned, "uvicorn", fastapi) as rival,
        service(pinned) as server,
        service(pinned, access_log="off") as quiet,
    ):
        yield from rates(floor, rival, other_server, server, quiet, rounds)
    with service(pinned) as server:
        yield memory(server)


def sealed_roll(client, **terms):
    seeding = client.ok("games", **sealed_setup(5, range(5), first_seat=0, **terms))
    state = follow(client, seeding, dealer_key=DEALER_KEY)[0]["state"]
    return {"state": state, "dealer_key": DEALER_KEY}


def rates(floor, rival, granian, server, quiet, rounds):
    roll = {"state": table([3] * 5)}
    with Client(server.url) as client:
        sealed, receipts = sealed_roll(client), sealed_roll(client, receipts=True)
        new = {"state": client.ok("games", players=names(5))["state"]}
    against_floor = {
        "`roll`, open": (server, "roll", roll),
        "`roll`, open, with the access log off": (quiet, "roll", roll),
        "whole classic games through `play`": (server, "play", new),
        "the FastAPI roll": (rival, "roll", roll),
        "`roll`, sealed": (server, "roll", sealed),
    }
    cases = {}
    for name, (which, route, body) in against_floor.items():
        cases |= {f"{name} floor": (floor, route, body), name: (which, route, body)}
    cases["granian"] = granian, "roll", roll
    cases["receipts"] = server, "roll", receipts
    for players in (10, 100):
        cases[players] = server, "roll", {"state": table([3] * players)}
    for moves in (200, 2000):
        cases[moves] = server, "play", {"state": table([400] * 5), "max_steps": moves}
    runs = Rounds(cases, rounds)

    for name in against_floor:
        ratio, both = runs.compare(name, f"{name} floor")
        yield name, f"{ratio:.2f} of the floor ({both} a second)"
    for name, cheaper, dearer in (
        ("a sealed `roll` with receipts, against without", "`roll`, sealed", "receipts"),
        ("`roll` with 100 players, against 10", 10, 100),
        ("`play` with 2,000 moves, against 200", 200, 2000),
    ):
        yield name, f"{runs.ratio(cheaper, dearer):.2f} times the cost"
    for name in ("`roll`, open", "`roll`, open, with the access log off"):
        yield f"granian, against {name}", f"{runs.ratio('granian', name):.2f} times the rate"
    ratio, both = runs.compare("`roll`, open", "`roll`, open floor", "p99")
    yield "99th percentile of `roll`", f"{ratio:.2f} of the floor's ({both} ms)"


def memory(server):
    readings, requests = [], 0
    bodies = [("roll", {"state": table([3] * 5)}), ("play", {"state": table([3] * 5, "wild")})]
    while requests < 100_000 and len(readings) < 100:
        requests += sum(wrk(server, *case, seconds=4).requests for case in bodies)
        readings.append((requests, megabytes(server)))
    (early, first), (_, last) = readings[0], readings[-1]
    measured = f"{first:.0f} MB after {early:,} requests, and {last:.0f} MB after {requests:,}"
    return "a worker that only plays", measured
