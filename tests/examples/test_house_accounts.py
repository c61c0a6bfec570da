import pytest
from flask import Flask
from flask.sessions import SecureCookieSessionInterface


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
