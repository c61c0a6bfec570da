"""Heavy and mixed requests, for the stress tests and the benchmark."""

import json
import resource

from service.fairness.sealing import Terms, affix_seal
from service.fairness.seeds import sealed_dice
from service.game.moves import apply, play
from service.game.plain import plain_state
from service.game.quitting import Void
from tests.support.games import DEALER_KEY, RULES, TAKE_POT, parsed, table
from tests.support.sealed import DEALER, SECRET


def _mebibyte_of(item):
    return '{"state":[' + ",".join([item] * (2**20 // (len(item) + 1) - 20)) + "]}"


JUNK = {
    "empty objects": _mebibyte_of("{}"),
    "lists 20 deep": _mebibyte_of("[" * 20 + "]" * 20),
    "fractions": _mebibyte_of("1.5"),
    "integers": _mebibyte_of("0"),
}

# The slowest found of each kind: exact, exact under take_pot, simulated, and refused.
COSTLIEST_ODDS = [
    table([273, 273], "wild"),
    table([38, 38], rules=TAKE_POT),
    table([3] * 50, rules=TAKE_POT),
    table([1901] + [1] * 99, "dots_to_win"),
]


def random_position(rng):
    players = rng.choice([2, 3, 4, 5, 6, 7, 8, 10, 20, 50])
    most = max(2, rng.choice([12, 24, 48, 96]) // players)
    return table([rng.randint(1, most) for _ in range(players)], rules=rng.choice(RULES))


def largest_play():
    return json.dumps({"state": table([3] * 100, rules=TAKE_POT, seed="21")})


def largest_verify():
    """A game that is called off on the last step that the route replays."""
    # Few games last so long, and this id was found by trying.
    new, game_id = parsed(table([30] * 10, rules=TAKE_POT)), f"{117:032x}"
    start = affix_seal(new, Terms(DEALER_KEY), SECRET, game_id)
    last = play(start, sealed_dice(start, SECRET.server_seed(game_id)), 19_999).state
    end = DEALER.sign(apply(last, Void()).state)
    return json.dumps({"start": plain_state(start), "end": plain_state(end)})


def stall(server, held, clients):
    """Open connections that send nothing, half a head, or half a body. `held` closes them."""
    head = b"POST /v1/games/roll HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n"
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, clients + 200), hard))
    for place in range(clients):
        held.enter_context(server.connect()).sendall([b"", head, head + b"\r\n{"][place % 3])
