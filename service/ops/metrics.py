"""Prometheus metrics. A failure here is logged, and never fails a request."""

import logging
import os
import threading
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from time import monotonic
from typing import ParamSpec

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

from service.game.state import State
from service.game.variants import VARIANTS
from service.ops import metrics_folder

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

log = logging.getLogger(__name__)

P = ParamSpec("P")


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
    # Not `_current()`, which may log.
    if _metrics:
        _metrics.dropped.inc()


def report() -> bytes:
    return generate_latest(_current(check_now=True).registry)


class _Metrics:
    def __init__(self, folder: Path | None) -> None:
        self.registry = own = CollectorRegistry()
        # The library chose where to keep its numbers on import, before there was a folder.
        values.ValueClass = values.MultiProcessValue() if folder else values.MutexValue
        if folder:
            os.environ[metrics_folder.SETTING] = str(folder)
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
        # This opens the histogram's file now, so that `is_intact` knows of it.
        self.request_series("/healthz", "200")
        self._files = list(folder.glob(f"*_{os.getpid()}.db")) if folder else []

    def is_intact(self) -> bool:
        return all(map(os.path.exists, self._files))


_lock = threading.Lock()
_metrics: _Metrics | None = None
_next_check = 0.0


def _current(check_now: bool = False) -> _Metrics:
    """Built by the first request: only then is this surely a worker, whether preloaded or not."""
    global _metrics, _next_check
    if _metrics and not check_now and monotonic() < _next_check:
        return _metrics
    with _lock:
        _next_check = monotonic() + 1
        if _metrics and not _metrics.is_intact():
            log.warning("The metrics' files were removed, so their counts start again from 0.")
            _metrics = None
        if not _metrics:
            try:
                _metrics = _Metrics(metrics_folder.prepare())
            except OSError as error:
                log.warning("/metrics will show one worker at a time: %s", error)
                _metrics = _Metrics(None)
        return _metrics
