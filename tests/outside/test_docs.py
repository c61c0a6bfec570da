"""The docs' `sh` blocks are run, and must print the block that follows them."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import ROOT
from tests.support.tools import attempt, run

BLOCK = re.compile(r"```sh\n(.*?)```\n(?:```\w+\n(.*?)```)?", re.DOTALL)


def run_page(page, server):
    blocks = BLOCK.findall((ROOT / page).read_text())
    script = "".join(commands for commands, _ in blocks).replace(
        "http://127.0.0.1:8000", server.url
    )
    return run("bash", "-euo", "pipefail", "-c", script, cwd=(ROOT / page).parent), "".join(
        shown for _, shown in blocks
    )


def test_the_readme_plays_a_whole_game(keyless_server):
    printed, shown = run_page("README.md", keyless_server)
    assert printed.startswith(shown)
    odds, result = printed.removeprefix(shown).splitlines()
    assert re.fullmatch(r"\[0\.\d+,0\.\d+,0\.\d+\]", odds)
    assert re.fullmatch(r'\{"winner_seat":\d,"reason":"last_holder"\}', result)


@pytest.mark.parametrize(
    "page", ["docs/verifying.md", "docs/contract-testing.md", "examples/dice/README.md"]
)
def test_worked_examples_print_what_they_show(keyless_server, page):
    printed, shown = run_page(page, keyless_server)
    assert printed == shown != ""


@pytest.mark.parametrize(("example", "file"), [("house", "platform.db"), ("rooms", "rooms.db")])
def test_a_backup_can_run_every_night_and_is_private(tmp_path, example, file):
    ((command, _),) = BLOCK.findall((ROOT / "examples" / example / "README.md").read_text())

    def nights_backed_up():
        with closing(sqlite3.connect(tmp_path / "backup.db")) as copy:
            return copy.execute("SELECT count(*) FROM nights").fetchone()[0]

    with closing(sqlite3.connect(tmp_path / file, isolation_level=None)) as running:
        running.executescript("PRAGMA journal_mode = WAL; CREATE TABLE nights (number)")
        for night in (1, 2):
            running.execute("INSERT INTO nights VALUES (?)", [night])
            (tmp_path / "backup.new").write_text("what a backup that was cut off left")
            run("sh", "-c", command, cwd=tmp_path)
            assert (nights_backed_up(), (tmp_path / "backup.db").stat().st_mode & 0o77) == (
                night,
                0,
            )
    run("sh", "-c", command, cwd=tmp_path)
    (tmp_path / file).unlink()
    assert (attempt("sh", "-c", command, cwd=tmp_path).returncode > 0, nights_backed_up()) == (
        True,
        2,
    )


def test_the_python_loop_plays_a_whole_game(keyless_server):
    (loop,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    printed = run("python", "-c", loop.replace("http://127.0.0.1:8000", keyless_server.url))
    assert re.fullmatch(r"\{'winner_seat': \d, 'reason': 'last_holder'\}\n", printed)


def test_actionlint_finds_nothing_in_the_workflow():
    assert run("actionlint", ".github/workflows/checks.yml", cwd=ROOT) == ""
