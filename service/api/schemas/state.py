"""The state, which callers send back just as they received it."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from service.api.schemas.fields import (
    BooleanField,
    DroppableListField,
    EnumField,
    IntegerField,
    ListField,
    StringField,
    TypedHexField,
)
from service.api.schemas.objects import ObjectField, StrictSchema
from service.game import limits
from service.game.plain import VERSION
from service.game.state import (
    FinalRoll,
    Opening,
    Phase,
    Player,
    RecordedTake,
    Result,
    Rules,
    Seal,
    Stakes,
    State,
    ThreeWilds,
)
from service.game.variants import VARIANTS

WINS = "`last_holder`, `three_wilds`, `last_chip`, `three_dots`, `all_dots` or `last_player`"
NO_WINS = "`void` or `pot_carried`"
# An Update's other fields, which callers often send back with its state.
REST_OF_UPDATE = ("events", "next", "payouts", "fee", "carry_over")
SEND_ONLY_STATE = "This is part of an Update. Of an Update, send only its `state`."


def seat(about: str = "", *, optional: bool = False) -> IntegerField:
    return IntegerField(0, limits.MAX_PLAYERS - 1, about, optional=optional)


def take_seats(about: str, *, optional: bool = False) -> ListField:
    return ListField(seat(), 1, limits.MAX_OWED, about, optional=optional)


def hex_text(length: int, about: str, *, optional: bool = False) -> StringField:
    """For what the server issues. It has one spelling, so that no game can have two ids."""
    made_of = "lower-case hex digits"
    return StringField(
        length, length, about, optional=optional, alphabet="[0-9a-f]", made_of=made_of
    )


def secret(about: str, *, optional: bool = False) -> StringField:
    made_of = "of the characters A-Z a-z 0-9 _ -"
    return StringField(32, 128, about, optional=optional, alphabet="[A-Za-z0-9_-]", made_of=made_of)


def open_seed() -> StringField:
    about = "Makes the server's rolls repeatable, for tests and demos. Anyone can predict them."
    return StringField(1, 128, about, optional=True)


def carried_chips(about: str) -> IntegerField:
    return IntegerField(0, limits.MAX_CHIPS, f"{about} 0 is the same as none.", optional=True)


class RulesSchema(StrictSchema):
    """The variant, and its house rule if it has one."""

    variant = EnumField("VariantId", VARIANTS, "A variant, as `GET /v1/variants` describes it.")
    three_wilds = EnumField(
        "ThreeWilds",
        get_args(ThreeWilds),
        "In `wild` only: three wilds `win` (the default), or `take_pot` and play goes on.",
        optional=True,
    )
    final_roll = EnumField(
        "FinalRoll",
        get_args(FinalRoll),
        "In `dots_to_win` only: a lone holder rolls `three_dice` (the default), or must `dot_out` "
        "with the usual dice, and may lose the last chip to the pot.",
        optional=True,
    )


def make_rules(variant: str, **house_rules: Any) -> Rules:
    return Rules(VARIANTS[variant], **house_rules)


class AnyPlayer(StrictSchema):
    """What a new player and a seated one have in common."""

    name = StringField(
        1,
        64,
        "Comes back exactly as sent. Treat it as text, never as markup.",
        # Generated clients copy `alphabet`, and ignore `banned`. With a range past ASCII, PHP's
        # client would refuse good names, and Ruby's would not load.
        alphabet=r"[^\x00-\x1f\x7f]",
        banned=r"[\x80-\x9f]",
        made_of="characters, none of them a control character",
    )
    id = StringField(1, 128, "Your own text for this player, never interpreted.", optional=True)
    seed_hash = TypedHexField(
        "In a sealed game, the SHA-256 of the player's seed. It comes back in lower case."
    )


class PlayerSchema(AnyPlayer):
    """A player. Their place in `players` is their seat, from 0."""

    chips = IntegerField(0, limits.MAX_CHIPS, "Chips held now.")
    starting_chips = IntegerField(
        1, limits.MAX_CHIPS, "With `stakes`, the chips bought.", optional=True
    )
    seed = secret("In a sealed game, the player's seed once it is revealed.", optional=True)
    gone_since = IntegerField(
        1, limits.MAX_STEP, "If they left, the step of the first state without them.", optional=True
    )


def make_player(chips: int = limits.STARTING_CHIPS, **player: Any) -> tuple[Player, int]:
    return Player(**player), chips


class StakesSchema(StrictSchema):
    """What a chip is worth. The winner is paid for every chip in the game, less any fee."""

    chip_value = IntegerField(
        1, limits.MAX_CHIP_VALUE, "In the currency's smallest unit, such as cents."
    )
    currency = StringField(1, 16, "A label, such as `USD` or `coins`.")
    fee_basis_points = IntegerField(
        0,
        limits.MAX_FEE_BASIS_POINTS,
        "The house's share of the prize in hundredths of a percent, so 250 is 2.5%. The fee is "
        "rounded down. 0 is the same as none.",
        optional=True,
    )
    fee_cap = IntegerField(
        1, limits.MAX_FEE_CAP, "The largest fee, in the currency's smallest unit.", optional=True
    )


class OpeningSchema(StrictSchema):
    """This round of the roll-off. Present until the starter is known."""

    seats = DroppableListField(seat(), limits.MAX_PLAYERS, "Who is in this round, ascending.")
    dots = DroppableListField(
        IntegerField(0, limits.MAX_DICE), limits.MAX_PLAYERS, "The dots of those who have rolled."
    )


class ResultSchema(StrictSchema):
    """Who won, and why. Present in `finished`, unless there is `no_winner`."""

    winner_seat = seat("The winner.")
    reason = StringField(1, 64, f"{WINS}. More may be added.")


class SealSchema(StrictSchema):
    """Present in a sealed game. It holds no secret, so players may see it."""

    game_id = hex_text(32, "Random, and the same for the whole game. Pay each one once.")
    key_id = hex_text(8, "Names the server's key that this game began under.")
    commitment = hex_text(64, "The SHA-256 of the server seed's text.")
    dealer_tag = hex_text(64, "A keyed hash of the game id and the dealer key.")
    signature = StringField(
        64,
        128,
        "Covers the meaning of every other field of the state. With receipts it is 128 digits: "
        "Ed25519 over the state's RFC 8785 form, without this field.",
        alphabet="[0-9a-f]",
        made_of="lower-case hex digits",
    )
    server_seed = hex_text(64, "The key of the dice, given once the game is over.", optional=True)
    allow_leaving = BooleanField("Players may leave. False is the same as absent.", optional=True)
    public_key = hex_text(64, "With receipts, the house's Ed25519 key.", optional=True)


class RecordedTakeSchema(StrictSchema):
    """A choice that a player made."""

    step = IntegerField(0, limits.MAX_STEP, "The step of the state that the take was made on.")
    take = take_seats("The seats taken from.")


class StateSchema(StrictSchema):
    """A whole game at one moment. Keep it, and send it back with the next move."""

    version = IntegerField(VERSION, VERSION, "The format of the state.")
    rules = ObjectField(RulesSchema, make_rules)
    players = ListField(
        ObjectField(PlayerSchema, make_player), limits.MIN_PLAYERS, limits.MAX_PLAYERS, "Clockwise."
    )
    pot = IntegerField(0, limits.MAX_CHIPS, "Chips in the center.")
    phase = EnumField("Phase", get_args(Phase), "What the game is waiting for.")
    current_seat = seat("Who moves next. Once the game is finished, who moved last.")
    step = IntegerField(0, limits.MAX_STEP, "The number of moves made.")
    opening = ObjectField(OpeningSchema, Opening, optional=True)
    owed = IntegerField(1, limits.MAX_OWED, "In `taking`, the chips to take.", optional=True)
    result = ObjectField(ResultSchema, Result, optional=True)
    stakes = ObjectField(StakesSchema, Stakes, optional=True)
    seed = open_seed()
    seal = ObjectField(SealSchema, Seal, optional=True)
    no_winner = StringField(
        1, 64, f"In `finished`, in place of `result`: {NO_WINS}. More may be added.", optional=True
    )
    carried_pot = carried_chips("Chips that were in the pot at the start.")
    takes = ListField(
        ObjectField(RecordedTakeSchema, RecordedTake),
        0,
        limits.MAX_RECORDED_TAKES,
        "With receipts, each take that differs from the default take, oldest first.",
        optional=True,
    )

    def advise(self, unknown: str, sent: Mapping[str, Any]) -> str:
        if unknown in ("state", *REST_OF_UPDATE):
            return SEND_ONLY_STATE
        return super().advise(unknown, sent)


def make_state(version: int, players: Sequence[tuple[Player, int]], **state: Any) -> State:
    seated, chips = zip(*players, strict=True)
    return State(players=seated, chips=chips, **state)


def game_state() -> ObjectField:
    return ObjectField(StateSchema, make_state)
