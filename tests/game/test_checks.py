import pytest

from service.game.checks import check_state
from service.game.refusal import Refusal
from tests.support.games import DOT_OUT, TAKE_POT, parsed, seed_of, table, without

STAKES = {"chip_value": 1, "currency": "USD"}
SEAL = {
    "game_id": "1" * 32,
    "key_id": "2" * 8,
    "commitment": "3" * 64,
    "dealer_tag": "4" * 64,
    "signature": "5" * 64,
}


def opening(seats, dots=(), chips=(3, 3, 3), **fields):
    return table(chips, phase="opening", opening={"seats": seats, "dots": dots}, **fields)


def won(chips, seat, reason, variant="classic", **fields):
    result = {"winner_seat": seat, "reason": reason}
    return table(chips, variant, phase="finished", pot=4, result=result, **fields)


def unwon(chips, reason, variant="classic", **fields):
    return table(chips, variant, phase="finished", pot=4, no_winner=reason, **fields)


def seeding(chips, **fields):
    return each(table(chips, phase="seeding", seal=SEAL, **fields), seed_hash="a" * 64)


def taking(chips, owed, variant="wild"):
    return table(chips, variant, phase="taking", owed=owed)


def each(state, **fields):
    return state | {"players": [player | fields for player in state["players"]]}


IMPOSSIBLE = {
    "a seat past the table": (table(current_seat=3), "current_seat"),
    "a roller with no chips": (table([0, 1, 1]), "current_seat"),
    "no chips at all": (table([0, 0]), "players"),
    "too many chips": (table([1000, 1000], pot=1), "players"),
    "too many chips for take_pot": (table([150, 151], rules=TAKE_POT), "players"),
    "three_wilds outside wild": (
        table(rules={"variant": "classic", "three_wilds": "win"}),
        "rules/three_wilds",
    ),
    "a lone holder still rolling": (table([2, 0, 0]), "phase"),
    "an empty table still rolling": (table([0, 0], "last_chip_wins", pot=6), "phase"),
    "owed while rolling": (table(variant="wild", owed=1), "owed"),
    "a result while rolling": (won([1, 0], 0, "last_holder") | {"phase": "rolling"}, "result"),
    "a roll-off while rolling": (opening([0, 1]) | {"phase": "rolling"}, "opening"),
    "opening without a roll-off": (table(phase="opening"), "opening"),
    "taking without owed": (table(variant="wild", phase="taking"), "owed"),
    "finished without a result": (table([1, 0], phase="finished"), "result"),
    "a roll-off of one": (opening([0]), "opening/seats"),
    "a roll-off out of order": (opening([1, 0]), "opening/seats"),
    "a seat twice in the roll-off": (opening([0, 0]), "opening/seats"),
    "a roll-off past the table": (opening([0, 3]), "opening/seats/1"),
    "a roll-off with nobody left": (opening([0, 1], [1, 2]), "opening/dots"),
    "a roll-off out of turn": (opening([0, 1], [1]), "current_seat"),
    "a roll-off with a pot": (opening([0, 1], pot=1), "pot"),
    "a roll-off with a chipless player": (opening([0, 1], chips=[3, 3, 0]), "players/2/chips"),
    "a roll-off after chips have passed": (
        each(opening([0, 1], chips=[2, 4], stakes=STAKES), starting_chips=3),
        "players/0/chips",
    ),
    "taking without wilds": (taking([3, 3, 3], 1, "classic"), "phase"),
    "taking from the only opponent": (taking([3, 3, 0], 1), "phase"),
    "taking every chip": (taking([3, 1, 1], 2), "phase"),
    "more wilds than dice": (taking([1, 3, 3], 2), "owed"),
    "a winner past the table": (won([1, 0], 2, "last_holder"), "result/winner_seat"),
    "the wrong holder": (won([1, 0], 1, "last_holder"), "result"),
    "two holders": (won([1, 1], 0, "last_holder"), "result"),
    "an unknown reason": (won([1, 0], 0, "luck"), "result"),
    "another variant's reason": (won([3, 3], 0, "three_wilds"), "result"),
    "three wilds from two dice": (won([2, 3], 0, "three_wilds", "wild"), "result"),
    "three wilds that only take the pot": (won([3, 3], 0, "three_wilds", rules=TAKE_POT), "result"),
    "a last chip with one left": (won([0, 1], 0, "last_chip", "last_chip_wins"), "result"),
    "a last chip that another rolled": (won([0, 0], 1, "last_chip", "last_chip_wins"), "result"),
    "three dots beside an opponent": (won([3, 1], 0, "three_dots", "dots_to_win"), "result"),
    "stakes without starting chips": (table(stakes=STAKES), "players/0/starting_chips"),
    "starting chips without stakes": (each(table(), starting_chips=3), "players/0/starting_chips"),
    "starting chips that do not add up": (each(table(stakes=STAKES), starting_chips=2), "players"),
    "a hash in an open game": (each(table(), seed_hash="a" * 64), "players/0/seed_hash"),
    "a player's seed in an open game": (each(table(), seed=seed_of(0)), "players/0/seed"),
    "seeding in an open game": (table(phase="seeding"), "phase"),
    "a hash never revealed": (each(table(seal=SEAL), seed_hash="a" * 64), "players/0/seed"),
    "a seed and a seal": (table(seal=SEAL, seed="demo"), "seed"),
    "an early server seed": (table(seal=SEAL | {"server_seed": "6" * 64}), "seal/server_seed"),
    "a pot before the reveal": (seeding([3, 3], pot=1), "pot"),
    "a chipless player before the reveal": (seeding([3, 3, 0]), "players/2/chips"),
    "a chipless roller who wins on dots": (won([0, 2], 0, "three_dots", "dots_to_win"), "result"),
    "a chipless roller who dots out": (won([0, 2], 0, "all_dots", rules=DOT_OUT), "result"),
    "three dots under dot_out": (won([3, 0], 0, "three_dots", rules=DOT_OUT), "result"),
    "all dots without dot_out": (won([3, 0], 0, "all_dots", "dots_to_win"), "result"),
    "final_roll outside dots_to_win": (
        table(rules={"variant": "wild", "final_roll": "three_dice"}),
        "rules/final_roll",
    ),
    "an empty table still dotting out": (table([0, 0], rules=DOT_OUT, pot=6), "phase"),
    "an empty table that guards its last chip": (
        table([0, 0], "dots_to_win", pot=6),
        "current_seat",
    ),
    "a gone player with chips": (without(table(), 2), "players/2/chips"),
    "a gone player in the roll-off": (
        without(opening([0, 2], chips=[3, 3, 0]), 2),
        "opening/seats",
    ),
    "a gone winner": (
        without(won([0, 0, 0], 0, "last_chip", "last_chip_wins"), 0),
        "result/winner_seat",
    ),
    "a gone player who potted the last chip": (
        without(unwon([0, 0, 0], "pot_carried", rules=DOT_OUT), 0),
        "no_winner",
    ),
    "a player who goes later": (without(table([3, 3, 0]), 2) | {"step": 0}, "players/2/gone_since"),
    "a gone player's turn": (without(table([0, 3, 3]), 0), "current_seat"),
    "one player still playing": (without(table([3, 0], "dots_to_win"), 1), "phase"),
    "nobody left": (without(unwon([0, 0], "void"), 0, 1), "no_winner"),
    "a leave that the seal forbids": (
        without(table([3, 3, 0], seal=SEAL), 2),
        "players/2/gone_since",
    ),
    "a winner and no winner": (won([1, 0], 0, "last_holder", no_winner="void"), "result"),
    "no winner while rolling": (table(no_winner="void"), "no_winner"),
    "an unknown way to have no winner": (unwon([3, 3], "rain"), "no_winner"),
    "a void after the win": (unwon([3, 0], "void"), "no_winner"),
    "a carried pot with a chip left": (unwon([1, 0], "pot_carried", rules=DOT_OUT), "no_winner"),
    "a carried pot without dot_out": (unwon([0, 0], "pot_carried", "dots_to_win"), "no_winner"),
    "a last player of two": (won([3, 0], 0, "last_player"), "result"),
    "a last holder who is the last player": (without(won([3, 0], 0, "last_holder"), 1), "result"),
    "a last player with no chips": (without(won([0, 0], 0, "last_player"), 1), "result"),
    "a pot below the carried pot": (table(pot=2, carried_pot=3), "pot"),
    "a carried pot that does not add up": (
        each(table(stakes=STAKES, pot=4, carried_pot=3), starting_chips=3),
        "players",
    ),
}


@pytest.mark.parametrize("name", IMPOSSIBLE)
def test_an_impossible_state_is_refused_at_the_field_at_fault(name):
    state, field = IMPOSSIBLE[name]
    with pytest.raises(Refusal) as refused:
        check_state(parsed(state))
    assert (refused.value.code, refused.value.faults[0][0]) == (
        "impossible_state",
        f"/state/{field}",
    )
