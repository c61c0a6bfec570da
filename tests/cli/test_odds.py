import json
import re

import pytest
from click.testing import CliRunner

from service.cli import command
from tests.support.client import validator
from tests.support.games import DOT_OUT, table
from tests.support.server import ROOT, run_command


def test_each_seat_gets_its_chance_and_a_bar():
    assert run_command("odds", "--players", "2")[1].splitlines() == [
        "classic, 2 players, exact",
        "seat  0  0.382075  " + "#" * 25,
        "seat  1  0.617925  " + "#" * 40,
        "expected rolls: 5.81",
    ]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_the_table_in_the_docs_is_the_commands(players):
    out = CliRunner().invoke(command, ["odds", "--players", str(players)]).stdout
    chances = " | ".join(re.findall(r"0\.\d{6}", out))
    assert f"| {players} | {out.split()[-1]} | {chances} |" in (ROOT / "docs/odds.md").read_text()


def test_past_eight_players_it_simulates_and_shows_progress():
    status, out, err = run_command("odds", "--players", "9", "--variant", "wild")
    assert status == 0
    assert out.startswith("wild, 9 players, simulated")
    assert sum(map(float, re.findall(r"  (0\.\d{6})  ", out))) == pytest.approx(1, abs=1e-5)
    assert "games, standard error" in err


def test_it_takes_the_house_rules():
    rules = ["--variant", "dots_to_win", "--final-roll", "dot_out"]
    assert "nobody   0.169873" in run_command("odds", "--players", "2", *rules)[1]
    rules = ["--variant", "wild", "--three-wilds", "take_pot"]
    chances = [run_command("odds", "--players", "2", *rules[:n])[1].split("\n")[1] for n in (2, 4)]
    assert chances[0] != chances[1]


def test_a_house_rule_of_another_variant_is_one_line():
    status, out, err = run_command("odds", "--players", "2", "--final-roll", "dot_out")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "leave out --final-roll" in err


def test_json_for_chosen_chips_is_the_routes_answer(keyless):
    options = ["--chips", "1, 3,3,3", "--variant", "dots_to_win", "--final-roll", "dot_out"]
    printed = json.loads(run_command("odds", "--json", *options)[1])
    answer = keyless.ok("odds", state=table([1, 3, 3, 3], rules=DOT_OUT))
    assert printed == {field: pytest.approx(value, abs=1e-9) for field, value in answer.items()}


def test_many_chips_are_simulated():
    printed = json.loads(run_command("odds", "--json", "--chips", "20,20,20,1")[1])
    validator("#/components/schemas/Odds").validate(printed)
    assert (printed["method"], printed["standard_error"] < 0.00051) == ("simulated", True)


@pytest.mark.parametrize(
    "options",
    ["", "--chips 3", "--chips 0,3", "--chips 1;3", "--chips 1,3 --players 3", "--chips 2000,1"],
)
def test_chips_that_make_no_game_are_one_line(options):
    status, out, err = run_command("odds", *options.split())
    assert (status, out, err.count("\n"), "chips" in err) == (2, "", 1, True)
