"""Replaying a finished sealed game. It needs no secret, so it ignores signatures."""

from collections.abc import Sequence
from typing import NamedTuple

from service.fairness.seeds import Reveal, matches, sealed_dice
from service.game.dice import Dice
from service.game.events import Event
from service.game.limits import MAX_STEP
from service.game.moves import Move, Roll, Take, apply
from service.game.quitting import Leave, Void
from service.game.refusal import Refusal
from service.game.setup import new_game
from service.game.state import VOID, Seal, State

# In the order in which they are checked.
REASONS = {
    "bad_start": "`start` is not a new sealed game",
    "commitment_mismatch": "`end` has no server seed, or not the one that `start` commits to",
    "seed_mismatch": "the players' seeds in `end` do not match the hashes in `start`",
    "illegal_take": "a listed take is against the rules, repeated or never due",
    "end_mismatch": "the replay does not arrive at `end`",
}

Takes = Sequence[tuple[int, Sequence[int]]]


class Verdict(NamedTuple):
    # None for a valid game.
    reason: str | None
    # The replay, as far as it got.
    events: list[Event]


def verify(start: State, end: State, takes: Takes, max_step: int = MAX_STEP) -> Verdict:
    """Check `end` against `start` and the (step, take) choices, replaying at most to `max_step`."""
    if end.step > max_step:
        detail = f"Check a game of over {max_step} steps offline: `left-center-right verify FILE`."
        raise Refusal("too_costly", detail, "/end/step")
    if not start.seal or not _is_new(start, start.seal):
        return Verdict("bad_start", [])
    server_seed = end.seal and end.seal.server_seed
    if not end.seal or not server_seed or not matches(server_seed, start.seal.commitment):
        return Verdict("commitment_mismatch", [])

    seeds = [(seat, player.seed) for seat, player in enumerate(end.players) if player.seed]
    # Only a game that was called off in `seeding` never shows its seeds.
    hidden = not seeds and (not start.hashed_seats or (end.no_winner, end.step) == (VOID, 1))
    try:
        state, events = (start, []) if hidden else apply(start, Reveal(seeds))
    except Refusal:
        return Verdict("seed_mismatch", [])

    last = _replay(state, end, sealed_dice(state, server_seed), takes, max_step, events)
    if last is None:
        return Verdict("illegal_take", events)
    opened = start.seal._replace(server_seed=server_seed, signature=end.seal.signature)
    arrived = last.is_over and last._replace(seal=opened) == end
    return Verdict(None if arrived else "end_mismatch", events)


def _is_new(start: State, seal: Seal) -> bool:
    first_seat = None if start.opening else start.current_seat
    try:
        new = new_game(
            start.players,
            start.chips,
            start.rules,
            start.stakes,
            first_seat,
            carried_pot=start.carried_pot,
        )
    except Refusal:
        return False
    return all(start.chips) and start == new._replace(seal=seal._replace(server_seed=None))


def _replay(
    state: State, end: State, dice: Dice, takes: Takes, max_step: int, events: list[Event]
) -> State | None:
    """The last state, or None if a take is illegal.

    It plays to the real end and not to the claimed step, so that takes are judged by the real game.
    """
    choices = dict(takes)
    if len(choices) < len(takes):
        return None
    quits = _quits(state, end)
    while not state.is_over and state.step < max_step:
        move = quits.get(state.step)
        if move is None:
            move = Take(choices.pop(state.step, None)) if state.owed else Roll()
        try:
            state, happened = apply(state, move, dice)
        except Refusal:
            return None
        events += happened
    return None if choices else state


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
