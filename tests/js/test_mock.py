"""The mock of recorded games. No server in Python runs here."""

import json
import re
import subprocess

import pytest
import requests

from tests.support.client import JSON, Client
from tests.support.contract import FOLDER, GAMES, GUIDE, start_mock
from tests.support.edits import SCHEMAS, respelled
from tests.support.games import DEALER_KEY, replaced
from tests.support.server import free_port
from tests.support.tools import run, run_client_loop


@pytest.fixture(scope="module")
def mock():
    with start_mock() as running:
        yield running


@pytest.mark.parametrize("name", sorted(set(GAMES) - {"variants"}))
def test_a_loop_that_follows_next_plays_each_game_to_its_end(mock, name):
    first, *rest = GAMES[name]
    # What `next` never asks for, or cannot supply, by the step that it is sent on.
    extras = {
        step["request"]["body"]["state"]["step"]: step["request"]
        for step in rest
        if step["request"]["path"].endswith(("leave", "void", "reveal"))
    }
    guard = {"dealer_key": DEALER_KEY} if name == "sealed" else {}
    with Client(mock.url) as client:
        update = client.ok("games", **first["request"]["body"] | guard | {"seed": None})
        while "next" in update:
            extra = extras.get(update["state"]["step"], {"path": update["next"]["action"]})
            body = (
                extra.get("body", {})
                | guard
                | {"state": respelled(update["state"], SCHEMAS["State"])}
            )
            update = client.ok(extra["path"].rpartition("/")[2], **body)
    assert update == [step["answer"] for step in rest if "state" in step["answer"]][-1]


def test_the_loop_in_the_guide_ends(mock):
    assert "reason: 'last_holder'" in run_client_loop(mock.url)


def test_play_and_a_named_default_take_mean_the_recorded_moves(mock):
    answers = [step["answer"] for step in GAMES["wild"]]
    place = next(n for n, each in enumerate(answers) if each["next"]["action"] == "take")
    take = [event["from_seat"] for event in answers[place + 1]["events"] if "from_seat" in event]
    with Client(mock.url) as client:
        assert client.ok("take", state=answers[place]["state"], take=take) == answers[place + 1]
        events = [event for answer in answers for event in answer["events"]]
        assert client.ok("play", state=answers[0]["state"]) == answers[-1] | {"events": events}
        assert client.ok("play", state=answers[0]["state"], seats=[0]) == answers[1]
        assert client.ok("play", state=answers[1]["state"], max_steps=0) == answers[1] | {
            "events": []
        }


def test_a_request_that_is_not_recorded_is_told_the_nearest_one(mock):
    body = replaced(GAMES["stakes"][2]["request"]["body"], ("state", "pot"), 7)
    answer = requests.post(f"{mock.url}/v1/games/roll", json=body, timeout=30)
    assert (answer.status_code, answer.headers["Access-Control-Allow-Origin"]) == (404, "*")
    assert answer.json()["detail"] == (
        "The nearest recorded request is stakes.json #2, "
        "but it has /state/pot 0; you sent /state/pot 7."
    )
    asking = {"Access-Control-Request-Headers": "content-type"}
    preflight = requests.options(f"{mock.url}/v1/games", headers=asking, timeout=30)
    assert preflight.headers["Access-Control-Allow-Headers"] == "content-type"
    assert requests.post(f"{mock.url}/v1/games", "{", headers=JSON, timeout=30).status_code == 400


def test_the_lines_for_a_frontends_ci_work(tmp_path):
    port, (lines,) = free_port(), re.findall(r"```bash\n(node mock.*?)```", GUIDE, re.DOTALL)
    (tmp_path / "mock").symlink_to(FOLDER)
    check = "fetch(process.env.API_URL + '/v1/variants').then(got => console.log(got.status))"
    (tmp_path / "package.json").write_text(json.dumps({"scripts": {"test": f'node -e "{check}"'}}))
    printed = run("bash", "-e", "-c", lines.replace("4010", str(port)), cwd=tmp_path)
    assert printed.endswith("200\n")


def test_the_client_loop_plays_a_whole_game_on_the_service_too(keyless_server):
    assert "reason: 'last_holder'" in run_client_loop(keyless_server.url)


def test_it_listens_on_loopback_unless_it_is_given_a_host(mock):
    with pytest.raises(requests.ConnectionError):
        requests.get(mock.url.replace("127.0.0.1", "127.0.0.2"), timeout=30)
    port = free_port()
    command = ["node", FOLDER / "mock.mjs", str(port), "--host", "127.0.0.2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as other:
        try:
            assert requests.get(
                f"{other.stdout.readline().split()[-1]}/v1/variants", timeout=30
            ).url.startswith("http://127.0.0.2")
        finally:
            other.kill()
