"""What a browser loads: the table, the player's page, the spec, and the spec's browsable form.

Every link in them is relative, so they work behind a path prefix.
"""

from importlib.resources import files

from flask import Flask, Response, redirect, request, send_from_directory
from werkzeug.wrappers import Response as BaseResponse

from service import lanes

_WEB = str(files("service") / "web")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'{images}; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def serve_pages(app: Flask) -> None:
    @app.get("/")
    def table() -> Response:
        return _file(_WEB, "index.html")

    @app.get("/web/<path:name>")
    def web_file(name: str) -> Response:
        return _file(_WEB, name)

    @app.get("/verify")
    def verify_without_slash() -> BaseResponse:
        # As a static host would. A browser keeps the fragment, which holds the game.
        return redirect("verify/", 308)

    @app.get("/verify/")
    @app.get("/verify/<name>")
    def verify_file(name: str = "index.html") -> Response:
        return _file(_WEB, f"verify/{name}", images=" data:")

    @app.get("/docs")
    def docs() -> Response:
        # Swagger UI's icons are data URLs.
        return _file(_WEB, "docs.html", images=" data:")

    @app.get("/docs/")
    def docs_with_slash() -> BaseResponse:
        return redirect("../docs", 308)

    @app.get("/docs/<name>")
    def swagger_file(name: str) -> Response:
        # Only its files: its own page has absolute links and an inline script.
        return _file(str(files("flask_swagger_ui") / "dist"), name)

    @app.get("/openapi.yaml")
    @app.get("/openapi.json")
    def spec() -> Response:
        lanes.use(lanes.Lane.WAITING)
        # Here, so that a worker that only plays games never loads apispec.
        from service.api import openapi

        if request.path.endswith(".json"):
            return Response(openapi.as_json(), content_type="application/json")
        return Response(openapi.as_yaml(), content_type="application/yaml")


def _file(folder: str, name: str, images: str = "") -> Response:
    lanes.use(lanes.Lane.WAITING)
    response = send_from_directory(folder, name, conditional=False)
    response.headers["Content-Security-Policy"] = _POLICY.format(images=images)
    response.headers["X-Content-Type-Options"] = "nosniff"
    # Not ranges or preconditions, whose failures would be errors outside the contract.
    if request.if_none_match.contains_weak(response.get_etag()[0] or ""):
        response.status_code = 304
    return response
