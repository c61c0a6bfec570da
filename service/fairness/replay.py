"""Playing a sealed game again, from its record."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.fairness.seeds import Reveal, VoidWithSeeds, sealed_dice
from service.game.events import Event
from service.game.moves import Move, Roll, Take, apply, play
from service.game.quitting import Leave, Void
from service.game.refusal import Refusal
from service.game.state import VOID, RecordedTake, State


class Record(NamedTuple):
    """A game to check."""

    start: State
    end: State
    # The checker's own notes of the players' choices.
    takes: Sequence[RecordedTake] = ()
    # The key that must have signed it.
    public_key: str | None = None
    # The latest state that the player was shown.
    seen: State | None = None

    @property
    def is_of_two_games(self) -> bool:
        """As against one game in which the id or the commitment was edited."""
        one, other = self.start.seal, self.end.seal
        if not one or not other:
            return False
        return one.game_id != other.game_id and one.commitment != other.commitment


class Invalid(Exception):
    """A check has failed. The arguments are the reason and the detail."""


def _seeds(end: State) -> list[tuple[int, str]]:
    return [(seat, player.seed) for seat, player in enumerate(end.players) if player.seed]


def replay(record: Record, server_seed: str, max_step: int, events: list[Event]) -> Iterator[State]:
    """Each state after the start.

    It plays to the real end and not to the claimed step, so that the real game judges each take.
    """
    state = record.start
    if state.hashed_seats or _seeds(record.end):
        state = _leave_seeding(state, record.end, events)
        yield state
    # Notes come before the game's own record, so that notes which differ make the game invalid.
    choices = _by_step(record.end.takes) | _by_step(record.takes)
    quits, dice = _quits(state, record.end), sealed_dice(state, server_seed)
    while not state.is_over and state.step < max_step:
        move = quits.get(state.step)
        if move is None:
            move = Take(choices.pop(state.step, None)) if state.owed else Roll()
        try:
            state, happened = apply(state, move, dice)
        except Refusal:
            detail = f"The take at step {state.step} is against the rules."
            raise Invalid("illegal_take", detail) from None
        events += happened
        yield state
    if choices:
        raise Invalid("illegal_take", f"No take was due at step {min(choices)}.")


def _leave_seeding(start: State, end: State, events: list[Event]) -> State:
    is_void = (end.no_winner, end.step) == (VOID, 1)
    try:
        state, happened = apply(start, (VoidWithSeeds if is_void else Reveal)(_seeds(end)))
    except Refusal:
        detail = "The players' seeds in the end do not match the hashes in the start."
        raise Invalid("seed_mismatch", detail) from None
    events += happened
    return state


def _by_step(takes: Sequence[RecordedTake]) -> dict[int, tuple[int, ...]]:
    choices = {}
    for step, take in takes:
        if step in choices:
            raise Invalid("illegal_take", f"The take at step {step} is listed twice.")
        choices[step] = take
    return choices


def _quits(start: State, end: State) -> dict[int, Move]:
    """The leaves and the void that `end` records, by the step that each was made on."""
    quits: dict[int, Move] = {}
    if start.seal and start.seal.allow_leaving:
        for seat, player in enumerate(end.players[: len(start.players)]):
            if player.gone_since:
                quits[player.gone_since - 1] = Leave(seat)
    if end.no_winner == VOID:
        quits[end.step - 1] = Void()
    return quits


def would_have_won(before: State, end: State, server_seed: str, max_step: int) -> int | None:
    """Play on from the state that a void was made on."""
    if end.no_winner != VOID or end.missing_seats:
        return None
    if end.was_voided_in_seeding:
        before = apply(before, Reveal(_seeds(end))).state
    result = play(before, sealed_dice(before, server_seed), max_step - before.step).state.result
    return result.winner_seat if result else None
