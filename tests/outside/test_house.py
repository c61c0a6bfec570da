"""People play at the house from their own phones, against honest houses and others."""

import json
import re
import ssl
import threading
from contextlib import closing, suppress
from http.client import HTTPSConnection

import pytest
from house_settings import TERMS
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.support.browser import broken_words, fits, is_in_sight, press
from tests.support.house import House
from tests.support.server import ROOT, Process, free_port, wait_until
from tests.support.verify_page import opened

pytestmark = pytest.mark.with_pauses
SIT = "Sit down on these terms"
# The phone's seeds are the same in every run, and so the dice are too.
SEEDED = """crypto.getRandomValues = (bytes) =>
  bytes.fill(localStorage.seeds = Number(localStorage.seeds ?? %d) + 1)"""
POLLING_OFTEN = """{
  const later = setTimeout;
  window.setTimeout = (action, ms) => ms === 1000 ? later(action, 100) : later(action, ms);
}"""


@pytest.fixture
def house(server, tmp_path):
    house = House(server.url, tmp_path / "db", turn_seconds=1)
    house.run_for(0)
    front = make_server("127.0.0.1", 0, house.app, threaded=True)
    threading.Thread(target=front.serve_forever, args=[0.05]).start()
    house.url, house.shill = f"http://127.0.0.1:{front.port}", house.phone("Shill")
    yield house
    front.shutdown()


def arrive(page, house, name="Ana", first_seed=0):
    page.add_init_script(SEEDED % first_seed)
    page.add_init_script(POLLING_OFTEN)
    page.goto(house.url)
    page.get_by_label("Your name").fill(name)
    return page


def deal_beside_a_shill(page, house):
    house.shill.sit()
    press(page, SIT)
    press(page, "Deal")
    wait_until(lambda: "next" in house.shill.view().get("update", {}))
    house.shill.give_seed()


def shows(page, tone, words):
    expect(page.locator(f"#game[data-tone={tone}]")).to_contain_text(words)


def test_two_phones_play_through_a_reload_and_a_new_fee_to_their_verdicts(new_phone, house):
    pages = [arrive(new_phone(), house, name, 50 * n) for n, name in enumerate(["Ana", "<b>Ben"])]
    for page in pages:
        expect(page.locator("#terms")).to_contain_text("You put in $3.00, and you can lose all")
        expect(page.locator("#terms")).to_contain_text("you get $5.85")
        page.get_by_role("button", name=SIT).dblclick()
        expect(page.locator("#stand")).to_be_visible()
    expect(pages[1].locator("#lobby")).to_be_visible()
    press(pages[0], "Deal")
    shows(pages[0], "playing", "has 3")
    expect(pages[0].locator("#roll")).to_be_focused()
    dearer = TERMS | {"stakes": TERMS["stakes"] | {"fee_basis_points": 1000}}
    object.__setattr__(house.cardroom.settings, "terms", dearer)
    pages[0].reload()
    while due := (update := pages[0].request.get(f"{house.url}/table").json()["update"]).get(
        "next"
    ):
        step, page = update["state"]["step"], pages[due["seat"]]
        page.locator(f"#game[data-step='{step}'] #roll").press("Enter")
        expect(page.locator("#game")).to_have_attribute("data-step", str(step + 1))
        expect(page.locator("#roll:visible, [data-tone=valid] #headline")).to_be_focused()
        expect(page.get_by_role("log").locator("p").first).to_contain_text("(you) rolls")
    winner = pages.pop(update["state"]["result"]["winner_seat"])
    shows(winner, "valid", "valid.Your net is +$2.85.")
    expect(pages[0].locator("#history")).to_contain_text("· Lost · -$3.00 · against")
    assert (fits(winner), winner.locator("b").count()) == (True, 0)
    link = winner.get_by_role("link", name="check it").get_attribute("href")
    assert opened(winner, link.replace("#", "%23"))[0] == "valid"


def test_an_outage_is_told_and_a_seed_that_did_not_get_through_is_sent_again(page, house):
    page.route("**/seed", lambda route: route.abort())
    deal_beside_a_shill(arrive(page, house), house)
    shows(page, "playing", "Sending your seed")
    dealer, up = house.cardroom.dealer, house.cardroom.dealer.service
    dealer.service, house.now = f"http://127.0.0.1:{free_port()}", house.now + 500
    expect(page.locator("#service")).to_contain_text("is down")
    dealer.service = up
    house.run_for(0)
    expect(page.locator("#service")).to_be_empty()
    dealer.service = f"http://127.0.0.1:{free_port()}"
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("The game service did not answer")
    page.unroute("**/seed")
    dealer.service = up
    shows(page, "playing", "to see who starts")

    house.cardroom.refund(house.shill.game(), force=True)
    shows(page, "called-off", "The game was refunded")
    expect(page.locator("#history")).to_contain_text("Refunded")


def test_an_error_is_in_sight_after_a_game_and_goes_with_its_cause(page, house):
    deal_beside_a_shill(arrive(page, house), house)
    shows(page, "playing", "to see who starts")
    page.evaluate("localStorage.clear()")
    while "next" in house.shill.view()["update"]:
        house.run_for(5)
    shows(page, "unchecked", ", says the house")
    house.shill.sit()
    expect(page.locator("#waiting")).to_contain_text("Shill")
    page.get_by_label("Your name").fill("shill")
    page.get_by_role("button", name=SIT).click()
    expect(page.locator("#refused")).to_contain_text("has this name")
    assert is_in_sight(page.locator("#refused"))
    notice, rest = (page.locator(part).bounding_box() for part in ("#refused", "main"))
    assert notice["y"] + notice["height"] <= rest["y"], "it lies over nothing"
    page.get_by_label("Your name").fill("Ana")
    expect(page.locator("#refused")).to_be_empty()
    page.set_viewport_size({"width": 320, "height": 568})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert (fits(page), broken_words(page)) == (True, [])
    assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
    link = page.locator("#house-link").evaluate("link => link.href")
    assert "Who signed this" in opened(page, link)[1]


NO_ANSWER = "The house has not answered, so this page may be out of date."


@pytest.mark.parametrize("lost", ["the request", "the answer"])
@pytest.mark.parametrize("tap", ["sit", "stand", "roll"])
def test_after_a_tap_with_no_answer_the_page_says_only_that_and_then_what_is_so(
    page, house, tap, lost
):
    def lose(route):
        if lost == "the answer":
            route.fetch()
        page.route("**/table", lambda poll: poll.abort())
        route.abort()

    arrive(page, house)
    if tap == "stand":
        press(page, SIT)
    if tap == "roll":
        deal_beside_a_shill(page, house)
        shows(page, "playing", "to see who starts")
        house.run_for(1)
        expect(page.locator("#roll")).to_have_attribute("aria-disabled", "false")
    page.route(f"**/{tap}", lose)
    page.locator(f"#{tap}").click()
    expect(page.locator("#messages")).to_have_text(NO_ANSWER)
    expect(page.locator("#clock")).to_be_empty()
    page.unroute("**/table")
    expect(page.locator("#messages")).to_have_text("")
    has_arrived = lost == "the answer"
    if tap == "roll":
        expect(page.locator("#game")).to_have_attribute("data-step", str(2 + has_arrived))
    else:
        is_seated = has_arrived == (tap == "sit")
        expect(page.locator("#waiting")).to_contain_text("with you" if is_seated else "Nobody")
        expect(page.locator("#stand" if is_seated else "#sit")).to_be_visible()


def test_while_the_signal_stalls_a_tap_shows_at_once_and_the_countdown_runs_on(page, house):
    object.__setattr__(house.cardroom.settings, "turn_seconds", 15)
    deal_beside_a_shill(arrive(page, house), house)
    shows(page, "playing", "to see who starts")
    house.shill.ok("/roll", game=house.shill.game(), step=1)
    expect(page.locator("#roll")).to_have_attribute("aria-disabled", "false")
    with page.expect_request("**/table"):
        page.route("**/table", lambda _never_answered: None)
    page.locator("#roll").click()
    expect(page.get_by_role("button", name="Roll: sending…")).to_be_visible()
    expect(page.locator("#clock")).to_have_text(re.compile(r"^(The house rolls in \d s\.)?$"))
    expect(page.locator("#trouble")).to_be_empty()


def test_a_reload_on_a_poor_signal_does_not_blame_the_service(page, house):
    page.route("**/player.js", lambda route: route.abort())
    page.goto(house.url)
    expect(page.locator("#messages")).to_have_text(NO_ANSWER)
    page.unroute("**/player.js")
    expect(page.locator("#lobby")).to_be_visible()


def test_under_forced_colors_a_roll_that_cannot_be_used_looks_so(page, house):
    page.emulate_media(forced_colors="active")
    deal_beside_a_shill(arrive(page, house), house)
    expect(page.locator("#roll[aria-disabled=true]")).to_have_css("border-style", "dashed")
    house.run_for(1)
    expect(page.locator("#roll[aria-disabled=false]")).to_have_css("border-style", "solid")


def test_a_browser_that_cannot_check_a_game_says_so(page, house):
    page.add_init_script(
        "delete AbortSignal.timeout; crypto.subtle.importKey = () => Promise.reject(new Error())"
    )
    page.goto(house.url)
    expect(page.locator("#trouble")).to_contain_text("This browser cannot check a game")
    expect(page.locator("#lobby")).to_be_hidden()


def test_make_platform_keeps_its_keys_and_its_certificate_names_its_address(tmp_path):
    def terms(port):
        trusting = ssl.create_default_context(cafile=tmp_path / "tls-127.0.0.2.pem")
        with (
            suppress(ConnectionError),
            closing(HTTPSConnection("127.0.0.2", port, context=trusting)) as phone,
        ):
            phone.request("GET", "/terms")
            return json.load(phone.getresponse())

    def keys():
        port, service = free_port(), free_port()
        command = ["make", "platform", "HOST=127.0.0.2", f"PLATFORM_FOLDER={tmp_path}"]
        command += [f"PLATFORM_PORT={port}", f"SERVICE_PORT={service}"]
        with Process(command, service, cwd=ROOT) as make:
            wait_until(lambda: f"Open https://127.0.0.2:{port}/" in make.out.read_text())
            assert f"kept in {tmp_path}" in make.out.read_text()
            return wait_until(lambda: terms(port))["publicKey"]

    (key,) = keys()
    assert (keys(), (tmp_path / "platform.db").exists()) == ([key], True)
