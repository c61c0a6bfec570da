"""gunicorn, with production settings."""

import gc
import logging
import os
import shutil
import socket
import tempfile
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from service.ops.logs import send_to_standard_error
from service.ops.metrics_folder import default_folder
from service.ops.worker import LoopWorker, hold_sigterm_across_forks
from service.settings import BadSetting

SETTINGS = {
    "worker_class": LoopWorker,
    # Enough for the costliest request, and under the 10 seconds that Docker allows.
    "graceful_timeout": 8,
    # It wants a writable home directory.
    "control_socket_disable": True,
}


def listen(host: str, port: int) -> socket.socket:
    """Bound here, since gunicorn would retry for five seconds and could not report a port of 0."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        ipv4_too = address[0] == "::" and socket.has_dualstack_ipv6()
        # The default queue of 128 would turn a burst of clients away.
        return socket.create_server(
            address[:2], family=family, backlog=2048, dualstack_ipv6=ipv4_too
        )
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        detail = f"Cannot listen on {host!r}, port {port}: {cause}. Change --host or --port."
        raise BadSetting(detail) from None


def check_scratch_space() -> None:
    try:
        tempfile.gettempdir()
    except FileNotFoundError:
        raise BadSetting("No temporary folder is writable: set TMPDIR to one.") from None


def run(app: WSGIApplication, listener: socket.socket, workers: int) -> None:
    """Serve until told to stop. The app is loaded before the fork, so workers share its memory."""
    # Each worker has a CPU to itself already, so threads inside numpy would only contend.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    options = SETTINGS | {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "logger_class": _JsonLogger,
        "on_exit": lambda master: shutil.rmtree(default_folder(master.pid), ignore_errors=True),
    }
    hold_sigterm_across_forks()
    # What is loaded by now lives for ever, so no collection need look at it again.
    gc.freeze()
    _Gunicorn(app, options).run()


class _JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        for name in ("gunicorn.error", "asyncio"):
            send_to_standard_error(logging.getLogger(name))


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: WSGIApplication, options: dict[str, Any]) -> None:
        self.app, self.options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self.app
