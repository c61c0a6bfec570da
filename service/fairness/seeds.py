"""The players' seeds: promised by hash, revealed, then mixed into every roll."""

import hashlib
import hmac
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from service.game.dice import Dice, seeded_dice
from service.game.events import Event, seeds_revealed
from service.game.quitting import Void
from service.game.refusal import Refusal
from service.game.state import Phase, State


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def matches(seed: str, seed_hash: str) -> bool:
    return hmac.compare_digest(sha256(seed), seed_hash)


def sealed_dice(state: State, server_seed: str) -> Dice:
    client_seed = sha256("\n".join([player.seed for player in state.players if player.seed]))
    return seeded_dice(server_seed, client_seed)


@dataclass(frozen=True)
class Reveal:
    """The move that writes in one matching seed for each hash, and begins play."""

    # Each is (seat, seed).
    seeds: Sequence[tuple[int, str]]

    phases: ClassVar[tuple[Phase, ...]] = ("seeding",)

    def make(self, state: State, dice: Dice, events: list[Event]) -> State:
        state = _write_seeds(state, self.seeds)
        if state.missing_seats:
            raise Refusal("wrong_seed", f"Add the seeds of seats {state.missing_seats}.", "/seeds")
        events.append(seeds_revealed(state.step, state.hashed_seats))
        return state._replace(phase="opening" if state.opening else "rolling", step=state.step + 1)


@dataclass(frozen=True)
class VoidWithSeeds:
    """A void in `seeding` that puts on record which seeds did arrive."""

    seeds: Sequence[tuple[int, str]]

    phases: ClassVar[tuple[Phase, ...]] = Void.phases

    def make(self, state: State, dice: Dice, events: list[Event]) -> State:
        if state.phase != "seeding":
            detail = "Only a void in `seeding` takes `seeds`: leave them out."
            raise Refusal("wrong_phase", detail, "/state/phase")
        return Void().make(_write_seeds(state, self.seeds), dice, events)


def _write_seeds(state: State, seeds: Sequence[tuple[int, str]]) -> State:
    seats, players = state.hashed_seats, list(state.players)
    for place, (seat, seed) in enumerate(seeds):
        if seat not in seats:
            detail = f"Seat {seat} gave no hash: send seeds for seats {seats} only."
            raise Refusal("wrong_seed", detail, f"/seeds/{place}/seat")
        if players[seat].seed:
            detail = f"Seat {seat} is listed twice: send one seed for each hash."
            raise Refusal("wrong_seed", detail, f"/seeds/{place}/seat")
        if not matches(seed, players[seat].seed_hash or ""):
            raise Refusal("wrong_seed", _why_it_differs(seed, seat, state), f"/seeds/{place}/seed")
        players[seat] = players[seat]._replace(seed=seed)
    return state._replace(players=tuple(players))


def _why_it_differs(seed: str, seat: int, state: State) -> str:
    """Tell a wrong seed from the right one that was hashed in a wrong way."""
    hashed_how = {
        f"{seed}\n".encode(): "with a line ending, as `echo` adds",
        f"{seed}\r\n".encode(): "with a Windows line ending",
        seed.encode("utf-8-sig"): "with a byte-order mark",
        seed.encode("utf-16-le"): "as UTF-16",
    }
    with suppress(ValueError):
        hashed_how[bytes.fromhex(seed)] = "as the bytes that its hex digits spell"
    for hashed, how in hashed_how.items():
        if hashlib.sha256(hashed).hexdigest() == state.players[seat].seed_hash:
            return (
                f"This is seat {seat}'s seed, but it was hashed {how}. Void this game without it. "
                "Next time, hash only the text of a new seed: `printf %s SEED | sha256sum`."
            )
    if owners := [n for n in state.hashed_seats if state.players[n].seed_hash == sha256(seed)]:
        return f"This is the seed of seat {owners[0]}, not of seat {seat}. Seats count from 0."
    return f"The SHA-256 of this seed is not seat {seat}'s `seed_hash`: send its own seed."
