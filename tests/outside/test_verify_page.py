"""The player's page, as a player on a phone uses it."""

import json
import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from service.game.state import Player, Stakes
from tests.support.browser import fits
from tests.support.games import replaced, seed_of, vectors
from tests.support.links import pack, unpack
from tests.support.sealed import DEALER, first_game
from tests.support.server import ROOT, static_host
from tests.support.tools import run

HONEST = vectors("receipts")[0]["request"]
KEY = HONEST["start"]["seal"]["public_key"]


def outcome(page):
    """Wait for the check to end, and give how it ended and all that the page says of it."""
    result = page.locator("#result:not([data-outcome=waiting])[data-outcome]")
    return result.get_attribute("data-outcome"), re.sub("[\u2068\u2069]", "", result.inner_text())


def opened(page, link):
    if page.url != "about:blank":
        # Otherwise a new fragment would not load the page anew.
        page.goto("about:blank")
    page.goto(link)
    return outcome(page)


def check_with(page, label, value):
    page.get_by_role("textbox", name=label).fill(value)
    expect(page.locator("#verdict")).to_have_text("Not checked yet")
    page.get_by_role("button", name="Check the game").click()
    return outcome(page)


def test_the_examples_link_is_valid_under_its_key_and_not_with_an_amount_changed(page, server):
    printed = run(sys.executable, ROOT / "docs/examples/gaming_platform.py", server.url)
    key, (link, void) = re.search("publish: (.*)", printed)[1], re.findall("Link: (.*)", printed)
    opened(page, link)
    ended, said = check_with(page, "has published", key.upper())
    assert (ended, fits(page)) == ("valid", True)
    for finding in (
        f"the key that you gave, {key}",
        "of Ana, Ben, and Cy",
        "+$5.78",
        "fee is $0.22",
    ):
        assert finding in said
    assert check_with(page, "has published", KEY)[0] == "invalid"
    assert "called off" in opened(page, void)[1]

    forged = unpack(link)
    forged["start"]["stakes"]["chip_value"] = forged["end"]["stakes"]["chip_value"] = 101
    ended, said = opened(page, f"/verify#{pack(forged)}")
    assert (ended, "not as it was signed" in said, "$" in said) == ("invalid", True, False)


def test_a_copy_on_a_static_host_needs_no_service_and_makes_no_request(page, tmp_path):
    shutil.copytree(ROOT / "service/web/verify", tmp_path / "check")
    with static_host(tmp_path) as host:
        assert opened(page, f"{host.url}/check#{pack(HONEST)}")[0] == "valid"
    requests = []
    page.on("request", requests.append)
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator("#findings")).to_contain_text("Your seed counted")
    assert (outcome(page)[0], requests) == ("valid", [])
    assert check_with(page, "its record", json.dumps(HONEST))[0] == "valid"


def test_it_works_by_keyboard(page):
    page.goto("/verify")
    page.keyboard.press("Tab")
    page.keyboard.insert_text(f"https://example.com/verify#{pack(HONEST)}")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.insert_text(KEY)
    page.keyboard.press("Enter")
    assert "the key that you gave" in outcome(page)[1]
    expect(page.locator("#result")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "P0 rolls 3, 5, 3: dot, center, dot." in outcome(page)[1]


def test_the_players_own_start_and_seed_count(page):
    game = first_game(lambda game: game.end.seeded_seats, receipts=True).request()
    seat = next(seat for seat, player in enumerate(game["end"]["players"]) if "seed" in player)
    opened(page, f"/verify#{pack(game)}")
    assert f"counted, as the seed of P{seat}" in check_with(page, "Your seed", seed_of(seat))[1]
    assert check_with(page, "Your seed", seed_of(9))[0] == "doubtful"
    page.locator("#seed").clear()
    assert check_with(page, "as you saved", json.dumps({"state": game["start"]}))[0] == "valid"
    assert check_with(page, "as you saved", json.dumps(HONEST["start"]))[0] == "invalid"


def test_names_stay_text_and_large_amounts_fit(page):
    name = "<img src=x onerror=alert(1)>\u202e" + "W" * 30
    game = first_game(lambda game: game.end.stakes and not game.end.takes, receipts=True)
    stakes = Stakes(10**12 - 1, "<b>coins</b>")

    def renamed(state):
        players = tuple(Player(name, *player[1:]) for player in state.players)
        return DEALER.sign(state._replace(players=players, stakes=stakes))

    request = game._replace(start=renamed(game.start), end=renamed(game.end)).request()
    ended, said = opened(page, f"/verify#{pack(request)}")
    assert (ended, fits(page), page.locator("img, b").count()) == ("valid", True, 0)
    assert name.replace("\u202e", "") + " (seat 1)" in said


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        (pack(HONEST)[:-40], "cut off"),
        (pack(HONEST)[:-1], "cut off"),
        ("not*base64", "cut off or damaged"),
        (pack(b" " * 100_000_000), "too large"),
        (pack(b"[" * 100_000 + b"]" * 100_000), "not a game"),
        (pack(replaced(HONEST, ("end", "step"), 10**9)), "20,000 moves"),
        (pack(HONEST["end"]), "/start is missing"),
    ],
    ids=["cut", "cut by one", "damaged", "bomb", "deep", "long", "one state"],
)
def test_a_bad_link_gets_a_plain_message(page, fragment, cause):
    ended, said = opened(page, f"/verify#{fragment}")
    assert (ended, cause in said) == ("unchecked", True), said


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (json.dumps(HONEST).encode("utf-16"), "is valid"),
        ((ROOT / "docs/table.png").read_bytes(), "does not hold text"),
        (b"Dear player,", "not JSON"),
        (b" " * 5_000_000, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_read_or_plainly_refused(page, data, cause):
    opened(page, f"/verify#{pack(replaced(HONEST, ('end', 'pot'), 9))}")
    page.locator("#record-file").set_input_files({"name": "f", "mimeType": "x/y", "buffer": data})
    expect(page.locator("#result")).to_contain_text(cause)


WITHOUT_ED25519 = """
const importKey = crypto.subtle.importKey.bind(crypto.subtle);
const refuse = () => Promise.reject(new DOMException("", "NotSupportedError"));
crypto.subtle.importKey = (...given) => (given[2] === "Ed25519" ? refuse() : importKey(...given));
"""


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (WITHOUT_ED25519, "lacks Ed25519"),
        ("delete Crypto.prototype.subtle", "https"),
        ("delete window.DecompressionStream", "too old"),
    ],
    ids=["Ed25519", "WebCrypto", "DecompressionStream"],
)
def test_a_browser_that_cannot_check_says_so(page, script, cause):
    page.add_init_script(script)
    ended, said = opened(page, f"/verify#{pack(HONEST)}")
    assert (ended, cause in said) == ("unchecked", True)
