"""Small screens, large text and other browsers."""

from itertools import combinations

import pytest

from tests.support.browser import (
    DESKTOP,
    LINES_OF_TEXT,
    OVER,
    PHONE,
    SIDEWAYS,
    begin,
    broken_words,
    enter,
    fits,
    is_in_sight,
    offered,
    press,
    resume,
    roll,
)
from tests.support.firefox import firefox
from tests.support.games import table, vectors
from tests.support.links import pack

SIZES = pytest.mark.parametrize(
    "size", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desktop"]
)


@SIZES
@pytest.mark.parametrize("players", [2, 7, 20])
@pytest.mark.parametrize("name", ["Christopher", "A player with a long name"])
def test_seats_show_whole_names_and_do_not_overlap(page, size, players, name):
    page.set_viewport_size(size)
    state = table([3] * players, seed="demo")
    for number, player in enumerate(state["players"]):
        player["name"] = f"{name} {number}"
    resume(page, state)
    roll(page)
    offered(page)
    boxes = [part.bounding_box() for part in page.locator(".seat, #pot, #dice").all()]
    assert (len(boxes), fits(page)) == (players + 2, True)
    for a, b in combinations(boxes, 2):
        assert any(
            first[edge] + first[length] <= second[edge]
            for first, second in ((a, b), (b, a))
            for edge, length in (("x", "width"), ("y", "height"))
        )
    cut = "names => names.filter(name => name.scrollWidth > name.clientWidth)"
    assert page.locator(".name").evaluate_all(cut) == []


@SIZES
@pytest.mark.parametrize("players", [3, 20])
def test_the_roller_the_pot_and_the_button_are_in_sight_together(page, size, players):
    page.set_viewport_size(size)
    begin(page, [f"Player {number}" for number in range(players)])
    page.reload()
    roll(page)
    offered(page)
    parts = (".seat[aria-current=true]", "#pot", "#dice", "#act")
    assert [part for part in parts if not is_in_sight(page.locator(part))] == []


def test_large_text_and_large_amounts_stay_on_the_screen_and_in_one_piece(page):
    state = table([1, 1], seed="demo", stakes={"chip_value": 10**12, "currency": "USD"})
    state["players"] = [player | {"starting_chips": 1} for player in state["players"]]
    resume(page, state, computers=[0, 1])
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert offered(page) == OVER
    assert page.locator("#payouts td").evaluate_all(LINES_OF_TEXT) == [1] * 2
    page.locator("#new-game").scroll_into_view_if_needed()
    assert (fits(page), is_in_sight(page.locator("#new-game"))) == (True, True)
    press(page, "New game")
    page.get_by_label("Play for stakes").check()
    assert fits(page)


@pytest.mark.parametrize("size", [{"width": 320, "height": 568}, SIDEWAYS], ids=["320", "sideways"])
def test_at_double_size_no_word_is_cut_off_or_broken_and_pieces_keep_their_outlines(page, size):
    page.set_viewport_size(size)
    page.emulate_media(forced_colors="active")
    state = table([1, 3], stakes={"chip_value": 25, "currency": "USD"})
    state["players"] = [
        player | {"name": name, "starting_chips": player["chips"]}
        for player, name in zip(state["players"], ("Grandma", "Benjamin"), strict=True)
    ]
    resume(page, state)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.evaluate("dispatchEvent(new Event('resize'))")
    enter(page, "center")
    page.get_by_role("button", name="Paid: Grandma").click()
    assert broken_words(page) == []
    widths = "parts => parts.map(part => getComputedStyle(part).borderTopWidth)"
    assert set(page.locator(".pile .chip, #dice .die").evaluate_all(widths)) == {"2px"}


def test_it_plays_without_what_safari_15_lacks(page):
    page.add_init_script(
        "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit"
    )
    begin(page, ["Ana", "Ben"], computers=[0, 1])
    assert offered(page) == OVER


def test_firefox_plays_a_game_for_stakes_and_checks_a_receipt(server):
    with firefox() as tab:
        tab.open(f"{server.url}/")
        tab.click("[name=staked]")
        tab.click("#start")
        tab.click("[data-option=fast]")
        while tab.text("#act[aria-disabled=false], [data-phase=finished] #act") != OVER:
            tab.click("#act")
        assert "wins" in tab.text("#prompt")
        assert "+$1.50" in tab.text("#payouts")

        tab.open(f"{server.url}/verify#{pack(vectors('receipts')[0]['request'])}")
        assert tab.text("[data-outcome]:not([data-outcome=waiting]) h2").startswith("Who signed")
        assert "+$8.70" in tab.text("#money")
