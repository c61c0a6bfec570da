import json
import os
import subprocess

import pytest

from tests.support.games import replaced, vectors
from tests.support.sealed import first_game
from tests.support.server import COMMAND, run_command

HONEST = vectors("verify")[0]["request"]
TEXT = json.dumps(HONEST, indent=2).replace("\n", "\r\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_game_verifies_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "game.json").write_bytes(TEXT.encode(encoding))
    status, out, _ = run_command("verify", str(tmp_path / "game.json"))
    assert status == 0
    assert out.startswith("step 1: P0 (seat 0) rolls 3 5 3: dot, center, dot (roll-off)\n")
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
        (TEXT.replace("P0", "Zoë").encode("cp1252"), "Windows-1252"),
        (b"[" + b"[]," * 10**6, "brackets"),
        (json.dumps({"start": HONEST["start"]}).encode(), "/end: Missing"),
        (json.dumps(HONEST | {"\x1b[2J\n": 1}).encode(), "/\\x1b[2J\\n: Unknown field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_gets_one_line_that_names_the_cause(data, cause):
    status, out, err = run_command("verify", "-", stdin=data)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def printed(request, *options):
    return run_command("verify", "-", *options, stdin=json.dumps(request).encode())


def test_a_receipt_shows_its_key_its_seeds_its_money_and_its_caveats():
    case = vectors("receipts")[0]
    key = case["verdict"]["signed_by"]
    status, out, _ = printed(case["request"], "--public-key", key.upper())
    assert status == 0
    for finding in (
        f"Signed by the key {key}.",
        "Seeds in the dice: P0 (seat 0), P2 (seat 2).",
        "P2 (seat 2) paid in 300 and is paid 1170: +870",
        "The house's fee is 30.",
        "Note: A leave does not show",
    ):
        assert finding in out


def test_the_pinned_key_replaces_the_one_in_the_file():
    case = vectors("receipts")[0]
    request = case["request"] | {"public_key": case["verdict"]["signed_by"]}
    status, out, _ = printed(request, "--public-key", "0" * 64)
    assert (status, "INVALID (bad_signature)" in out) == (1, True)
    assert printed(request, "--public-key", "")[:2] == (2, "")


def test_a_game_with_no_seed_says_who_chose_the_dice_and_marks_the_roll_off():
    game = first_game(lambda g: g.start.opening and not g.start.hashed_seats and g.end.step > 30)
    _, out, _ = printed(game.request())
    assert "Note: No player's seed is in the dice, so the house alone chose them." in out
    before, after = (part.splitlines() for part in out.split("wins the roll-off"))
    assert {line.endswith("(roll-off)") for line in before if " rolls " in line} == {True}
    assert {line.endswith("(roll-off)") for line in after if " rolls " in line} == {False}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ('"$0" verify - >/dev/full', "No space left"),
        ('"$0" verify - >/dev/full 2>/dev/full', ""),
        ('"$0" verify - >&-', "closed"),
        ('"$0" verify - <&-', "Error"),
        ('"$0" verify /dev/zero', "over 8 MiB"),
        ('"$0" keygen >/dev/full', "No space left"),
    ],
)
def test_a_failure_never_looks_like_a_verdict(script, cause):
    done = subprocess.run(["sh", "-c", script, COMMAND], input=TEXT, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, int(bool(cause)))
    assert cause in done.stderr


def test_a_closed_pipe_never_looks_like_a_verdict():
    reader, writer = os.pipe()
    os.close(reader)
    command = [COMMAND, "verify", "-"]
    done = subprocess.run(command, input=TEXT, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, "Error: Reading or writing failed: Broken pipe.\n")
