"""Several games in a row, and who owes whom."""

import json
import random
from collections import Counter

from playwright.sync_api import expect

from service.api.schemas.state import make_rules
from service.game.dice import seeded_dice
from service.game.plain import plain_money, plain_state
from service.game.setup import new_game
from service.game.state import Player, Stakes
from tests.support.browser import (
    enter,
    fix_setup,
    offered,
    press,
    resume,
    set_up,
    start,
    stored,
)
from tests.support.games import DOT_OUT, RULES, table
from tests.support.turns import random_turns

POTTED = ["center"] * 3


def sit_down(page, names, variant="Classic"):
    fix_setup(page, first_seat=0)
    page.goto("/")
    set_up(page, names, variant=variant)
    if variant == "Dots to win":
        page.locator("[name=final_roll]").select_option("dot_out")
    page.get_by_label("Play for stakes").check()
    page.get_by_label("Each chip is worth").fill("1")
    start(page)


def expect_payments(page, *lines):
    expect(page.locator("#payments li")).to_have_text(list(lines))


def confirm(page):
    page.locator("#question[open] #answers button").press("Enter")


def test_the_tally_lasts_through_reloads_new_players_and_other_currencies(page):
    sit_down(page, ["Mum", "Zoe"])
    enter(page, *POTTED)
    expect_payments(page, "Mum pays Zoe $3.00")
    press(page, "Undo")
    expect(page.locator("#evening")).to_be_hidden()
    for change in (
        lambda: None,
        lambda: page.get_by_label("Name of player 1").fill("mum "),
        lambda: page.get_by_label("Name of player 1").fill("Dad"),
        lambda: page.locator("[name=currency]").select_option("EUR"),
    ):
        if stored(page)["phase"] == "finished":
            page.reload()
            press(page, "Play again")
            change()
            start(page)
        enter(page, *POTTED)
    expect_payments(page, "mum pays Zoe $6.00", "Dad pays Zoe $3.00", "Dad pays Zoe €3.00")
    expect(page.locator("#standings tbody tr").first).to_have_text("Zoe4+$9.00+€3.00")

    press(page, "Start a new evening")
    press(page, "Cancel")
    expect(page.locator("#evening")).to_be_visible()
    press(page, "Start a new evening")
    confirm(page)
    page.reload()
    assert offered(page) == "Game over"
    expect(page.locator("#evening")).to_be_hidden()


def test_an_unwon_pot_is_never_lost_from_sight(page):
    sit_down(page, ["Mum", "Zoe"], "Dots to win")
    for _ in range(2):
        enter(page, *POTTED)
    expect(page.locator("#payouts td")).to_have_text(["-$3.00", "-$3.00", "+$6.00"])
    press(page, "Play again")
    start(page)
    press(page, "Call it off")
    expect(page.locator("#question-note")).to_contain_text("pot from the last game is not won")
    confirm(page)
    expect(page.locator("#payouts td")).to_have_text(["$0.00", "$0.00", "-$6.00", "+$6.00"])
    expect(page.locator("#standings td:last-child")).to_have_text(["-$3.00", "-$3.00", "+$6.00"])

    press(page, "Play again")
    expect(page.get_by_label("unwon pot too")).to_be_checked()
    page.get_by_label("Name of player 2").fill("Dad")
    expect(page.get_by_label("unwon pot too")).not_to_be_checked()
    press(page, "Start the game")
    expect(page.locator("#question-title")).to_have_text("Give the unwon pot back?")
    press(page, "Cancel")
    press(page, "Give the pot back")
    confirm(page)
    expect(page.locator("#standings td:last-child")).to_have_text(["$0.00", "$0.00"])
    expect(page.locator("#carry")).to_be_hidden()


def test_a_rematch_that_an_earlier_release_saved_is_counted_with_its_pot(page):
    state = table([3, 3], pot=5, carried_pot=5, stakes={"chip_value": 100, "currency": "USD"})
    state["players"] = [player | {"starting_chips": 3} for player in state["players"]]
    resume(page, state)
    enter(page, *POTTED)
    expect_payments(page, "P0 pays P1 $6.00")


def test_play_again_offers_the_game_that_just_ended(page):
    sit_down(page, ["Mum", "Zoe"], "Dots to win")
    press(page, "New game")
    press(page, "Add a player")
    page.get_by_label("Name of player 1").fill("Somebody")
    page.get_by_label("Play for stakes").uncheck()
    page.get_by_role("radio").nth(1).press("Space")
    first = stored(page)
    press(page, "Back to the last game")
    press(page, "Call it off")
    confirm(page)
    press(page, "Play again")
    start(page)
    assert stored(page) == first


def evening(number):
    """Each game's last state and what was done after it, and the nets that the engine gives."""
    rng, games, pot, nets = random.Random(number), [], None, Counter()
    for _ in range(8):
        names = rng.sample(["Mum", "Dad", "Zoe", "__proto__", "Al"], rng.randint(2, 4))
        carries = pot and rng.random() < 0.8
        if pot and not carries:
            nets, pot = give_back(nets, pot), None
        stakes = rng.choice([None, Stakes(25, "USD"), Stakes(100, "USD"), Stakes(7, "EUR")])
        stakes = pot["stakes"] if carries else stakes
        chips = [rng.randint(1, 4) if stakes else 3 for _ in names]
        state = new_game(
            [Player(name) for name in names],
            chips,
            make_rules(**rng.choice([*RULES, *[DOT_OUT] * 12])),
            stakes,
            carried_pot=sum(pot["shares"].values()) if carries else 0,
        )
        turns = list(random_turns(state, seeded_dice(str(rng.random())), rng))
        end = turns[-1].before if rng.random() < 0.1 else turns[-1].after
        for payout in plain_money(end).get("payouts", []) if end.is_over else []:
            nets[f"{stakes.currency} {names[payout['seat']]}"] += payout["net"]
        if end.result:
            pot = None
        elif end.no_winner == "pot_carried":
            shares = Counter(dict(zip(names, chips, strict=True)))
            pot = {"stakes": stakes, "shares": shares + (pot["shares"] if pot else Counter())}
        gives = bool(pot and end.is_over and rng.random() < 0.2)
        if gives:
            nets, pot = give_back(nets, pot), None
        games.append({"state": plain_state(end), "potGivenBack": gives, "nets": dict(nets)})
    return games


def give_back(nets, pot):
    for name, chips in pot["shares"].items() if pot["stakes"] else ():
        nets[f"{pot['stakes'].currency} {name}"] += chips * pot["stakes"].chip_value
    return nets


TALLIES = """async (evenings) => {
  const {chipsIn, currenciesOf, givenBack, payments, standings, tallyOf} =
    await import("./web/tally.js");
  const netsOf = (tally, currency) => standings(tally).map(({name, net}) => [name, net(currency)]);
  return JSON.parse(evenings).flatMap((games) => {
    let tally;
    return games.map((game) => {
      tally = JSON.parse(JSON.stringify(tallyOf({...game, tally})));
      const {stakes} = tally.pot ?? {};
      return currenciesOf(tally).map((currency) => ({
        currency,
        nets: netsOf(tally, currency),
        pot: stakes?.currency === currency ? chipsIn(tally.pot) * stakes.chip_value : 0,
        owed: netsOf(givenBack(tally), currency),
        payments: payments(tally, currency),
      }));
    });
  });
}"""


def test_the_tally_always_sums_to_zero_and_its_payments_square_everyone(page):
    evenings, pots = list(map(evening, range(250))), 0
    page.goto("/")
    tallies = page.evaluate(TALLIES, json.dumps(evenings))
    for game, tally in zip((game for games in evenings for game in games), tallies, strict=True):
        nets = {f"{each['currency']} {name}": net for each in tally for name, net in each["nets"]}
        assert Counter(nets) == Counter(game["nets"])
        for each in tally:
            assert sum(net for _, net in each["nets"]) + each["pot"] == 0
            owed, pots = dict(each["owed"]), pots + bool(each["pot"])
            assert len(each["payments"]) < max(1, sum(map(bool, owed.values())))
            for payment in each["payments"]:
                assert payment["units"] > 0
                owed[payment["from"]] += payment["units"]
                owed[payment["to"]] -= payment["units"]
            assert set(owed.values()) == {0}
    assert pots > 50
