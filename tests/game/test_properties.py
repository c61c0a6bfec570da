from hypothesis import given

from service.game import moves
from service.game.checks import check_state
from service.game.dice import seeded_dice
from service.game.plain import plain_state, plain_update
from tests.support.games import as_json, new_games, parsed


def one_by_one(state):
    """Each (state, update) of a whole game."""
    while not state.is_over:
        update = moves.apply(
            state, moves.Take() if state.owed else moves.Roll(), seeded_dice(state.seed)
        )
        yield state, update
        state = update.state


def rebuilt(before, events):
    """The next state as a frontend could work it out, from the events and none of the engine."""
    state = as_json(before) | {"step": before["step"] + 1}
    state.pop("owed", None)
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
            case {"type": "opening_tied", "seats": seats}:
                state |= {"opening": {"seats": seats, "dots": []}, "current_seat": seats[0]}
            case {"type": "opening_won" | "turn_passed", "seat": seat}:
                state |= {"phase": "rolling", "current_seat": seat, "opening": None, "owed": None}
            case {"type": "game_won", "seat": seat, "reason": reason}:
                result = {"winner_seat": seat, "reason": reason}
                state |= {"phase": "finished", "result": result, "owed": None}
    return {field: value for field, value in state.items() if value is not None}


@given(new_games())
def test_chips_are_conserved(start):
    for _, (state, _) in one_by_one(start):
        assert sum(state.chips) + state.pot == sum(start.chips)
        assert min(state.pot, *state.chips) >= 0


@given(new_games())
def test_the_events_alone_rebuild_the_next_state(start):
    for before, (after, events) in one_by_one(start):
        assert rebuilt(plain_state(before), as_json(events)) == as_json(plain_state(after))


@given(new_games())
def test_every_returned_state_is_accepted_again(start):
    for state in (start, *(update.state for _, update in one_by_one(start))):
        assert parsed(plain_state(state)) == state
        check_state(state)


@given(new_games())
def test_play_equals_the_same_moves_made_one_by_one(start):
    updates = [update for _, update in one_by_one(start)]
    for steps in (len(updates), (len(updates) + 1) // 2):
        events = [event for update in updates[:steps] for event in update.events]
        assert moves.play(start, seeded_dice(start.seed), steps) == (updates[steps - 1][0], events)


@given(new_games().filter(lambda state: state.stakes))
def test_payouts_sum_to_zero_and_the_winner_is_paid_everything(start):
    end = moves.play(start, seeded_dice(start.seed), 5000)
    payouts, value = plain_update(end)["payouts"], start.stakes.chip_value
    assert sum(payout["net"] for payout in payouts) == 0
    assert [payout["paid_in"] for payout in payouts] == [chips * value for chips in start.chips]
    assert payouts[end.state.result.winner_seat]["paid_out"] == sum(start.chips) * value
