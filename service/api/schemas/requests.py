"""The body of each POST."""

from collections.abc import Mapping
from typing import Any, get_args

from service.api.schemas.fields import (
    BooleanField,
    DroppableListField,
    EnumField,
    IntegerField,
    ListField,
    TypedHexField,
)
from service.api.schemas.objects import ObjectField, StrictSchema
from service.api.schemas.state import (
    REST_OF_UPDATE,
    SEND_ONLY_STATE,
    AnyPlayer,
    RecordedTakeSchema,
    RulesSchema,
    StakesSchema,
    StateSchema,
    carried_chips,
    game_state,
    make_player,
    make_rules,
    make_state,
    open_seed,
    seat,
    secret,
    take_seats,
)
from service.game import limits
from service.game.state import RecordedTake, Stakes
from service.game.variants import Face

MAX_PLAY_STEPS = 5_000


def face(hint: str = "") -> EnumField:
    return EnumField("Face", get_args(Face), "What a die shows.", hint=hint)


class NewPlayerSchema(AnyPlayer):
    """A player to seat."""

    chips = IntegerField(1, limits.MAX_CHIPS, "Chips to start with: 3 by default.", optional=True)


class NewRulesSchema(RulesSchema):
    """The rules of a new game: `classic` by default."""


class NewGameRequestSchema(StrictSchema):
    """A game to start."""

    players = ListField(
        ObjectField(NewPlayerSchema, make_player),
        limits.MIN_PLAYERS,
        limits.MAX_PLAYERS,
        "Clockwise.",
    )
    rules = ObjectField(NewRulesSchema, make_rules, optional=True)
    stakes = ObjectField(StakesSchema, Stakes, optional=True)
    first_seat = seat("Who starts. Without it, a roll-off decides.", optional=True)
    seed = open_seed()
    sealed = BooleanField(
        "Sign each state and commit to the dice. False by default.", optional=True
    )
    dealer_key = secret("With `sealed`: your secret, which players never see.", optional=True)
    carried_pot = carried_chips("Chips that start in the pot, left over from an unwon game.")
    allow_leaving = BooleanField(
        "With `sealed`: let players leave, which weakens the proof. False by default.",
        optional=True,
    )
    receipts = BooleanField(
        "With `sealed`: sign each state so that anyone can check it, and record the takes. "
        "False by default.",
        optional=True,
    )


class AnyRequestWithState(StrictSchema):
    """What the odds and the moves have in common."""

    state = game_state()

    def advise(self, unknown: str, sent: Mapping[str, Any]) -> str:
        if unknown in REST_OF_UPDATE:
            return SEND_ONLY_STATE
        if "state" not in sent and "phase" in sent:
            return 'This is part of a state. Wrap the state: {"state": {...}}.'
        return super().advise(unknown, sent)


class OddsRequestSchema(AnyRequestWithState):
    """A state to weigh."""


class AnyMove(AnyRequestWithState):
    """What every move has."""

    dealer_key = secret("In a sealed game, the key that it was created with.", optional=True)


class RollRequestSchema(AnyMove):
    """A roll. With neither `roll` nor `faces`, the server rolls."""

    roll = ListField(
        IntegerField(1, 6, hint='To send faces such as "left", use `faces`.'),
        1,
        limits.MAX_DICE,
        "The values of your own ordinary dice.",
        optional=True,
    )
    faces = ListField(
        face("To send numbers, use `roll`."),
        1,
        limits.MAX_DICE,
        "The faces of your own Left Center Right dice.",
        optional=True,
    )


class TakeRequestSchema(AnyMove):
    """A choice after a wild."""

    take = take_seats("One seat for each chip owed. Without it, the default take.", optional=True)


class PlayRequestSchema(AnyMove):
    """Moves for the server to make."""

    seats = ListField(
        seat(), 0, limits.MAX_PLAYERS, "Whom to move for: everyone by default.", optional=True
    )
    max_steps = IntegerField(
        0, MAX_PLAY_STEPS, "The most moves to make: 5000 by default.", optional=True
    )


class LeaveRequestSchema(AnyMove):
    """A player who leaves."""

    seat = seat("Who leaves. It need not be their turn.")


class PlayerSeedSchema(StrictSchema):
    """One player's seed."""

    seat = seat("Whose seed this is.")
    seed = secret("The text whose SHA-256 is that player's `seed_hash`.")


def _player_seed() -> ObjectField:
    return ObjectField(PlayerSeedSchema, lambda seat, seed: (seat, seed))


class VoidRequestSchema(AnyMove):
    """A game to call off."""

    seeds = ListField(
        _player_seed(),
        0,
        limits.MAX_PLAYERS,
        "In `seeding` only: the seeds that did arrive, so that the record shows whose did not.",
        optional=True,
    )


class RevealRequestSchema(AnyMove):
    """The seeds that the players promised."""

    seeds = DroppableListField(
        _player_seed(),
        limits.MAX_PLAYERS,
        "Exactly one for each `seed_hash`.",
    )


class SeenStateSchema(StateSchema):
    """The latest State that the player was shown. The replay must pass through it."""


class VerifyRequestSchema(StrictSchema):
    """A sealed game: `start` is its state as created, and `end` its finished state."""

    start = game_state()
    end = game_state()
    takes = ListField(
        ObjectField(RecordedTakeSchema, RecordedTake),
        0,
        None,
        "Your notes of the choices made. At a step that is not listed, the take is the one in "
        "`end.takes`, or else the default take.",
        optional=True,
    )
    public_key = TypedHexField("The house's published key, which must have signed.")
    seen = ObjectField(SeenStateSchema, make_state, optional=True)


class PublicKeysRequestSchema(StrictSchema):
    """A house that asks for its own public keys."""

    dealer_key = secret("The secret that your sealed games are created with.")
