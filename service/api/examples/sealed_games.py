"""Examples of sealed games, and of every kind of verdict."""

from service.api.examples.parts import Example, Examples, moved
from service.fairness.keys import EXAMPLE_KEY, SecretKey
from service.fairness.replay import Record
from service.fairness.sealing import Dealer, Terms, affix_seal, public_keys
from service.fairness.seeds import Reveal, sealed_dice, sha256
from service.fairness.verifying import plain_verdict, verify
from service.game.events import Update
from service.game.moves import apply, play
from service.game.plain import Plain, plain_state, plain_update
from service.game.quitting import Void
from service.game.setup import new_game
from service.game.state import Player, RecordedTake, Rules, Stakes, State


def sealed_games() -> Examples:
    key, game_id = SecretKey(EXAMPLE_KEY), sha256("example game 1")[:32]
    dealer_key, seed = "example-dealer-key-use-a-random-one", "example-seed-of-ana-use-a-random-one"
    players = (Player("Ana", seed_hash=sha256(seed)), Player("Ben"))
    dealer, terms = Dealer(key, dealer_key), Terms(dealer_key, receipts=True)
    table = new_game(players, (2, 2), Rules(), Stakes(100, "USD", 250), first_seat=0)
    start = affix_seal(table, terms, key, game_id)
    begun, revealed = apply(start, Reveal([(0, seed)]))
    dice = sealed_dice(begun, key.server_seed(game_id))
    rolled, end = play(begun, dice, 1), dealer.sign(play(begun, dice, 100).state)
    return {
        "createGame": {
            "sealed": Example(
                "sealed: a game with receipts, on a server that has a secret key",
                {
                    "players": [
                        {"name": "Ana", "chips": 2, "seed_hash": sha256(seed)},
                        {"name": "Ben", "chips": 2},
                    ],
                    "stakes": {"chip_value": 100, "currency": "USD", "fee_basis_points": 250},
                    "first_seat": 0,
                    "sealed": True,
                    "receipts": True,
                    "dealer_key": dealer_key,
                },
                plain_update(Update(start, [])),
            ),
        },
        "roll": {
            "sealed": moved(
                "sealed: with the dealer key, on a server that was started with --example-key",
                dealer.sign(begun),
                Update(dealer.sign(rolled.state), rolled.events),
                dealer_key=dealer_key,
            ),
        },
        "reveal": {
            "seeds": moved(
                "Ana gives up her seed, on a server that was started with --example-key",
                start,
                Update(dealer.sign(begun), revealed),
                seeds=[{"seat": 0, "seed": seed}],
                dealer_key=dealer_key,
            ),
        },
        "verify": _verdicts(start, begun, end, dealer),
        "listPublicKeys": {
            "answer": Example(
                "A house's key, on a server that was started with --example-key",
                {"dealer_key": dealer_key},
                public_keys(dealer_key, [key]),
            ),
        },
    }


def _verdicts(start: State, begun: State, end: State, dealer: Dealer) -> dict[str, Example]:
    assert end.seal
    void, unseeded = (dealer.sign(apply(state, Void()).state) for state in (begun, start))
    later = dealer.sign(play(begun, sealed_dice(begun, end.seal.server_seed or ""), 1).state)
    other_seed = end._replace(players=(end.players[0]._replace(seed="x" * 32), end.players[1]))
    unsigned = (dealer.sign(_without_receipts(state)) for state in (start, end))
    records = {
        "honest": ("An honest game with receipts", Record(start, end)),
        "unsigned": ("An honest game without receipts", Record(next(unsigned), next(unsigned))),
        "would_have_won": ("A void, and who would have won", Record(start, void)),
        "missing_seats": (
            "A void in `seeding`, and whose seed never came",
            Record(start, unseeded),
        ),
        "bad_start": ("A later state in place of the start", Record(later, end)),
        "bad_signature": ("An edited end", Record(start, end._replace(pot=0))),
        "commitment_mismatch": ("An unfinished end, with no server seed", Record(start, later)),
        "seed_mismatch": ("Another seed for Ana", Record(start, dealer.sign(other_seed))),
        "illegal_take": ("A take that was never due", Record(start, end, [RecordedTake(1, (1,))])),
        "end_mismatch": ("A signed, false end", Record(start, dealer.sign(end._replace(pot=0)))),
        "seen_mismatch": ("A backdated void", Record(start, void, seen=later)),
    }
    return {name: _checked(*case) for name, case in records.items()}


def _without_receipts(state: State) -> State:
    assert state.seal
    return state._replace(seal=state.seal._replace(public_key=None))


def _checked(summary: str, record: Record) -> Example:
    request: Plain = {"start": plain_state(record.start), "end": plain_state(record.end)}
    if record.takes:
        request["takes"] = [take._asdict() for take in record.takes]
    if record.seen:
        request["seen"] = plain_state(record.seen)
    return Example(summary, request, plain_verdict(verify(record), record.end))
