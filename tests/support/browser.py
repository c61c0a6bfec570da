"""The system's Chromium, and the table as a player works it."""

import os
import shutil

from playwright.sync_api import expect

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 740}


def launch(playwright):
    path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert path, "install Chromium, or name it in CHROMIUM"
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


def fix_setup(page, **fields):
    """Add fields that the form does not offer, such as a seed, to each new game."""
    page.route(
        "**/v1/games",
        lambda route: route.continue_(post_data=route.request.post_data_json | fields),
    )


def set_up(page, names, computers=(), variant="Classic"):
    rows = page.locator("#players li")
    expect(rows).to_have_count(3)
    page.get_by_label("Remove player 3").click()
    for seat, name in enumerate(names):
        if seat >= 2:
            page.get_by_role("button", name="Add a player").click()
        rows.nth(seat).get_by_role("textbox").fill(name)
        rows.nth(seat).get_by_role("checkbox").set_checked(seat in computers)
    page.locator(".variant", has=page.get_by_text(variant, exact=True)).click()


def start(page):
    page.get_by_role("button", name="Start the game").click()
    page.get_by_label("Play fast").check()


def offered(page):
    """Wait until the page offers something, and say what."""
    button = page.locator("#act[aria-disabled=false]")
    button.wait_for()
    return button.inner_text()


def step(page):
    return int(page.locator("#game").get_attribute("data-step"))


def stored(page):
    return page.evaluate("JSON.parse(Object.values(localStorage)[0]).state")
