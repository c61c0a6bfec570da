"""The form that starts a game."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    OVER,
    fix_setup,
    is_in_sight,
    load_modules,
    offered,
    press,
    set_up,
    start,
    stored,
)


@pytest.mark.parametrize(
    ("locale", "currency"), [("ar-EG", "EGP"), ("bn-BD", "BDT"), ("fa-IR", "IRR"), ("de-CH", "CHF")]
)
def test_an_amount_that_the_page_prints_is_read_back(browser, locale, currency):
    script = "(currency) => modules.readAmount(modules.money(123456, currency), currency)"
    with browser.new_context(locale=locale) as context:
        page = context.new_page()
        load_modules(page, "verify/money", "shared/amounts")
        assert page.evaluate(script, currency) == {"units": 123456}


def test_the_reading_is_shown_and_the_game_pays_in_it(page):
    fix_setup(page, seed="demo")
    page.goto("/")
    set_up(page, ["Ana", "Ben"], computers=[0, 1])
    page.get_by_label("Play for stakes").check()
    page.locator("[name=currency]").select_option("EUR")
    page.get_by_label("Each chip is worth").fill("0,50")
    expect(page.locator("#reading")).to_have_text("Each chip is €0.50.")
    start(page)
    assert (offered(page), stored(page)["stakes"]["chip_value"]) == (OVER, 50)
    assert sorted(page.locator("#payouts td:last-child").all_inner_texts()) == ["+€1.50", "-€1.50"]


@pytest.mark.parametrize(
    ("currency", "meant", "units"), [("USD", "$1,000.00", 100_000), ("KWD", "1.000", 1000)]
)
def test_an_ambiguous_amount_is_asked_about(page, currency, meant, units):
    page.goto("/")
    page.get_by_label("Play for stakes").check()
    page.locator("[name=currency]").select_option(currency)
    page.get_by_label("Each chip is worth").fill("1.000")
    press(page, "Start the game")
    expect(page.locator(".fault")).to_have_text("Choose which amount you mean.")
    page.locator("#readings button", has_text=meant).first.click()
    start(page)
    assert stored(page)["stakes"] == {"chip_value": units, "currency": currency}


def test_unequal_buy_ins_show_who_is_favored(page):
    page.goto("/")
    set_up(page, ["Ana", "Ben", "Cy", "Di"])
    page.get_by_label("Play for stakes").check()
    page.get_by_label("Each chip is worth").fill("1")
    expect(page.locator("#setup-favored")).to_be_empty()
    page.get_by_label("Chips of player 1").fill("1")
    said = "Ana is favored, by about $1.29 a game"
    expect(page.locator("#setup-favored")).to_contain_text(said)
    start(page)
    expect(page.locator("#favored")).to_contain_text(said)


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [
        ("Name of player 19", "   ", "Type a name."),
        ("Name of player 19", " player  1", "Someone else has this name"),
        ("Chips of player 2", "2,5", "whole number of chips"),
        ("Chips of player 20", "2000", "1 to 2000 chips, not 2057"),
    ],
)
def test_an_error_stands_beside_its_field_and_in_sight(page, field, typed, said):
    players = [{"name": f"Player {number}"} for number in range(1, 21)]
    draft = json.dumps({"players": players, "staked": True})
    page.add_init_script(f"localStorage['left-center-right / setup'] = {json.dumps(draft)}")
    page.goto("/")
    faulty = page.get_by_label(field, exact=True)
    faulty.fill(typed)
    press(page, "Start the game")
    expect(faulty).to_have_accessible_description(re.compile(said))
    expect(faulty).to_be_focused()
    assert is_in_sight(page.locator(".fault"))


def test_take_pot_has_its_own_limit_and_unequal_buy_ins_are_paid_out(page):
    fix_setup(page, seed="demo")
    page.goto("/")
    set_up(page, ["Ana", "Ben"], computers=[0, 1], variant="Wild")
    page.locator("[name=three_wilds]").select_option("take_pot")
    page.get_by_label("Play for stakes").check()
    page.get_by_label("Chips of player 1").fill("2000")
    press(page, "Start the game")
    expect(page.locator(".fault")).to_contain_text("1 to 300 chips, not 2003")
    page.get_by_label("Chips of player 1").fill("2")
    start(page)
    assert offered(page) == OVER
    nets = [["+$0.75", "-$0.75"], ["-$0.50", "+$0.50"]]
    winner = stored(page)["result"]["winner_seat"]
    expect(page.locator("#payouts td:last-child")).to_have_text(nets[winner])


def test_a_renamed_computer_becomes_a_person_unless_it_was_chosen(page):
    page.goto("/")
    page.get_by_label("Name of player 2").fill("Grandma")
    expect(page.get_by_label("Computer plays player 2")).not_to_be_checked()
    page.get_by_label("Computer plays player 2").check()
    page.get_by_label("Name of player 2").fill("Robot")
    expect(page.get_by_label("Computer plays player 2")).to_be_checked()


def test_an_added_player_gets_a_name_that_is_free(page):
    page.goto("/")
    press(page, "Add a player")
    page.get_by_label("Remove player 1").click()
    press(page, "Add a player")
    expect(page.get_by_label("Name of player 4")).to_have_value("Player 5")


def test_a_reload_and_the_back_button_lose_nothing(page):
    page.goto("/")
    page.get_by_label("Name of player 1").fill("Zoë")
    page.get_by_label("We have real dice").check()
    page.reload()
    expect(page.get_by_label("Name of player 1")).to_have_value("Zoë")
    start(page)
    page.reload()
    expect(page.get_by_label("Play fast")).to_be_checked()
    expect(page.locator("#faces small")).to_have_text(["1 2 3", "4", "5", "6"])
    expect(page.locator("#act")).to_have_text("Enter 3 dice")
    page.go_back()
    expect(page.get_by_label("Name of player 1")).to_be_visible()
    page.go_forward()
    expect(page.locator("#prompt")).to_contain_text("Zoë")


def test_typing_after_a_tap_replaces_the_sample_name_which_is_said_to_be_you(page):
    page.goto("/")
    expect(page.get_by_text("You are Ana")).to_be_visible()
    page.get_by_label("Name of player 1").click()
    page.keyboard.type("Sam")
    expect(page.get_by_label("Name of player 1")).to_have_value("Sam")
    expect(page.get_by_text("You are Ana")).to_be_hidden()
