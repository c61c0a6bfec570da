"""Plays three games through openapi-generator's `python` client. See docs/clients.md."""

import hashlib
import secrets
import sys

import openapi_client as lcr

host = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
client = lcr.ApiClient(lcr.Configuration(host))
games, fairness = lcr.GamesApi(client), lcr.FairnessApi(client)


def finish(update: lcr.Update, dealer_key: str | None = None) -> lcr.State:
    while due := update.next:
        state = update.state
        if due.action is lcr.Action.TAKE and due.seats:
            seats = due.seats[: due.chips]
            update = games.take(lcr.TakeRequest(state=state, take=seats, dealer_key=dealer_key))
        else:
            update = games.roll(lcr.RollRequest(state=state, dealer_key=dealer_key))
    return update.state


def winner_of(end: lcr.State) -> str:
    return f"seat {end.result.winner_seat}" if end.result else "nobody"


names = "Émile Łukasz", "Иван", "太郎", "Sam\u2019s 🎲"
players = [lcr.NewPlayer(name=name) for name in names]
end = finish(games.create_game(lcr.NewGameRequest(players=players)))
print("players:", ", ".join(player.name for player in end.players))
print(f"open game: {winner_of(end)} wins")

seed, dealer_key = secrets.token_hex(), secrets.token_hex()
players[0].seed_hash = hashlib.sha256(seed.encode()).hexdigest()
setup = lcr.NewGameRequest(
    players=players,
    rules=lcr.NewRules(variant=lcr.VariantId.WILD, three_wilds=lcr.ThreeWilds.TAKE_POT),
    stakes=lcr.Stakes(chip_value=10**12, currency="coins", fee_basis_points=250),
    sealed=True,
    receipts=True,
    allow_leaving=True,
    dealer_key=dealer_key,
)
start = games.create_game(setup).state
seeds = [lcr.PlayerSeed(seat=0, seed=seed)]
begun = fairness.reveal(lcr.RevealRequest(state=start, seeds=seeds, dealer_key=dealer_key)).state
end = finish(games.leave(lcr.LeaveRequest(state=begun, seat=3, dealer_key=dealer_key)), dealer_key)
key = fairness.list_public_keys(lcr.PublicKeysRequest(dealer_key=dealer_key)).keys[0].public_key
seen = lcr.SeenState.from_dict(begun.to_dict())
verdict = fairness.verify(lcr.VerifyRequest(start=start, end=end, public_key=key, seen=seen))
found = verdict.reason or "verified"
print(f"game with receipts: {winner_of(end)} wins, {found}, fee {verdict.fee}")

another = games.create_game(setup).state
void = games.void_game(lcr.VoidRequest(state=another, dealer_key=dealer_key))
refund = void.payouts and void.payouts[0].paid_out
print(f"{void.state.no_winner} game: seat 0 gets back {refund}")
