import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PHONE, launch

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def page(browser, server):
    """A phone. A script error or a breach of the page's policy fails the test."""
    faults = []
    with browser.new_context(viewport=PHONE, base_url=server.url) as context:
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.set_default_timeout(20_000)
        page = context.new_page()
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        yield page
    assert faults == []
