"""The state, which callers send back just as they received it."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from service.api.schemas.fields import Choice, Closed, Items, Part, Text, Whole
from service.game import limits
from service.game.plain import VERSION
from service.game.state import (
    Opening,
    Phase,
    Player,
    Result,
    Rules,
    Seal,
    Stakes,
    State,
    ThreeWilds,
)
from service.game.variants import VARIANTS

REASONS = "`last_holder`, `three_wilds`, `last_chip` or `three_dots`. More may be added."
SEND_ONLY_STATE = "This is part of an Update. Of an Update, send only its `state`."


def seat(about: str = "", *, optional: bool = False) -> Whole:
    return Whole(0, limits.MAX_PLAYERS - 1, about, optional=optional)


def hex_text(length: int, about: str, *, optional: bool = False) -> Text:
    made_of = "lower-case hex digits"
    return Text(length, length, about, optional=optional, alphabet="[0-9a-f]", made_of=made_of)


def secret(about: str, *, optional: bool = False) -> Text:
    made_of = "of the characters A-Z a-z 0-9 _ -"
    return Text(32, 128, about, optional=optional, alphabet="[A-Za-z0-9_-]", made_of=made_of)


def open_seed() -> Text:
    about = "Makes the server's rolls repeatable, for tests and demos. Anyone can predict them."
    return Text(1, 128, about, optional=True)


class RulesSchema(Closed):
    """The variant, and its house rule if it has one."""

    variant = Choice("VariantId", VARIANTS, "A variant, as `GET /v1/variants` describes it.")
    three_wilds = Choice(
        "ThreeWilds",
        get_args(ThreeWilds),
        "In `wild` only: three wilds `win` (the default), or `take_pot` and play goes on.",
        optional=True,
    )


def make_rules(variant: str, three_wilds: ThreeWilds | None = None) -> Rules:
    return Rules(VARIANTS[variant], three_wilds)


class Named(Closed):
    """What a new player and a seated one have in common."""

    name = Text(
        1,
        64,
        "Comes back exactly as sent. Treat it as text, never as markup.",
        alphabet=r"[^\x00-\x1f\x7f-\x9f]",
        made_of="characters, none of them a control character",
    )
    id = Text(1, 128, "Your own text for this player, never interpreted.", optional=True)
    seed_hash = hex_text(64, "In a sealed game, the SHA-256 of the player's seed.", optional=True)


class PlayerSchema(Named):
    """A player. Their place in `players` is their seat, from 0."""

    chips = Whole(0, limits.MAX_CHIPS, "Chips held now.")
    starting_chips = Whole(1, limits.MAX_CHIPS, "With `stakes`, the chips bought.", optional=True)
    seed = secret("In a sealed game, the player's seed once it is revealed.", optional=True)


def make_player(chips: int = limits.STARTING_CHIPS, **player: Any) -> tuple[Player, int]:
    return Player(**player), chips


class StakesSchema(Closed):
    """What a chip is worth. The winner is paid everything that was paid in."""

    chip_value = Whole(1, limits.MAX_CHIP_VALUE, "In the currency's smallest unit, such as cents.")
    currency = Text(1, 16, "A label, such as `USD` or `coins`.")


class OpeningSchema(Closed):
    """This round of the roll-off. Present until the starter is known."""

    seats = Items(seat(), 0, limits.MAX_PLAYERS, "Who is in this round, ascending.")
    dots = Items(
        Whole(0, limits.MAX_DICE), 0, limits.MAX_PLAYERS, "The dots of those who have rolled."
    )


class ResultSchema(Closed):
    """Who won, and why. Present in `finished`."""

    winner_seat = seat("The winner.")
    reason = Text(1, 64, REASONS)


class SealSchema(Closed):
    """Present in a sealed game. It holds no secret, so players may see it."""

    game_id = hex_text(32, "Random, and the same for the whole game. Pay each one once.")
    key_id = hex_text(8, "Names the server's key that this game began under.")
    commitment = hex_text(64, "The SHA-256 of the server seed's text.")
    dealer_tag = hex_text(64, "A keyed hash of the game id and the dealer key.")
    signature = hex_text(64, "Covers the meaning of every other field of the state.")
    server_seed = hex_text(64, "The key of the dice, given once the game is over.", optional=True)


class StateSchema(Closed):
    """A whole game at one moment. Keep it, and send it back with the next move."""

    version = Whole(VERSION, VERSION, "The format of the state.")
    rules = Part(RulesSchema, make_rules)
    players = Items(
        Part(PlayerSchema, make_player), limits.MIN_PLAYERS, limits.MAX_PLAYERS, "Clockwise."
    )
    pot = Whole(0, limits.MAX_CHIPS, "Chips in the center.")
    phase = Choice("Phase", get_args(Phase), "What the game is waiting for.")
    current_seat = seat("Who moves next. Once the game is finished, who moved last.")
    step = Whole(0, limits.MAX_STEP, "The number of moves made.")
    opening = Part(OpeningSchema, Opening, optional=True)
    owed = Whole(1, limits.MAX_OWED, "In `taking`, the chips to take.", optional=True)
    result = Part(ResultSchema, Result, optional=True)
    stakes = Part(StakesSchema, Stakes, optional=True)
    seed = open_seed()
    seal = Part(SealSchema, Seal, optional=True)

    def advise(self, unknown: str, sent: Mapping[str, Any]) -> str:
        if unknown in ("state", "events", "next", "payouts"):
            return SEND_ONLY_STATE
        return super().advise(unknown, sent)


def make_state(version: int, players: Sequence[tuple[Player, int]], **state: Any) -> State:
    seated, chips = zip(*players, strict=True)
    return State(players=seated, chips=chips, **state)


def game_state() -> Part:
    return Part(StateSchema, make_state)
