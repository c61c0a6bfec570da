"""The relay's side of the rooms. tests/outside/test_rooms.py has the phones' side."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from hashlib import sha256

import pytest
import requests
from presence import Presence
from store import Store

from tests.support.released import FOLDER as RELEASED
from tests.support.room_values import ANA, LOBBY, PLAYED, Time
from tests.support.rooms import Phone, relay
from tests.support.server import free_port, wait_until


@pytest.fixture(scope="module")
def running(shared_server, tmp_path_factory):
    with relay(shared_server, tmp_path_factory.mktemp("rooms") / "db") as started:
        yield started


@pytest.fixture
def url(running, server):
    return running.url


@pytest.fixture
def pair(url):
    """Ana and Ben, in a game that waits for Ana's first roll."""
    ana = Phone(url).make_room()
    ben = Phone(url, ana.room)
    assert ben.post("join", name="Ben").ok
    assert ana.act("start").ok
    return ana, ben


def test_a_phone_moves_only_for_itself_and_never_with_its_own_dice(pair, url):
    ana, ben = pair
    stranger, nobody = Phone(url, ana.room), Phone(url, ana.room)
    nobody.headers = {}
    assert [phone.act("move").status_code for phone in (ben, stranger, nobody)] == [403, 403, 401]
    assert ana.act("move", faces=["dot"] * 3, state={}).ok
    assert "roll" in ana.latest()["update"]["events"][0]
    assert "token" not in json.dumps(ana.latest())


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
    seated = [person["id"] for person in phones["Friend 0"].latest()["people"][1:]]
    assert sorted(answer.json()["person"] for answer in answers) == sorted(seated * 2)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"name": " ana "}, "Someone else"),
        ({"name": "\uff21NA\u200b"}, "another browser"),
        ({"name": " \u200b\u3164"}, "1 to 24"),
        ({"name": "x" * 25}, "1 to 24"),
        ({"name": "a\0"}, "control character"),
        ({"name": "\ud800"}, "surrogate"),
        ({"name": "Ana\u0378"}, "too new"),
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


def test_computers_and_the_absent_are_played_for_and_a_rematch_keeps_the_room(server, tmp_path):
    with relay(server, tmp_path / "db", turn_seconds=0.01) as running:
        ana = Phone(running.url).make_room()
        assert ana.act("start").status_code == 409
        assert (ana.act("computer").ok, ana.act("start").ok) == (True, True)
        wait_until(lambda: "next" not in ana.latest()["update"], 90)
        assert ana.latest()["people"][0]["missed"]
        asked = Phone(running.url, ana.room).post("join", name="Cy").json()
        assert (asked["person"], ana.me()["judges"]) == (None, [asked["claim"]])
        assert ana.latest()["people"][0]["missed"], "asking who one is does not bring one back"
        assert ana.post("answer", claim=asked["claim"], agree=True).ok
        assert (ana.latest()["update"]["events"], ana.act("start").ok) == ([], True)
        players = ana.latest()["update"]["state"]["players"]
    assert [player["name"] for player in players] == ["Ana", "Bot 1", "Cy"]


def test_joining_agrees_only_to_the_stakes_that_were_shown(url):
    ana = Phone(url).make_room(stakes={"chip_value": 25, "currency": "USD"})
    ben, shown = Phone(url, ana.room), ana.latest()["version"]
    assert ana.post(
        "game", rules={"variant": "classic"}, stakes={"chip_value": 500, "currency": "USD"}
    ).ok
    assert ben.post("join", name="Ben", version=shown).json()["person"] in ana.latest()["undecided"]
    assert [ana.act("start").status_code, ben.act("agree").status_code] == [409, 200]
    asked_at = ana.latest()["version"]
    assert (ana.act("start").ok, ben.post("leave", version=asked_at).status_code) == (True, 409)
    assert requests.post(f"{url}/rooms/{ana.room}/leave", headers=ben.headers, timeout=30).ok
    assert ben.me()["lost"] == "left"


def test_only_the_tables_files_are_served_and_nothing_of_the_service(url):
    assert requests.get(f"{url}/web/verify/money.js", timeout=30).ok
    for path in ("/web/%2e%2e", "/web/verify/%2e%2e", "/web/x%3F.js", "/metrics", "/v1/games"):
        assert requests.get(url + path, timeout=30).status_code == 404


def test_a_wrong_method_is_told_the_right_ones(url):
    answer = requests.get(f"{url}/rooms", timeout=30)
    assert (answer.status_code, "POST" in answer.headers["Allow"]) == (405, True)
    assert (answer.headers["Content-Type"], bool(answer.json())) == ("application/json", True)


def test_a_players_own_take_is_the_one_that_is_made(url, client):
    ana = Phone(url).make_room(variant="wild")
    phones = [ana, *(Phone(url, ana.room) for _ in range(3))]
    for number, phone in enumerate(phones[1:]):
        phone.post("join", name=f"Friend {number}")
    assert ana.act("start").ok
    while (due := (update := ana.latest()["update"])["next"])["action"] != "take":
        assert phones[due["seat"]].act("move").ok
    usual = client.ok("take", state=update["state"])["events"][0]["from_seat"]
    take = [*(seat for seat in due["seats"] if seat != usual), usual][: due["chips"]]
    assert phones[due["seat"]].act("move", take=take).ok
    assert [e["from_seat"] for e in ana.latest()["update"]["events"] if "from_seat" in e] == take


def test_stakes_are_judged_at_once_and_take_no_fee(url):
    stakes = {"chip_value": 25, "currency": "USD"}
    ana = Phone(url).make_room(stakes=stakes | {"fee_basis_points": 5000})
    assert ana.latest()["stakes"] == stakes
    assert ana.post("game", rules={"variant": "wild"}, stakes={"chip_value": 0}).status_code == 422
    for units in (0, -5, 1.5, True, 2**53):
        payment = {"from": "Ana", "to": "Ben", "currency": "USD", "units": units}
        assert ana.post("pay", lines=0, **payment).status_code == 422


def test_the_service_is_called_directly_whatever_proxy_is_set(server, tmp_path):
    dead = f"http://127.0.0.1:{free_port()}"
    with relay(server, tmp_path / "db", http_proxy=dead, no_proxy="", NO_PROXY="") as running:
        assert Phone(running.url).make_room().act("computer").ok


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*/rooms.json")), ids=lambda f: f.parent.name)
def test_a_game_in_a_database_of_a_release_goes_on(server, tmp_path, file):
    """Each was made by that release's own relay. Never record one again."""
    recorded = json.loads(file.read_text(encoding="utf-8"))
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.executescript("\n".join(recorded["dump"]) + "UPDATE rooms SET touched = 9e9, due = 9e9;")
    with relay(server, tmp_path / "db") as running:
        phones = [Phone(running.url, recorded["room"]) for _ in recorded["tokens"]]
        for phone, token in zip(phones, recorded["tokens"], strict=True):
            phone.headers["Authorization"] = f"Bearer {token}"
        was, heard = recorded["versions"][-1], phones[0].latest()
        same = was.keys() - {"seats", "undecided", "kept_until"}
        assert {field: heard[field] for field in same} == {field: was[field] for field in same}
        while due := phones[0].latest()["update"].get("next"):
            assert phones[due["seat"]].act("move").ok
        assert len(phones[0].latest()["evening"]) == len(was.get("evening", [])) + 1
        assert phones[1].act("start").ok == ("stakes" not in was)
        assert "stakes" not in was or (phones[0].act("agree").ok and phones[1].act("start").ok)


def test_deep_json_is_refused_at_every_depth(url):
    phone = Phone(url)
    for depth in (20, 900, 970, 2000):
        body = '{"name": "Ana", "rules": {"variant": %s}}' % ("[" * depth + "]" * depth)
        headers = phone.headers | {"Content-Type": "application/json"}
        answer = requests.post(f"{url}/rooms", body, headers=headers, timeout=30)
        assert answer.status_code in (400, 422)


def test_one_link_gets_only_its_share_of_streams_and_a_clean_stop_leaves_one_whole_file(
    server, tmp_path
):
    with relay(server, tmp_path / "db") as running, ExitStack() as held:
        busy, other = (Phone(running.url).make_room() for _ in range(2))
        address = f"{running.url}/rooms/{busy.room}/events"
        streams = [
            held.enter_context(requests.get(address, stream=True, timeout=30)) for _ in range(51)
        ]
        assert [stream.status_code for stream in streams] == [200] * 50 + [503]
        assert other.act("computer").ok
        running.stop()
    copy = Store(shutil.copy(tmp_path / "db", tmp_path / "copy"))
    assert len(copy.latest(other.room).people) == 2


def test_someone_who_is_let_in_is_not_away(relay_app):
    relay_app.presence = Presence(time := Time())
    relay_app.store.create(
        replace(
            PLAYED,
            id="late",
            game_began_in=0,
            people=(replace(ANA, token=sha256(b"a" * 32).hexdigest()),),
        )
    )
    time.now += 100
    client, path = relay_app.app.test_client(), "/rooms/late"
    asked = client.post(f"{path}/join", json={"name": "Di"}, headers={"X-Rooms-Token": "d" * 32})
    answer = {"claim": asked.json["claim"], "agree": True}
    client.post(f"{path}/answer", json=answer, headers={"X-Rooms-Token": "a" * 32})
    room = relay_app.store.latest("late")
    assert (len(room.present), relay_app.presence.away(room)) == (2, [])


def test_a_host_who_is_away_is_not_played_and_keeps_the_role_through_a_restart(relay_app):
    def send(route, **body):
        headers, version = {"X-Rooms-Token": "z" * 32}, relay_app.store.latest("away").version
        body = {"version": version, **body}
        return client.post(f"/rooms/away/{route}", json=body, headers=headers)

    relay_app.presence, client = Presence(time := Time()), relay_app.app.test_client()
    relay_app.store.create(replace(LOBBY, id="away", people=LOBBY.people[:1]))
    zed = send("join", name="Zed").json["person"]
    assert [send("start").status_code, send("host", person=zed).status_code] == [409, 403]
    time.now += 26
    assert [send("start").status_code, send("host", person=zed).status_code] == [409, 200]
