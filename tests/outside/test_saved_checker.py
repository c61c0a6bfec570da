"""The checker as one file that a player has saved, opened from the disk in each browser."""

import shutil

import pytest

from tests.support.firefox import firefox
from tests.support.games import vectors
from tests.support.links import pack
from tests.support.server import ROOT
from tests.support.verify_page import check_with, opened
from tests.support.webkit import webkit

HONEST = vectors("receipts")[0]["request"]
VERDICT = "[data-outcome]:not([data-outcome=waiting]) h2"


@pytest.fixture
def saved(tmp_path):
    file = tmp_path / "Check a game.html"
    shutil.copy(ROOT / "service/web/built/verify/index.html", file)
    return file


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_it_checks_a_signature_in_the_other_browsers(saved, engine):
    with engine() as tab:
        tab.open(f"{saved.as_uri()}#{pack(HONEST)}")
        assert tab.text(VERDICT) == "Who signed this is not checked yet"
        assert "+$8.70" in tab.text("#money")


def test_it_works_in_chromium_even_if_it_is_saved_as_it_stood_or_with_crlf(page, saved):
    for _ in range(2):
        assert opened(page, f"{saved.as_uri()}#{pack(HONEST)}")[0] == "doubtful"
        key = HONEST["start"]["seal"]["public_key"]
        assert check_with(page, "has published", key)[0] == "warned"
        saved.write_text(page.content(), encoding="utf-8", newline="\r\n")
        page.evaluate("localStorage.clear()")
    page.goto("about:blank")
    page.goto(saved.as_uri())
    assert page.locator("#result").is_hidden()
