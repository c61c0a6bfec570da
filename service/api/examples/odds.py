"""Examples of odds. `make spec` stores the answers, so that serving the spec loads no numpy."""

import json
from pathlib import Path

from service.api.examples.parts import Example, Examples, table
from service.game.moves import Roll, apply
from service.game.plain import plain_state
from service.game.setup import new_game
from service.game.state import Player, Rules, Stakes
from service.game.variants import DOTS_TO_WIN, WILD

_ANSWERS = Path(__file__).with_name("odds.json")
_PARTY = [Player(f"Player {number}") for number in range(1, 9)]
_POSITIONS = {
    "classic": ("Three players: the last seat is best", table(Rules())),
    "simulated": ("Too large to solve", new_game(_PARTY, [3] * 8, Rules(), first_seat=0)),
    "options": (
        "The best take after a wild",
        apply(table(Rules(WILD)), Roll(faces=["wild", "left", "dot"])).state,
    ),
    "expected_net": ("With stakes and a fee", table(Rules(), stakes=Stakes(100, "USD", 250))),
    "no_winner": ("Nobody may win", table(Rules(DOTS_TO_WIN, final_roll="dot_out"))),
}


def odds_examples() -> Examples:
    answers = json.loads(_ANSWERS.read_bytes())
    return {
        "getOdds": {
            name: Example(summary, {"state": plain_state(state)}, answers[name])
            for name, (summary, state) in _POSITIONS.items()
        }
    }


def store_answers() -> None:
    from service.odds.chances import odds

    answers = {name: odds(state) for name, (_, state) in _POSITIONS.items()}
    _ANSWERS.write_text(json.dumps(answers, indent=2) + "\n")
