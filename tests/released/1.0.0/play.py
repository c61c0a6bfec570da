"""Plays an open game and a sealed one through a generated client. See docs/clients.md."""

import hashlib
import secrets
import sys
from typing import TypeVar

from lcr_client import Client, models
from lcr_client.api.fairness import reveal, verify
from lcr_client.api.games import create_game, roll, take

T = TypeVar("T")

client = Client(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000")


def ok(answer: T | models.Problem | None) -> T:
    if answer is None or isinstance(answer, models.Problem):
        sys.exit(f"refused: {answer}")
    return answer


def finish(
    update: models.Update, dealer_key: str | None = None
) -> tuple[models.State, list[models.RecordedTake]]:
    takes = []
    while due := update.next_:
        state = update.state
        if due.action is models.Action.TAKE:
            seats = due.seats[: due.chips]
            takes.append(models.RecordedTake(step=state.step, take=seats))
            choice = models.TakeRequest(state=state, take=seats, dealer_key=dealer_key)
            update = ok(take.sync(client=client, body=choice))
        else:
            throw = models.RollRequest(state=state, dealer_key=dealer_key)
            update = ok(roll.sync(client=client, body=throw))
    return update.state, takes


players = [models.NewPlayer(name=name) for name in ("Zoë 🎲", "Ben", "Cy")]
end, _ = finish(ok(create_game.sync(client=client, body=models.NewGameRequest(players=players))))
print(f"open game: seat {end.result.winner_seat} wins")

seed, dealer_key = secrets.token_hex(), secrets.token_hex()
players[0].seed_hash = hashlib.sha256(seed.encode()).hexdigest()
setup = models.NewGameRequest(
    players=players,
    rules=models.NewRules(variant=models.VariantId.WILD, three_wilds=models.ThreeWilds.TAKE_POT),
    stakes=models.Stakes(chip_value=10**12, currency="coins"),
    sealed=True,
    dealer_key=dealer_key,
)
start = ok(create_game.sync(client=client, body=setup)).state
seeds = [models.PlayerSeed(seat=0, seed=seed)]
revealing = models.RevealRequest(state=start, seeds=seeds, dealer_key=dealer_key)
end, takes = finish(ok(reveal.sync(client=client, body=revealing)), dealer_key)
game = models.VerifyRequest(start=start, end=end, takes=takes)
verdict = ok(verify.sync(client=client, body=game))
print(f"sealed game: seat {end.result.winner_seat} wins, {verdict.reason or 'verified'}")
