"""A small front for `gaming_platform.py`, on which people play from their own browsers.

It reads PLATFORM_SERVICE, PLATFORM_DEALER_KEY and PLATFORM_DATABASE, which `make platform` sets.
"""

import os
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import requests
from cardroom import Cardroom
from flask import Flask, Response, request, session
from gaming_platform import STAKES, Json, Platform, ServiceError, sha256


def from_settings() -> Flask:
    service = os.environ.get("PLATFORM_SERVICE", "http://127.0.0.1:8000")
    database = os.environ.get("PLATFORM_DATABASE", "platform.db")
    return create_app(Cardroom(Platform(service, database, os.environ["PLATFORM_DEALER_KEY"])))


def create_app(cardroom: Cardroom) -> Flask:
    app, platform = Flask(__name__), cardroom.platform
    app.config.update(MAX_CONTENT_LENGTH=4096, SECRET_KEY=sha256(f"session {platform.dealer_key}"))
    app.config["SESSION_COOKIE_SAMESITE"] = "Lax"
    # Any game with receipts shows the public key. This one is never played.
    sample = platform.post("", players=[{"name": "x"}] * 2, sealed=True, receipts=True)

    def answer(action: Any = None, **kinds: type) -> Json:
        """Do `action` for the caller, with these fields of the body, and give their view."""
        body = request.get_json() if kinds else {}
        if not isinstance(body, dict) or any(type(body.get(n)) is not kinds[n] for n in kinds):
            raise ValueError(f"Send a JSON object with {', '.join(kinds)}.")
        # A real platform has its own sign-in.
        account = session.setdefault("account", f"u{secrets.token_hex(6)}")
        session.permanent = True
        with cardroom.lock:
            if action:
                action(account, *(body[name] for name in kinds))
            return cardroom.view(account)

    @app.get("/terms")
    def terms() -> Json:
        key = sample["state"]["seal"]["public_key"]
        return {"publicKey": key, "rules": {"variant": "classic"}, "stakes": STAKES, "chips": 3}

    @app.get("/table")
    def table() -> Json:
        return answer()

    @app.post("/sit")
    def sit() -> Json:
        return answer(cardroom.sit, name=str, seed_hash=str)

    @app.post("/stand")
    def stand() -> Json:
        return answer(cardroom.stand)

    @app.post("/deal")
    def deal() -> Json:
        return answer(cardroom.deal)

    @app.post("/seed")
    def give_seed() -> Json:
        return answer(cardroom.give_seed, game=str, seed=str)

    @app.post("/roll")
    def roll() -> Json:
        return answer(cardroom.roll, game=str, step=int)

    @app.get("/books.csv")
    def books() -> Response:
        """Open to all here. Put it behind your staff's sign-in."""
        with TemporaryDirectory() as folder:
            platform.export_books(f"{folder}/books.csv")
            return Response(Path(folder, "books.csv").read_bytes(), mimetype="text/csv")

    @app.get("/")
    def page() -> Response:
        sent = app.send_static_file("index.html")
        sent.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
        return sent

    @app.get("/verify/")
    @app.get("/verify/<name>.<any(js, css):kind>")
    def players_side(name: str = "index", kind: str = "html") -> Response:
        """`player.js` and the page that checks a game, from the service."""
        got = requests.get(f"{platform.server}/verify/{quote(name)}.{kind}", timeout=10)
        return Response(got.content, got.status_code, content_type=got.headers["Content-Type"])

    @app.errorhandler(ValueError)
    def refusal(error: ValueError) -> tuple[Json, int]:
        return {"detail": str(error)}, 409

    @app.errorhandler(ServiceError)
    @app.errorhandler(requests.RequestException)
    def service_failure(_: Exception) -> tuple[Json, int]:
        return {"detail": "The game service did not answer. Try again."}, 502

    return app
