from hypothesis import given, settings

from service.game import moves
from service.game.checks import check_state
from service.game.dice import seeded_dice
from service.game.events import Update
from service.game.plain import plain_state, plain_update
from tests.support.games import as_json, new_games, parsed
from tests.support.turns import random_turns


def turns(start):
    return random_turns(start, seeded_dice(start.seed))


def rebuilt(before, events):
    """The next state as a frontend could work it out, from the events and none of the engine."""
    state = as_json(before) | {"step": before["step"] + 1}
    ended = {"phase": "finished", "owed": None, "opening": None}
    ended["current_seat"] = before["current_seat"]
    for event in events:
        assert event["step"] == before["step"]
        match event:
            case {"type": "rolled", "faces": faces} if "opening" in state:
                opening = state["opening"]
                opening["dots"].append(faces.count("dot"))
                state["current_seat"] = [*opening["seats"], None][len(opening["dots"])]
            case {"type": "rolled", "faces": faces}:
                state |= {"phase": "taking", "owed": faces.count("wild")}
            case {"type": "chips_moved", "chips": chips}:
                for end, change in (("from_seat", -chips), ("to_seat", chips)):
                    if end in event:
                        state["players"][event[end]]["chips"] += change
                    else:
                        state["pot"] += change
            case {"type": "player_gone", "seat": seat}:
                state["players"][seat]["gone_since"] = state["step"]
                if seat in (opening := state.get("opening", {"seats": []}))["seats"]:
                    place = opening["seats"].index(seat)
                    del opening["seats"][place], opening["dots"][place : place + 1]
                    state["current_seat"] = [*opening["seats"], None][len(opening["dots"])]
            case {"type": "opening_tied", "seats": seats}:
                state |= {"opening": {"seats": seats, "dots": []}, "current_seat": seats[0]}
            case {"type": "opening_won" | "turn_passed", "seat": seat}:
                state |= {"phase": "rolling", "current_seat": seat, "opening": None, "owed": None}
            case {"type": "game_won", "seat": seat, "reason": reason}:
                result = {"winner_seat": seat, "reason": reason}
                state |= ended | {"result": result}
            case {"type": "game_ended", "reason": reason}:
                state |= ended | {"no_winner": reason}
    return {field: value for field, value in state.items() if value is not None}


@given(new_games())
def test_chips_are_conserved(start):
    for turn in turns(start):
        assert sum(turn.after.chips) + turn.after.pot == sum(start.chips) + start.carried_pot
        assert min(turn.after.pot, *turn.after.chips) >= 0


@given(new_games())
def test_the_events_alone_rebuild_the_next_state(start):
    for before, _, after, events in turns(start):
        assert rebuilt(plain_state(before), as_json(events)) == as_json(plain_state(after))


@settings(max_examples=300)
@given(new_games())
def test_every_returned_state_is_accepted_again(start):
    for state in (start, *(turn.after for turn in turns(start))):
        assert parsed(plain_state(state)) == state
        check_state(state)


@given(new_games())
def test_play_equals_the_same_moves_made_one_by_one(start):
    dice, state, updates = seeded_dice(start.seed), start, []
    while not state.is_over:
        updates.append(moves.apply(state, moves.Take() if state.owed else moves.Roll(), dice))
        state = updates[-1].state
    for steps in (len(updates), (len(updates) + 1) // 2, min(len(updates), 5)):
        events = [event for update in updates[:steps] for event in update.events]
        assert moves.play(start, dice, steps) == (updates[steps - 1].state, events)


@settings(max_examples=300)
@given(new_games().filter(lambda state: state.stakes))
def test_money_is_conserved_to_the_unit(start):
    *_, last = turns(start)
    end, value = plain_update(Update(last.after, [])), start.stakes.chip_value
    paid_in, paid_out = ([p[way] for p in end["payouts"]] for way in ("paid_in", "paid_out"))
    kept = end.get("fee", 0) + end.get("carry_over", 0)
    assert paid_in == [chips * value for chips in start.chips]
    assert sum(paid_in) + start.carried_pot * value == sum(paid_out) + kept
    if last.after.result:
        assert paid_out[last.after.result.winner_seat] == sum(paid_out) >= kept
    else:
        assert paid_out == (paid_in if last.after.no_winner == "void" else [0] * len(paid_in))
