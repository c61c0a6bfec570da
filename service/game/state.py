"""A game at one moment. Only a game with receipts keeps any history: its players' choices."""

from typing import Literal, NamedTuple

from service.game.limits import MAX_CHIPS, MAX_CHIPS_TAKE_POT
from service.game.variants import CLASSIC, POT_CARRIED, Ending, Variant

Phase = Literal["seeding", "opening", "rolling", "taking", "finished"]
ThreeWilds = Literal["win", "take_pot"]
FinalRoll = Literal["three_dice", "dot_out"]

# The `no_winner` of a game that was called off.
VOID = "void"


class Rules(NamedTuple):
    variant: Variant = CLASSIC
    three_wilds: ThreeWilds | None = None
    final_roll: FinalRoll | None = None

    @property
    def takes_pot(self) -> bool:
        return self.three_wilds == "take_pot"

    @property
    def dots_out(self) -> bool:
        return self.final_roll == "dot_out"

    @property
    def ending(self) -> Ending | None:
        return POT_CARRIED if self.dots_out else self.variant.ending

    @property
    def guards_last_chip(self) -> bool:
        """Whether the last chip stays out of the pot. Its holder then rolls all the dice."""
        return self.variant.has_final_roll and not self.dots_out

    @property
    def max_chips(self) -> int:
        return MAX_CHIPS_TAKE_POT if self.takes_pot else MAX_CHIPS

    def without_defaults(self) -> "Rules":
        """The same rules, less any house rule that only names its default."""
        return self._replace(
            three_wilds=self.three_wilds if self.takes_pot else None,
            final_roll=self.final_roll if self.dots_out else None,
        )


HOUSE_RULES = tuple(name for name in Rules._fields if name != "variant")


class Player(NamedTuple):
    name: str
    id: str | None = None
    starting_chips: int | None = None
    seed_hash: str | None = None
    seed: str | None = None
    # The step of the first state without this player.
    gone_since: int | None = None


class Stakes(NamedTuple):
    chip_value: int
    currency: str
    fee_basis_points: int = 0
    fee_cap: int | None = None


class Opening(NamedTuple):
    """One round of the roll-off: who is in it, and the dots of those who have rolled."""

    seats: tuple[int, ...]
    dots: tuple[int, ...] = ()


class Result(NamedTuple):
    winner_seat: int
    reason: str


class Seal(NamedTuple):
    game_id: str
    key_id: str
    commitment: str
    dealer_tag: str
    signature: str
    server_seed: str | None = None
    allow_leaving: bool = False
    # Present in a game with receipts.
    public_key: str | None = None


class RecordedTake(NamedTuple):
    # The step of the state that the take was made on.
    step: int
    take: tuple[int, ...]


class State(NamedTuple):
    rules: Rules
    players: tuple[Player, ...]
    # By seat, and apart from the players, so that a move copies numbers and not people.
    chips: tuple[int, ...]
    pot: int
    phase: Phase
    current_seat: int
    step: int
    opening: Opening | None = None
    owed: int | None = None
    result: Result | None = None
    stakes: Stakes | None = None
    seed: str | None = None
    seal: Seal | None = None
    no_winner: str | None = None
    carried_pot: int = 0
    takes: tuple[RecordedTake, ...] = ()

    def moved(
        self,
        chips: tuple[int, ...],
        pot: int,
        phase: Phase,
        seat: int,
        *,
        opening: Opening | None = None,
        owed: int | None = None,
    ) -> "State":
        """The state one move on. Only what belonged to the old phase is left behind."""
        # `_replace` would be a fifth of the cost of a move. Any new field is among the rest.
        changed = (chips, pot, phase, seat, self.step + 1, opening, owed)
        return tuple.__new__(State, self[:2] + changed + self[9:])

    @property
    def is_over(self) -> bool:
        return self.phase == "finished"

    @property
    def has_receipts(self) -> bool:
        return bool(self.seal and self.seal.public_key)

    @property
    def present_seats(self) -> list[int]:
        """The players who have not left."""
        return [seat for seat, player in enumerate(self.players) if not player.gone_since]

    @property
    def hashed_seats(self) -> list[int]:
        """The players who gave the hash of a seed."""
        return [seat for seat, player in enumerate(self.players) if player.seed_hash]

    @property
    def seeded_seats(self) -> list[int]:
        """The players whose seeds are on record, and so in any dice that were rolled."""
        return [seat for seat, player in enumerate(self.players) if player.seed]

    @property
    def missing_seats(self) -> list[int]:
        """The players who promised a seed, and have none on record."""
        return [seat for seat in self.hashed_seats if not self.players[seat].seed]

    @property
    def was_voided_in_seeding(self) -> bool:
        """The reveal is a game's first move, so here the void came in its place."""
        return self.no_winner == VOID and self.step == 1 and bool(self.hashed_seats)
