from service.game.state import State


def test_a_move_keeps_every_field_that_it_does_not_name():
    before = State(*State._fields)._replace(step=1)
    after = before.moved((1, 2), 3, "taking", 4, opening="a round", owed=5)
    named = {"chips": (1, 2), "pot": 3, "phase": "taking", "current_seat": 4, "step": 2}
    assert after == before._replace(**named, opening="a round", owed=5)
    assert type(after) is State
