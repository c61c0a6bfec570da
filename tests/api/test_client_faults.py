"""What real encoders and stores do to a request."""

import hashlib
import json
from urllib.parse import quote, urlencode

import pytest

from tests.support.client import JSON, SPEC
from tests.support.edits import SCHEMAS, STATES
from tests.support.games import (
    DEALER_KEY,
    leaves,
    names,
    replaced,
    sealed_setup,
    seed_of,
    table,
    vectors,
)
from tests.support.sealed import first_game
from tests.support.server import run_command

CASES = {case["name"]: case for case in vectors("client_faults")}
GAME = first_game(lambda g: g.start.opening and g.end.seeded_seats, receipts=True).request()


def sent(client, name):
    case = CASES[name]
    data = case.get("text") or json.dumps(case["body"])
    return client.request("POST", case["path"], data=data, headers=JSON).json()


def through_firebase(value):
    """Its database keeps no empty list, empty object or null."""
    if isinstance(value, dict):
        kept = {key: through_firebase(inner) for key, inner in value.items()}
        return {key: inner for key, inner in kept.items() if inner not in ([], {}, None)}
    return list(map(through_firebase, value)) if isinstance(value, list) else value


def test_a_dropped_empty_list_is_read_as_empty(client):
    whole = replaced(
        CASES["a store dropped the empty list"]["body"], ("state", "opening", "dots"), []
    )
    assert sent(client, "a store dropped the empty list") == client.ok("roll", **whole)
    nulled = replaced(whole["state"], ("opening", "dots"), None)
    assert client.ok("play", state=nulled, max_steps=0)["state"] == whole["state"]
    unrevealed = {"state": STATES["seeding"], "dealer_key": DEALER_KEY}
    assert client.refused("reveal", **unrevealed) == ("wrong_seed", "/seeds")


def test_a_sealed_start_that_went_through_a_store_still_moves_and_verifies(client):
    stored = through_firebase(GAME)
    assert stored != GAME
    resumed = client.ok("play", state=stored["start"], dealer_key=DEALER_KEY)
    assert resumed["state"] == GAME["start"]
    assert client.ok("verify", **stored) == client.ok("verify", **GAME)
    key = "--public-key", GAME["start"]["seal"]["public_key"]
    assert run_command("verify", "-", *key, stdin=json.dumps(stored).encode())[0] == 0


def test_hex_that_a_caller_makes_may_be_in_upper_case(client):
    given = CASES["an upper-case hash"]["body"]["players"][0]["seed_hash"]
    assert sent(client, "an upper-case hash")["state"]["players"][0]["seed_hash"] == given.lower()
    key = GAME["start"]["seal"]["public_key"]
    assert client.ok("verify", **GAME, public_key=key.upper())["valid"]


def test_a_game_has_one_spelling_of_its_id(client):
    path = ("start", "seal", "game_id")
    shouted = replaced(GAME, path, GAME["start"]["seal"]["game_id"].upper())
    assert client.refused("verify", **shouted) == ("invalid_request", "/start/seal/game_id")


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("an encoder wrote an empty list as an object", 422, ["an empty object", "send []"]),
        ("the state is a string that holds JSON", 422, ["a string that holds", "parse it first"]),
        ("a name that became a number", 422, ["not a number", "in quotes"]),
        ("a URL-encoded body", 400, ["URL-encoded"]),
        ("a trailing slash", 404, ["trailing slash", "use /v1/games."]),
    ],
)
def test_a_refusal_names_the_real_cause(client, name, status, words):
    problem = sent(client, name)
    assert problem["status"] == status
    assert [word for word in words if word not in problem["detail"]] == []


def test_each_field_that_an_encoder_filled_in_is_told_to_be_left_out(client):
    faults = sent(client, "an encoder filled in unset fields")["errors"]
    assert {f["pointer"] for f in faults if "leave it out" in f["detail"]} == {
        "/roll",
        "/dealer_key",
    }
    filled = {"owed": 0, "seed": "", "no_winner": "", "seal": {}}
    filled |= {"result": {"winner_seat": 0, "reason": ""}, "stakes": {"chip_value": 0}}
    faults = client.post("roll", {"state": table(**filled)}).json()["errors"]
    told = {fault["pointer"] for fault in faults if "leave it out" in fault["detail"]}
    assert told == {f"/state/{field}" for field in filled}


def test_a_required_field_is_never_told_to_be_left_out(client):
    problem = client.post("games", {"players": [{"name": ""}, {"name": "Ben"}]}).json()
    assert problem["detail"].endswith("not an empty string.")


@pytest.mark.parametrize(
    ("value", "came"),
    [(True, "true"), (DEALER_KEY, "a string"), ([DEALER_KEY], "a list"), (7, "a number")],
)
def test_every_field_says_what_came_and_quotes_no_secret(client, value, came):
    for path, right in leaves(GAME):
        if type(right) is not type(value):
            detail = client.post("verify", replaced(GAME, path, value)).json()["detail"]
            assert f"not {came}" in detail or "not another string" in detail, path
            assert DEALER_KEY[:8] not in detail


@pytest.mark.parametrize(
    ("encode", "cause"),
    [
        (quote, "URL-encoded"),
        (lambda text: urlencode({"json": text}), "URL-encoded"),
        (json.dumps, "encoded twice"),
        (lambda text: json.dumps(text)[1:-1], "encoded twice"),
        (lambda text: f'"{text}"', "encoded twice"),
        (lambda _: "[object Object]", "JSON.stringify"),
    ],
    ids=["escaped", "a form", "twice", "twice, unquoted", "only quoted", "not encoded"],
)
def test_a_body_that_was_encoded_wrongly_is_named_by_the_route_and_command(client, encode, cause):
    body = encode(json.dumps(GAME))
    assert cause in client.raw("verify", body).json()["detail"]
    status, _, err = run_command("verify", "-", stdin=body.encode())
    # The command reads messages, and finds a whole record between quotes as it would in any other.
    assert (status, cause in err) == ((3, False) if json.dumps(GAME) in body else (2, True))


@pytest.mark.parametrize("path", SPEC["paths"])
def test_a_stray_slash_is_named_on_every_route(client, path):
    assert f"a trailing slash: use {path}." in client.get(f"{path}/").json()["detail"]
    assert f"a doubled slash: use {path}." in client.get(f"{path}//").json()["detail"]


@pytest.mark.parametrize(
    ("hashed", "cause"),
    [
        (b"ab" * 16 + b"\n", "seat 0's seed, but it was hashed with a line ending"),
        (b"ab" * 16 + b"\r\n", "Windows line ending"),
        (("ab" * 16).encode("utf-16-le"), "UTF-16"),
        (b"\xab" * 16, "hex digits spell"),
        (b"something else", "send its own seed"),
    ],
    ids=lambda value: value[-11:] if isinstance(value, str) else "",
)
def test_a_seed_that_was_hashed_wrongly_is_told_how(client, hashed, cause):
    players = [{"name": "Ana", "seed_hash": hashlib.sha256(hashed).hexdigest()}, *names(1)]
    state = client.ok("games", **sealed_setup() | {"players": players})["state"]
    seeds = [{"seat": 0, "seed": "ab" * 16}]
    problem = client.post(
        "reveal", {"state": state, "seeds": seeds, "dealer_key": DEALER_KEY}
    ).json()
    assert (problem["code"], cause in problem["detail"]) == ("wrong_seed", True)
    assert "abab" not in json.dumps(problem)


@pytest.mark.parametrize(
    ("seed", "cause"), [(seed_of(0) + "\n", "line ending around"), (seed_of(2), "seed of seat 2")]
)
def test_a_seed_that_was_sent_wrongly_is_told_how(client, seed, cause):
    body = {"state": STATES["seeding"], "seeds": [{"seat": 0, "seed": seed}]}
    assert cause in client.post("reveal", body | {"dealer_key": DEALER_KEY}).json()["detail"]


def test_a_changed_name_is_suspected_when_a_signature_fails(client):
    state = replaced(STATES["rolling"], ("players", 0, "name"), "Zoe")
    detail = client.post("roll", {"state": state, "dealer_key": DEALER_KEY}).json()["detail"]
    assert "trimmed or normalized a name" in detail


def test_no_list_that_may_be_empty_is_required():
    for schema in SCHEMAS.values():
        if schema.get("additionalProperties") is False:
            for name in schema.get("required", ()):
                field = schema["properties"][name]
                assert field.get("type") != "array" or field["minItems"]
