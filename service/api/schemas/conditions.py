"""What each kind of answer must have, as JSON Schema's `if`, `then` and `else`.

Generators ignore a plain chain of those, where `allOf` or `oneOf` would change their code. A kind
that is not listed needs nothing, so that an old spec accepts a newer server's answers.
"""

from collections.abc import Mapping
from typing import Any

JsonSchema = dict[str, Any]


def _has(*names: str, **schemas: JsonSchema) -> JsonSchema:
    # Redocly wants each required name among the properties, and takes those as closed unless told.
    properties: JsonSchema = {name: {} for name in names} | schemas
    return {"required": list(properties), "properties": properties, "additionalProperties": True}


def _by(name: str, kinds: Mapping[Any, JsonSchema]) -> JsonSchema:
    chain: JsonSchema = {}
    for value, needs in reversed(list(kinds.items())):
        rest = {"else": chain} if chain else {}
        chain = {"if": _has(**{name: {"const": value}}), "then": needs, **rest}
    return chain


_CHIPS_MOVED = _has("cause", "chips") | _by(
    "cause",
    {
        **dict.fromkeys(("left", "right", "wild"), _has("from_seat", "to_seat")),
        **dict.fromkeys(("center", "leave"), _has("from_seat")),
        "three_wilds": _has("to_seat"),
    },
)
_EVENT = _by(
    "type",
    {
        "rolled": _has("seat", "faces", "purpose"),
        "chips_moved": _CHIPS_MOVED,
        "turn_passed": _has("seat", "skipped"),
        "seeds_revealed": _has("seats"),
        "opening_tied": _has("seats"),
        "opening_won": _has("seat"),
        "player_gone": _has("seat"),
        "game_won": _has("seat", "reason"),
        "game_ended": _has("reason"),
    },
)
_NEXT = _by(
    "action",
    {
        "roll": _has("seat", "dice", "purpose"),
        "take": _has("seat", "chips", "seats", "available"),
        "reveal": _has("seats"),
    },
)

# `State` itself stays loose, since in a request these faults are 409s.
_OUTCOME = {
    "if": _has(no_winner={"type": "string"}),
    "else": _has(result={"type": "object"}),
}
_PAID = {"if": _has(state=_has(stakes={"type": "object"})), "then": _has("payouts")}
_UNDER_WAY = _by(
    "phase",
    {
        "opening": _has(opening={"type": "object"}),
        "taking": _has(owed={"type": "integer"}),
    },
)
_UPDATE = {
    "if": _has(state=_has(phase={"const": "finished"})),
    "then": _has(state=_OUTCOME) | _PAID,
    "else": _has("next", state=_UNDER_WAY),
}

# By the name of the component.
CONDITIONS: dict[str, JsonSchema] = {
    "Event": _EVENT,
    "Next": _NEXT,
    "Update": _UPDATE,
    "Verdict": _by("valid", {True: _has("seeded_seats"), False: _has("reason", "detail")}),
    "Odds": _by("method", {"simulated": _has("samples", "rolls_standard_error")}),
}
