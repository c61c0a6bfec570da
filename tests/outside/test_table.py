import json
import re
import sys
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    PHONE,
    fix_setup,
    offered,
    set_up,
    start,
    step,
    stored,
)
from tests.support.server import Process, free_port
from tests.support.tools import nginx, run


def begin(page, names, url="/", first_seat=0, **choices):
    fix_setup(page, seed="demo", first_seat=first_seat)
    page.goto(url)
    set_up(page, names, **choices)
    start(page)


def enter(page, *faces):
    page.get_by_label("We have real dice").check()
    for face in faces:
        page.locator("#faces").get_by_role("button", name=face).click()
    page.get_by_role("button", name="Play this roll").click()


def seat(page, name):
    return page.locator(".seat", has=page.get_by_text(name, exact=True))


def assert_shows_its_state(page):
    state = stored(page)
    for player in state["players"]:
        expect(seat(page, player["name"]).locator(".count")).to_have_text(
            f"{player['chips']} chips"
        )
    expect(page.locator("#pot")).to_have_text(f"{state['pot']} in the pot")
    return state


def test_a_classic_game_by_keyboard_from_the_roll_off_to_the_winner(page):
    fix_setup(page, seed="demo")
    page.goto("/")
    page.get_by_label("Name of player 1").press("Enter")
    expect(page.locator("#act")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.get_by_label("Play fast")).to_be_checked()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("status")).to_have_text("Ana rolls to see who goes first")
    while offered(page) != "Play again":
        assert_shows_its_state(page)
        page.keyboard.press("Enter")
    state = assert_shows_its_state(page)
    winner = state["players"][state["result"]["winner_seat"]]["name"]
    expect(page.get_by_role("status")).to_contain_text(f"{winner} wins")
    expect(page.locator("#log")).to_contain_text("goes first.")
    expect(seat(page, winner)).to_contain_text("100%")


def test_a_wild_game_with_a_choice_and_real_dice(page):
    begin(page, ["Ana", "Ben", "Cy"], variant="Wild")
    enter(page, "wild", "wild", "left")
    seat(page, "Ben").click()
    page.get_by_role("button", name="Undo").click()
    seat(page, "Cy").click()
    seat(page, "Cy").press("Enter")
    expect(page.locator("#prompt")).to_have_text("Ben’s turn")  # noqa: RUF001
    expect(page.locator("#act")).to_be_focused()
    assert [player["chips"] for player in assert_shows_its_state(page)["players"]] == [4, 4, 1]
    enter(page, "wild", "wild", "wild")
    expect(page.locator("#prompt")).to_have_text("Ben wins with three wilds!")


def test_a_game_for_stakes_ends_with_payouts(page):
    fix_setup(page, seed="demo")
    page.goto("/")
    set_up(page, ["Ana", "Ben"], computers=[0, 1], variant="Wild")
    page.get_by_label("Three wilds", exact=False).last.select_option("take_pot")
    page.get_by_label("Play for stakes").check()
    page.get_by_label("Chips of player 1").fill("2000")
    page.get_by_role("button", name="Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text("1 to 300 chips, not 2003")
    page.get_by_label("Chips of player 1").fill("2")
    start(page)
    assert offered(page) == "Play again"
    nets = [["+75 cents", "-75 cents"], ["-50 cents", "+50 cents"]]
    winner = stored(page)["result"]["winner_seat"]
    expect(page.locator("#payouts td:last-child")).to_have_text(nets[winner])


def test_a_reload_resumes_even_in_mid_move(page):
    begin(page, ["Ana", "Ben", "Cy"])
    page.get_by_label("Play fast").uncheck()
    page.get_by_role("button", name="Roll 3 dice").click()
    expect(page.locator("#log")).to_contain_text("Ana rolls")
    page.reload()
    offered(page)
    assert assert_shows_its_state(page)["step"] == step(page) == 1
    expect(page.locator("#log li").last).to_have_text("Ana rolls right, dot, left.")
    page.get_by_role("button", name="New game").click()
    page.get_by_role("button", name="Back to the last game").click()
    offered(page)
    assert step(page) == 1


@pytest.mark.parametrize("junk", ["{", '{"state": {"players": [{}]}, "computers": [], "log": []}'])
def test_a_damaged_save_leaves_a_way_on(page, junk):
    page.goto("/")
    page.evaluate("junk => localStorage.setItem('left-center-right /', junk)", junk)
    page.reload()
    if junk != "{":
        expect(page.get_by_role("alert")).to_contain_text("Missing")
        page.get_by_role("button", name="New game").click()
    expect(page.get_by_role("button", name="Start the game")).to_be_visible()


def test_a_failed_move_shows_its_reason_and_can_be_tried_again(page):
    begin(page, ["Ana", "Ben"])
    fates = [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=502, body="<h1>down</h1>"),
        lambda route: route.continue_(),
    ]
    page.route("**/roll", lambda route: fates.pop(0)(route))
    enter(page, "left", "center", "dot")
    for reason in ("cannot be reached", "502"):
        expect(page.get_by_role("alert")).to_contain_text(reason)
        page.get_by_role("button", name="Try again").click()
    expect(page.locator("#game")).to_have_attribute("data-step", "1")
    assert [player["chips"] for player in assert_shows_its_state(page)["players"]] == [1, 4]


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


def test_odds_show_and_never_hold_up_a_move(page):
    begin(page, ["Ana", "Ben"])
    expect(page.locator(".chance")).to_have_text(["38% chance to win", "62% chance to win"])
    page.route("**/odds", lambda _never_answered: None)
    for _ in range(2):
        offered(page)
        page.locator("#act").click()
    expect(page.locator("#game")).to_have_attribute("data-step", "2")


def test_names_stay_text_on_the_page_and_in_the_curl_command(page, tmp_path):
    names = ["<img src=x>", "'; touch a; '$(touch b)`touch c`\\\""]
    begin(page, names)
    page.get_by_role("button", name="Roll 3 dice").click()
    expect(page.locator("#log")).to_contain_text("<img src=x> rolls")
    expect(page.locator(".name")).to_have_text(names)
    assert page.locator("img").count() == 0

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_text("The last request and answer").click()
    page.get_by_role("button", name="Copy the curl command").click()
    answer = run("sh", "-c", page.evaluate("navigator.clipboard.readText()"), cwd=tmp_path)
    assert json.loads(answer) == json.loads(page.locator("#answer").inner_text())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("players", [2, 7, 20])
def test_seats_fit_the_screen_without_overlapping(page, size, players):
    page.set_viewport_size(size)
    begin(page, [f"A player with a long name {number}" for number in range(players)])
    page.get_by_role("button", name="Roll 3 dice").click()
    offered(page)
    boxes = [part.bounding_box() for part in page.locator(".seat, #pot, #dice").all()]
    assert len(boxes) == players + 2
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    for a, b in combinations(boxes, 2):
        assert any(
            first[edge] + first[length] <= second[edge]
            for first, second in ((a, b), (b, a))
            for edge, length in (("x", "width"), ("y", "height"))
        )


def test_the_table_and_the_docs_work_behind_a_path_prefix(page, server):
    port, asked = free_port(), []
    config = f"server {{ listen 127.0.0.1:{port}; location /lcr/ {{ proxy_pass {server.url}/; }} }}"
    page.context.on("request", lambda request: asked.append(request.url))
    with nginx(config, port) as proxy:
        begin(page, ["Ana", "Ben"], f"{proxy.url}/lcr/", computers=[0, 1])
        assert offered(page) == "Play again"

        page.goto(f"{proxy.url}/lcr/docs/")
        page.locator("#operations-games-roll .opblock-summary-control").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        live = page.locator(".live-responses-table tbody")
        expect(live.locator(".response-col_status")).to_have_text("200")
        expect(live).to_contain_text("chips_moved")
    assert [url for url in asked if not re.match(f"{proxy.url}/lcr/|data:|blob:", url)] == []


def test_a_page_on_another_origin_reads_answers_and_errors(page, server):
    port = free_port()
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    with Process(command, port) as elsewhere:
        page.goto(elsewhere.url)
        seen = page.evaluate(
            """url => Promise.all([2, 1].map(async count => {
              const answer = await fetch(url + "/v1/games", {
                method: "POST",
                headers: {"Content-Type": "application/json", "X-Request-ID": "from-afar"},
                body: JSON.stringify({players: Array(count).fill({name: "Ana"})}),
              });
              const {next, code} = await answer.json();
              return [answer.headers.get("X-Request-ID"), next?.action ?? code];
            }))""",
            server.url,
        )
    assert seen == [["from-afar", "roll"], ["from-afar", "invalid_request"]]
