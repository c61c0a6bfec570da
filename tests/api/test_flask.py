"""Whatever a Flask developer knows still holds."""

import logging
import subprocess
import sys

import pytest
from flask import abort, got_request_exception, request
from flask_limiter import Limiter
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from service.app import create_app
from tests.support.client import JSON
from tests.support.games import names, sealed_setup, table
from tests.support.wire import BODY

ROLL = "/v1/games/roll"


@pytest.fixture
def app():
    return create_app({})


def test_an_http_exception_keeps_its_status_its_headers_and_its_words(app):
    @app.before_request
    def refuse():
        if request.path == ROLL:
            raise Unauthorized("Sign in.", www_authenticate=WWWAuthenticate("bearer"))
        abort(404, "No such tenant.")

    answer = app.test_client().post(ROLL, data=BODY, headers=JSON)
    assert (answer.status_code, answer.mimetype) == (401, "application/problem+json")
    assert (answer.json["code"], answer.json["detail"]) == ("unauthorized", "Sign in.")
    assert answer.headers["WWW-Authenticate"] == "Bearer"
    assert app.test_client().get("/healthz").json["detail"] == "No such tenant."


def test_flask_limiter_gives_its_429(app):
    limits = {"default_limits": ["1/hour"], "storage_uri": "memory://", "headers_enabled": True}
    limiter = Limiter(lambda: request.remote_addr, app=app, **limits)
    first, second = (app.test_client().post(ROLL, data=BODY, headers=JSON) for _ in range(2))
    assert (limiter.enabled, first.status_code, second.status_code) == (True, 200, 429)
    assert (second.json["code"], int(second.headers["Retry-After"]) > 3000) == ("busy", True)


def test_a_hook_may_read_the_body(app):
    seen = []
    app.before_request(lambda: seen.append(request.get_json()["state"]))
    assert app.test_client().post(ROLL, data=BODY, headers=JSON).json["state"]["step"] == 1
    assert seen == [table()]


def test_max_content_length_is_the_limit(app):
    app.config["MAX_CONTENT_LENGTH"] = 100
    problem = app.test_client().post(ROLL, data=BODY, headers=JSON).json
    assert (problem["code"], "100 bytes" in problem["detail"]) == ("body_too_large", True)
    app.config["MAX_CONTENT_LENGTH"] = 2**21
    assert app.test_client().post(ROLL, data=BODY.ljust(2**21), headers=JSON).status_code == 200


def test_a_failure_reaches_flasks_signal(app):
    heard = []
    app.before_request(lambda: 1 / 0)
    with got_request_exception.connected_to(lambda _, exception: heard.append(exception), app):
        assert app.test_client().get("/healthz").json["code"] == "internal_error"
    assert [type(error) for error in heard] == [ZeroDivisionError]


def test_a_view_is_an_ordinary_function(app):
    with app.test_request_context(ROLL, method="POST", data=BODY, headers=JSON):
        assert app.view_functions["api.roll_dice"]().json["state"]["step"] == 1


def test_a_hosts_handlers_get_the_access_log(app, caplog):
    caplog.set_level(logging.INFO)
    app.test_client().get("/a%0Ab", headers={"X-Request-ID": "r1"})
    (message,) = caplog.messages
    assert message.startswith(r"GET '/a\nb' 404 in ")
    assert message.endswith("request r1")


def test_making_the_app_changes_no_logger_and_starts_no_thread():
    script = """if True:
        import logging, threading
        loggers = [logging.getLogger(name) for name in ("", "service", "gunicorn.error")]
        loggers[2].addHandler(handler := logging.StreamHandler())
        look = lambda: [(x.level, x.propagate, x.handlers[:], handler.formatter) for x in loggers]
        before = look()
        from service.app import create_app
        create_app({}).test_client().get("/healthz")
        print(look() == before, threading.active_count())
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True 1\n"


def test_answers_are_ascii_so_a_client_that_reads_latin_1_keeps_a_seal_whole(client):
    setup = sealed_setup(hashed=()) | {"players": [{"name": "Zoë 🎲"}, *names(1)]}
    answer = client.post("games", setup)
    assert (answer.content.isascii(), answer.headers["Content-Type"]) == (True, "application/json")
    answer.encoding = "latin-1"
    rolled = client.ok("roll", state=answer.json()["state"], dealer_key=setup["dealer_key"])
    assert rolled["state"]["players"][0]["name"] == "Zoë 🎲"
    assert client.post("games", {"é": 1}).content.isascii()
