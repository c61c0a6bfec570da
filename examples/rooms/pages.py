"""What the page loads."""

import io
from pathlib import Path

import games
import segno
from flask import Blueprint, Response, abort, current_app, request, send_from_directory
from room import Json

HERE = Path(__file__).parent
# The table's modules: beside this file in a copy, and among the service's in the repository.
WEB = HERE / "web" if (HERE / "web").is_dir() else HERE / "../../service/web"
MAX_LINK = 500

pages = Blueprint("pages", __name__)


@pages.get("/")
def page() -> Response:
    answer = current_app.send_static_file("index.html")
    answer.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    return answer


@pages.get("/web/<any(shared, verify):folder>/<path:name>")
def shared_file(folder: str, name: str) -> Response:
    return send_from_directory(WEB / folder, name)


@pages.get("/v1/variants")
def variants() -> Json:
    """Phones never reach the service itself."""
    return games.call("GET", "variants")


@pages.get("/rooms/<id>/qr.svg")
def qr_code(id: str) -> Response:
    """Behind a proxy only the page knows its own address, so it sends the link that it shows."""
    link = request.args.get("link", f"{request.url_root}?room={id}")
    if len(link) > MAX_LINK or not link.endswith(f"?room={id}"):
        abort(422, "That is not this room's link.")
    drawn = io.BytesIO()
    segno.make_qr(link).save(drawn, kind="svg", light="white", omitsize=True)
    return Response(drawn.getvalue(), mimetype="image/svg+xml")
