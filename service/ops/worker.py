"""gunicorn's `asgi` worker, held to gunicorn's settings."""

import socket
import sys
from functools import partial
from ssl import SSLContext
from typing import Any

from gunicorn.arbiter import Arbiter
from gunicorn.workers.gasgi import ASGIWorker

from service.ops.connection import Connection

_GTHREAD = "Use `-k gthread` if you need it."
# The settings that this worker, or `serve` with it, never reads. Each has what to do instead.
IGNORED = {
    "worker_connections": "Limit connections in a proxy.",
    "threads": "It has as many as its queues need.",
    "sendfile": _GTHREAD,
    "casefold_http_method": _GTHREAD,
    "permit_obsolete_folding": _GTHREAD,
    "strip_header_spaces": _GTHREAD,
    "suppress_ragged_eofs": _GTHREAD,
    "do_handshake_on_connect": _GTHREAD,
    "tmp_upload_dir": "Bodies are held in memory.",
    "websocket_max_message_size": "It takes no WebSocket.",
}
# All that a connection has received is parsed in one go, which is slow for a body in tiny chunks.
_RECEIVE_BUFFER = 64 * 1024
# The kernel drops a client that takes nothing of its answer for this long.
UNREAD_MS = 60_000


class Worker(ASGIWorker):  # type: ignore[misc]
    sockets: list[Any]

    @classmethod
    def check_config(cls, cfg: Any, log: Any) -> None:
        for name, instead in IGNORED.items():
            if cfg.settings[name].value != cfg.settings[name].default:
                log.warning("%s has no effect on the asgi worker. %s", name, instead)
        if cfg.max_requests:
            log.warning(
                "max_requests: an idle connection delays each new worker by graceful_timeout, and "
                "requests wait meanwhile. Run several workers, with max_requests_jitter."
            )

    def run(self) -> None:
        create = partial(
            self.loop.create_server, partial(Connection, self), backlog=self.cfg.backlog
        )
        self.loop.create_server = lambda _stock_connection, **options: create(**options)
        for listener in self.sockets:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER)
            if sys.platform == "linux" and listener.family != socket.AF_UNIX:
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_MS)
        super().run()

    def _get_ssl_context(self) -> SSLContext | None:
        """The stock worker serves cleartext when it cannot load a certificate."""
        if not self.cfg.is_ssl:
            return None
        # `app.tls` is the last one that the master could load.
        context: SSLContext | None = super()._get_ssl_context() or self.app.tls
        return context or sys.exit(Arbiter.WORKER_BOOT_ERROR)
