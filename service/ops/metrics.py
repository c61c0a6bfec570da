"""Prometheus metrics. Under gunicorn the workers share a folder, so any one reports for all."""

import logging
import os
import tempfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

from service.game.state import State
from service.game.variants import VARIANTS

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_lock = threading.Lock()

log = logging.getLogger(__name__)


def count_request(route: str, status: str, seconds: float) -> None:
    requests, latency = _request_series(route, status)
    requests.inc()
    latency.observe(seconds)


def count_new_game(state: State) -> None:
    _metrics().started.labels(state.rules.variant.id).inc()


def count_moves(before: State, after: State) -> None:
    """Count whoever left and whatever ended between two states of one game."""
    variant = after.rules.variant.id
    if after.players is not before.players and after.present_seats != before.present_seats:
        _metrics().left.labels(variant).inc()
    if after.is_over and not before.is_over:
        if after.no_winner:
            _metrics().unwon.labels(variant, after.no_winner).inc()
        else:
            _metrics().won.labels(variant).inc()


def report() -> bytes:
    return generate_latest(_metrics().registry)


def shared_folder(master: int) -> Path:
    """The folder of one gunicorn master. Its start time tells it from an earlier one of that id."""
    started = ""
    with suppress(OSError):
        started = Path(f"/proc/{master}/stat").read_text().rpartition(")")[2].split()[19]
    return Path(tempfile.gettempdir(), f"left-center-right-metrics-{master}-{started}")


def _share_with_other_workers() -> None:
    try:
        folder = shared_folder(os.getppid())
        folder.mkdir(mode=0o700, exist_ok=True)
        if folder.is_symlink() or folder.stat().st_uid != os.geteuid():
            raise PermissionError(f"{folder} belongs to someone else")
    except OSError as error:
        log.warning("/metrics will show one worker at a time: %s", error)
        return
    os.environ[_FOLDER] = str(folder)
    # The library chose where to keep its numbers on import, before there was a folder.
    values.ValueClass = values.get_value_class()


class _Metrics:
    def __init__(self) -> None:
        if _FOLDER not in os.environ and "gunicorn" in os.environ.get("SERVER_SOFTWARE", ""):
            _share_with_other_workers()
        self.registry = own = CollectorRegistry()
        if _FOLDER in os.environ:
            self.registry = CollectorRegistry()
            MultiProcessCollector(self.registry)
        labels = ("route", "status")
        self.requests = Counter("lcr_requests", "Requests answered.", labels, registry=own)
        self.latency = Histogram(
            "lcr_request_duration_seconds",
            "Time to answer.",
            labels,
            buckets=_BUCKETS,
            registry=own,
        )
        self.started = Counter("lcr_games_started", "Games started.", ["variant"], registry=own)
        self.won = Counter("lcr_games_finished", "Games that were won.", ["variant"], registry=own)
        self.unwon = Counter(
            "lcr_games_unwon",
            "Games that ended with no winner.",
            ["variant", "reason"],
            registry=own,
        )
        self.left = Counter("lcr_players_left", "Players who left.", ["variant"], registry=own)
        for counter in (self.started, self.won, self.left):
            for variant in VARIANTS:
                counter.labels(variant)


_build = cache(_Metrics)


def _metrics() -> _Metrics:
    # Built by the first request: only then is this surely a worker, whether preloaded or not.
    with _lock:
        return _build()


@cache
def _request_series(route: str, status: str) -> tuple[Counter, Histogram]:
    metrics = _metrics()
    return metrics.requests.labels(route, status), metrics.latency.labels(route, status)
