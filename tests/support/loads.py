"""Heavy and mixed requests, for the stress tests and the benchmark."""

import json
import resource

from service.fairness.sealing import Terms, affix_seal
from service.fairness.seeds import sealed_dice
from service.game.moves import apply, play
from service.game.plain import plain_state
from service.game.quitting import Void
from service.game.state import RecordedTake
from tests.support.games import DEALER_KEY, ODDS_RULES, TAKE_POT, parsed, table
from tests.support.sealed import DEALER, SECRET
from tests.support.wire import START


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
    return table([rng.randint(1, most) for _ in range(players)], rules=rng.choice(ODDS_RULES))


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


def take_with_a_long_record():
    taking = parsed(table([3] * 5, "wild", phase="taking", owed=1, step=5000))
    taking = taking._replace(takes=tuple(RecordedTake(step, (1,)) for step in range(1000)))
    state = affix_seal(taking, Terms(DEALER_KEY, receipts=True), SECRET, "0" * 32)
    return json.dumps({"state": plain_state(state), "dealer_key": DEALER_KEY})


def costly_requests():
    """Legal requests that cost far more than a roll, each as its route and its body."""
    moves = json.dumps({"state": table([400] * 5), "max_steps": 300})
    return {
        "the largest `verify`": ("verify", largest_verify()),
        "the largest `play`": ("play", largest_play()),
        "`play` of 300 moves": ("play", moves),
        "`take` with 1,000 takes on record": ("take", take_with_a_long_record()),
    }


def stall_uploads(server, held, clients):
    """Open connections that send all but the end of a body of 1 MiB. `held` closes them."""
    connections = [held.enter_context(server.connect()) for _ in range(clients)]
    for connection in connections:
        connection.sendall(START + b"Content-Length: 1048576\r\n\r\n" + b" " * 1_048_000)
    return connections


def stall(server, held, clients):
    """Open connections that send nothing, half a head, or half a body. `held` closes them."""
    head = b"POST /v1/games/roll HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n"
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, clients + 200), hard))
    for place in range(clients):
        held.enter_context(server.connect()).sendall([b"", head, head + b"\r\n{"][place % 3])
