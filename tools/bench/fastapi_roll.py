"""A yardstick: a classic roll as one might write it in FastAPI. It checks little but the types."""

import random

from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()


class Player(BaseModel):
    name: str
    chips: int


class State(BaseModel):
    version: int
    rules: dict[str, str]
    players: list[Player]
    pot: int
    phase: str
    current_seat: int
    step: int


class Request(BaseModel):
    state: State


class Answer(BaseModel):
    state: State
    roll: list[int]


@app.post("/v1/games/roll")
async def roll(request: Request) -> Answer:
    state = request.state
    players, seat = state.players, state.current_seat
    values = [random.randint(1, 6) for _ in range(min(players[seat].chips, 3))]
    for value in values:
        players[seat].chips -= value > 3
        if value == 5:
            state.pot += 1
        elif value > 3:
            players[(seat + (1 if value == 4 else -1)) % len(players)].chips += 1
    clockwise = [*range(seat + 1, len(players)), *range(seat + 1)]
    holders = [other for other in clockwise if players[other].chips]
    state.phase = "rolling" if len(holders) > 1 else "finished"
    state.current_seat, state.step = holders[0], state.step + 1
    return Answer(state=state, roll=values)
