"""What a browser loads: the table, the player's page, the spec, and the spec's browsable form.

Every link in them is relative, so they work behind a path prefix.
"""

import threading
from functools import cache
from importlib.resources import files
from urllib.parse import quote

from flask import Blueprint, Response, redirect, request, send_from_directory
from werkzeug.wrappers import Response as BaseResponse

_WEB = str(files("service") / "web")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'{images}; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

pages = Blueprint("pages", __name__)
_making_spec = threading.Lock()


@pages.get("/")
def table() -> Response:
    return _file(_WEB, "table/index.html")


@pages.get("/web/<path:name>")
def web_file(name: str) -> Response:
    return _file(_WEB, name)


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
    return _file(_WEB, f"verify/{name}", images=" data:")


@pages.get("/docs")
def docs() -> Response:
    # Swagger UI's icons are data URLs.
    return _file(_WEB, "docs.html", images=" data:")


@pages.get("/docs/")
def docs_with_slash() -> BaseResponse:
    return redirect("../docs", 308)


@pages.get("/docs/<name>")
def swagger_file(name: str) -> Response:
    # Only its files: its own page has absolute links and an inline script.
    return _file(str(files("flask_swagger_ui") / "dist"), name)


@pages.get("/openapi.yaml")
@pages.get("/openapi.json")
@pages.get("/openapi-3.0.json")
def spec() -> Response:
    # It is made once, however many ask for it first.
    with _making_spec:
        body, kind = _spec(request.path)
    return Response(body, content_type=kind)


@cache
def _spec(path: str) -> tuple[bytes, str]:
    # Here, so that a worker that only plays games never loads apispec.
    from service.api import openapi

    if path.endswith(".yaml"):
        return openapi.as_yaml(), "application/yaml"
    return openapi.as_json("3.0.3" if "3.0" in path else "3.1.0"), "application/json"


def _file(folder: str, name: str, images: str = "") -> Response:
    response = send_from_directory(folder, name, conditional=False)
    response.headers["Content-Security-Policy"] = _POLICY.format(images=images)
    response.headers["X-Content-Type-Options"] = "nosniff"
    # Not ranges or preconditions, whose failures would be errors outside the contract.
    if request.if_none_match.contains_weak(response.get_etag()[0] or ""):
        response.status_code = 304
    return response
