"""Reloads, other tabs, extra taps and mistakes."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    OVER,
    PHONE,
    SIDEWAYS,
    begin,
    chips,
    enter,
    is_in_sight,
    load_modules,
    offered,
    press,
    resume,
    roll,
    seat,
    some_time_later,
    step,
    stored,
)
from tests.support.games import table
from tests.support.server import ROOT, wait_until

RELEASED = ROOT / "tests/released"
DEAF = "addEventListener('storage', news => news.stopImmediatePropagation())"


@pytest.mark.with_pauses
def test_a_reload_resumes_even_in_mid_move(page):
    begin(page, ["Ana", "Ben", "Cy"])
    page.get_by_label("Play fast").uncheck()
    page.get_by_role("button", name="Roll 3 dice").click()
    expect(page.locator("#log")).to_contain_text("Ana rolls")
    page.reload()
    offered(page)
    assert (chips(page), step(page)) == ([1, 4, 4], 1)
    expect(page.locator("#log li").last).to_have_text("Ana rolls right, dot, left.")
    page.get_by_role("button", name="New game").click()
    press(page, "Back to the last game")
    offered(page)
    assert step(page) == 1


@pytest.mark.parametrize("junk", ["{", '{"state": {"players": [{}]}, "computers": [], "log": []}'])
def test_a_damaged_save_leaves_a_way_on(page, junk):
    page.goto("/healthz")
    page.evaluate("junk => localStorage.setItem('left-center-right /', junk)", junk)
    page.goto("/")
    if junk != "{":
        expect(page.get_by_role("alert")).to_contain_text("The saved game is damaged")
        page.get_by_role("button", name="New game").click()
    expect(page.get_by_role("button", name="Start the game")).to_be_visible()


@pytest.mark.with_pauses
def test_a_double_tap_is_one_move_even_with_nothing_to_animate(page):
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script("Element.prototype.animate = () => { throw Error('motion') }")
    begin(page, ["Ana", "Ben", "Cy"])
    offered(page)
    page.locator("#act").evaluate(
        """async act => {
          const later = new Promise(resolve => setTimeout(resolve, 300));
          act.click(); act.click(); await later; act.click();
        }"""
    )
    offered(page)
    assert stored(page)["step"] == 1


def another_tab(page):
    other = page.context.new_page()
    other.goto("/")
    return other


def test_every_tab_shows_the_current_game_and_a_new_one(page):
    begin(page, ["Ana", "Ben", "Cy"])
    other = another_tab(page)
    for _ in range(4):
        roll(page)
    expect(other.locator("#game")).to_have_attribute("data-step", "4")
    roll(other)
    expect(page.locator("#game")).to_have_attribute("data-step", "5")
    assert chips(page) == chips(other)

    press(page, "New game")
    page.get_by_label("Name of player 1").fill("Zoe")
    press(page, "Start the game")
    press(page, "Start the new game")
    expect(other.locator("#prompt")).to_contain_text("Zoe")


def test_a_tab_that_has_heard_nothing_cannot_overwrite_the_game(page):
    begin(page, ["Ana", "Ben", "Cy"])
    deaf = page.context.new_page()
    deaf.add_init_script(DEAF)
    deaf.goto("/")
    offered(deaf)
    for _ in range(3):
        roll(page)
    roll(deaf)
    assert (step(deaf), stored(page)["step"]) == (3, 3)


@pytest.mark.with_pauses
def test_only_one_tab_moves_for_the_computers_and_another_takes_over(page):
    resume(page, table([40, 40, 40], seed="demo"), computers=[0, 1, 2])
    other, moves = another_tab(page), []
    expect(other.locator("#log li").nth(8)).to_be_attached()
    page.context.on(
        "request",
        lambda sent: '"max_steps":1' in (sent.post_data or "") and moves.append(sent.frame.page),
    )
    wait_until(lambda: other.wait_for_timeout(50) or len(moves) >= 5)
    assert set(moves) == {other}
    other.close()
    wait_until(lambda: page.wait_for_timeout(50) or moves[-1] is page)
    assert step(page) >= 4


def test_a_page_kept_for_the_back_button_catches_up(page):
    """Playwright turns that cache off, so this plays its part: no news, and then `pageshow`."""
    page.add_init_script(DEAF)
    begin(page, ["Ana", "Ben", "Cy"])
    offered(page)
    other = another_tab(page)
    roll(other)
    assert step(page) == 0
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.locator("#game")).to_have_attribute("data-step", "1")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desktop"])
def test_tapping_on_after_the_last_roll_keeps_the_result(page, size):
    page.set_viewport_size(size)
    resume(page, table([1, 1], seed="demo"))
    offered(page)
    box = page.locator("#act").bounding_box()
    taps_after_the_end = 0
    while taps_after_the_end < 3:
        offered(page)
        page.mouse.click(box["x"] + 40, box["y"] + 20)
        page.keyboard.press("Enter")
        some_time_later(page)
        taps_after_the_end += stored(page)["phase"] == "finished"
    expect(page.locator("#prompt")).to_contain_text("wins")
    assert [is_in_sight(page.locator(part)) for part in ("#again", "#evening-title")] == [True] * 2


@pytest.mark.with_pauses
def test_a_double_tap_on_undo_takes_back_one_pick_and_no_more(page):
    begin(page, ["Ana", "Ben", "Cy"], variant="Wild")
    enter(page, "wild", "wild", "dot")
    seat(page, "Ben").click()
    page.locator("#undo").dblclick()
    expect(page.locator("#prompt")).to_have_text("Ana, take 2 chips: tap an opponent")
    assert (offered(page), stored(page)["step"]) == ("Choose for me", 1)


def test_a_double_tap_does_not_land_on_what_the_first_tap_put_there(page):
    page.goto("/")
    for _ in range(2):
        press(page, "Add a player")
    page.get_by_label("Remove player 1").dblclick()
    expect(page.locator("#players li")).to_have_count(4)


def test_a_game_in_progress_is_replaced_only_when_that_is_confirmed(page):
    begin(page, ["Ana", "Ben"])
    roll(page)
    press(page, "New game")
    page.get_by_label("Name of player 1").press("Enter")
    expect(page.get_by_label("Name of player 2")).to_be_focused()
    press(page, "Start the game")
    press(page, "Cancel")
    assert stored(page)["step"] == 1


def test_a_mistyped_roll_and_a_mistapped_victim_can_be_undone_after_a_reload(page):
    begin(page, ["Ana", "Ben", "Cy"], variant="Wild", computers=[1])
    enter(page, "wild", "dot", "dot")
    seat(page, "Cy").click()
    expect(page.locator("#prompt")).to_contain_text("Cy")
    page.reload()
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "false")
    press(page, "Undo")
    expect(page.locator("#prompt")).to_have_text("Ana, take 1 chip: tap an opponent")
    offered(page)
    some_time_later(page)
    press(page, "Undo")
    expect(page.locator("#game")).to_have_attribute("data-step", "0")
    assert (chips(page), page.locator("#log li").count()) == ([3, 3, 3], 0)


def test_a_winning_roll_can_be_undone_but_not_a_roll_of_the_servers(page):
    resume(page, table([3, 3], "wild", seed="demo"))
    enter(page, "wild", "wild", "wild")
    press(page, "Undo")
    expect(page.locator("#again")).to_be_hidden()
    enter(page, "dot", "dot", "dot")
    page.get_by_label("Real dice", exact=True).uncheck()
    roll(page)
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")


def test_play_goes_on_with_storage_blocked(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw Error('full') }")
    begin(page, ["Ana", "Ben"], computers=[0, 1])
    assert offered(page) == OVER


@pytest.mark.parametrize(
    ("chip_value", "currency", "worth"),
    [
        (100, "HUF", "HUF\u00a0100.00"),
        (250, "IQD", "IQD\u00a0250.000"),
        (25, "USD", "$0.25"),
        (10**12, "IDR", "1,000,000,000,000\u00a0whole IDR"),
        (25, "XDR", "25\u00a0XDR/100"),
    ],
)
def test_a_game_saved_in_a_browsers_own_digits_keeps_its_worth(page, chip_value, currency, worth):
    # Newer browsers show forints with no decimals, and older ones with two.
    digits = "c => Intl.NumberFormat('en', {style: 'currency', currency: c}).resolvedOptions()"
    scale = 10 ** page.evaluate(digits, "HUF")["maximumFractionDigits"] if currency == "HUF" else 1
    state = table(stakes={"chip_value": chip_value * scale, "currency": currency}, seed="demo")
    state["players"] = [player | {"starting_chips": 3} for player in state["players"]]
    resume(page, state)
    for _ in range(2):
        roll(page)
        assert f"{worth} a chip" in page.locator("#caption").text_content()
        page.reload()


# Up to release 2.0.0 the standings had each balance and an unwon pot, and no row stayed once paid.
AS_IT_WAS_SHOWN = {
    "#standings tbody": """async () => {
      const { saved, eveningOf, standings, tallyOf, money } = modules;
      const people = standings(tallyOf(eveningOf(saved())));
      const note = document.querySelector("#evening-note").textContent;
      const [, pot] = note.match(/worth (\\S+)\\./) ?? [];
      return [...document.querySelectorAll("#standings tbody tr")].map(({ cells, textContent }) => {
        const own = people.find(({ name }) => name === cells[0].textContent);
        return own ? own.name + own.wins + money(own.net("USD"), "USD", "exceptZero") : textContent;
      }).join("") + (pot ? `The unwon pot+${pot}` : "");
    }""",
    "#payments": """[...document.querySelectorAll("#payments span")]
      .map((debt) => `${debt.textContent}Paid`).join("") || 'Nobody owes anything.'""",
}


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*/save.json")), ids=lambda f: f.parent.name)
def test_a_save_that_a_release_made_opens_whole(page, file):
    """Each was made by that release's own page. Never record one again."""
    recorded = json.loads(file.read_text(encoding="utf-8"))
    page.goto("/healthz")
    page.evaluate("kept => Object.assign(localStorage, kept)", recorded["storage"])
    page.goto("/")
    load_modules(page, "table/saves", "table/saved-evening", "shared/evening/tally", "verify/money")
    for shown in recorded["after_each_undo"]:
        for selector, text in shown.items():
            if selector in AS_IT_WAS_SHOWN:
                assert page.evaluate(AS_IT_WAS_SHOWN[selector]) == text
            else:
                expect(page.locator(selector)).to_have_text(text)
        some_time_later(page)
        page.locator("#undo").press("Enter")


def test_undo_while_a_roll_is_on_its_way_takes_back_that_roll_and_no_other(page):
    resume(page, table([9, 9], seed="demo"))
    enter(page, "left", "dot", "dot")
    page.route("**/roll", lambda _never_answered: None)
    for _ in range(3):
        page.locator("#faces [aria-disabled=false][aria-label=center]").press("Enter")
    for button in ("Play this roll", "Undo"):
        press(page, button)
    expect(page.locator("#hint")).to_contain_text("Taken back, before it was played")
    assert chips(page) == [8, 10]
    page.get_by_label("Real dice", exact=True).uncheck()
    press(page, "Roll 3 dice")
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")


def test_holding_enter_rolls_once(page):
    resume(page, table([9, 9], seed="demo"))
    offered(page)
    page.locator("#act").focus()
    for _ in range(4):
        page.keyboard.down("Enter")
        expect(page.locator("#game")).to_have_attribute("data-step", "1")
        offered(page)
    assert stored(page)["step"] == 1
