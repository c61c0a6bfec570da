import re

import pytest

from service.ops.adapter import THREADS
from tests.support.server import ROOT

PLACES = "*.md", "docs/*.md", "examples/*.md", "examples/*/*.md", "service/web/*/*.md"
PAGES = sorted(page for place in PLACES for page in ROOT.glob(place))


@pytest.mark.parametrize("page", ["docs/operations.md", "docs/performance.md"])
def test_another_server_is_given_the_threads_that_the_queues_need(page):
    assert re.findall(r"-threads (\d+)", (ROOT / page).read_text()) == [str(THREADS)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings}
