"""The player's page, as a player works it."""

import re

from playwright.sync_api import expect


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
