"""The docs' `sh` blocks are run, and must print the block that follows them."""

import re

import pytest

from service.ops.adapter import THREADS
from tests.support.server import ROOT
from tests.support.tools import run, run_client_loop

BLOCK = re.compile(r"```sh\n(.*?)```\n(?:```\w+\n(.*?)```)?", re.DOTALL)


def run_page(page, server):
    blocks = BLOCK.findall((ROOT / page).read_text())
    script = "".join(commands for commands, _ in blocks).replace(
        "http://127.0.0.1:8000", server.url
    )
    return run("bash", "-euo", "pipefail", "-c", script, cwd=ROOT), "".join(
        shown for _, shown in blocks
    )


def test_the_readme_plays_a_whole_game(keyless_server):
    printed, shown = run_page("README.md", keyless_server)
    assert printed.startswith(shown)
    odds, result = printed.removeprefix(shown).splitlines()
    assert re.fullmatch(r"\[0\.\d+,0\.\d+,0\.\d+\]", odds)
    assert re.fullmatch(r'\{"winner_seat":\d,"reason":"last_holder"\}', result)


@pytest.mark.parametrize(
    "page", ["docs/verifying.md", "docs/contract-testing.md", "docs/platforms.md"]
)
def test_worked_examples_print_what_they_show(keyless_server, page):
    printed, shown = run_page(page, keyless_server)
    assert printed == shown != ""


@pytest.mark.parametrize("page", ["docs/operations.md", "docs/performance.md"])
def test_another_server_is_given_the_threads_that_the_queues_need(page):
    assert re.findall(r"-threads (\d+)", (ROOT / page).read_text()) == [str(THREADS)]


def test_the_client_loop_plays_a_whole_game(keyless_server):
    assert "reason: 'last_holder'" in run_client_loop(keyless_server.url)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings}
