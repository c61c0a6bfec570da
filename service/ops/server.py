"""gunicorn, with production settings."""

import logging
import os
import shutil
import socket
import tempfile
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

from service.ops.logs import format_as_json
from service.ops.metrics import shared_folder
from service.settings import BadSetting

SETTINGS = {
    # gthread, with a thread for each slow client. Under gevent one odds request would block all.
    "worker_class": "service.ops.server.Worker",
    "threads": 64,
    # Longer than a load balancer's usual 60 seconds, so it never reuses a connection just closed.
    "keepalive": 75,
    # Enough for the costliest request, and under the 10 seconds that Docker allows.
    "graceful_timeout": 8,
    # It wants a writable home directory.
    "control_socket_disable": True,
}


def listen(host: str, port: int) -> socket.socket:
    """Bound here, since gunicorn would retry for five seconds and could not report a port of 0."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family)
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
        "on_exit": lambda master: shutil.rmtree(shared_folder(master.pid), ignore_errors=True),
    }
    _Gunicorn(app, options).run()


class Worker(ThreadWorker):  # type: ignore[misc]
    """gthread, but waiting for a client to hang up on that client's own thread.

    The stock worker waits on its main thread, for up to two seconds in which it serves nobody.
    """

    def handle(self, conn: Any) -> Any:
        kept = super().handle(conn)
        if not kept:
            with suppress(OSError):
                close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return kept


class _JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        format_as_json(logging.getLogger("gunicorn.error"))


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: WSGIApplication, options: dict[str, Any]) -> None:
        self.app, self.options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self.app
