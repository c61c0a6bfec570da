"""Playing at the table, and what it explains."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    OVER,
    begin,
    chips,
    enter,
    fix_setup,
    offered,
    press,
    resume,
    roll,
    seat,
    set_up,
    start,
    step,
    stored,
)
from tests.support.games import DOT_OUT, TAKE_POT, table
from tests.support.server import free_port, static_host
from tests.support.tools import nginx, run


def test_a_classic_game_by_keyboard_from_the_roll_off_to_the_winner(page):
    fix_setup(page, seed="demo")
    page.goto("/")
    press(page, "Start the game")
    expect(page.locator("#act")).to_be_focused()
    for key in ["Tab"] * 4 + ["Space"] + ["Shift+Tab"] * 4:
        page.keyboard.press(key)
    expect(page.get_by_label("Play fast")).to_be_checked()
    expect(page.get_by_role("status")).to_have_text("Ana rolls to see who goes first")
    while offered(page) != OVER:
        chips(page)
        page.keyboard.press("Enter")
    chips(page)
    winner = ["Ana", "Ben", "Cy"][stored(page)["result"]["winner_seat"]]
    expect(page.get_by_role("status")).to_contain_text(f"{winner} wins")
    expect(page.locator("#log")).to_contain_text("goes first.")
    expect(seat(page, winner)).to_contain_text("winner")


def test_a_wild_game_with_a_choice_and_real_dice(page):
    begin(page, ["Ana", "Ben", "Cy"], variant="Wild")
    enter(page, "wild", "wild", "left")
    seat(page, "Ben").click()
    expect(page.locator("#prompt")).to_have_text("Ana, take 1 more chip: tap an opponent")
    press(page, "Undo")
    seat(page, "Cy").click()
    seat(page, "Cy").press("Enter")
    expect(page.locator("#prompt")).to_contain_text("Ben")
    expect(page.locator("#act")).to_be_focused()
    assert chips(page) == [4, 4, 1]
    enter(page, "wild", "wild", "wild")
    expect(page.locator("#prompt")).to_have_text("Ben wins with three wilds!")


def test_choosing_for_a_player_keeps_the_pick_that_they_made(page):
    resume(page, table([2, 1, 5, 3], "wild", phase="taking", owed=2))
    seat(page, "P1").click()
    assert offered(page) == "Choose the other for me"
    roll(page)
    assert chips(page) == [4, 0, 4, 3]


def test_the_table_says_how_to_play_this_game(page):
    page.goto("/")
    set_up(page, ["Ana", "Ben"], variant="Wild")
    page.get_by_text("How to play").click()
    expect(page.locator("#key li")).to_have_count(5)
    expect(page.locator("#key")).to_contain_text("Keep a chip. On an ordinary die: 2 or 3.")
    expect(page.locator("#goal")).to_contain_text("anyone who rolls three wilds")
    start(page)
    expect(page.locator("#caption")).to_have_text("Wild")
    expect(page.locator("#hint")).to_contain_text("only dots count, and no chips move")
    enter(page, "left", "dot", "wild")
    expect(page.locator("#log")).to_have_text("Ana rolls 1 dot in the roll-off.")
    page.get_by_role("link", name="Check a sealed game").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Check a game")


@pytest.mark.parametrize(
    ("state", "faces", "said"),
    [
        (table([1, 0], "dots_to_win"), [], "needs three dots to win"),
        (table([2, 0], rules=DOT_OUT), [], "wins by rolling only dots"),
        (table([2, 0], "last_chip_wins"), [], "must still put the last chip in the pot"),
        (table([1, 0], "dots_to_win"), ["center", "dot", "dot"], "so the center did nothing"),
        (table([1, 0], "dots_to_win"), ["left", "right", "dot"], "P0 had no chip left"),
        (table([1, 0], "last_chip_wins"), ["center"], "by putting the last chip in the pot"),
        (table([3, 3], rules=TAKE_POT), ["wild"] * 3, "take the pot, but it is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_ending_that_could_look_like_a_bug_is_explained(page, state, faces, said):
    resume(page, state)
    if faces:
        enter(page, *faces)
    expect(page.locator("#controls")).to_contain_text(said)


def test_a_player_leaves_and_the_game_is_called_off_with_refunds(page):
    page.goto("/")
    set_up(page, ["Ana", "Ben", "Cy"])
    page.get_by_label("Play for stakes").check()
    start(page)
    press(page, "A player leaves")
    page.keyboard.press("Escape")
    assert (offered(page), step(page)) == ("Roll 3 dice", 0)
    press(page, "A player leaves")
    press(page, "Ben")
    expect(seat(page, "Ben")).to_contain_text("has left")
    assert chips(page) == [3, 0, 3]
    press(page, "Call it off")
    page.locator("#answers button").press("Enter")
    expect(page.locator("#prompt")).to_have_text("The game is called off.")
    expect(page.locator("#payouts tbody tr").nth(1)).to_have_text(
        "BenPaid in $0.75, gets $0.75$0.00"
    )
    expect(page.locator("#caption")).to_have_text("Classic · $0.25 a chip")


def test_an_unwon_pot_goes_into_the_rematch_at_the_same_price(page):
    fix_setup(page, first_seat=0)
    page.goto("/")
    set_up(page, ["Ana", "Ben"], variant="Dots to win")
    page.locator("[name=final_roll]").select_option("dot_out")
    page.get_by_label("Play for stakes").check()
    start(page)
    for _ in range(2):
        enter(page, "center", "center", "center")
    expect(page.locator("#prompt")).to_contain_text("nobody wins")
    press(page, "Play again")
    expect(page.get_by_label("unwon pot too: 6 chips, worth $1.50")).to_be_checked()
    page.get_by_label("Each chip is worth").fill("1")
    press(page, "Start the game")
    expect(page.locator("#carry .fault")).to_contain_text("at $0.25 a chip")
    page.get_by_label("Each chip is worth").fill("25c")
    start(page)
    expect(page.locator("#caption")).to_contain_text("$0.25 a chip · $3.00 to win")
    assert (chips(page), stored(page)["pot"]) == ([3, 3], 6)


def test_a_failed_move_shows_its_reason_and_is_tried_again(page):
    begin(page, ["Ana", "Ben"])
    fates = [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=502, body="<h1>down</h1>"),
        lambda route: route.continue_(),
    ]
    page.route("**/roll", lambda route: fates.pop(0)(route))
    offered(page)
    press(page, "Roll 3 dice")
    for reason in ("cannot be reached", "502"):
        expect(page.get_by_role("alert")).to_contain_text(reason)
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    expect(page.locator("#game")).to_have_attribute("data-step", "1")
    assert chips(page) == [1, 5]


def test_odds_show_and_never_hold_up_a_move(page):
    begin(page, ["Ana", "Ben"])
    expect(page.locator(".chance")).to_have_text(["38% to win", "62% to win"])
    page.route("**/odds", lambda _never_answered: None)
    for _ in range(2):
        roll(page)
    expect(page.locator("#game")).to_have_attribute("data-step", "2")
    expect(page.locator(".chance")).to_have_text(["", ""])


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


def test_the_table_and_the_docs_work_behind_a_path_prefix(page, server):
    port, asked = free_port(), []
    config = f"server {{ listen 127.0.0.1:{port}; location /lcr/ {{ proxy_pass {server.url}/; }} }}"
    page.context.on("request", lambda request: asked.append(request.url))
    with nginx(config, port) as proxy:
        begin(page, ["Ana", "Ben"], f"{proxy.url}/lcr/", computers=[0, 1])
        assert offered(page) == OVER

        page.goto(f"{proxy.url}/lcr/docs/")
        page.locator("#operations-games-roll .opblock-summary-control").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        live = page.locator(".live-responses-table tbody")
        expect(live.locator(".response-col_status")).to_have_text("200")
        expect(live).to_contain_text("chips_moved")
    assert [url for url in asked if not re.match(f"{proxy.url}/lcr/|data:|blob:", url)] == []


def test_a_page_on_another_origin_reads_answers_and_errors(page, server):
    with static_host() as elsewhere:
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


def test_the_apis_page_sends_a_token(page):
    page.goto("/docs")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator("#auth-bearer-value").fill("sesame")
    page.locator("#auth-bearer-value").press("Enter")
    page.locator(".close-modal").click()
    page.locator("#operations-games-listVariants .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_request("**/v1/variants") as sent:
        page.get_by_role("button", name="Execute").click()
    assert sent.value.headers["authorization"] == "Bearer sesame"
