"""The answers. These only describe: the tests hold real answers to them.

They stay open to new fields, and sets that will grow are plain strings, for old clients' sake.
"""

from typing import Any

from marshmallow import Schema, fields

from service.api.problems import KINDS
from service.api.schemas.fields import EnumField
from service.api.schemas.requests import face
from service.api.schemas.state import NO_WINS, WINS, game_state
from service.fairness import verifying
from service.game.variants import VARIANTS


def _field(kind: str, about: str, required: bool = True, **keywords: Any) -> fields.Raw:
    return fields.Raw(required=required, metadata={"type": kind, "description": about, **keywords})


def _list(inner: fields.Field[Any], about: str, required: bool = True) -> fields.List[Any]:
    return fields.List(inner, required=required, metadata={"description": about})


def _integers(about: str, required: bool = True) -> fields.List[Any]:
    return _list(fields.Integer(), about, required)


def _doubles(about: str, required: bool = True) -> fields.List[Any]:
    return _list(fields.Float(metadata={"format": "double"}), about, required)


def _listed(values: Any) -> str:
    return ", ".join(f"`{value}`" for value in values) + ". More may be added."


def _purpose(of_what: str) -> fields.Raw:
    kinds = "`opening` in the roll-off, `turn`, or `final` for a lone holder in `dots_to_win`"
    return _field("string", f"{of_what}: {kinds}. More may be added.", False)


class IdleDieSchema(Schema):
    """A die that would have moved a chip, and did not."""

    die = _field("integer", "Its place in `faces`, from 0.")
    reason = _field(
        "string",
        "`no_chips`: the roller had none left. `last_chip`: it is guarded. `nothing_to_take`: a "
        "wild beyond what the opponents hold. `empty_pot`: three wilds under `take_pot`. "
        "More may be added.",
    )


class EventSchema(Schema):
    """One thing that happened. Its `type` says which other fields it has; skip unknown types."""

    type = _field(
        "string",
        "`rolled` (seat, faces, roll, purpose, idle), "
        "`chips_moved` (cause, chips, from_seat, to_seat), "
        "`turn_passed` (seat, skipped), `seeds_revealed` (seats), `opening_tied` (seats), "
        "`opening_won` (seat), `player_gone` (seat), `game_won` (seat, reason) or "
        "`game_ended` (reason). More may be added.",
    )
    step = _field("integer", "The step of the state that the move was made on.", format="int64")
    seat = _field("integer", "Who rolled, is next, starts, left or won.", False)
    roll = _integers("The dice's values, unless the caller sent faces.", False)
    faces = _list(face(), "The dice's faces, in the order in which they act.", False)
    cause = _field(
        "string", _listed(["left", "center", "right", "wild", "three_wilds", "leave"]), False
    )
    from_seat = _field("integer", "Where chips came from. Absent for the pot.", False)
    to_seat = _field("integer", "Where chips went. Absent for the pot.", False)
    chips = _field("integer", "How many moved: one, the whole pot, or all of a leaver's.", False)
    skipped = _integers("Seats passed over for having no chips, in order.", False)
    seats = _integers("Who revealed a seed, or who tied.", False)
    reason = _field(
        "string", f"Why someone won: {WINS}. Why nobody did: {NO_WINS}. More may be added.", False
    )
    purpose = _purpose("What the roll was for")
    idle = _list(fields.Nested(IdleDieSchema), "In the dice's order. Absent if empty.", False)


class NextSchema(Schema):
    """The move that the game is waiting for. Absent once the game is over."""

    action = EnumField("Action", ("roll", "take", "reveal"), "The route under `/v1/games` to call.")
    seat = _field("integer", "For `roll` and `take`, whose move it is.", False)
    dice = _field("integer", "For `roll`, how many dice.", False)
    chips = _field("integer", "For `take`, how many chips are owed.", False)
    seats = _integers("For `take`, the opponents with chips. For `reveal`, who gave a hash.", False)
    purpose = _purpose("For `roll`, what it is for")
    available = _integers("For `take`, the most that may be taken from each of `seats`.", False)


class PayoutSchema(Schema):
    """One seat's money, in the currency's smallest unit."""

    seat = _field("integer", "Whose money this is.")
    paid_in = _field("integer", "What their chips cost.", format="int64")
    paid_out = _field("integer", "What they are paid.", format="int64")
    net = _field("integer", "Paid out less paid in.", format="int64")


def _payouts(when: str) -> fields.List[Any]:
    return _list(fields.Nested(PayoutSchema), when, False)


def _fee() -> fields.Raw:
    about = "With `payouts` and `fee_basis_points`: what the house keeps. 0 if nobody won."
    return _field("integer", about, False, format="int64")


def _carry_over() -> fields.Raw:
    about = "With `payouts`, if above 0: money that waits for the next game."
    return _field("integer", about, False, format="int64")


class UpdateSchema(Schema):
    """The outcome of a move. Draw `state`, animate `events` and offer `next`."""

    state = game_state()
    events = _list(fields.Nested(EventSchema), "What happened, in order.")
    next = fields.Nested(NextSchema)
    payouts = _payouts("In a finished game with stakes.")
    fee = _fee()
    carry_over = _carry_over()


class VerdictSchema(Schema):
    """Whether a sealed game's dice and end follow from its start."""

    valid = _field("boolean", "True if every check passed.")
    reason = _field("string", f"The first check to fail: {_listed(verifying.REASONS)}", False)
    events = _list(fields.Nested(EventSchema), "The replay, as far as it got.")
    detail = _field("string", "If invalid, the cause in words. The wording is not stable.", False)
    signed_by = _field(
        "string",
        "The public key, if it signed both states, valid or not. It means nothing unless it is "
        "the key that the house has published.",
        False,
    )
    seeded_seats = _integers(
        "If valid, whose seeds are on record. With none, the house alone chose the dice.", False
    )
    payouts = _payouts("For a valid game with stakes, and only with `signed_by`.")
    fee = _fee()
    carry_over = _carry_over()
    would_have_won = _field(
        "integer",
        "For a valid void with every promised seed on record: the seat that wins if play goes on, "
        "with default takes and nobody leaving. Absent if nobody would, or past the step limit.",
        False,
    )
    missing_seats = _integers(
        "For a valid void in `seeding`: who promised a seed and has none on record.", False
    )


class PublicKeySchema(Schema):
    """The key that signs a house's receipts under one of the server's secret keys."""

    key_id = _field("string", "The `seal.key_id` of the games that it signs.")
    public_key = _field("string", "Their `seal.public_key`: Ed25519, as 64 hex digits.")


class PublicKeyListSchema(Schema):
    """A house's public keys."""

    keys = _list(
        fields.Nested(PublicKeySchema), "One for each secret key. The first signs new games."
    )


class TakeOptionSchema(Schema):
    """One legal take."""

    take = _integers("The seats to take from, ascending.")
    win = _field("number", "The taker's own chance after it.", format="double")


class OddsSchema(Schema):
    """Each seat's chance, assuming that wilds follow the default take."""

    method = EnumField("OddsMethod", ("exact", "simulated"), "How the odds were found.")
    win = _doubles("Each seat's chance of winning.")
    expected_rolls = _field("number", "Rolls to come, without the roll-off.", format="double")
    standard_error = _field(
        "number", "The largest over `win` and `no_winner`; 0 when exact.", format="double"
    )
    samples = _field("integer", "When simulated, how many games were played.", False)
    expected_net = _doubles("With stakes, each seat's expected gain in the smallest unit.", False)
    options = _list(fields.Nested(TakeOptionSchema), "In `taking`, when exact: best first.", False)
    no_winner = _field(
        "number",
        "Under `dot_out`, and in a game that ended with no winner: the chance that nobody wins.",
        False,
        format="double",
    )
    rolls_standard_error = _field(
        "number", "When simulated, the standard error of `expected_rolls`.", False, format="double"
    )


class VariantSchema(Schema):
    """One way to play."""

    id = _field("string", f"For `rules.variant`: {_listed(VARIANTS)}")
    name = _field("string", "A name to show.")
    description = _field("string", "The variant in a sentence or two.")
    faces = _list(face(), "The face of each die value, 1 to 6.")


class VariantListSchema(Schema):
    """Every variant that this server plays."""

    variants = _list(fields.Nested(VariantSchema), "The first is the default.")


class HealthSchema(Schema):
    """A sign of life."""

    status = _field("string", "`ok`.")


class FaultSchema(Schema):
    """One field at fault."""

    pointer = _field("string", "A JSON pointer into the body, such as `/state/players/1/chips`.")
    detail = _field("string", "What to change.")


class ProblemSchema(Schema):
    """An error, as in RFC 9457. Branch on `code`, and show `detail`."""

    type = _field("string", "A URI made from `code`.")
    title = _field("string", "A summary of `code`.")
    status = _field("integer", "The HTTP status.")
    detail = _field("string", "What to change. The wording is not stable.")
    code = _field("string", f"Stable: {_listed(KINDS)}")
    errors = _list(fields.Nested(FaultSchema), "The fields at fault: 20 at most.", False)
    request_id = _field("string", "In a 500, the id to look for in the server's log.", False)
