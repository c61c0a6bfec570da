import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support.client import Client
from tests.support.games import DEALER_KEY, KEY, sealed_setup
from tests.support.loads import random_position
from tests.support.server import CAPPED, serve

CALLERS, REQUESTS_EACH = 16, 200


def mixed_load(url, seed):
    rng, seen = random.Random(seed), Counter()
    with Client(url) as client:
        sealed = client.ok("games", **sealed_setup(hashed=()))["state"]
        for _ in range(REQUESTS_EACH):
            route = rng.choices(["roll", "take", "play", "verify", "odds"], [20, 5, 5, 1, 1])[0]
            state = random_position(rng)
            body = rng.choice([{"state": state}, {"state": sealed, "dealer_key": DEALER_KEY}])
            data = bytearray(json.dumps(body).encode())
            if rng.random() < 0.5:
                data[rng.randrange(len(data))] = rng.choice(b'019"{[,x\xff')
            if rng.random() < 0.002:
                data *= 2**21 // len(data)
            sent = iter([bytes(data)]) if rng.random() < 0.1 else bytes(data)
            seen[client.raw(route, sent).status_code] += 1
    return seen


def test_mixed_load_gets_only_documented_answers():
    with serve(wrapper=CAPPED, LCR_SECRET_KEYS=KEY) as server, ThreadPoolExecutor(CALLERS) as pool:
        workers = server.workers()
        seen = sum(pool.map(mixed_load, [server.url] * CALLERS, range(CALLERS)), Counter())
        assert server.workers() == workers
    print(seen)
    assert set(seen) - {413, 429} == {200, 400, 403, 409, 422}
