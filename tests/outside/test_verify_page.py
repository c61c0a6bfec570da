"""The player's page, as a player on a phone uses it."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from service.game.state import Player, Stakes
from tests.support.browser import LINES_OF_TEXT, fits, is_in_sight
from tests.support.games import replaced, seed_of, vectors
from tests.support.house import House, play_out
from tests.support.links import pack, unpack
from tests.support.sealed import (
    DEALER,
    PUBLIC_KEY,
    first_game,
    sealed_by_a_stranger,
    with_raised_stakes,
)
from tests.support.server import ROOT, static_host
from tests.support.verify_page import check_with, opened, outcome
from tests.support.voids import cheat

HONEST = vectors("receipts")[0]["request"]
CASES = {case["name"]: case for case in vectors("records")}
KEY = HONEST["start"]["seal"]["public_key"]


def test_a_link_is_valid_under_its_key_and_not_with_an_amount_changed(page, server, tmp_path):
    phones = House(server.url, tmp_path / "db").begin("Ana", "Ben", "Cy")
    record = {"start": phones[0].view()["start"], "end": play_out(phones)["state"]}
    link, (key,) = f"/verify#{pack(record)}", phones[0].ok("/terms")["publicKey"]
    assert opened(page, link)[0] == "doubtful"
    ended, said = check_with(page, "has published", f"\u201c{key.upper()}\u201d. ")
    assert (ended, fits(page)) == ("valid", True)
    for finding in (
        f"the key that you gave, {key}",
        "of Ana, Ben, and Cy",
        "+$5.78",
        "+$0.22",
    ):
        assert finding in said
    assert "a key that you have not given" in check_with(page, "has published", KEY)[1]

    forged = unpack(link)
    forged["start"]["stakes"]["chip_value"] = forged["end"]["stakes"]["chip_value"] = 101
    ended, said = opened(page, f"/verify#{pack(forged)}")
    assert (ended, "not the record that was signed" in said, "$" in said) == (
        "invalid",
        True,
        False,
    )


@pytest.mark.parametrize("folder", ["verify", "built/verify", "built/site/verify"])
def test_a_copy_on_a_static_host_needs_no_service_and_makes_no_request(page, tmp_path, folder):
    shutil.copytree(ROOT / "service/web" / folder, tmp_path / "check")
    with static_host(tmp_path) as host:
        assert opened(page, f"{host.url}/check#{pack(HONEST)}")[0] == "doubtful"
    requests = []
    page.on("request", requests.append)
    assert check_with(page, "has published", KEY)[0] == "warned"
    page.locator("#record").clear()
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator("#findings")).to_contain_text("Your seed counted")
    assert (outcome(page)[0], requests) == ("example", [])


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
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert "P0 rolls 3, 5, 3: dot, center, dot." in outcome(page)[1]


def test_the_players_own_start_and_seed_count(page):
    game = first_game(lambda game: game.end.seeded_seats, receipts=True).request()
    seat = next(seat for seat, player in enumerate(game["end"]["players"]) if "seed" in player)
    opened(page, f"/verify#{pack(game)}")
    check_with(page, "has published", game["start"]["seal"]["public_key"])
    assert f"counted, as the seed of P{seat}" in check_with(page, "Your seed", seed_of(seat))[1]
    assert check_with(page, "Your seed", seed_of(9))[0] == "doubtful"
    page.locator("#seed").clear()
    assert check_with(page, "as you saved", json.dumps({"state": game["start"]}))[0] == "warned"
    assert (
        "start is of another game"
        in check_with(page, "as you saved", json.dumps(HONEST["start"]))[1]
    )


def test_names_stay_text_and_large_amounts_fit(page):
    name = "<img src=x onerror=alert(1)>\u202e" + "W" * 30
    game = first_game(lambda game: game.end.stakes and not game.end.takes, receipts=True)
    stakes = Stakes(10**12 - 1, "<b>coins</b>")

    def renamed(state):
        players = tuple(Player(name, *player[1:]) for player in state.players)
        return DEALER.sign(state._replace(players=players, stakes=stakes))

    request = game._replace(start=renamed(game.start), end=renamed(game.end)).request()
    ended, said = opened(page, f"/verify#{pack(request)}")
    assert set(page.locator("#money td").evaluate_all(LINES_OF_TEXT)) == {1}
    assert (ended, fits(page), page.locator("img, b").count()) == ("doubtful", True, 0)
    assert name.replace("\u202e", "") + " (seat 1)" in said


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        (pack(HONEST)[:-40], "cut off"),
        (pack(HONEST)[:-4], "cut off"),
        ("not*base64", "cut off or damaged"),
        (pack(b" " * 100_000_000), "too large"),
        (pack(b"[" * 100_000 + b"]" * 100_000), "not a game"),
        (pack(replaced(HONEST, ("end", "step"), 10**9)), "20,000 moves"),
        (pack(HONEST["end"]), "one state of a game"),
    ],
    ids=["cut", "cut by four", "damaged", "bomb", "deep", "long", "one state"],
)
def test_a_bad_link_gets_a_plain_message(page, fragment, cause):
    ended, said = opened(page, f"/verify#{fragment}")
    assert (ended, cause in said) == ("unchecked", True), said


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (json.dumps(HONEST).encode("utf-16"), "Who signed this is not checked"),
        (json.dumps(HONEST).replace("P0", "Zoë").encode("cp1252"), "Windows-1252"),
        ((ROOT / "docs/table.png").read_bytes(), "not UTF-8 text"),
        (b"Dear player,", "not JSON"),
        (b" " * 5_000_000, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_read_or_plainly_refused(page, data, cause):
    opened(page, f"/verify#{pack(replaced(HONEST, ('end', 'pot'), 9))}")
    page.locator("#record-file").set_input_files({"name": "f", "mimeType": "x/y", "buffer": data})
    expect(page.locator("#result")).to_contain_text(cause)
    expect(page.locator("#record-file")).to_have_value("")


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


def test_each_key_that_has_matched_is_remembered_until_it_is_forgotten(page):
    other = CASES["forints"]["record"]
    keys = {KEY: HONEST, other["start"]["seal"]["public_key"]: other}
    for key, record in keys.items():
        opened(page, f"/verify#{pack(record)}")
        assert "is valid" in check_with(page, "has published", key)[1]
    assert check_with(page, "has published", "0" * 64)[0] == "doubtful"
    for record in keys.values():
        assert "is valid" in opened(page, f"/verify#{pack(record)}")[1]
    expect(page.locator("#known li")).to_have_count(2)
    page.get_by_role("button", name=f"Forget the key that begins {key[:8]}").click()
    expect(page.locator("#verdict")).to_have_text("Not checked yet")
    assert "a key that you have not given" in opened(page, f"/verify#{pack(other)}")[1]


def test_a_verdict_is_always_of_the_record_in_the_field(page):
    page.goto("/verify/")
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator("#verdict")).to_have_text("An example")
    assert ("Ana" in page.locator("#record").input_value(), page.locator("#known li").count()) == (
        True,
        0,
    )
    page.goto(f"/verify/#{pack(HONEST)}")
    expect(page.locator("#verdict")).to_contain_text("Who signed")
    expect(page.locator("#example")).to_be_hidden()
    page.go_back()
    expect(page.locator("#result")).to_be_hidden()


def test_a_tilted_game_is_warned_of_from_its_start_and_is_never_plain_green(page):
    game = first_game(
        lambda g: g.start.stakes and g.end.result and len(set(g.start.chips)) > 1, receipts=True
    ).request()
    said = opened(page, f"/verify#{pack({'state': game['start']})}")[1]
    assert ("The buy-ins are unequal" in said, "A chip is worth" in said) == (True, True)
    opened(page, f"/verify#{pack(game)}")
    assert check_with(page, "has published", game["start"]["seal"]["public_key"])[0] == "warned"
    assert is_in_sight(page.locator("#warnings li", has_text="unequal"))


def test_a_saved_start_shows_that_the_house_made_two_games_from_one_seed(page):
    saved, played = (
        first_game(
            lambda g, n=n: 0 in g.start.hashed_seats and len(g.start.chips) == n, receipts=True
        ).request()
        for n in (2, 3)
    )
    opened(page, f"/verify#{pack(played)}")
    check_with(page, "has published", saved["start"]["seal"]["public_key"])
    check_with(page, "Your seed", seed_of(0))
    ended, said = check_with(page, "as you saved", json.dumps(saved["start"]))
    assert (ended, said.split("\n")[0]) == ("invalid", "The house made two games from one seed")


def test_an_unsigned_records_amounts_are_not_shown(page):
    assert "amounts are left out" in opened(page, f"/verify#{pack(with_raised_stakes())}")[1]
    expect(page.locator("#money")).to_be_hidden()


def test_a_strangers_game_is_never_green(page):
    assert opened(page, f"/verify#{pack(sealed_by_a_stranger())}")[0] == "doubtful"
    ended, said = check_with(page, "has published", PUBLIC_KEY)
    assert (ended, "a key that you have not given" in said) == ("doubtful", True)


@pytest.mark.parametrize(
    ("name", "worth"), [("forints", "HUF\u00a0100.00"), ("a lower-case currency", "$100.00")]
)
def test_amounts_are_in_iso_minor_units(page, name, worth):
    assert f"A chip is worth {worth}," in opened(page, f"/verify#{pack(CASES[name]['record'])}")[1]


def test_the_headline_stays_in_sight_and_the_money_shows_whole_and_adds_up(page):
    game = first_game(lambda g: g.end.stakes and g.end.carried_pot and g.end.result, receipts=True)
    stakes = Stakes(12_345, "CHF", 250)
    start, end = (DEALER.sign(state._replace(stakes=stakes)) for state in game[:2])
    opened(page, f"/verify#{pack(game._replace(start=start, end=end).request())}")
    check_with(page, "Your seed", seed_of(9))
    assert is_in_sight(page.locator("#verdict"))
    nets = page.locator("#money td")
    assert sum(int(re.sub(r"[^\d-]", "", net)) for net in nets.all_inner_texts()) == 0
    for net in nets.all():
        net.scroll_into_view_if_needed()
        assert is_in_sight(net)


def test_a_link_gets_its_verdict_however_it_was_forwarded(page):
    links = [case["link"] for case in CASES.values() if "link" in case]
    whole = CASES["a link that lost its final underscore"]["link"] + "_"
    escaped = [whole.replace("_", "\\_"), whole.replace("_", "%5F").replace("-", "%2D")]
    for link in [*links, *escaped, whole.replace("/#", "/%23") + ")."]:
        assert "Who signed this" in opened(page, link)[1], link
    assert "Who signed this" in check_with(page, "its record", f"Game #42: {whole}\nThanks")[1]


def test_a_link_or_an_update_will_do_as_the_start(page):
    opened(page, f"/verify#{pack(HONEST)}")
    for start in (f"https://example.com/#{pack(HONEST)}", json.dumps({"state": HONEST["start"]})):
        assert "The start is your own copy" in check_with(page, "as you saved", start)[1]
    assert "Your start is not a state of a game" in check_with(page, "as you saved", "{}")[1]


def test_the_story_marks_the_rolls_of_the_roll_off_and_no_others(page):
    opened(page, f"/verify#{pack(vectors('verify')[0]['request'])}")
    parts = "\n".join(page.locator("#story li").all_text_contents()).split("goes first")
    before, after = ([line for line in part.split("\n") if " rolls " in line] for part in parts)
    assert {line.startswith("Roll-off: ") for line in before} == {True}
    assert {line.startswith("Roll-off: ") for line in after} == {False}


def test_a_player_vouches_for_two_keys_and_is_told_what_the_message_cannot_prove(page):
    message = f"Your game: https://example.com/#{pack(HONEST)}\n\nOur key: {KEY}"
    opened(page, f"/verify#{pack(HONEST)}")
    assert "comes with a game proves nothing" in check_with(page, "its record", message)[1]
    assert check_with(page, "has published", f"{'0' * 64} {KEY}")[0] == "unchecked"
    page.get_by_role("button", name="All of these are the house").click()
    expect(page.locator("#verdict")).to_contain_text("This game is valid")
    expect(page.locator("#known li")).to_have_count(2)
    assert check_with(page, "has published", f"{'1' * 64} {KEY}")[0] == "unchecked"

    page.locator("#key").clear()
    check_with(page, "as you saved", json.dumps(HONEST["start"]))
    edited = json.dumps(replaced(HONEST, ("start", "players", 0, "name"), "Eve"))
    ended, said = check_with(page, "its record", edited)
    assert (ended, said.split("\n")[0]) == ("doubtful", "This link differs from your own copy")


def test_the_players_latest_state_shows_that_a_void_was_backdated(page, client):
    start, end, seen, _ = cheat(client, "backdated")
    opened(page, f"/verify#{pack({'start': start, 'end': end})}")
    check_with(page, "has published", start["seal"]["public_key"])
    ended, said = check_with(page, "latest state", json.dumps({"state": seen, "events": []}))
    assert (ended, said.split("\n")[0]) == ("invalid", "The house has contradicted itself")
