"""The Postman collection, as newman runs it."""

import json

import pytest

from tests.support.server import serve
from tests.support.tools import attempt
from tools.postman import FILE

WRONG = """
from flask import json, request
from service.app import create_app

app = create_app()

@app.after_request
def spoil(response):
    if request.path == "{path}":
        answer = response.json
        {change}
        response.data = json.dumps(answer)
    return response
"""


def newman(url, folder):
    report = ["--reporters", "json", "--reporter-json-export", "run.json"]
    done = attempt("newman", "run", FILE, "--env-var", f"baseUrl={url}", *report, cwd=folder)
    return done.returncode, json.loads((folder / "run.json").read_text())["run"]


def test_with_only_its_address_every_request_passes_its_assertions(server, tmp_path):
    status, run = newman(server.url, tmp_path)
    assert (status, run["failures"]) == (0, [])
    assert all(each["assertions"] for each in run["executions"])
    checked = {check["assertion"] for each in run["executions"] for check in each["assertions"]}
    assert {"The last player with chips wins", "The verdict has the same money"} < checked
    assert run["executions"][-1]["response"]["code"] == 422


@pytest.mark.parametrize(
    ("path", "change", "failed"),
    [
        ("/v1/games/play", 'answer["payouts"][0]["net"] += 1', "The winner gets $9.00"),
        ("/v1/games/roll", 'answer["events"] = []', "The events account for every chip"),
    ],
)
def test_it_fails_on_a_wrong_answer(tmp_path, path, change, failed):
    (tmp_path / "wrong.py").write_text(WRONG.format(path=path, change=change))
    with serve(flags=("--app", "wrong:app", "--example-key"), cwd=tmp_path) as server:
        status, run = newman(server.url, tmp_path)
    assert status == 1
    assert run["failures"][0]["error"]["test"].startswith(failed)


def test_on_a_server_with_no_key_it_says_what_to_do(keyless_server, tmp_path):
    _, run = newman(keyless_server.url, tmp_path)
    (failure,) = run["failures"]
    assert "--example-key" in failure["error"]["message"]
