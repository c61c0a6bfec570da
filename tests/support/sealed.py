"""Seeded sealed games of every kind, made by the engine with no server."""

import random
from typing import NamedTuple

from service.api.schemas.state import make_rules
from service.fairness.keys import SecretKey
from service.fairness.receipts import house_key
from service.fairness.replay import Record
from service.fairness.sealing import Dealer, Terms, affix_seal
from service.fairness.seeds import Reveal, VoidWithSeeds, sealed_dice, sha256
from service.game.moves import Take, apply
from service.game.plain import plain_state
from service.game.setup import new_game
from service.game.state import Player, Stakes, State
from tests.support.games import DEALER_KEY, KEY, RULES, as_json, seed_of
from tests.support.turns import random_turns

SECRET = SecretKey(KEY)
DEALER = Dealer(SECRET, DEALER_KEY)
PUBLIC_KEY = house_key(*DEALER).public_key


class SealedGame(NamedTuple):
    start: State
    end: State
    # Each choice, as (step, take).
    takes: list
    events: list

    def record(self):
        """With receipts, the takes need no notes."""
        return Record(self.start, self.end, () if self.start.has_receipts else self.takes)

    def request(self):
        """The body of `verify`."""
        body = {"start": plain_state(self.start), "end": plain_state(self.end)}
        if takes := self.record().takes:
            body["takes"] = [{"step": step, "take": take} for step, take in takes]
        return as_json(body)


def sealed_game(number, **terms):
    rng = random.Random(number)
    players = [
        Player(f"P{seat}", seed_hash=sha256(seed_of(seat)) if rng.random() < 0.5 else None)
        for seat in range(rng.randint(2, 6))
    ]
    fee = rng.choice([0, 1, 275, 4999]), rng.choice([None, 40, 10**15])
    state = new_game(
        players,
        [rng.randint(1, 5) for _ in players],
        make_rules(**RULES[number % len(RULES)]),
        rng.choice([None, Stakes(100, "USD", *fee), Stakes(10**12 - 1, "coins", *fee)]),
        first_seat=rng.choice([None, rng.randrange(len(players))]),
        carried_pot=rng.choice([0, 0, 7]),
    )
    drawn = Terms(DEALER_KEY, allow_leaving=rng.random() < 0.6, receipts=rng.random() < 0.6)
    terms = drawn._replace(**terms)
    state = start = affix_seal(state, terms, SECRET, rng.randbytes(16).hex())

    takes, events = [], []
    if start.hashed_seats:
        seeds = [(seat, seed_of(seat)) for seat in start.hashed_seats]
        came = seeds[: number % 4]
        state, events = apply(start, VoidWithSeeds(came) if rng.random() < 0.05 else Reveal(seeds))
    dice = sealed_dice(state, SECRET.server_seed(start.seal.game_id))
    for turn in random_turns(state, dice, rng):
        state, events = turn.after, events + turn.events
        if isinstance(turn.move, Take) and turn.move.seats:
            takes.append((turn.before.step, turn.move.seats))
    return SealedGame(start, Dealer(SECRET, terms.dealer_key).sign(state), takes, events)


def first_game(wanted, **terms):
    """The first seeded game for which `wanted` holds."""
    return next(filter(wanted, (sealed_game(number, **terms) for number in range(2000))))


def with_raised_stakes():
    """A record without receipts, whose chips someone has made worth a million."""
    request = first_game(lambda game: game.end.stakes and game.end.result, receipts=False).request()
    for state in ("start", "end"):
        request[state]["stakes"]["chip_value"] = 1_000_000
    return request


def sealed_by_a_stranger():
    """A record that is signed under another dealer key than the house's, and names its own key."""
    game = first_game(
        lambda game: game.end.stakes and game.end.result, receipts=True, dealer_key="s" * 32
    )
    return game.request() | {"public_key": game.start.seal.public_key}
