"""The relay's side of the rooms. tests/outside/test_rooms.py has the phones' side."""

import json
import runpy
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests
from werkzeug.exceptions import NotFound, ServiceUnavailable

from tests.support.rooms import FOLDER, Phone, relay
from tests.support.server import wait_until


@pytest.fixture(scope="module")
def url(keyless_server, tmp_path_factory):
    with relay(keyless_server, tmp_path_factory.mktemp("rooms") / "db") as running:
        yield running.url


@pytest.fixture
def pair(url):
    """Ana and Ben, in a game that waits for Ana's first roll."""
    ana = Phone(url).make_room()
    ben = Phone(url, ana.room)
    assert ben.post("join", name="Ben").json() == {"seat": 1}
    assert ana.act("start").ok
    return ana, ben


def test_a_phone_moves_only_for_itself_and_never_with_its_own_dice(pair, url):
    ana, ben = pair
    stranger, nobody = Phone(url, ana.room), Phone(url, ana.room)
    nobody.headers = {}
    assert [phone.act("move").status_code for phone in (ben, stranger, nobody)] == [403, 403, 401]
    assert ana.act("move", faces=["dot"] * 3, state={}).ok
    assert "roll" in ana.latest()["update"]["events"][0]
    assert {key for seat in ana.latest()["seats"] for key in seat} == {"name", "computer"}


def test_racing_requests_and_a_stale_tab_move_once(pair):
    ana, _ = pair
    version = ana.latest()["version"]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: ana.post("move", version=version).status_code, range(8))
        assert sorted(answers) == [200] + [409] * 7
    assert ana.post("move", version=version).status_code == 409
    assert ana.latest()["update"]["state"]["step"] == 1


def test_friends_who_join_at_once_are_each_seated_once(url):
    room = Phone(url).make_room().room
    phones = {f"Friend {number}": Phone(url, room) for number in range(6)}
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda name: phones[name].post("join", name=name), [*phones] * 2))
    assert sorted(answer.json()["seat"] for answer in answers) == sorted([*range(1, 7)] * 2)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"name": " ana "}, "Someone else"),
        ({"name": " "}, "1 to 24"),
        ({"name": "x" * 25}, "1 to 24"),
        ({"name": "a\0"}, "control character"),
        ({"name": "\ud800"}, "surrogate"),
        ({"name": 7}, "`name`"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(url, body, cause):
    answer = Phone(url, Phone(url).make_room().room).post("join", **body)
    assert (answer.ok, cause in answer.json()["detail"]) == (False, True)


def test_a_stream_goes_on_from_the_last_event_heard(pair):
    ana, ben = pair
    began = ana.latest()["version"]
    assert (ana.act("move").ok, ben.act("move").ok) == (True, True)
    heard = ana.versions(**{"Last-Event-ID": str(began)})
    assert [room["version"] for room in heard] == [began + 1, began + 2]


def test_computers_and_the_absent_are_played_for_and_a_rematch_keeps_the_room(
    keyless_server, tmp_path
):
    with relay(keyless_server, tmp_path / "db", turn_seconds=0.01) as running:
        ana = Phone(running.url).make_room()
        assert ana.act("start").status_code == 409
        assert (ana.act("computer").ok, ana.act("start").ok) == (True, True)
        wait_until(lambda: "next" not in ana.latest()["update"], 90)
        assert Phone(running.url, ana.room).post("join", name="Cy").ok
        assert (ana.latest()["update"]["events"], ana.act("start").ok) == ([], True)
        first = ana.versions()[0]["update"]["state"]
    assert (first["step"], [p["name"] for p in first["players"]]) == (0, ["Ana", "Bot 1", "Cy"])


def test_only_the_tables_files_are_fetched_from_the_service(url):
    assert requests.get(f"{url}/web/verify/money.js", timeout=30).ok
    for path in ("/web/%2e%2e", "/web/verify/%2e%2e", "/web/x%3F.js", "/metrics", "/v1/games"):
        assert requests.get(url + path, timeout=30).status_code == 404


def test_rooms_are_bounded_in_number_and_expire(tmp_path):
    module = runpy.run_path(str(FOLDER / "store.py"))
    store = module["Store"](tmp_path / "db")
    for number in range(module["MAX_ROOMS"]):
        store.create({"id": str(number)})
    with pytest.raises(ServiceUnavailable):
        store.create({"id": "more"})
    with closing(sqlite3.connect(tmp_path / "db")) as db, db:
        db.execute("UPDATE rooms SET touched = touched - 6 * 3600 - 1 WHERE id != '7'")
    store.expire()
    with pytest.raises(NotFound):
        store.latest("0")
    assert store.rows("SELECT body FROM versions") == [(json.dumps({"id": "7"}),)]
