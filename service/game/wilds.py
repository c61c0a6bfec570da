"""Whom a wild may take from."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from service.game.refusal import Refusal, counted


def opponents(chips: Sequence[int], roller: int) -> list[int]:
    """The opponents who hold chips, clockwise from the roller."""
    return [seat for seat in (*range(roller + 1, len(chips)), *range(roller)) if chips[seat]]


def forced_take(chips: Sequence[int], roller: int, owed: int) -> list[int] | None:
    """The only way to take what is owed, or None if the roller has a choice."""
    seats = opponents(chips, roller)
    if len(seats) > 1 and sum(chips) - chips[roller] > owed:
        return None
    return [seat for seat in seats for _ in range(min(chips[seat], owed))]


def default_take(chips: Sequence[int], roller: int, owed: int) -> list[int]:
    """Each chip from whoever then holds most; among equals, the first clockwise."""
    seats, held, take = opponents(chips, roller), list(chips), []
    for _ in range(owed):
        richest = max(seats, key=held.__getitem__)
        held[richest] -= 1
        take.append(richest)
    return take


def legal_takes(chips: Sequence[int], roller: int, owed: int) -> Iterator[tuple[int, ...]]:
    """Every choice that the roller has, each with its seats ascending."""
    for take in combinations_with_replacement(sorted(opponents(chips, roller)), owed):
        if all(take.count(seat) <= chips[seat] for seat in take):
            yield take


def check_take(chips: Sequence[int], roller: int, owed: int, take: Sequence[int]) -> None:
    if len(take) != owed:
        detail = f"The roller is owed {counted(owed, 'chip')}: list one seat for each."
        raise Refusal("illegal_take", detail, "/take")
    for place, seat in enumerate(take):
        if seat >= len(chips):
            fault = "is not at this table"
        elif seat == roller:
            fault = "is the roller"
        elif take[: place + 1].count(seat) > chips[seat]:
            fault = f"holds {counted(chips[seat], 'chip')}"
        else:
            continue
        choices = sorted(opponents(chips, roller))
        detail = f"Seat {seat} {fault}. Take from what seats {choices} hold."
        raise Refusal("illegal_take", detail, f"/take/{place}")
