"""gunicorn's settings that `serve` cannot honor. Some stop start-up, and the rest get a warning."""

from collections.abc import Iterator
from typing import Any

from gunicorn.workers.base import Worker
from gunicorn.workers.gasgi import ASGIWorker

from service.settings import BadSetting


def require_a_fit_worker(cfg: Any) -> None:
    """Refuse a worker that would start, and then fail every request."""
    setting = f"--worker-class {cfg.worker_class_str}"
    fix = "Leave it out, or use `-k gthread`."
    try:
        worker = cfg.worker_class
    except RuntimeError:
        raise BadSetting(f"{setting} cannot be loaded. {fix}") from None
    # Nothing tells whether any other worker calls a WSGI app or an ASGI one.
    parents = (parent for parent in getattr(worker, "__mro__", ()) if parent is not Worker)
    if not any(parent.__module__.startswith("gunicorn.workers.") for parent in parents):
        raise BadSetting(f"{setting} is not one of gunicorn's own workers. {fix}")
    if cfg.protocol == "uwsgi" and issubclass(worker, ASGIWorker):
        raise BadSetting("--protocol uwsgi does not work with the asgi worker. Add `-k gthread`.")


def unheeded(cfg: Any, own_logger: object) -> Iterator[str]:
    """A warning for each setting that has no effect, with any worker."""
    if not (cfg.preload_app or cfg.reload):
        yield "preload_app stays on, so SIGHUP loads no new code. SIGUSR2 does."
    if cfg.paste or cfg.raw_paste_global_conf:
        yield "paste has no effect. Name your app with --app."
    if cfg.statsd_host and cfg.settings["logger_class"].value == own_logger:
        yield "statsd_host has no effect without --logger-class gunicorn.instrument.statsd.Statsd."
    if cfg.control_socket_disable and cfg.control_socket != cfg.settings["control_socket"].default:
        yield "control_socket has no effect until a config file sets control_socket_disable False."
    if (cfg.ca_certs or cfg.ciphers) and not cfg.is_ssl:
        yield "ca_certs and ciphers have no effect without --certfile: this server has no TLS."
