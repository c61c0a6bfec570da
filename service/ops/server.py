"""gunicorn, with production defaults that its own settings override."""

import atexit
import gc
import os
import resource
import shutil
import socket
import sys
import tempfile
from typing import Any

from gunicorn.app.base import Application
from gunicorn.config import get_default_config_file
from gunicorn.util import import_app
from gunicorn.workers.gasgi import ASGIWorker

from service.settings import EXTENSION, METRICS_FOLDER, BadSetting

DEFAULTS = {
    "wsgi_app": "service.app:create_app()",
    "worker_class": "asgi",
    "asgi_lifespan": "off",
    # The C parser, if it is installed, drops some large requests on a connection that is reused.
    "http_parser": "python",
    # So that a request which is waiting its turn hears at once that its caller has hung up.
    "asgi_disconnect_grace_period": 0,
    # Longer than a load balancer's usual 60 seconds, so it never reuses a connection just closed.
    "keepalive": 75,
    # Enough for the costliest request, and under the 10 seconds that Docker allows.
    "graceful_timeout": 8,
    # A site's cookies all come in one header.
    "limit_request_field_size": 64 * 1024,
    # gunicorn's most, for a player's link whose `#` has been escaped.
    "limit_request_line": 8190,
    "logger_class": "service.ops.logs.JsonLogger",
    # It wants a writable home directory.
    "control_socket_disable": True,
}
# Each connection takes one. macOS allows no more.
OPEN_FILES = 10_240


class Server(Application):  # type: ignore[misc]
    """Settings rank as in gunicorn: `defaults`, a config file, GUNICORN_CMD_ARGS, then `flags`."""

    def __init__(self, defaults: dict[str, Any], flags: dict[str, Any]) -> None:
        self._defaults, self._flags = DEFAULTS | defaults, flags
        super().__init__(prog="GUNICORN_CMD_ARGS")

    def load_config(self) -> None:
        self._set(self._defaults)
        given = vars(self.cfg.parser().parse_args(self.cfg.get_cmd_args_from_env()))
        if file := given["config"] or get_default_config_file():
            self.load_config_from_file(file)
        self._set(given | self._flags)
        self.chdir()

    def _set(self, settings: dict[str, Any]) -> None:
        for name, value in settings.items():
            if value is not None and name in self.cfg.settings:
                self.cfg.set(name, value)

    def bind_to(self, listener: socket.socket) -> None:
        """As a flag, so that it outlasts a reload of the settings."""
        self._flags["bind"] = f"fd://{listener.detach()}"
        self._set(self._flags)

    def prepare(self) -> None:
        """Load the app before the fork, so that a bad setting stops it and workers share memory."""
        # prometheus_client reads this as it is imported.
        if METRICS_FOLDER not in os.environ:
            os.environ[METRICS_FOLDER] = self._temporary_folder()
        # Each worker has a CPU to itself already, so threads inside numpy would only contend.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # A quick request waits this long for the interpreter after each system call while another
        # thread computes. Python's 5 ms would add up over one request, and far less slows them all.
        sys.setswitchinterval(0.002)
        _raise_limit_on_open_files()
        self._app = import_app(self.cfg.wsgi_app)
        if not hasattr(self._app, "wsgi_app"):
            raise BadSetting("--app takes a Flask app. Put any middleware on its `wsgi_app`.")
        # What is loaded by now lives for ever, so no collection need look at it again.
        gc.freeze()

    def load(self) -> Any:
        from service.ops.adapter import Adapter

        # When the app was made, there was no log yet.
        if settings := self._app.extensions.get(EXTENSION):
            settings.log_key_ids()
        return Adapter(self._app) if issubclass(self.cfg.worker_class, ASGIWorker) else self._app

    def _temporary_folder(self) -> str:
        try:
            folder, master = tempfile.mkdtemp(prefix="left-center-right-"), os.getpid()
        except FileNotFoundError:
            raise BadSetting("No temporary folder is writable: set TMPDIR to one.") from None
        os.chown(folder, self.cfg.uid, self.cfg.gid)

        def remove() -> None:
            # A worker that exits must leave it for the others.
            if os.getpid() == master:
                shutil.rmtree(folder, ignore_errors=True)

        atexit.register(remove)
        return folder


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


def _raise_limit_on_open_files() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    if 0 <= soft < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
