"""Who is calling. Each browser gets an account in a cookie. A real platform has its own sign-in."""

import hashlib
import secrets

from flask import Flask, current_app, request, session
from flask.sessions import SecureCookieSessionInterface
from refusal import Refusal


class Cookie(SecureCookieSessionInterface):
    """Apps on one host share their cookies, whatever their ports, so each house names its own."""

    def get_cookie_name(self, app: Flask) -> str:
        return f"house-{hashlib.sha256(str(app.secret_key).encode()).hexdigest()[:8]}"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def account() -> str:
    if "account" not in session:
        # Release 2.0.0 used Flask's usual cookie.
        usual = SecureCookieSessionInterface().open_session(current_app, request)
        earlier = usual and usual.get("account")
        # Another site's form comes without the cookie, and a new one would replace the player's.
        if request.method != "GET" and not request.is_json and not earlier:
            raise Refusal("no_account", "You have no account yet. Get /table first.", 403)
        session["account"] = earlier or f"u{secrets.token_hex(6)}"
        session.permanent = True
    return str(session["account"])
