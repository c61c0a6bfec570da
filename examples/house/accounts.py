"""Who is calling. Each browser gets an account in a cookie. A real platform has its own sign-in."""

import hashlib
import secrets
from datetime import datetime

from flask import Flask, Request, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature
from refusal import Refusal


class Cookie(SecureCookieSessionInterface):
    """Apps on one host share their cookies, whatever their ports, so each house names its own."""

    def get_cookie_name(self, app: Flask) -> str:
        return f"house-{hashlib.sha256(str(app.secret_key).encode()).hexdigest()[:8]}"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime:
        return datetime(9999, 1, 1)

    def open_session(self, app: Flask, request: Request, name: str = "") -> SecureCookieSession:
        """With no limit on its age, so that no machine's clock can cost a player their account."""
        signer = self.get_signing_serializer(app)
        assert signer
        try:
            sent = request.cookies.get(name or self.get_cookie_name(app), "")
            return self.session_class(signer.loads(sent))
        except BadSignature:
            return self.session_class()


def account() -> str:
    if "account" not in session:
        # Release 2.0.0 used Flask's usual cookie.
        earlier = Cookie().open_session(current_app, request, "session").get("account")
        # Another site's form comes without the cookie, and a new one would replace the player's.
        if request.method == "POST" and not request.is_json and not earlier:
            raise Refusal("no_account", "You have no account yet. Get /table first.", 403)
        session["account"] = earlier or f"u{secrets.token_hex(6)}"
        session.permanent = True
    return str(session["account"])
