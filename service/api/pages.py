"""What a browser loads: the table, the player's page, the spec, and the spec's browsable form.

Every link in them is relative, so they work behind a path prefix.
"""

from importlib.resources import files
from threading import Condition
from urllib.parse import quote

from cachetools import cached
from flask import Blueprint, Response, redirect, request
from werkzeug.wrappers import Response as BaseResponse

from service.api.sending import send, send_file

# `make pages` writes these folders.
_BUILT = str(files("service") / "web/built")
_SITE = f"{_BUILT}/site"

pages = Blueprint("pages", __name__)


@pages.get("/")
@pages.get("/<any(table.js, table.css, docs.js, docs.css, icon.svg):name>")
def site_file(name: str = "index.html") -> Response:
    return send_file(_SITE, name)


@pages.get("/verify")
def verify_without_slash() -> BaseResponse:
    # As a static host would. A browser keeps the fragment, which holds the game.
    return redirect("verify/", 308)


@pages.get("/verify#<link>")
@pages.get("/verify/#<link>")
def verify_escaped_link(link: str) -> BaseResponse:
    """Mail and chat may write a link's `#` as `%23`, which makes its fragment part of the path."""
    folder = "./" if request.path.startswith("/verify/") else "verify/"
    return redirect(f"{folder}#{quote(link)}", 303)


@pages.get("/verify/")
@pages.get("/verify/<name>")
def verify_file(name: str = "index.html") -> Response:
    """The checker's own files, and `player.js` for a house's page to load."""
    return send_file(f"{_BUILT if name == 'player.js' else _SITE}/verify", name)


@pages.get("/docs")
def docs() -> Response:
    return send_file(_SITE, "docs.html")


@pages.get("/docs/")
def docs_with_slash() -> BaseResponse:
    return redirect("../docs", 308)


@pages.get("/docs/<name>")
def swagger_file(name: str) -> Response:
    # Only its files: its own page has absolute links and an inline script.
    return send_file(str(files("flask_swagger_ui") / "dist"), name)


@pages.get("/openapi.yaml")
@pages.get("/openapi.json")
@pages.get("/openapi-3.0.json")
def spec() -> Response:
    return send(*_spec(request.path))


# The condition makes callers who arrive together share one build.
@cached({}, condition=Condition())
def _spec(path: str) -> tuple[bytes, str]:
    # Here, so that a worker that only plays games never loads apispec.
    from service.api import openapi

    if path.endswith(".yaml"):
        return openapi.as_yaml(), "application/yaml"
    return openapi.as_json("3.0.3" if "3.0" in path else "3.1.0"), "application/json"
