"""What a tap lands on, what is in sight, and what the table says while it waits."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    LINES_OF_TEXT,
    PHONE,
    SIDEWAYS,
    begin,
    chips,
    enter,
    fits,
    is_in_sight,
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
from tests.support.server import free_port, serve, wait_until

NARROW = {"width": 320, "height": 568}


def middle(part):
    part.scroll_into_view_if_needed()
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("height", range(480, 900, 60))
def test_a_double_tap_on_play_again_changes_nothing_in_the_form(page, height):
    page.set_viewport_size({"width": 360, "height": height})
    resume(
        page, table([0, 3, 0], phase="finished", result={"winner_seat": 1, "reason": "last_holder"})
    )
    offered(page)
    page.mouse.dblclick(*middle(page.locator("#again")), delay=30)
    expect(page.locator("#setup")).to_be_focused()
    assert page.locator("#setup input:checked:visible").evaluate_all(
        "all => all.map(x => x.value)"
    ) == ["classic"]


def test_two_quick_taps_on_one_opponent_take_two_chips(page):
    resume(page, table([2, 3, 3], "wild", phase="taking", owed=2))
    offered(page)
    seat(page, "P1").dblclick()
    expect(page.locator("#game")).to_have_attribute("data-step", "1")
    assert chips(page) == [4, 1, 3]


@pytest.mark.with_pauses
def test_steady_tapping_after_start_rolls(page):
    page.goto("/")
    spot = (100, middle(page.locator("#start"))[1])
    for _ in range(20):
        page.mouse.click(*spot)
        page.wait_for_timeout(200)
    assert stored(page)["step"] > 0


def test_a_tie_in_the_roll_off_is_said_until_it_is_settled(page):
    opening = {"seats": [0, 1, 2], "dots": [2, 0]}
    resume(page, table(phase="opening", opening=opening, current_seat=2, step=2))
    expect(page.locator("#hint")).to_contain_text("only dots count")
    for _ in range(2):
        enter(page, "dot", "dot", "left")
        expect(page.locator("#hint")).to_have_text(
            "P0 and P2 tied for the most dots, so they roll again."
        )


def test_the_roll_offs_result_and_a_skipped_turn_are_shown_on_the_table(page):
    opening = {"seats": [0, 1, 2], "dots": [2, 0]}
    resume(page, table(phase="opening", opening=opening, current_seat=2, step=2))
    enter(page, "dot", "left", "left")
    expect(page.locator("#hint")).to_have_text(
        "P0 wins the roll-off with 2 dots, and so goes first."
    )
    assert [seat(page, f"P{n}").locator(".tag").inner_text() for n in range(3)] == [
        "2 dots",
        "0 dots",
        "1 dot",
    ]
    for face in ("center", "dot", "dot"):
        enter(page, *[face] * 3)
    expect(page.locator("#hint")).to_have_text("P0 has no chips, and so no roll.")


def test_a_roll_after_a_look_at_the_log_shows_the_dice(page):
    begin(page, ["Ana", "Ben", "Cy"])
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    roll(page)
    assert is_in_sight(page.locator("#dice"))


@pytest.mark.with_pauses
def test_a_computers_seat_is_brought_into_view_unless_the_help_is_being_read(page):
    page.set_viewport_size(NARROW)
    resume(page, table([9] * 30, seed="demo"), computers=range(30))
    page.get_by_label("Play fast").uncheck()
    page.evaluate("scrollTo(0, 0)")
    page.get_by_label("Play fast").evaluate("box => box.click()")
    for number in (16, 29):
        page.wait_for_function(
            """name => {
              const seat = document.querySelector(".seat[aria-current=true]");
              const {top, bottom} = seat.getBoundingClientRect();
              const bar = document.querySelector("#controls").getBoundingClientRect().top;
              return seat.innerText.startsWith(name) && top >= 0 && bottom <= bar;
            }""",
            arg=f"P{number}",
        )
    page.get_by_text("How to play").click()
    page.locator("#key").scroll_into_view_if_needed()
    before = step(page)
    wait_until(lambda: step(page) > before + 5)
    assert is_in_sight(page.locator("#key li").nth(1))


@pytest.mark.parametrize("size", [PHONE, NARROW, SIDEWAYS], ids=["phone", "narrow", "sideways"])
def test_the_keyboards_focus_never_hides_under_the_bar(page, size):
    page.set_viewport_size(size)
    begin(page, ["Ana", "Ben", "Cy"])
    offered(page)
    page.locator("#act").focus()
    for key in ["Tab"] * 10 + ["Shift+Tab"] * 10:
        page.keyboard.press(key)
        focused = page.locator(":focus")
        assert is_in_sight(focused), focused.evaluate("part => part.outerHTML")


def test_undo_says_what_it_took_back_and_the_computers_roll_the_same_dice(page):
    resume(page, table([9, 9, 9]), computers=[1, 2])
    page.get_by_label("Real dice", exact=True).check()
    logs = []
    for _ in range(4):
        enter(page, "dot", "dot", "dot")
        expect(page.locator("#game")).to_have_attribute("data-step", "3")
        logs.append(page.locator("#log").inner_text())
        some_time_later(page)
        press(page, "Undo")
        expect(page.locator("#hint")).to_contain_text("Taken back: P0 rolls dot, dot, dot.")
        page.reload()
    assert logs == logs[:1] * 4


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda script: script[:-5000], "a recent browser"),
        (lambda script: script.replace(";\n", ";aFeatureThatIsTooNew();", 1), "needs Safari"),
    ],
    ids=["cut off", "too new"],
)
def test_a_table_that_has_not_started_says_what_to_try(page, client, damage, said):
    # Keeps the error that the test causes from failing it.
    page.add_init_script("addEventListener('error', failure => failure.preventDefault())")
    script = {"body": damage(client.get("/table.js").text), "content_type": "text/javascript"}
    page.route("/table.js", lambda route: route.fulfill(**script), times=1)
    page.goto("/")
    expect(page.locator("#loading")).to_contain_text(said)
    page.reload()
    expect(page.locator("#start")).to_be_visible()


def test_a_slow_or_restarted_server_is_said_and_waited_for(page):
    port, held = free_port(), []
    with serve(port=port, GUNICORN_CMD_ARGS="--graceful-timeout 1") as first:
        begin(page, ["Ana", "Ben", "Cy"], first.url)
        page.route("**/roll", lambda route: held.append(route), times=1)
        offered(page)
        press(page, "Roll 3 dice")
        expect(page.get_by_role("alert")).to_contain_text("slow to answer")
    held[0].continue_()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    with serve(port=port, GUNICORN_CMD_ARGS="--graceful-timeout 1"):
        expect(page.locator("#game")).to_have_attribute("data-step", "1")
        expect(page.locator("#failure")).to_be_hidden()


@pytest.mark.parametrize("players", [3, 6])
def test_with_real_dice_on_a_short_phone_whom_a_wild_may_take_from_is_in_sight(page, players):
    page.set_viewport_size({"width": 360, "height": 560})
    resume(page, table([3] * players, "wild"))
    page.get_by_label("Real dice", exact=True).check()
    for face in ("wild", "dot", "dot"):
        page.locator(f"#faces [aria-disabled=false][aria-label={face}]").press("Enter")
    page.evaluate("scrollTo(0, 150)")
    roll(page)
    expect(page.locator(".seat:enabled")).to_have_count(players - 1)
    assert all(map(is_in_sight, page.locator(".seat:enabled").all()))


def test_the_leave_dialog_says_where_a_lone_holders_chips_go(page):
    resume(page, table([2, 0, 0], "dots_to_win"))
    press(page, "A player leaves")
    expect(page.locator("#question-note")).to_contain_text("P0, who holds the only chips, those go")


def test_sideways_the_dice_stay_in_their_card(page):
    page.set_viewport_size({"width": 667, "height": 375})
    resume(page, table(variant="wild"))
    page.get_by_label("Real dice", exact=True).check()
    expect(page.locator("#faces .die:visible")).to_have_count(5)
    card = page.locator("#controls").bounding_box()
    for box in (die.bounding_box() for die in page.locator("#faces .die").all()):
        assert card["x"] < box["x"] < box["x"] + box["width"] < card["x"] + card["width"]


@pytest.mark.parametrize("players", [3, 8, 20])
def test_on_a_narrow_phone_names_stay_whole_and_the_leave_dialog_opens_at_its_top(page, players):
    page.set_viewport_size(NARROW)
    state = table([3] * players)
    for player in state["players"]:
        player["name"] = "Christopher"
    resume(page, state)
    assert (set(page.locator(".name").evaluate_all(LINES_OF_TEXT)), fits(page)) == ({1}, True)
    press(page, "A player leaves")
    for part in ("#question-title", "#answers :first-child", "#question [autofocus]"):
        assert is_in_sight(page.locator(part))


@pytest.mark.parametrize("size", [PHONE, NARROW], ids=["phone", "narrow"])
def test_the_apis_page_fits_a_phone(page, size):
    page.set_viewport_size(size)
    page.goto("/docs")
    page.locator("#operations-games-roll .opblock-summary-control").click()
    expect(page.get_by_role("button", name="Try it out")).to_be_visible()
    assert fits(page)


def test_with_large_text_the_take_badge_covers_no_name(page):
    resume(page, table([3] * 5, "wild", phase="taking", owed=2))
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    offered(page)
    gaps = page.locator("[data-picked]").evaluate_all(
        """seats => seats.map(seat => {
          const { top, height } = getComputedStyle(seat, "::after");
          return seat.querySelector(".name").offsetTop - parseFloat(top) - parseFloat(height);
        })"""
    )
    assert (len(gaps), min(gaps) >= 0) == (4, True)
