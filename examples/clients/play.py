"""Plays three games through a generated client. See docs/clients.md."""

import hashlib
import secrets
import sys
from typing import TypeVar

from lcr_client import Client, models
from lcr_client.api.fairness import list_public_keys, reveal, verify
from lcr_client.api.games import create_game, leave, roll, take, void_game

T = TypeVar("T")

client = Client(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000")


def ok(answer: T | models.Problem | None) -> T:
    if answer is None or isinstance(answer, models.Problem):
        sys.exit(f"refused: {answer}")
    return answer


def create(setup: models.NewGameRequest) -> models.Update:
    return ok(create_game.sync(client=client, body=setup))


def finish(update: models.Update, dealer_key: str | None = None) -> models.State:
    while due := update.next_:
        if due.action is models.Action.TAKE:
            seats = due.seats[: due.chips]
            choice = models.TakeRequest(state=update.state, take=seats, dealer_key=dealer_key)
            update = ok(take.sync(client=client, body=choice))
        else:
            throw = models.RollRequest(state=update.state, dealer_key=dealer_key)
            update = ok(roll.sync(client=client, body=throw))
    return update.state


names = "Émile Łukasz", "Иван", "太郎", "Sam\u2019s 🎲"
players = [models.NewPlayer(name=name) for name in names]
end = finish(create(models.NewGameRequest(players=players)))
print("players:", ", ".join(player.name for player in end.players))
print(f"open game: seat {end.result.winner_seat} wins")

seed, dealer_key = secrets.token_hex(), secrets.token_hex()
players[0].seed_hash = hashlib.sha256(seed.encode()).hexdigest()
setup = models.NewGameRequest(
    players=players,
    rules=models.NewRules(variant=models.VariantId.WILD, three_wilds=models.ThreeWilds.TAKE_POT),
    stakes=models.Stakes(chip_value=10**12, currency="coins", fee_basis_points=250),
    sealed=True,
    receipts=True,
    allow_leaving=True,
    dealer_key=dealer_key,
)
start = create(setup).state
seeds = [models.PlayerSeed(seat=0, seed=seed)]
revealing = models.RevealRequest(state=start, seeds=seeds, dealer_key=dealer_key)
begun = ok(reveal.sync(client=client, body=revealing))
leaving = models.LeaveRequest(state=begun.state, seat=3, dealer_key=dealer_key)
end = finish(ok(leave.sync(client=client, body=leaving)), dealer_key)
house = ok(list_public_keys.sync(client=client, body=models.PublicKeysRequest(dealer_key)))
seen = models.SeenState.from_dict(begun.state.to_dict())
record = models.VerifyRequest(start=start, end=end, public_key=house.keys[0].public_key, seen=seen)
verdict = ok(verify.sync(client=client, body=record))
found = verdict.reason or "verified"
print(f"game with receipts: seat {end.result.winner_seat} wins, {found}, fee {verdict.fee}")

calling_off = models.VoidRequest(state=create(setup).state, dealer_key=dealer_key)
void = ok(void_game.sync(client=client, body=calling_off))
print(f"{void.state.no_winner} game: seat 0 gets back {void.payouts[0].paid_out}")
