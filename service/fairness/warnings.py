"""Warnings of terms that are legal and favor someone. `web/verify/start.js` has the same."""

from service.game.state import State

_UNEQUAL = (
    "The buy-ins are unequal. One chip has nearly the chance of three, "
    "so the smallest buy-in is the best bet."
)
_FIRST_SEAT = "The house chose who starts, with no roll-off. Some seats are better than others."
_LEAVING = "Players can be taken out of this game, and the house can time that to suit itself."
_TAKES = (
    "This game has choices. "
    "The house can see the dice to come, and choose best for a seat of its own."
)
_NO_SEED = "No player gave a seed, so the house alone chose the dice."
_SOMEONE_LEFT = "A player was taken out, which may have changed who won."


def warnings(start: State, end: State) -> list[str]:
    applies = {
        _UNEQUAL: len(set(start.chips)) > 1,
        _FIRST_SEAT: not start.opening,
        _LEAVING: start.seal and start.seal.allow_leaving,
        _TAKES: start.rules.variant.has_wilds,
        _NO_SEED: not start.hashed_seats,
        _SOMEONE_LEFT: len(end.present_seats) < len(end.players),
    }
    return [warning for warning, holds in applies.items() if holds]
