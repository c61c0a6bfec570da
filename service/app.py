"""The application. `create_app` is the package's only public name."""

import os
from collections.abc import Mapping

from flask import Flask, Response

from service import lanes
from service.api.envelope import envelope
from service.api.pages import serve_pages
from service.api.problems import answer_error
from service.api.routes import ENDPOINTS
from service.ops import metrics, metrics_folder
from service.ops.logs import log_as_json
from service.settings import read_settings

__all__ = ["create_app"]


def create_app(environ: Mapping[str, str] | None = None) -> Flask:
    """The WSGI application, with its settings read from `environ`, or else the process's own."""
    settings = read_settings(os.environ if environ is None else environ)
    metrics_folder.check_setting()
    log_as_json(metrics.count_dropped_line)

    app = Flask(__name__, static_folder=None)
    # Merging would answer a doubled slash with an HTML redirect.
    app.url_map.merge_slashes = False
    app.register_error_handler(Exception, answer_error)
    for endpoint in ENDPOINTS:
        endpoint.serve(app, settings.keys)
    serve_pages(app)

    @app.get("/metrics")
    def report_metrics() -> Response:
        lanes.use(lanes.Lane.WAITING)
        return Response(metrics.report(), content_type=metrics.CONTENT_TYPE)

    routes = {rule.rule for rule in app.url_map.iter_rules() if not rule.arguments}
    app.wsgi_app = envelope(app.wsgi_app, routes, settings)  # type: ignore[method-assign,assignment]
    return app
