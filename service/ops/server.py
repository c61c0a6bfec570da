"""gunicorn, with production defaults that its own settings override."""

import atexit
import gc
import logging
import os
import resource
import shutil
import socket
import sys
import tempfile
from contextlib import suppress
from typing import Any

from gunicorn.app.base import Application
from gunicorn.util import import_app
from gunicorn.workers.gasgi import ASGIWorker

from service.ops.tls import checked_context
from service.ops.unsupported_settings import require_a_fit_worker, unheeded
from service.settings import EXTENSION, METRICS_FOLDER, BadSetting, Settings

DEFAULTS = {
    "wsgi_app": "service.app:create_app()",
    "worker_class": "asgi",
    # So that a bad setting stops start-up, and workers share memory.
    "preload_app": True,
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
    # The stock hook logs each path at level debug, and a path may hold a player's link.
    "pre_request": lambda worker, request: None,
    # It wants a writable home directory.
    "control_socket_disable": True,
}
# Each connection takes one. macOS allows no more.
OPEN_FILES = 10_240

log = logging.getLogger("gunicorn.error")


class Server(Application):  # type: ignore[misc]
    """Settings rank as in gunicorn: `defaults`, a config file, GUNICORN_CMD_ARGS, then `flags`."""

    def __init__(
        self, defaults: dict[str, Any], flags: list[str], environ: dict[str, str], app: str | None
    ) -> None:
        """`environ` is the environment that the command was started with."""
        self._defaults, self._flags, self._environ = DEFAULTS | defaults, flags, environ
        self._app_name = app
        self._app: Any = None
        # prometheus_client reads this as it is imported, which a config file may do.
        self._folder = None if METRICS_FOLDER in os.environ else _make_metrics_folder()
        self._master = os.getpid()
        atexit.register(self._remove_folder)
        super().__init__(prog="GUNICORN_CMD_ARGS")

    def init(self, *_: Any) -> dict[str, Any]:
        return self._defaults

    def load_config(self) -> None:
        # gunicorn reads its flags from there. SIGUSR2 needs the real ones back.
        typed, sys.argv = sys.argv, [sys.argv[0], *self._flags]
        super().load_config()
        sys.argv, self.cfg.env_orig = typed, self._environ
        os.environ.update(self.cfg.env)
        # `prepare` reports a class that cannot be loaded.
        with suppress(RuntimeError):
            if self.cfg.worker_class is ASGIWorker:
                self.cfg.set("worker_class", "service.ops.worker.Worker")
        self.warnings = list(unheeded(self.cfg, DEFAULTS["logger_class"]))
        self.cfg.set("preload_app", not self.cfg.reload)
        # `listen` honors it. gunicorn would leave the master no socket to hand on at a signal.
        self.reuse_port = self.cfg.reuse_port
        self.cfg.set("reuse_port", False)
        own_hook = self.cfg.on_starting

        def on_starting(arbiter: Any) -> None:
            # Under `--daemon`, this is no longer the process that made the folder.
            self._master = os.getpid()
            own_hook(arbiter)

        self.cfg.set("on_starting", on_starting)

    def bind_to(self, listener: socket.socket) -> None:
        """As a flag, so that it outlasts a reload of the settings."""
        self._flags += ["--bind", f"fd://{listener.detach()}"]
        self.cfg.set("bind", self._flags[-1])

    def prepare(self) -> None:
        """Whatever can stop start-up, before anything listens or `--daemon` hides the errors."""
        require_a_fit_worker(self.cfg)
        self.tls = checked_context(self.cfg)
        if self._folder:
            os.chown(self._folder, self.cfg.uid, self.cfg.gid)
        # Each worker has a CPU to itself already, so threads inside numpy would only contend.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # A quick request waits this long for the interpreter after each system call while another
        # thread computes. Python's 5 ms would add up over one request, and far less slows them all.
        sys.setswitchinterval(0.002)
        _raise_limit_on_open_files()
        if self.cfg.pythonpath:
            sys.path[:0] = map(os.path.abspath, reversed(self.cfg.pythonpath.split(",")))
        # There is no log yet, so `load` says again what the app says as it is made.
        logging.getLogger("service").addHandler(logging.NullHandler())
        if self.cfg.preload_app:
            self._import_app()

    def load(self) -> Any:
        if not self._app:
            # Under `--reload`. The master has imported some of these, which may have been edited.
            for name in [name for name in sys.modules if name.startswith("service.")]:
                del sys.modules[name]
            self._import_app()
        from service.ops.adapter import Adapter

        for warning in self.warnings:
            log.warning(warning)
        self._log_keys()
        return Adapter(self._app) if issubclass(self.cfg.worker_class, ASGIWorker) else self._app

    def reload(self) -> None:
        """On SIGHUP. The new workers are forked from this process, so they get what it holds."""
        super().reload()
        try:
            self.tls = checked_context(self.cfg)
        except BadSetting as error:
            log.error("The old certificate goes on. %s", error)
        try:
            if settings := self.settings:
                self._app.extensions[EXTENSION] = settings.with_keys_read_again()
        except BadSetting as error:
            log.error("The old keys go on. %s", error)
        self._log_keys()

    @property
    def settings(self) -> Settings | None:
        """The service's own, once the app is loaded."""
        return self._app.extensions.get(EXTENSION) if self._app else None

    def _import_app(self) -> None:
        self._app = import_app(self._app_name or self.cfg.wsgi_app)
        if not hasattr(self._app, "wsgi_app"):
            raise BadSetting("--app takes a Flask app. Put any middleware on its `wsgi_app`.")
        # What is loaded by now lives for ever, so no collection need look at it again.
        gc.freeze()

    def _log_keys(self) -> None:
        if settings := self.settings:
            settings.log_keys(log)

    def _remove_folder(self) -> None:
        # A worker that exits must leave it for the others.
        if self._folder and os.getpid() == self._master:
            shutil.rmtree(self._folder, ignore_errors=True)


def _make_metrics_folder() -> str:
    try:
        folder = tempfile.mkdtemp(prefix="left-center-right-")
    except FileNotFoundError:
        raise BadSetting("No temporary folder is writable: set TMPDIR to one.") from None
    os.environ[METRICS_FOLDER] = folder
    return folder


def listen(host: str, port: int, backlog: int = 2048, reuse_port: bool = False) -> socket.socket:
    """Bound here, since gunicorn would retry for five seconds and could not report a port of 0."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        ipv4_too = address[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(
            address[:2],
            family=family,
            backlog=backlog,
            reuse_port=reuse_port,
            dualstack_ipv6=ipv4_too,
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
