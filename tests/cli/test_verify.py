import json

import pytest

from tests.support.games import replaced, vectors
from tests.support.server import run_command

HONEST = vectors("verify")[0]["request"]
TEXT = json.dumps(HONEST, indent=2).replace("\n", "\r\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_game_verifies_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "game.json").write_bytes(TEXT.encode(encoding))
    status, out, _ = run_command("verify", str(tmp_path / "game.json"))
    assert status == 0
    assert out.startswith("step 1: P0 (seat 0) rolls 3 5 3: dot, center, dot\n")
    assert out.splitlines()[-1].startswith("VALID")


def test_an_invalid_game_exits_1_and_no_step_is_too_costly():
    game = json.dumps(replaced(HONEST, ("end", "step"), 50_000)).encode()
    status, out, _ = run_command("verify", "-", stdin=game)
    assert status == 1
    assert out.splitlines()[-1].startswith("INVALID (end_mismatch)")


def test_names_cannot_steer_or_crash_the_terminal():
    game = TEXT.replace("P0", "\u202eZoë").encode()
    status, out, _ = run_command("verify", "-", stdin=game, PYTHONIOENCODING="ascii")
    assert status == 0
    assert "\\u202eZo\\xeb (seat 0)" in out


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (TEXT[:-1].encode(), "cut off"),
        (TEXT.replace("P0", "Zoë").encode("cp1252"), "UTF-8"),
        (json.dumps({"start": HONEST["start"]}).encode(), "/end: Missing"),
        (json.dumps(HONEST | {"\x1b[2J\n": 1}).encode(), "/\\x1b[2J\\n: Unknown field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_gets_one_line_that_names_the_cause(data, cause):
    status, out, err = run_command("verify", "-", stdin=data)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
