import gc
import io
import json
import weakref

import pytest
import requests
from werkzeug import Response
from werkzeug.test import create_environ

from service.api import reader
from service.app import create_app
from tests.support.client import JSON
from tests.support.games import names, table
from tests.support.wire import START, answer_on

MIB = 2**20
BODY = json.dumps({"state": table(), "roll": [4, 1, 5]})


def with_roll(text):
    return BODY.replace("[4, 1, 5]", text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (BODY[:-1], "cut off"),
        (BODY + "x", f"line 1, column {len(BODY) + 1}: trailing characters"),
        ("// a note\n" + BODY, "no comments"),
        (with_roll("[4, 1, 5, ]"), "trailing comma"),
        ('{"a": "Zoë"}'.encode("cp1252"), "Windows-1252"),
        (BODY.encode("utf-16"), "UTF-8"),
        (BODY.encode("utf-16-le"), "UTF-16"),
        (with_roll("[NaN]"), "NaN"),
        (with_roll("[-Infinity]"), "Infinity"),
        (with_roll('[1], "roll": [2]'), '"roll" is repeated'),
        (with_roll('[1], "\\u0072oll": 2'), '"roll" is repeated'),
        (with_roll(f'1, "{"x" * 999}": 1, "{"x" * 999}": 2'), f'"{"x" * 24}..." is repeated'),
        (with_roll("9" * 5000), "number out of range"),
        (with_roll("1e" + "9" * 30), "number out of range"),
        (with_roll('"\\ud800"'), "surrogate"),
        ('{"\\uDC00": 1}', "surrogate"),
        ("[" * 300 + "]" * 300, "too deep"),
        ('{"a":' * 300 + "1" + "}" * 300, "too deep"),
        ("[" * 100_000, "too deep"),
        ("[" * 100_001, "brackets"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_not_json_is_refused_with_the_cause(client, data, cause):
    problem = client.raw("roll", data).json()
    assert problem["code"] == "malformed_json"
    assert cause in problem["detail"]


@pytest.mark.parametrize(
    ("data", "content_type"),
    [
        (b"\xef\xbb\xbf" + BODY.encode(), "application/json"),
        (BODY, "Application/JSON ; charset=UTF-8"),
        (with_roll("[4.0, 1e0, 50e-1]"), "application/json"),
        (with_roll('[4, 1, 5], "faces": null, "dealer_key": null'), "application/json"),
        (BODY.ljust(MIB), "application/json"),
        (iter([BODY.encode(), b" " * (MIB - len(BODY))]), "application/json"),
    ],
    ids=["byte-order mark", "charset", "floats", "nulls", "1 MiB", "1 MiB chunked"],
)
def test_spelling_does_not_matter(client, data, content_type):
    answer = client.raw("roll", data, {"Content-Type": content_type})
    assert answer.json() == client.raw("roll", BODY).json()


@pytest.mark.parametrize(
    "die",
    [
        "0",
        "7",
        "3.5",
        '"3"',
        "true",
        "null",
        "[]",
        "3.00000000000000000001",
        "1e400",
        "9" * 4000,
        "3e-999999999",
        "[" * 30 + "]" * 30,
    ],
    ids=lambda die: die[:20],
)
def test_only_a_whole_number_in_range_is_a_die(client, die):
    problem = client.raw("roll", with_roll(f"[{die}, 1, 1]")).json()
    assert [fault["pointer"] for fault in problem["errors"]] == ["/roll/0"]
    assert problem["code"] == "invalid_request"


@pytest.mark.parametrize(
    ("body", "pointer", "advice"),
    [
        ({"state": table(), "roll": ["L"]}, "/roll/0", "`faces`"),
        ({"state": table(), "faces": [4]}, "/faces/0", "`roll`"),
        ({"state": table(), "rol": [1]}, "/rol", "Did you mean `roll`?"),
        ({"state": table(), "events": [], "next": {}}, "/events", "only its `state`"),
        ({"state": {"state": table(), "events": []}}, "/state/state", "only its `state`"),
        (table(), "/version", "Wrap the state"),
        ({"state": table(), "a/b~": None}, "/a~1b~0", "Unknown field"),
        ({"state": table(), "_schema": 1}, "/_schema", "Unknown field"),
        ({"state": table(), "x" * 999: 1}, "", "Unknown field"),
        (
            {"state": table([3, "3"])},
            "/state/players/1/chips",
            "not a string. Leave out the quotes",
        ),
        ({"state": table(pot=None)}, "/state/pot", "Must not be null"),
        ({"state": table(version=2)}, "/state/version", "the number 1"),
        ({"state": table(variant="Wild")}, "/state/rules/variant", '"wild"'),
        ({}, "/state", "Missing"),
        ([], "", "an object with `state`"),
    ],
)
def test_a_refusal_names_the_field_and_what_to_change(client, body, pointer, advice):
    problem = client.post("roll", body).json()
    assert (problem["code"], problem["errors"][0]["pointer"]) == ("invalid_request", pointer)
    assert advice in problem["detail"]


@pytest.mark.parametrize("name", ["", "x" * 65, "Ana\n", "\x7f", "\x85", 7])
def test_a_name_is_short_text_without_control_characters(client, name):
    refusal = client.refused("games", players=[*names(1), {"name": name}])
    assert refusal == ("invalid_request", "/players/1/name")


@pytest.mark.parametrize(
    ("route", "body", "faults"),
    [
        ("games", {"players": [0] * 300_000}, 1),
        ("games", {"players": [{"a": 1, "b": 2}] * 100}, 20),
        ("games", dict.fromkeys(map(str, range(70_000)), 0), 20),
        ("verify", {"start": table(), "end": table(), "takes": [0] * 300_000}, 20),
    ],
    ids=["a long list", "many bad items", "many unknown fields", "a list with no limit"],
)
def test_a_body_of_junk_gets_a_short_answer(client, route, body, faults):
    assert len(client.post(route, body).json()["errors"]) == faults


@pytest.mark.parametrize(
    ("headers", "advice"),
    [
        ({}, "Content-Type: application/json"),
        ({"Content-Type": "application/x-www-form-urlencoded"}, "Content-Type: application/json"),
        (JSON | {"Content-Encoding": "gzip"}, "uncompressed"),
    ],
)
def test_the_media_type_is_checked_first_and_the_header_is_named(client, headers, advice):
    problem = client.raw("roll", b"x" * (MIB + 1), headers).json()
    assert problem["code"] == "unsupported_media_type"
    assert advice in problem["detail"]


@pytest.mark.parametrize("size", [MIB + 1, 10 * MIB])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused_and_not_cut_short(client, size, chunked):
    data = BODY.ljust(size).encode()
    assert client.raw("roll", iter([data]) if chunked else data).json()["code"] == "body_too_large"


def test_a_vast_length_is_refused_before_any_of_the_body_comes(server):
    with server.connect() as connection:
        connection.sendall(START + b"Content-Length: 9999999999\r\n\r\n")
        assert answer_on(connection)[1]["code"] == "body_too_large"


@pytest.mark.parametrize(
    ("size", "environ", "code"),
    [
        (MIB, {"wsgi.input_terminated": True}, None),
        (MIB + 1, {"wsgi.input_terminated": True}, "body_too_large"),
        (999, {"CONTENT_LENGTH": "1000"}, "malformed_json"),
    ],
)
def test_under_another_server_a_body_is_never_cut_short(size, environ, code):
    environ = {"CONTENT_LENGTH": "", "wsgi.input": io.BytesIO(BODY.ljust(size).encode())} | environ
    environ = create_environ("/v1/games/roll", method="POST", headers=JSON) | environ
    if not environ["CONTENT_LENGTH"]:
        del environ["CONTENT_LENGTH"]
    assert Response.from_app(create_app({}), environ).json.get("code") == code


@pytest.mark.parametrize(
    "path", ["/nope", "/v1//games", "/v1/games/", "/verify/no.js", "/docs/%00"]
)
def test_an_unknown_path_is_a_problem(client, path):
    assert client.get(path).json()["code"] == "not_found"


@pytest.mark.parametrize("host", ["..", "a" * 300])
def test_a_host_that_defeats_routing_is_no_fault_of_the_servers(client, host):
    assert client.get("/", headers={"Host": host}).json()["status"] == 400


def test_a_websocket_is_refused(server):
    upgrade = {"Connection": "upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "AAAAAAAAAAAAAAAAAAAAAA=="
    assert requests.get(server.url, headers=upgrade, timeout=30).status_code == 403


def test_a_wrong_method_is_told_the_right_one(client):
    answer = client.get("/v1/games")
    assert answer.json()["code"] == "method_not_allowed"
    assert answer.headers["Allow"] == "OPTIONS, POST"


@pytest.mark.parametrize("body", ['{"state": [1.5]}', '{"state": {"pot": 1.5}}', "[1.5]"])
def test_a_refused_body_is_freed_at_once_and_not_left_to_the_collector(body, monkeypatch):
    class Number:
        pass

    def parse(raw, **_):
        return json.loads(raw, parse_float=lambda _: alive.add(made := Number()) or made)

    alive = weakref.WeakSet()
    monkeypatch.setattr(reader.jiter, "from_json", parse)
    app = create_app({"LCR_ACCESS_LOG": "off"}).test_client()
    gc.disable()
    try:
        assert app.post("/v1/odds", data=body, content_type="application/json").status_code == 422
        assert len(alive) == 0
    finally:
        gc.enable()
