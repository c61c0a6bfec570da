"""The application. `create_app` is the package's only public name."""

import os
from collections.abc import Mapping
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from service.api.envelope import envelope
from service.api.pages import pages
from service.api.problems import answer_http_error, answer_refusal
from service.api.routes import api
from service.game.refusal import Refusal
from service.ops import metrics
from service.ops.logs import for_the_log
from service.settings import EXTENSION, MAX_BODY, read_settings

__all__ = ["create_app"]


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Flask's own line, with the path cut short."""
        path = for_the_log(request.path)
        self.logger.error("Exception on %r [%s]", path, request.method, exc_info=exc_info)


def create_app(environ: Mapping[str, str] | None = None) -> Flask:
    """The Flask application, with its settings read from `environ`, or else the process's own."""
    settings = read_settings(os.environ if environ is None else environ)
    settings.log_keys()
    metrics.start()

    app = _App(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    app.extensions[EXTENSION] = settings
    # Merging would answer a doubled slash with an HTML redirect.
    app.url_map.merge_slashes = False
    app.register_error_handler(Refusal, answer_refusal)
    app.register_error_handler(HTTPException, answer_http_error)
    app.register_blueprint(api)
    app.register_blueprint(pages)

    @app.get("/metrics")
    def report_metrics() -> Response:
        return Response(metrics.report(), content_type=metrics.CONTENT_TYPE)

    routes = {rule.rule for rule in app.url_map.iter_rules() if not rule.arguments}
    app.wsgi_app = envelope(app.wsgi_app, routes, settings)  # type: ignore[method-assign,assignment]
    return app
