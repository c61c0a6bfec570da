import json
import os
import subprocess

import pytest
from click.testing import CliRunner

from service.cli import command
from tests.support.games import replaced, vectors
from tests.support.links import as_forwarded, pack, unpack
from tests.support.sealed import PUBLIC_KEY, first_game, sealed_by_a_stranger, with_raised_stakes
from tests.support.server import COMMAND, run_command

HONEST = vectors("verify")[0]["request"]
TEXT = json.dumps(HONEST, indent=2).replace("\n", "\r\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_game_verifies_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "game.json").write_bytes(TEXT.encode(encoding))
    game = str(tmp_path / "game.json")
    status, out, _ = run_command("verify", game, "--start", game)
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
    assert status == 3
    assert "\\u202eZo\\xeb (seat 0)" in out


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (TEXT[:-1].encode(), "cut off"),
        (TEXT.replace("P0", "Zoë").encode("cp1252"), "Windows-1252"),
        (b"[" + b"[]," * 10**6, "brackets"),
        (json.dumps({"start": HONEST["end"]}).encode(), "/end: Missing"),
        (TEXT.replace("P0", "Player #1")[:-1].encode(), "cut off"),
        (f"#{pack(HONEST)}\n#{pack({})}".encode(), "several games"),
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
    status, out, _ = printed(case["request"], "--public-key", f' "{key.upper()}".\n')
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
    if "/dev/full" in script and not os.path.exists("/dev/full"):
        pytest.skip("only Linux has /dev/full")
    done = subprocess.run(["sh", "-c", script, COMMAND], input=TEXT, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, int(bool(cause)))
    assert cause in done.stderr


def test_a_closed_pipe_never_looks_like_a_verdict():
    reader, writer = os.pipe()
    os.close(reader)
    verify = [COMMAND, "verify", "-"]
    done = subprocess.run(verify, input=TEXT, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, "Error: Reading or writing failed: Broken pipe.\n")


LINKS = {case["name"]: case["link"] for case in vectors("records") if "link" in case}
WHOLE_LINK = "https://example.com" + LINKS["a link that lost its final underscore"] + "_"
LINKS_KEY = unpack(WHOLE_LINK)["start"]["seal"]["public_key"]


@pytest.mark.parametrize("link", [*LINKS.values(), *as_forwarded(WHOLE_LINK)], ids=lambda _: "")
def test_a_link_verifies_however_it_was_forwarded(link):
    for arguments, stdin in ((link, None), ("-", link.encode("utf-16"))):
        given = ["verify", arguments, "--public-key", LINKS_KEY]
        result = CliRunner().invoke(command, given, input=stdin)
        assert (result.exit_code, result.stdout.splitlines()[-1][:5]) == (0, "VALID")


@pytest.mark.parametrize(
    ("link", "cause"),
    [(WHOLE_LINK[:-lost], "cut off") for lost in (4, 5, 40)]
    + [("#" + pack(b" " * 10**7), "over 8 MiB")],
    ids=lambda value: value[:9],
)
def test_a_link_that_has_lost_content_gets_no_verdict(link, cause):
    status, out, err = run_command("verify", link)
    assert (status, out, cause in err) == (2, "", True)


def test_a_void_says_who_would_have_won_and_a_seen_state_can_refute_it(tmp_path):
    records = {case["name"]: case.get("record") for case in vectors("records")}
    for name, ending in {
        "a void after the reveal": "(seat 1) would have won.\n",
        "a void in seeding": "no seed came from Ana (seat 0).\n",
    }.items():
        key = records[name]["start"]["seal"]["public_key"]
        assert printed(records[name], "--public-key", key)[1].endswith(ending)
    record = records["the same void, backdated"]
    (tmp_path / "seen").write_text(json.dumps({"state": record.pop("seen"), "events": []}))
    status, out, _ = run_command("verify", f"#{pack(record)}", "--seen", str(tmp_path / "seen"))
    assert (status, "INVALID (seen_mismatch)" in out) == (1, True)
    (tmp_path / "start").write_text(json.dumps(HONEST["start"]))
    assert printed(record, "--start", str(tmp_path / "start"))[0] == 1


@pytest.mark.parametrize("case", vectors("receipts"), ids=lambda case: case["name"])
def test_json_is_the_routes_verdict(keyless, case):
    status, out, _ = printed(case["request"], "--json")
    verdict = keyless.ok("verify", **case["request"])
    assert (status, json.loads(out)) == (3 if verdict["valid"] else 1, verdict)


def test_a_start_alone_shows_its_terms_and_warnings_and_gets_no_verdict():
    def is_tilted(game):
        return game.start.stakes and not game.start.opening and len(set(game.start.chips)) > 1

    request = first_game(is_tilted, receipts=True).request()
    for lone in (request["start"], {"state": request["start"]}, {"start": request["start"]}):
        status, out, err = printed(lone)
        assert (status, "no verdict yet" in err, "A chip is worth" in out) == (2, True, True)
    for said in (out, printed(request)[1]):
        assert "Warning: The buy-ins are unequal" in said
        assert "Warning: The house chose who starts" in said
    assert printed(replaced(request["start"], ("pot",), 99))[0] == 1


def test_a_start_of_another_game_is_called_that_and_shows_two_games_from_one_seed():
    one = first_game(lambda game: tuple(game.start.hashed_seats) == (0,), receipts=True)
    for seats, said in (((0, 1), True), ((1,), False)):
        other = first_game(
            lambda game, seats=seats: tuple(game.start.hashed_seats) == seats, receipts=True
        )
        status, out, _ = printed(one._replace(start=other.start).request())
        assert (status, out.endswith("The start is of another game than the end.\n")) == (1, True)
        assert ("two games from one seed" in out, "does not show that" in out) == (said, not said)


def test_unsigned_amounts_are_left_out_and_a_wild_void_names_its_takes():
    unsigned = first_game(lambda game: game.end.stakes, receipts=False)
    assert "is paid" not in printed(unsigned.request())[1]
    void = first_game(
        lambda g: g.end.no_winner == "void" and g.end.rules.variant.has_wilds and g.end.step > 1
    )
    assert "with the same dice and default takes" in printed(void.request())[1]


@pytest.mark.parametrize(
    "record", [with_raised_stakes(), sealed_by_a_stranger()], ids=["raised", "stranger"]
)
def test_a_forged_game_never_exits_0_or_shows_its_money(record):
    status, out, _ = printed(record)
    assert (status, "VALID" in out, "is paid" in out) == (3, False, False)
    assert ("--start" in out.splitlines()[-1], record.get("public_key", "?") in out) == (
        True,
        False,
    )
    status, _, err = printed(record, "--json")
    assert (status, "--start" in err) == (3, True)
    assert printed(record, "--public-key", PUBLIC_KEY)[0] == 1


def test_your_own_start_confirms_a_game_and_refutes_raised_stakes(tmp_path):
    honest = first_game(lambda game: game.end.stakes and game.end.result, receipts=False).request()
    (tmp_path / "start").write_text(json.dumps(honest["start"]))
    for record, status in ((honest, 0), (with_raised_stakes(), 1)):
        for options in ((), ("--json",)):
            assert printed(record, "--start", str(tmp_path / "start"), *options)[0] == status
