"""What sets each variant apart. The engine, the odds and the API all read these definitions."""

from dataclasses import dataclass
from typing import Literal

Face = Literal["left", "center", "right", "dot", "wild"]


@dataclass(frozen=True, slots=True)
class Ending:
    """The game ends once this few players hold chips."""

    holders: int
    reason: str
    # The winner is the holder, or failing one, the roller.
    has_winner: bool = True


# How a game can end under the house rule `dot_out`.
POT_CARRIED = Ending(holders=0, reason="pot_carried", has_winner=False)


@dataclass(frozen=True, slots=True, eq=False)
class Variant:
    id: str
    name: str
    description: str
    # The face of each die value, 1 to 6.
    faces: tuple[Face, ...] = ("dot", "dot", "dot", "left", "center", "right")
    ending: Ending | None = Ending(holders=1, reason="last_holder")
    # A lone holder has not won yet, and wins by rolling only dots.
    has_final_roll: bool = False

    @property
    def has_wilds(self) -> bool:
        return "wild" in self.faces


CLASSIC = Variant(
    "classic",
    "Classic",
    "Pass chips left, right or to the pot. The last player holding chips wins.",
)
WILD = Variant(
    "wild",
    "Wild",
    "A wild takes a chip from an opponent of your choice. Three wilds win at once, "
    "or by a house rule take the pot.",
    faces=("wild", "dot", "dot", "left", "center", "right"),
)
LAST_CHIP_WINS = Variant(
    "last_chip_wins",
    "Last chip wins",
    "Whoever puts the table's last chip in the pot wins.",
    ending=Ending(holders=0, reason="last_chip"),
)
DOTS_TO_WIN = Variant(
    "dots_to_win",
    "Dots to win",
    "The last player holding chips must still roll three dots to win.",
    ending=None,
    has_final_roll=True,
)

VARIANTS = {variant.id: variant for variant in (CLASSIC, WILD, LAST_CHIP_WINS, DOTS_TO_WIN)}
