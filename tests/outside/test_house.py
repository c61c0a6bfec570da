"""People play at the house from their own phones, against honest houses and others."""

import json
import ssl
import threading
from contextlib import closing, suppress
from http.client import HTTPSConnection

import pytest
import records
from house_settings import TERMS
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.support.browser import fits, press
from tests.support.house import House, hash_of
from tests.support.server import ROOT, Process, free_port, wait_until
from tests.support.verify_page import opened

pytestmark = pytest.mark.with_pauses
SIT, GIVE = "Sit down on these terms", "I agree: give my seed"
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
    house.url, house.shill, house.games = f"http://127.0.0.1:{front.port}", house.phone("Shill"), 0
    yield house
    front.shutdown()


def arrive(page, house, name="Ana", first_seed=0):
    page.add_init_script(SEEDED % first_seed)
    page.add_init_script(POLLING_OFTEN)
    page.goto(house.url)
    page.get_by_label("Your name").fill(name)
    return page


def deal_beside_a_shill(page, house):
    """The house's own seat is the first, and has given its seed."""
    house.games += 1
    house.shill.seed = f"{house.games:032}"
    house.shill.ok("/sit", name="Shill", seed_hash=hash_of(house.shill.seed))
    press(page, SIT)
    press(page, "Deal")
    expect(page.get_by_role("button", name=GIVE)).to_be_visible()
    house.shill.give_seed()


def cheat(house, route, way):
    """`way` gets the honest `post` and a call's body, and gives what the house stores."""
    post = house.cardroom.dealer.post
    house.cardroom.dealer.post = lambda path, **body: (
        way(post, body) if path == route else post(path, **body)
    )


def shows(page, tone, words):
    expect(page.locator(f"#game[data-tone={tone}]")).to_contain_text(words)


def test_two_phones_play_through_a_reload_and_a_new_fee_to_their_verdicts(new_phone, house):
    pages = [arrive(new_phone(), house, name, 50 * n) for n, name in enumerate(["Ana", "<b>Ben"])]
    for page in pages:
        expect(page.locator("#terms")).to_contain_text("You put in $3.00, and you can lose all")
        expect(page.locator("#terms")).to_contain_text("the winner gets $5.85")
        page.get_by_role("button", name=SIT).dblclick()
        expect(page.locator("#stand")).to_be_visible()
    expect(pages[1].locator("#lobby")).to_be_visible()
    press(pages[0], "Deal")
    dearer = TERMS | {"stakes": TERMS["stakes"] | {"fee_basis_points": 1000}}
    for page in pages:
        press(page, GIVE)
        object.__setattr__(house.cardroom.settings, "terms", dearer)
    shows(pages[0], "playing", "(you) has 3")
    pages[0].reload()
    while due := (update := pages[0].request.get(f"{house.url}/table").json()["update"]).get(
        "next"
    ):
        step, page = update["state"]["step"], pages[due["seat"]]
        page.locator(f"#game[data-step='{step}'] #roll").press("Enter")
        expect(page.locator("#game")).to_have_attribute("data-step", str(step + 1))
    winner = pages.pop(update["state"]["result"]["winner_seat"])
    shows(winner, "valid", "valid.Your net is +$2.85.")
    expect(pages[0].locator("#history")).to_contain_text("· Lost · -$3.00 · against")
    assert (fits(winner), winner.locator("b").count()) == (True, 0)
    link = winner.get_by_role("link", name="check it").get_attribute("href")
    assert opened(winner, link.replace("#", "%23"))[0] == "valid"


def test_a_player_declines_and_nobody_is_accused(page, house):
    deal_beside_a_shill(arrive(page, house), house)
    press(page, "Decline this game")
    shows(page, "called-off", "(you) declined")
    expect(page.locator("#counts")).to_contain_text("called off 0, never ended 0")
    assert house.shill.sit()["is_waiting"]


def test_an_outage_is_told_and_a_seed_that_did_not_get_through_is_sent_again(page, house):
    deal_beside_a_shill(arrive(page, house), house)
    page.route("**/seed", lambda route: route.abort())
    press(page, GIVE)
    shows(page, "playing", "Sending your seed")
    dealer, up = house.cardroom.dealer, house.cardroom.dealer.service
    dealer.service, house.now = f"http://127.0.0.1:{free_port()}", house.now + 500
    expect(page.locator("#service")).to_contain_text("is down")
    dealer.service = up
    house.run_for(0)
    expect(page.locator("#service")).to_contain_text("is back")
    dealer.service = f"http://127.0.0.1:{free_port()}"
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("is down")
    page.unroute("**/seed")
    dealer.service = up
    shows(page, "playing", "to see who starts")

    dealer.service = f"http://127.0.0.1:{free_port()}"
    house.cardroom.refund(house.shill.game())
    shows(page, "called-off", "The game was refunded")
    expect(page.locator("#history")).to_contain_text("Refunded")


def test_a_phone_whose_storage_was_cleared_says_so_and_does_not_blame_the_house(page, house):
    deal_beside_a_shill(arrive(page, house), house)
    press(page, GIVE)
    shows(page, "playing", "to see who starts")
    page.evaluate("localStorage.clear()")
    page.reload()
    shows(page, "unchecked", "lost its own copy")
    while "next" in house.shill.view()["update"]:
        house.run_for(5)
    shows(page, "unchecked", "The house says that your net is")


def test_a_house_that_makes_the_game_again_is_refused(page, house):
    def remake(post, body):
        fields = ("id", "name", "seed_hash")
        players = [{key: each[key] for key in fields} for each in body["state"]["players"]]
        first = post("games", players=players, stakes=TERMS["stakes"], sealed=True, receipts=True)
        with house.cardroom.database.writing() as db:
            records.add_game(db, first, 60)
        return post("games/reveal", state=first["state"], seeds=body["seeds"])

    cheat(house, "games/reveal", remake)
    deal_beside_a_shill(arrive(page, house), house)
    press(page, GIVE)
    shows(page, "invalid", "a second game from your seed")
    expect(page.locator("#counts")).to_contain_text("never ended 1")


def test_a_house_that_calls_off_what_it_would_lose_is_shown_up(page, house):
    voids = []

    def look_ahead(post, body):
        end = post("games/play", state=post("games/reveal", **body)["state"])
        if end["state"]["result"]["winner_seat"] == 0:
            return end
        # First it blames the player, and after that its own seat.
        voids.append(body["seeds"][1:] if voids else body["seeds"][:1])
        return post("games/void", state=body["state"], seeds=voids[-1])

    cheat(house, "games/reveal", look_ahead)
    arrive(page, house)
    while len(voids) < 3:
        expect(page.locator("#suspicion")).to_be_hidden()
        before = len(voids)
        deal_beside_a_shill(page, house)
        press(page, GIVE)
        expect(page.locator("#history li")).to_have_count(house.games)
        if (before, len(voids)) == (0, 1):
            shows(page, "invalid", "The house says that your seed never came")
    said = f"3 of your {house.games} games here were called off"
    expect(page.locator("#suspicion")).to_contain_text(said)


def test_a_house_that_tilts_the_table_is_shown_up_before_the_seed_goes(page, house):
    def tilt(post, body):
        players = [body["players"][0] | {"chips": 1}, *body["players"][1:]]
        return post("games", **body | {"players": players, "first_seat": 1})

    cheat(house, "games", tilt)
    deal_beside_a_shill(arrive(page, house), house)
    expect(page.locator("#warnings li")).to_contain_text(["buy-ins are unequal", "who starts"])
    assert house.shill.state()["phase"] == "seeding"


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
