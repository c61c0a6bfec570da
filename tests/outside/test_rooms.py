"""Friends on their own phones."""

import re
import time
from contextlib import ExitStack

import requests
from playwright.sync_api import expect

from tests.support.browser import PHONE, fits
from tests.support.rooms import Phone, relay
from tests.support.server import ROOT, Process, free_port, wait_until

NAMES = ["Ana", "<img src=x>", "Cy", "Di"]
ABSENT, TURN_SECONDS = 3, 3
LOG = "#log li"


def tap_twice(page, *selectors):
    """Double-tap the first of these that is on the page, if any is."""
    middle = page.evaluate(
        """selectors => {
          const part = selectors.map(each => document.querySelector(each)).find(Boolean);
          part?.scrollIntoView({block: "nearest"});
          const box = part?.getBoundingClientRect();
          return box && [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        selectors,
    )
    if middle:
        page.mouse.dblclick(*middle)


def step(page):
    return int(page.locator("#game").get_attribute("data-step") or -1)


def test_four_phones_play_wild_through_a_reload_an_absence_and_a_restart(browser, server, tmp_path):
    faults, moves, port = [], [], free_port()
    with ExitStack() as stack:

        def start_relay():
            return stack.enter_context(relay(server, tmp_path / "db", port, TURN_SECONDS))

        def phone(link):
            context = stack.enter_context(browser.new_context(viewport=PHONE))
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("response", lambda got: got.url.endswith("/move") and moves.append(got.ok))
            page = context.new_page()
            page.goto(link)
            return page

        running = start_relay()
        pages = [phone(running.url)]
        pages[0].get_by_label("The game").select_option("wild")
        for seat, name in enumerate(NAMES):
            if seat:
                pages.append(phone(pages[0].locator("#link").inner_text() + "."))
            pages[seat].get_by_label("Your name").fill(name)
            tap_twice(pages[seat], "#enter")
            expect(pages[seat].locator("#seated li").last).to_have_text(f"{name} (you)")
        wait_until(lambda: pages[0].locator("#qr").evaluate("image => image.naturalWidth"))
        expect(pages[0].locator("#seated li")).to_have_count(4)
        pages[0].locator("#start").press("Enter")
        # The roll-off has four rolls at least, so all of this happens in mid-game.
        mishaps = {1: "reload", 2: "restart"}
        clocks, deadline = set(), time.monotonic() + 900
        while pages[0].locator("#act").inner_text() != "Game over":
            assert time.monotonic() < deadline
            clocks.add(re.sub(r"\d+", "N", pages[0].locator("#clock").inner_text()))
            for due in [due for due in mishaps if due <= step(pages[0])]:
                if mishaps.pop(due) == "reload":
                    pages[1].reload()
                else:
                    running.stop()
                    running = start_relay()
            for page in pages[:ABSENT]:
                tap_twice(page, ".seat:enabled", "#act[aria-disabled=false]")
            pages[0].wait_for_timeout(100)

        pages.append(phone(pages[0].url))
        history = Phone(running.url, pages[0].url.rpartition("=")[2]).versions()
        end = history[-1]["update"]["state"]
        for page in pages:
            expect(page.locator("#prompt")).to_contain_text(NAMES[end["result"]["winner_seat"]])
            expect(page.locator("#act")).to_have_text("Game over")
            assert page.locator(LOG).all_inner_texts() == pages[0].locator(LOG).all_inner_texts()
            assert (fits(page), page.locator("img").count()) == (True, 1)
        rolls = [e for room in history for e in room["update"]["events"] if e["type"] == "rolled"]
        assert pages[0].locator(LOG, has_text=" rolls ").count() == len(rolls)
        assert [room["update"]["state"]["step"] for room in history] == [*range(end["step"] + 1)]
        assert 3 <= moves.count(True) < end["step"], "three moved for themselves, and Di did not"
        assert (mishaps, "The computer plays for Di in N s" in clocks) == ({}, True)

        pages[1].get_by_role("button", name="Play again").press("Enter")
        expect(pages[0].locator("#act")).to_have_text("Roll 3 dice")
        expect(pages[4].locator("#caption")).to_have_text("Wild · You are watching")
    assert faults == []


def test_a_phone_that_slept_catches_up_and_its_own_double_tap_rolls_once(page, server, tmp_path):
    hide = """hidden => {
      Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with relay(server, tmp_path / "db") as running:
        ana = Phone(running.url).make_room()
        page.goto(f"{running.url}/?room={ana.room}")
        page.get_by_label("Your name").fill("Ben")
        page.get_by_role("button", name="Join").click()
        expect(page.locator("#seated li")).to_have_count(2)
        page.evaluate(hide, True)
        assert all(ana.act(action).ok for action in ("computer", "start", "move"))
        expect(page.locator("#game")).to_be_hidden()
        page.evaluate(hide, False)
        expect(page.locator("#act")).to_have_text("Roll 3 dice")
        page.wait_for_timeout(500)
        tap_twice(page, "#act")
        expect(page.locator(LOG, has_text="Bot 1 rolls").first).to_be_attached()
        assert page.locator(LOG, has_text="Ben rolls").count() == 1

        page.goto(f"{running.url}/?room=gone")
        expect(page.get_by_role("alert")).to_contain_text("no such room")


def test_make_rooms_starts_the_relay_with_the_service_and_stops_both(tmp_path):
    port, service = free_port(), free_port()
    command = ["make", "rooms", f"ROOMS_PORT={port}", f"SERVICE_PORT={service}"]
    with Process(command, port, "/", ROOT, ROOMS_DATABASE=str(tmp_path / "db")) as make:
        wait_until(lambda: requests.get(f"{make.url}/v1/variants", timeout=30).ok)
        assert Phone(make.url).make_room().act("computer").ok
    wait_until(lambda: not any(map(is_listening, (port, service))))


def is_listening(port):
    try:
        requests.get(f"http://127.0.0.1:{port}/healthz", timeout=30)
    except requests.ConnectionError:
        return False
    return True
