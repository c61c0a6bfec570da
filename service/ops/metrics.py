"""Prometheus metrics. A failure here is logged, and never fails a request."""

import logging
import os
import tempfile
from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from service.game.state import State
from service.game.variants import VARIANTS
from service.settings import METRICS_FOLDER, BadSetting

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

log = logging.getLogger(__name__)

P = ParamSpec("P")


class _Metrics:
    def __init__(self) -> None:
        # Not the default registry, which belongs to whoever hosts the app.
        self.registry = own = CollectorRegistry()
        if os.environ.get(METRICS_FOLDER):
            self.registry = CollectorRegistry()
            MultiProcessCollector(self.registry)

        def counter(name: str, about: str, *labels: str) -> Counter:
            return Counter(f"lcr_{name}", about, labels, registry=own)

        self.started = counter("games_started", "Games started.", "variant")
        self.won = counter("games_finished", "Games that were won.", "variant")
        self.unwon = counter("games_unwon", "Games that ended with no winner.", "variant", "reason")
        self.left = counter("players_left", "Players who left.", "variant")
        self.dropped = counter("log_lines_dropped", "Log lines that could not be written.")
        for by_variant in (self.started, self.won, self.left):
            for variant in VARIANTS:
                by_variant.labels(variant)

        labels = ("route", "status")
        requests = counter("requests", "Requests answered.", *labels)
        name = "lcr_request_duration_seconds"
        latency = Histogram(name, "Time to answer.", labels, buckets=_BUCKETS, registry=own)
        self.request_series = cache(lambda *of: (requests.labels(*of), latency.labels(*of)))


# One set for the process, however many apps it makes.
_current = cache(_Metrics)


def start() -> None:
    """Make the metrics, or stop start-up if the folder that was asked for cannot be used."""
    if folder := os.environ.get(METRICS_FOLDER):
        try:
            os.makedirs(folder, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            fault = f"{METRICS_FOLDER}: cannot use {folder!r}: {error.strerror}"
            raise BadSetting(f"{fault}. Name a folder that can be written to.") from None
    _current()


def report() -> bytes:
    return generate_latest(_current().registry)


def _never_fails(count: Callable[P, None]) -> Callable[P, None]:
    logged = False

    @wraps(count)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
        nonlocal logged
        try:
            count(*args, **kwargs)
        except Exception:
            if not logged:
                logged = True
                log.exception("metrics failed, so some counts will be short")

    return guarded


@_never_fails
def count_request(route: str, status: str, seconds: float) -> None:
    requests, latency = _current().request_series(route, status)
    requests.inc()
    latency.observe(seconds)


@_never_fails
def count_new_game(state: State) -> None:
    _current().started.labels(state.rules.variant.id).inc()


@_never_fails
def count_moves(before: State, after: State) -> None:
    """Count whoever left and whatever ended between two states of one game."""
    variant = after.rules.variant.id
    if after.players is not before.players and after.present_seats != before.present_seats:
        _current().left.labels(variant).inc()
    if after.is_over and not before.is_over:
        if after.no_winner:
            _current().unwon.labels(variant, after.no_winner).inc()
        else:
            _current().won.labels(variant).inc()


@_never_fails
def count_dropped_line() -> None:
    _current().dropped.inc()
