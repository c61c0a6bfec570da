"""People play on the platform example from their own phones, against honest houses and others."""

import json
import ssl
import threading
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from pathlib import Path

import pytest
from cardroom import Cardroom
from front import create_app
from gaming_platform import STAKES, Platform, sha256
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.support.browser import fits, press
from tests.support.games import DEALER_KEY
from tests.support.server import ROOT, Process, free_port, wait_until
from tests.support.verify_page import check_with

# The page's only timer is its asking, which `POLLING_OFTEN` shortens.
pytestmark = pytest.mark.with_pauses
GIVE = "I agree: give my seed"
# The phone's seeds are the same in every run, and so the dice are too.
SEEDED = """crypto.getRandomValues = (bytes) =>
  bytes.fill(localStorage.seeds = Number(localStorage.seeds ?? %d) + 1)"""
POLLING_OFTEN = """{
  const later = setTimeout;
  window.setTimeout = (action, ms) => ms === 1000 ? later(action, 100) : later(action, ms);
}"""
SHILL = "the house's own seat"


@pytest.fixture
def open_house(server, tmp_path):
    @contextmanager
    def run(kind=Platform):
        cardroom = Cardroom(kind(server.url, str(tmp_path / "db"), DEALER_KEY), now=lambda: 0)
        front = make_server("127.0.0.1", 0, create_app(cardroom), threaded=True)
        threading.Thread(target=front.serve_forever).start()
        try:
            yield cardroom, f"http://127.0.0.1:{front.port}"
        finally:
            front.shutdown()

    return run


def arrive(page, url, name, first_seed=0):
    page.add_init_script(SEEDED % first_seed)
    page.add_init_script(POLLING_OFTEN)
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    return page


def deal_beside_a_shill(page, cardroom, number=0):
    """The game, once the house has given its own seed."""
    seed = f"{number:032}"
    with cardroom.lock:
        cardroom.sit(SHILL, "Shill", sha256(seed))
    press(page, "Sit down on these terms")
    press(page, "Deal")
    expect(page.get_by_role("button", name=GIVE)).to_be_visible()
    with cardroom.lock:
        cardroom.give_seed(SHILL, cardroom.tables[SHILL].game, seed)
    return cardroom.tables[SHILL]


def test_two_phones_play_through_a_reload_and_each_gets_its_verdict(new_phone, open_house):
    with open_house() as (cardroom, url):
        pages = [arrive(new_phone(), url, name, 50 * n) for n, name in enumerate(["Ana", "<b>Ben"])]
        for page in pages:
            expect(page.locator("#terms")).to_contain_text("$1.00. The house keeps 2.5%")
            press(page, "Sit down on these terms")
            expect(page.locator("#stand")).to_be_visible()
        press(pages[0], "Deal")
        for page in pages:
            press(page, GIVE)
        expect(pages[0].locator("#act")).to_have_text("Roll")
        pages[0].reload()
        (game,) = {table.game for table in cardroom.tables.values()}
        while due := (update := cardroom.platform.latest(game)).get("next"):
            step, page = update["state"]["step"], pages[due["seat"]]
            page.locator(f"#game[data-step='{step}'] #act").press("Enter")
            expect(page.locator("#game")).to_have_attribute("data-step", str(step + 1))
        winner = pages.pop(update["state"]["result"]["winner_seat"])
        expect(winner.locator("#details")).to_contain_text("valid.Your net is +$2.85.")
        expect(pages[0].locator("#counts")).to_have_text(
            "Won 0, lost 1, called off 0, never ended 0."
        )
        assert (fits(winner), winner.locator("b").count()) == (True, 0)
        key = winner.locator("#key").inner_text()
        winner.goto(winner.get_by_role("link", name="check it").get_attribute("href"))
        expect(winner.locator("#verdict")).to_have_text("Who signed this is not checked yet")
        assert check_with(winner, "has published", key)[0] == "valid"


class Remaker(Platform):
    """Takes the seeds, and makes the game again with the same hashes."""

    def remade(self, game):
        players = self.latest(game)["state"]["players"]
        players = [{key: each[key] for key in ("id", "name", "seed_hash")} for each in players]
        update = self.post("", players=players, stakes=STAKES, sealed=True, receipts=True)
        self.store(update)
        return update["state"]["seal"]["game_id"]

    def reveal(self, game, seeds):
        return False


def test_a_house_that_makes_the_game_again_is_refused(page, open_house):
    with open_house(Remaker) as (cardroom, url):
        table = deal_beside_a_shill(arrive(page, url, "Ana"), cardroom)
        press(page, GIVE)
        expect(page.locator("#headline")).to_contain_text("Waiting")
        # The phone keeps asking, and must not be shown the old game without its seeds.
        with cardroom.lock:
            seeds = table.seeds
            table.game, table.seeds = cardroom.platform.remade(table.game), {}
        press(page, GIVE)
        expect(page.get_by_role("alert")).to_contain_text("a second game from your seed")
        with cardroom.lock:
            Platform.reveal(cardroom.platform, table.game, seeds)
        expect(page.locator("#headline")).to_have_text("Your phone refuses this game")
        expect(page.locator("#counts")).to_contain_text("never ended 1")


class Voider(Platform):
    """Looks ahead. If its own seat would lose, it says that that seat's seed never came."""

    def reveal(self, game, seeds):
        start = self.latest(game)["state"]
        given = [{"seat": n, "seed": seeds[each["id"]]} for n, each in enumerate(start["players"])]
        end = self.post("/play", state=self.post("/reveal", state=start, seeds=given)["state"])
        if end["state"]["result"]["winner_seat"] != 0:
            return super().reveal(game, seeds | {SHILL: ""})
        return self.store(end)


def test_a_house_that_calls_off_what_it_would_lose_is_shown_up(page, open_house):
    with open_house(Voider) as (cardroom, url):
        arrive(page, url, "Ana")
        voids = 0
        for number in range(15):
            expect(page.locator("#suspicion")).to_be_hidden()
            table = deal_beside_a_shill(page, cardroom, number)
            press(page, GIVE)
            expect(page.locator("#history li")).to_have_count(number + 1)
            voids += "no_winner" in cardroom.platform.latest(table.game)["state"]
            if voids == 3:
                break
        said = f"3 of your {number + 1} games here were called off"
        expect(page.locator("#suspicion")).to_contain_text(said)


class Tilter(Platform):
    """Buys its own seat one chip, and picks who starts."""

    def post(self, path, **body):
        if not path:
            body |= {
                "players": [body["players"][0] | {"chips": 1}, *body["players"][1:]],
                "first_seat": 1,
            }
        return super().post(path, **body)


def test_a_house_that_tilts_the_table_is_shown_up_before_the_seed_goes(page, open_house):
    with open_house(Tilter) as (cardroom, url):
        table = deal_beside_a_shill(arrive(page, url, "Ana"), cardroom)
        expect(page.locator("#warnings li")).to_contain_text(["buy-ins are unequal", "who starts"])
        assert list(table.seeds) == [SHILL]


def test_make_platform_starts_it_with_a_key_and_over_tls_for_phones():
    port = free_port()
    command = ["make", "platform", "HOST=127.0.0.2", f"PLATFORM_PORT={port}"]
    service = free_port()
    with Process([*command, f"SERVICE_PORT={service}"], service, cwd=ROOT) as make:
        wait_until(lambda: f"Open https://127.0.0.2:{port}/" in make.out.read_text())
        wait_until(lambda: "Booting worker with pid" in make.err.read_text().partition("https")[2])
        (certificate,) = Path(make.folder.name).glob("*/tls.crt")
        trusting = ssl.create_default_context(cafile=certificate)
        trusting.check_hostname = False
        with closing(HTTPSConnection("127.0.0.2", port, context=trusting)) as phone:
            phone.request("GET", "/terms")
            assert len(json.load(phone.getresponse())["publicKey"]) == 64
