from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import NO_PAUSES, PHONE, launch

expect.set_options(timeout=30_000)


def pytest_collection_modifyitems(items):
    """The browser's many short tests go last, so that no long test is left running alone."""
    items.sort(key=lambda item: "browser" in item.fixturenames)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_phone(browser, server, request):
    """Makes a page in a browser of its own. A script error or a breach of its policy fails."""
    faults = []

    def make():
        context = stack.enter_context(browser.new_context(viewport=PHONE, base_url=server.url))
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.set_default_timeout(30_000)
        page = context.new_page()
        if not request.node.get_closest_marker("with_pauses"):
            context.add_init_script(NO_PAUSES)
            page.emulate_media(reduced_motion="reduce")
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        return page

    with ExitStack() as stack:
        yield make
    assert faults == []


@pytest.fixture
def page(new_phone):
    return new_phone()
