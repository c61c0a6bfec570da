import pytest
from playwright.sync_api import expect

from tests.support.browser import OVER, offered, roll, start
from tests.support.contract import GAMES, start_mock
from tests.support.server import ROOT


@pytest.fixture
def mock():
    with start_mock() as running:
        yield running


@pytest.mark.parametrize(("variant", "name"), [("Classic", "classic"), ("Wild", "wild")])
def test_the_table_plays_against_the_mock_to_a_winner(page, mock, variant, name):
    site = ROOT / "service/web/built/site"
    page.route(
        f"{mock.url}/*", lambda route: route.fulfill(path=site / route.request.url.split("/")[-1])
    )
    page.goto(f"{mock.url}/index.html")
    page.locator(".variant", has=page.get_by_text(variant, exact=True)).click()
    start(page)
    while offered(page) != OVER:
        roll(page)
    end = GAMES[name][-1]["answer"]["state"]
    winner = end["players"][end["result"]["winner_seat"]]["name"]
    expect(page.locator("#prompt")).to_contain_text(f"{winner} wins")
