"""gunicorn's HTTP/1 connection, with limits on a request's head that it lacks."""

from gunicorn.asgi.protocol import ASGIProtocol

from service.ops.uploads import STALL_SECONDS

MAX_HEAD = 128 * 1024


class Connection(ASGIProtocol):  # type: ignore[misc]
    _head_room = MAX_HEAD

    def _start_http1(self, buffered: bytes = b"") -> None:
        # gunicorn times out a silent client only after a first answer. This times the first too.
        seconds = self.cfg.keepalive or STALL_SECONDS
        self._keepalive_handle = self.worker.loop.call_later(seconds, self._keepalive_timeout)
        super()._start_http1(buffered)

    def _feed_callback_parser(self, data: bytes) -> bool:
        feed = super()._feed_callback_parser
        if self._current_request:
            return bool(feed(data))
        head, rest = data[: self._head_room], data[self._head_room :]
        if not feed(head):
            return False
        self._head_room = MAX_HEAD if self._current_request else self._head_room - len(head)
        if not self._head_room:
            self._send_error_response(431, f"Send at most {MAX_HEAD:,} bytes of headers.")
            self._close_transport()
            return False
        return not rest or bool(feed(rest))
