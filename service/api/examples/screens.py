"""An example for each screen that a frontend has: every ending, event and idle die."""

from service.api.examples.parts import Example, Examples, moved, table
from service.game.moves import Roll, apply
from service.game.quitting import Leave
from service.game.state import Opening, Rules, Stakes, State
from service.game.variants import DOTS_TO_WIN, LAST_CHIP_WINS, WILD, Face

_WILDS: tuple[Face, ...] = ("wild", "wild", "wild")


def screens() -> Examples:
    classic, wild, dots = Rules(), Rules(WILD), Rules(DOTS_TO_WIN)
    take_pot, dot_out = (
        Rules(WILD, three_wilds="take_pot"),
        Rules(DOTS_TO_WIN, final_roll="dot_out"),
    )
    stakes, alone = Stakes(100, "USD", 250), (1, 0, 0)
    opening = table(classic)._replace(phase="opening", opening=Opening((0, 1, 2)))
    last_to_roll = apply(opening, Roll(faces=["dot", "dot", "left"])).state
    last_to_roll = apply(last_to_roll, Roll(faces=["left"] * 3)).state
    two_left = apply(table(classic), Leave(2)).state
    rolls = {
        "opening": _rolled("A roll in the roll-off", opening, "dot", "dot", "left"),
        "opening_tied": _rolled("Ana and Cy tie", last_to_roll, "dot", "dot", "right"),
        "opening_won": _rolled("Cy goes first", last_to_roll, "dot", "dot", "dot"),
        "skipped": _rolled("Ben has no chips, and is skipped", table(classic, (1, 0, 2)), "dot"),
        "pot_taken": _rolled("Three wilds take the pot", table(take_pot, (3, 1, 1)), *_WILDS),
        "last_holder": _rolled("Ben wins", table(classic, (1, 2, 0)), "center"),
        "payouts": _rolled("Ben wins, and is paid", table(classic, (1, 2, 0), stakes), "center"),
        "three_wilds": _rolled("Ana wins with three wilds", table(wild), *_WILDS),
        "last_chip": _rolled(
            "Ana pots the last chip", table(Rules(LAST_CHIP_WINS), alone), "center"
        ),
        "three_dots": _rolled("Ana's final roll wins", table(dots, alone), "dot", "dot", "dot"),
        "all_dots": _rolled("Ana dots out", table(dot_out, alone), "dot"),
        "pot_carried": _rolled("Nobody wins the pot", table(dot_out, alone, stakes), "center"),
        "idle_no_chips": _rolled("No chip is left", table(dots, alone), "left", "right", "dot"),
        "idle_last_chip": _rolled("It is guarded", table(dots, alone), "center", "dot", "dot"),
        "idle_nothing_to_take": _rolled("One chip to take", table(wild, (2, 1, 0)), *_WILDS[:2]),
        "idle_empty_pot": _rolled("No pot to take", table(take_pot), *_WILDS),
    }
    last_player = moved("Only Ana stays, and wins", two_left, apply(two_left, Leave(1)), seat=1)
    return {"roll": rolls, "leave": {"last_player": last_player}}


def _rolled(summary: str, state: State, *faces: Face) -> Example:
    return moved(summary, state, apply(state, Roll(faces=faces)), faces=faces)
