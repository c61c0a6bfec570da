"""Several games in a row, and who owes whom."""

import csv
import io
from collections import Counter
from decimal import Decimal
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    OVER,
    enter,
    fix_setup,
    is_in_sight,
    offered,
    press,
    resume,
    seat,
    set_up,
    some_time_later,
    start,
    stored,
)
from tests.support.games import table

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
    expect(page.locator("#payments span")).to_have_text(list(lines))


def confirm(page):
    page.locator("#question[open] #answers button").press("Enter")


def test_the_tally_lasts_through_reloads_new_players_and_other_currencies(page):
    sit_down(page, ["Mum", "Zoe"])
    enter(page, *POTTED)
    expect_payments(page, "Mum pays Zoe $3.00")
    press(page, "Undo")
    expect(page.locator("#standings")).to_be_hidden()
    seat_dad = partial(page.get_by_label("Name of player 1").fill, "Dad")
    for change in (
        lambda: None,
        lambda: page.get_by_label("Name of player 1").fill("mum "),
        seat_dad,
        lambda: page.locator("[name=currency]").select_option("EUR"),
    ):
        if stored(page)["phase"] == "finished":
            page.reload()
            press(page, "Play again")
            change()
            start(page, *["Someone new"] * (change is seat_dad))
        enter(page, *POTTED)
    expect_payments(page, "mum pays Zoe $6.00", "Dad pays Zoe $3.00", "Dad pays Zoe €3.00")
    expect(page.locator("#standings tbody tr").first).to_have_text("Zoe4+$9.00+€3.00")

    press(page, "Start a new evening")
    press(page, "Cancel")
    expect(page.locator("#standings")).to_be_visible()
    press(page, "Start a new evening")
    confirm(page)
    page.reload()
    assert offered(page) == OVER
    expect(page.locator("#standings")).to_be_hidden()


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
    expect(page.locator("#standings td:last-child")).to_have_text(["$0.00", "$0.00"])
    expect(page.locator("#evening-note")).to_contain_text("6 chips, worth $6.00. The totals count")

    press(page, "Play again")
    expect(page.get_by_label("unwon pot too")).to_be_checked()
    page.get_by_label("Name of player 2").fill("Dad")
    expect(page.get_by_label("unwon pot too")).not_to_be_checked()
    press(page, "Start the game")
    press(page, "Someone new")
    expect(page.locator("#question-title")).to_have_text("What about the unwon pot?")
    press(page, "Cancel")
    press(page, "Give the pot back")
    confirm(page)
    expect(page.locator("#standings td:last-child")).to_have_text(["$0.00", "$0.00"])
    expect(page.locator("#carry")).to_be_hidden()
    press(page, "Back to the last game")
    expect(page.locator("#payouts th").last).to_have_text("The unwon pot, since given back")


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


def play_again(page, change=lambda: None, *answers):
    press(page, "Play again")
    change()
    start(page, *answers)


def test_a_name_that_is_corrected_in_the_form_keeps_its_debts(page):
    sit_down(page, ["Kmi", "Zoe"])
    enter(page, *POTTED)
    play_again(page, lambda: page.get_by_label("Name of player 1").fill("Kim"), "The same as Kmi")
    enter(page, *POTTED)
    expect_payments(page, "Kim pays Zoe $6.00")


def test_a_payment_a_rename_and_a_strike_put_the_evening_right_even_in_mid_game(page):
    sit_down(page, ["Grandam", "Zoe"])
    enter(page, *POTTED)
    play_again(page, lambda: page.get_by_label("Name of player 1").fill("Grandma"), "Someone new")
    enter(page, *POTTED)
    play_again(page)
    press(page, "Rename Grandam")
    page.get_by_label("The new name").fill("Grandma")
    page.keyboard.press("Enter")
    expect_payments(page, "Grandma pays Zoe $6.00")
    page.get_by_text("Every game and payment").click()
    press(page, "Strike out: Zoe beat Grandam, at $1.00 a chip.")
    press(page, "Paid: Grandma pays Zoe $3.00")
    expect_payments(page)
    enter(page, *POTTED)
    page.reload()
    page.get_by_text("Every game and payment").click()
    press(page, "Put back: Zoe beat Grandam, at $1.00 a chip.")
    expect_payments(page, "Grandma pays Zoe $6.00")
    expect(page.locator("#lines span").nth(3)).to_have_text("Grandam is now Grandma.")
    expect(page.locator("#lines span").last).to_have_text("Grandma paid Zoe $3.00.")


@pytest.mark.parametrize(("answer", "owed"), [("A new evening", 3), ("The same evening", 6)])
def test_a_game_a_week_later_asks_whether_it_is_a_new_evening(page, answer, owed):
    page.clock.set_fixed_time("2030-01-01T20:00")
    sit_down(page, ["Mum", "Zoe"])
    enter(page, *POTTED)
    play_again(page)
    page.clock.set_fixed_time("2030-01-08T20:00")
    press(page, "New game")
    for button in ("Start the game", "Start the new game", answer):
        press(page, button)
    enter(page, *POTTED)
    expect_payments(page, f"Mum pays Zoe ${owed}.00")
    expect(page.locator("#lines small").last).to_contain_text("Jan 8, 2030")


def test_a_new_evening_in_mid_game_keeps_the_game(page):
    sit_down(page, ["Mum", "Zoe"])
    enter(page, *POTTED)
    play_again(page)
    enter(page, "center", "dot", "dot")
    press(page, "Start a new evening")
    confirm(page)
    expect(page.locator("#standings")).to_be_hidden()
    enter(page, *POTTED)
    expect_payments(page, "Zoe pays Mum $3.00")


def test_a_game_with_a_computer_is_practice_and_the_form_says_so(page):
    page.goto("/")
    expect(page.locator("#practice")).to_be_visible()
    page.get_by_label("Computer plays player 1").check()
    page.get_by_label("Play for stakes").check()
    expect(page.locator("#practice-stakes")).to_be_visible()
    fix_setup(page, seed="demo")
    start(page)
    assert offered(page) == OVER
    expect(page.locator("#standings tbody td").first).to_have_text("1")
    expect(page.locator("#standings tbody th").first).to_contain_text("(computer)")
    expect(page.locator("#settling")).to_be_hidden()
    expect(page.locator("#result-note")).to_contain_text("practice, so nobody owes anything")
    expect(page.locator("#caption")).to_have_text("Classic · practice, not for money")


def test_after_a_leave_the_rematch_is_for_the_pot_and_a_new_table_may_play_for_it(page):
    sit_down(page, ["Mum", "Zoe", "Al"], "Dots to win")
    press(page, "A player leaves")
    press(page, "Al")
    for _ in range(2):
        enter(page, *POTTED)
    press(page, "Play again")
    expect(page.get_by_label("unwon pot too")).to_be_checked()
    page.get_by_label("Name of player 2").fill("Dad")
    for button in ("Start the game", "Someone new", "Play for it"):
        press(page, button)
    expect(page.locator("#pot")).to_have_text("9 in the pot")
    expect(page.locator("#evening-note")).to_contain_text("This game is being played for it.")
    expect(page.locator("#give-back")).to_be_hidden()


@pytest.mark.parametrize("is_ticked", [False, True])
@pytest.mark.parametrize("who", ["The same as Jhon", "Someone new"])
def test_who_a_new_name_is_comes_before_any_warning_about_the_pot(page, who, is_ticked):
    sit_down(page, ["Mum", "Jhon"], "Dots to win")
    for _ in range(2):
        enter(page, *POTTED)
    press(page, "Play again")
    page.get_by_label("Name of player 2").fill("John")
    page.get_by_label("unwon pot too").set_checked(is_ticked)
    expect(page.locator("#absent-shares")).to_be_empty()
    for button in ("Start the game", who):
        press(page, button)
    if who == "Someone new" or not is_ticked:
        expect(page.locator("#question-title")).to_contain_text("unwon pot")
        warns = "Jhon is not playing" in page.locator("#question-note").inner_text()
        assert warns == (who == "Someone new")
        press(page, "Play for it")
    expect(page.locator("#pot")).to_have_text("6 in the pot")
    expect(page.locator("#evening-note")).to_contain_text("This game is being played for it.")
    listed = ["Mum", "Jhon" if who == "Someone new" else "John"]
    expect(page.locator("#standings tbody th")).to_have_text(listed)


def test_someone_who_leaves_a_rematch_is_told_their_share_and_gets_no_change(page):
    sit_down(page, ["Ann", "Bea", "Dan"], "Dots to win")
    for _ in range(3):
        enter(page, *POTTED)
    play_again(page)
    press(page, "A player leaves")
    expect(page.locator("#question-note")).to_contain_text("$6.00 each, with the pot from before")
    for button in ("Dan", "Record another payment"):
        press(page, button)
    page.get_by_label("Who paid").select_option("Dan")
    page.get_by_label("To whom").select_option("Ann")
    page.get_by_label("How much").fill("6")
    for button in ("Record it", "Start a new evening", "Forget them"):
        press(page, button)
        expect(page.locator("#uncounted")).to_contain_text("its end: Dan paid Ann $6.00.")
        expect_payments(page)


def mum_and_dad_owe_zoe(page, names=("Mum", "Dad", "Zoe")):
    sit_down(page, names)
    for _ in range(2):
        enter(page, *POTTED)


def test_a_paid_row_keeps_its_place_with_a_way_back_and_any_payment_can_be_typed(page):
    mum_and_dad_owe_zoe(page)
    button = page.get_by_role("button", name="Paid: Mum pays Zoe $3.00")
    button.scroll_into_view_if_needed()
    box, next_row = button.bounding_box(), page.locator("#payments li").nth(1)
    before = next_row.bounding_box()
    for _ in range(2):
        some_time_later(page)
        page.mouse.click(box["x"] + 5, box["y"] + box["height"] / 2)
    expect_payments(page, "Dad pays Zoe $3.00")
    assert next_row.bounding_box() == before
    press(page, "Undo: Mum paid Zoe $3.00")
    expect_payments(page, "Mum pays Zoe $3.00", "Dad pays Zoe $3.00")

    press(page, "Record another payment")
    for typed, said in (("1.000", "1000.00 for $1,000.00"), ("1,25", "Mum paid Zoe $1.25.")):
        page.get_by_label("How much").fill(typed)
        expect(page.locator("#typed-reading")).to_contain_text(said)
        press(page, "Record it")
    press(page, "Paid: Dad pays Zoe $3.00")
    expect(page.locator("#payments li").nth(1)).to_be_focused()
    page.keyboard.press("Enter")
    page.reload()
    rows = ["Mum pays Zoe $1.75", "Dad paid Zoe $3.00", "Mum paid Zoe $1.25"]
    expect(page.locator("#payments div")).to_have_text(rows)
    assert page.locator("#payments span [translate=no]").all_inner_texts() == [
        "Mum",
        "Zoe",
        "$1.75",
    ]
    press(page, "Undo")
    expect(page.locator("#question-title")).to_have_text("Take back the end of this game?")
    press(page, "Cancel")
    assert stored(page)["phase"] == "finished"


def test_the_evening_leaves_as_text_and_as_a_csv_in_which_names_stay_text(page):
    mum_and_dad_owe_zoe(page, ["=1+1", 'a;"@b', "Zoë"])
    press(page, "Paid: =1+1 pays Zoë $3.00")
    with page.expect_download() as saving:
        press(page, "Save as CSV")
    text, sums = saving.value.path().read_text(encoding="utf-8-sig"), Counter()
    for row in csv.DictReader(io.StringIO(text)):
        sums[row["name"]] += Decimal(row["amount"])
    assert dict(sums) == {"'=1+1": 0, "a;'\"@b": -3, "Zoë": 3}
    press(page, "Share as text")
    expect(page.locator("#evening-text")).to_contain_text('To settle up:\na;"@b pays Zoë $3.00')


def test_a_leaver_is_told_their_stake_and_the_list_says_what_it_does_not_count(page):
    sit_down(page, ["Mum", "Dad", "Zoe"])
    press(page, "A player leaves")
    expect(page.locator("#question-note")).to_contain_text("The stakes are $3.00 each")
    press(page, "Dad")
    expect(page.locator("#settling")).to_contain_text("The game in progress is not counted yet")
    enter(page, *POTTED)
    expect(page.locator("#uncounted")).to_be_hidden()
    page.get_by_text("Every game and payment").click()
    press(page, "Strike out: Zoe beat Mum and Dad, at $1.00 a chip.")
    expect(page.locator("#result-note")).to_contain_text("struck out")
    expect(page.locator("#payouts")).to_be_hidden()


def test_last_weeks_evening_shows_its_date_and_a_new_one_leaves_its_pot_behind(page):
    page.clock.set_fixed_time("2030-01-01T20:00")
    sit_down(page, ["Mum", "Zoe"], "Dots to win")
    for _ in range(2):
        enter(page, *POTTED)
    play_again(page)
    page.clock.set_fixed_time("2030-01-08T20:00")
    press(page, "Call it off")
    confirm(page)
    expect(page.locator("#evening-title")).to_have_text("The evening of Jan 1, 2030")
    for button in ("Play again", "Start the game", "A new evening"):
        press(page, button)
    expect(page.locator("#evening-title")).to_have_text("This evening")
    expect(page.locator("#pot")).to_have_text("0 in the pot")


def test_a_corrected_name_reaches_the_seats_the_result_and_another_tabs_form(page):
    sit_down(page, ["Grandam", "Zoe"])
    enter(page, *POTTED)
    other = page.context.new_page()
    other.goto("/")
    press(other, "Play again")
    press(page, "Rename Grandam")
    page.get_by_label("The new name").fill("Grandma")
    # Enter that confirms a word of an input method.
    keys = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229, "type": "keyDown"}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", keys)
    expect(page.locator("#rename")).to_be_visible()
    page.keyboard.press("Enter")
    expect(seat(page, "Grandma")).to_be_visible()
    expect(page.locator("#payouts")).to_contain_text("Grandma")
    expect(other.get_by_label("Name of player 1")).to_have_value("Grandma")
    page.get_by_text("Every game and payment").click()
    press(page, "Strike out: Grandam is now Grandma.")
    expect(other.get_by_label("Name of player 1")).to_have_value("Grandam")


def test_a_save_that_fails_is_told_until_one_works(page):
    sit_down(page, ["Mum", "Zoe"])
    page.evaluate(
        "() => { window.works = Storage.prototype.setItem; Storage.prototype.setItem = 0; }"
    )
    enter(page, *POTTED)
    press(page, "Try to save")
    page.locator("#as-csv").scroll_into_view_if_needed()
    assert is_in_sight(page.locator("#unsaved"))
    page.evaluate("() => { Storage.prototype.setItem = works; }")
    press(page, "Try to save")
    expect(page.locator("#unsaved")).to_be_hidden()
    page.reload()
    expect_payments(page, "Mum pays Zoe $3.00")


def test_a_save_that_works_again_keeps_a_payment_that_another_tab_saved_meanwhile(page):
    sit_down(page, ["Mum", "Zoe"])
    enter(page, *POTTED)
    play_again(page)
    page.evaluate("window.works = Storage.prototype.setItem; Storage.prototype.setItem = 0")
    enter(page, *POTTED)
    other = page.context.new_page()
    other.goto("/")
    press(other, "Paid: Mum pays Zoe $3.00")
    expect(page.locator("#lines li")).to_have_count(3)
    page.evaluate("() => { Storage.prototype.setItem = works; }")
    press(page, "Try to save")
    page.reload()
    for tab in (page, other):
        expect(tab.locator("#lines li")).to_have_count(3)
        expect_payments(tab, "Mum pays Zoe $3.00")


def test_a_tap_on_paid_does_not_scroll_and_the_form_offers_whom_the_payer_owes(page):
    sit_down(page, ["Mum", "Zoe"])
    enter(page, *POTTED)
    press(page, "Play again")
    for seat_number, name in enumerate(["Al", "Bo"], 1):
        page.get_by_label(f"Name of player {seat_number}").fill(name)
    start(page, "Someone new", "Someone new")
    enter(page, *POTTED)
    press(page, "Record another payment")
    for payer, payee in (("Al", "Bo"), ("Mum", "Zoe")):
        page.get_by_label("Who paid").select_option(payer)
        expect(page.get_by_label("To whom")).to_have_value(payee)
    press(page, "Cancel")

    # The next button is then under the pinned controls.
    first = page.locator("#payments button:visible").first
    first.evaluate("button => button.scrollIntoView({block: 'end'})")
    before = page.evaluate("scrollY")
    first.click()
    expect(page.locator("#payments .paid")).to_have_count(1)
    assert page.evaluate("scrollY") == before


def test_the_payment_form_has_the_names_of_a_game_that_was_restarted(page):
    sit_down(page, ["Mum", "Zeo"])
    press(page, "New game")
    page.get_by_label("Name of player 2").fill("Zoe")
    for button in ("Start the game", "Start the new game", "Record another payment"):
        press(page, button)
    expect(page.locator("[name=payee] option")).to_have_text(["Mum", "Zoe"])
