"""The v1 API. Each docstring is that operation's summary and description in the spec."""

from collections.abc import Callable, Sequence
from typing import Any

from flask import Blueprint, current_app

from service.api import gate
from service.api.operations import operation
from service.api.schemas import answers, requests
from service.fairness import sealing, verifying
from service.fairness.keys import EXAMPLE_KEY_ID, SecretKey
from service.fairness.replay import Record
from service.fairness.seeds import Reveal, VoidWithSeeds, sealed_dice
from service.game import moves
from service.game.checks import check_state
from service.game.dice import Dice, secure_dice, seeded_dice
from service.game.events import Update
from service.game.plain import Plain, plain_update
from service.game.quitting import Leave, Void
from service.game.refusal import Refusal
from service.game.setup import new_game
from service.game.state import Player, Rules, Stakes, State
from service.game.variants import VARIANTS, Face
from service.ops import metrics
from service.settings import EXTENSION, Settings

MAX_VERIFY_STEP = 20_000

_MOVE_ERRORS = ("unknown_key", "bad_signature", "bad_dealer_key", "impossible_state")

api = Blueprint("api", __name__)


def _keys() -> Sequence[SecretKey]:
    settings: Settings = current_app.extensions[EXTENSION]
    return settings.keys


def _move(state: State, dealer_key: str | None, move: moves.Move) -> Plain:
    return _advance(state, dealer_key, lambda dice: moves.apply(state, move, dice))


def _advance(state: State, dealer_key: str | None, move: Callable[[Dice], Update]) -> Plain:
    """What every move shares, in the order of the checks."""
    dealer = _admit(state, dealer_key)
    check_state(state)
    if dealer and state.seal:
        after, events = move(sealed_dice(state, dealer.key.server_seed(state.seal.game_id)))
        after = dealer.sign(after)
    else:
        after, events = move(seeded_dice(state.seed) if state.seed else secure_dice())
    metrics.count_moves(state, after)
    return plain_update(Update(after, events))


def _admit(state: State, dealer_key: str | None) -> sealing.Dealer | None:
    try:
        return sealing.admit(state, dealer_key, _keys())
    except Refusal as refusal:
        is_example = state.seal and state.seal.key_id == EXAMPLE_KEY_ID
        if refusal.code != "unknown_key" or not is_example:
            raise
        detail = (
            "This is the example's state, which another server sealed. To move it, start a server "
            "with `left-center-right serve --example-key`. Or send the example `sealed` to "
            "POST /v1/games, on a server that has a key, and go on from the `state` that you get."
        )
        raise Refusal("unknown_key", detail, "/state/seal/key_id") from None


@api.post("/v1/games")
@operation(
    "createGame",
    "games",
    requests.NewGameRequestSchema,
    answers.UpdateSchema,
    ["illegal_setup", "sealing_disabled"],
)
def create_game(
    players: Sequence[tuple[Player, int]],
    rules: Rules | None = None,
    stakes: Stakes | None = None,
    first_seat: int | None = None,
    seed: str | None = None,
    sealed: bool = False,
    carried_pot: int = 0,
    **terms: Any,
) -> Plain:
    """Start a game

    Seats the players and returns the first state, which the server does not keep. The game begins
    in `rolling` with a `first_seat`, and otherwise in `opening`, the roll-off. A sealed game in
    which anyone gave a `seed_hash` begins in `seeding`.
    """
    seated, chips = zip(*players, strict=True)
    state = new_game(seated, chips, rules or Rules(), stakes, first_seat, seed, carried_pot)
    if sealed:
        state = sealing.seal_new_game(state, sealing.Terms(**terms), _keys())
    else:
        sealing.check_open_setup(state, sealing.Terms(**terms))
    metrics.count_new_game(state)
    return plain_update(Update(state, []))


@api.post("/v1/games/roll")
@operation(
    "roll",
    "games",
    requests.RollRequestSchema,
    answers.UpdateSchema,
    [*_MOVE_ERRORS, "wrong_phase", "illegal_roll"],
)
def roll_dice(
    state: State,
    roll: Sequence[int] | None = None,
    faces: Sequence[Face] | None = None,
    dealer_key: str | None = None,
) -> Plain:
    """Roll the dice

    Plays one roll for `current_seat`, in the roll-off or in a turn. Send `next.dice` dice of your
    own as `roll` or `faces`, or neither for the server to roll: from the state's `seed` or seal if
    it has one, and otherwise from the operating system's secure generator.
    """
    return _move(state, dealer_key, moves.Roll(roll, faces))


@api.post("/v1/games/take")
@operation(
    "take",
    "games",
    requests.TakeRequestSchema,
    answers.UpdateSchema,
    [*_MOVE_ERRORS, "wrong_phase", "illegal_take", "too_costly"],
)
def take_chips(
    state: State, take: Sequence[int] | None = None, dealer_key: str | None = None
) -> Plain:
    """Take chips after a wild

    In `taking`, moves one chip to the roller from each seat in `take`, so `[2, 2]` takes two from
    seat 2. Without `take`, each chip comes from the opponent who then holds most, and among equals
    the first clockwise. A game with receipts records any other take in its state, 2,000 at most.
    """
    return _move(state, dealer_key, moves.Take(take))


@api.post("/v1/games/play")
@operation(
    "play",
    "games",
    requests.PlayRequestSchema,
    answers.UpdateSchema,
    [*_MOVE_ERRORS, "illegal_setup"],
)
def play(
    state: State,
    seats: Sequence[int] | None = None,
    max_steps: int = requests.MAX_PLAY_STEPS,
    dealer_key: str | None = None,
) -> Plain:
    """Let the server play

    Rolls and takes just as repeated calls would, until the game ends, the turn reaches a seat that
    is not in `seats`, or `max_steps` moves are made. It may make no move, so `max_steps: 0` gives
    `next` or `payouts` for a stored state.
    """
    if gate.is_costly_to_play(state, max_steps, seats):
        gate.wait_for_turn()
    return _advance(
        state, dealer_key, lambda dice: moves.play(state, gate.making_way(dice), max_steps, seats)
    )


@api.post("/v1/games/leave")
@operation(
    "leave",
    "games",
    requests.LeaveRequestSchema,
    answers.UpdateSchema,
    [*_MOVE_ERRORS, "wrong_phase", "illegal_leave"],
)
def leave(state: State, seat: int, dealer_key: str | None = None) -> Plain:
    """Let a player leave

    Any seat may leave at any moment of `opening`, `rolling` or `taking`. Their chips go to the pot,
    their stake stays in the prize, and the table closes up. A sealed game must have been created
    with `allow_leaving`. In a game for money, prefer `play`, which lets the absent player's bet
    stand.
    """
    return _move(state, dealer_key, Leave(seat))


@api.post("/v1/games/void")
@operation(
    "voidGame",
    "games",
    requests.VoidRequestSchema,
    answers.UpdateSchema,
    [*_MOVE_ERRORS, "wrong_phase", "wrong_seed"],
)
def void_game(
    state: State, seeds: Sequence[tuple[int, str]] = (), dealer_key: str | None = None
) -> Plain:
    """Call a game off

    Ends any unfinished game with `no_winner` set to `void`. Everyone gets back what they paid, and
    there is no fee. A sealed game gives up its server seed, so store the answer before you show it.
    In `seeding`, send the `seeds` that did arrive: the verdict names every other seat as missing.
    """
    return _move(state, dealer_key, VoidWithSeeds(seeds) if seeds else Void())


@api.get("/v1/variants")
@operation("listVariants", "games", None, answers.VariantListSchema)
def list_variants() -> Plain:
    """List the variants

    Gives each variant's id, a name and description to show, and the faces of its die.
    """
    return {
        "variants": [
            {"id": v.id, "name": v.name, "description": v.description, "faces": v.faces}
            for v in VARIANTS.values()
        ]
    }


@api.post("/v1/games/reveal")
@operation(
    "reveal",
    "fairness",
    requests.RevealRequestSchema,
    answers.UpdateSchema,
    [*_MOVE_ERRORS, "wrong_phase", "wrong_seed"],
)
def reveal_seeds(
    state: State, seeds: Sequence[tuple[int, str]], dealer_key: str | None = None
) -> Plain:
    """Reveal the players' seeds

    In `seeding`, checks one seed against each `seed_hash`, writes them into the state and begins
    play.

    **To try it**, start the server with `--example-key`, since only the key that sealed a state
    can move it. On a server with another key, send the example `sealed` to `POST /v1/games`, and
    put the `state` that you get in place of this example's.
    """
    return _move(state, dealer_key, Reveal(seeds))


@api.post("/v1/games/verify")
@operation(
    "verify", "fairness", requests.VerifyRequestSchema, answers.VerdictSchema, ["too_costly"]
)
def verify(**fields: Any) -> Plain:
    """Check a finished sealed game

    Replays the game from `start`, with the seeds, takes, leaves and void that `end` records. With
    receipts, it also checks both signatures. It needs no secret. The verdict means something only
    against a `start` that was saved before the reveal. Send `seen` too, to catch a backdated void.
    Only a signed game's verdict has its money. An invalid game is a 200 too. An `end` past step
    20,000 is `too_costly`: check that offline, with `left-center-right verify`.
    """
    record = Record(**fields)
    if gate.is_costly_to_play(record.start, MAX_VERIFY_STEP):
        gate.wait_for_turn()
    verdict = verifying.verify(record, MAX_VERIFY_STEP, gate.make_way)
    return verifying.plain_verdict(verdict, record.end)


@api.post("/v1/public-keys")
@operation(
    "listPublicKeys",
    "fairness",
    requests.PublicKeysRequestSchema,
    answers.PublicKeyListSchema,
    ["sealing_disabled"],
)
def list_public_keys(dealer_key: str) -> Plain:
    """List a house's public keys

    Gives the key that signs this dealer's receipts under each secret key that the server lists.
    The first signs new games. Publish them all, so that players know a new key before any game
    uses it.
    """
    return sealing.public_keys(dealer_key, _keys())


@api.post("/v1/odds")
@operation(
    "getOdds",
    "odds",
    requests.OddsRequestSchema,
    answers.OddsSchema,
    ["impossible_state", "too_costly"],
)
def get_odds(state: State) -> Plain:
    """Work out each seat's chance

    Works in any phase, and reads only the position: no seed is used and no key is needed. Small
    games and the later part of large ones are exact, and the rest are simulated. The same position
    always gets the same answer.
    """
    check_state(state)
    # Here, so that a worker that only plays games never loads numpy.
    from service.odds.chances import odds

    return odds(state)


@api.get("/healthz")
@operation("getHealth", "operations", None, answers.HealthSchema)
def get_health() -> Plain:
    """Check that the server is up

    The service depends on nothing else, so this serves as both liveness and readiness probe.
    """
    return {"status": "ok"}
