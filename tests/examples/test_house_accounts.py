import time

import pytest
from flask import Flask
from flask.sessions import SecureCookieSessionInterface
from itsdangerous import TimestampSigner


@pytest.mark.parametrize("path", ["/sit", "/stand", "/deal", "/seed", "/roll"])
def test_another_sites_form_is_given_no_cookie(house, path):
    for kind in ("application/x-www-form-urlencoded", "text/plain"):
        answer = house.app.test_client().post(path, data="{}", content_type=kind)
        assert (answer.json["code"], "Set-Cookie" in answer.headers) == ("no_account", False)


def test_another_flask_apps_cookie_changes_nothing(house):
    ana, _ = house.begin("Ana", "Ben")
    game = ana.game()
    ana.client.set_cookie("session", "of.another.app")
    assert (ana.game(), ana.client.get_cookie("session").value) == (game, "of.another.app")


def test_the_cookie_is_secure_over_https_and_only_then(house):
    answers = [house.app.test_client().get(f"{s}://localhost/table") for s in ("http", "https")]
    assert ["Secure" in answer.headers["Set-Cookie"] for answer in answers] == [False, True]


@pytest.mark.parametrize("is_genuine", [True, False])
def test_an_account_of_release_2_0_carries_on_if_its_cookie_is_genuine(house, is_genuine):
    house.begin("Ana", "Ben")
    earlier, phone = Flask("earlier"), house.phone("Ana")
    earlier.secret_key = house.app.secret_key if is_genuine else "guessed"
    signer = SecureCookieSessionInterface().get_signing_serializer(earlier)
    phone.client.set_cookie("session", signer.dumps({"account": house.books()[0]["account"]}))
    phone.view()
    phone.client.delete_cookie("session")
    assert ("update" in phone.view()) is is_genuine


@pytest.mark.parametrize("ahead", [-(10**9), -1, 10**9])
def test_no_difference_between_clocks_costs_an_account(house, monkeypatch, ahead):
    ana, _ = house.begin("Ana", "Ben")
    game = ana.game()
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: int(time.time()) + ahead)
    assert ana.game() == game
    monkeypatch.undo()
    assert ana.game() == game
    assert " 9999 " in ana.client.get("/table").headers["Set-Cookie"]


def test_a_forged_cookie_gets_a_new_account(house):
    ana, _ = house.begin("Ana", "Ben")
    name = house.app.session_interface.get_cookie_name(house.app)
    ana.client.set_cookie(name, ana.client.get_cookie(name).value[:-3])
    assert "update" not in ana.view()


def test_head_is_treated_as_get_and_a_wrong_method_is_told_the_right_ones(house):
    client = house.app.test_client()
    assert client.head("/table").status_code == 200
    assert set(client.get("/roll").headers["Allow"].split(", ")) == {"OPTIONS", "POST"}
