"""Logs as JSON lines on standard error. A reader that falls behind never holds up a request."""

import json
import logging
import os
import threading
import time
import traceback
from collections.abc import Callable
from datetime import UTC, datetime
from queue import SimpleQueue

# A few megabytes, or a few seconds at full speed.
MAX_WAITING_LINES = 10_000
# A pipe keeps a write of up to this many bytes in one piece, even if other workers write too.
_ATOMIC_WRITE = 4096


class JsonLines(logging.Formatter):
    """One object a line, with a record's `fields` in it. Escaping keeps a caller's text as text."""

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if message.startswith("Invalid request from"):
            # gunicorn goes on to quote the bytes, which after a wrong Content-Length are a body.
            message = message.partition(": ")[0]
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": message,
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # Not the exception's own message, which may quote a body.
            line["exception"] = type(error).__name__
            frames = traceback.extract_tb(error.__traceback__)
            line["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line)


_JSON_LINES = JsonLines()


class _Writer:
    """A thread that writes lines, and the lines that wait for it."""

    def __init__(self, on_drop: Callable[[], None]) -> None:
        self.process = os.getpid()
        self._on_drop = on_drop
        # None asks the thread to end.
        self._lines: SimpleQueue[bytes | None] = SimpleQueue()
        self._dropped = self._reported = 0
        self._thread = threading.Thread(target=self._run, name="logs", daemon=True)
        self._thread.start()

    def add(self, line: bytes) -> None:
        if self._lines.qsize() < MAX_WAITING_LINES:
            self._lines.put(line)
        else:
            self._drop(1)

    def finish(self) -> None:
        """Write what is waiting, unless nobody reads it."""
        self._lines.put(None)
        self._thread.join(0.5)

    def _drop(self, lines: int) -> None:
        self._dropped += lines
        for _ in range(lines):
            self._on_drop()

    def _run(self) -> None:
        batch = b""
        while line := self._lines.get():
            if len(batch) + len(line) > _ATOMIC_WRITE:
                self._write(batch)
                batch = b""
            batch += line
            if self._lines.empty():
                self._write(batch)
                batch = b""
                # Lets lines gather, since waking for each would cost more than making it.
                time.sleep(0.01)
        self._write(batch)

    def _write(self, lines: bytes) -> None:
        try:
            while lines:
                lines = lines[os.write(2, lines) :]
            if unreported := self._dropped - self._reported:
                os.write(2, _dropped_line(unreported))
                self._reported += unreported
        except OSError:
            self._drop(lines.count(b"\n"))


def _dropped_line(dropped: int) -> bytes:
    record = {"levelname": "warning", "msg": "log lines dropped", "fields": {"lines": dropped}}
    return _line(logging.makeLogRecord(record))


def _line(record: logging.LogRecord) -> bytes:
    return f"{_JSON_LINES.format(record)}\n".encode()


class _Handler(logging.Handler):
    def __init__(self, on_drop: Callable[[], None]) -> None:
        super().__init__()
        self._on_drop = on_drop
        self._writer: _Writer | None = None

    def emit(self, record: logging.LogRecord) -> None:
        # A thread does not survive a fork, so each process starts its own.
        if not self._writer or self._writer.process != os.getpid():
            self._writer = _Writer(self._on_drop)
        self._writer.add(_line(record))

    def close(self) -> None:
        """The logging module calls this at exit."""
        writer, self._writer = self._writer, None
        if writer and writer.process == os.getpid():
            writer.finish()


def send_to_standard_error(
    logger: logging.Logger, on_drop: Callable[[], None] = lambda: None
) -> None:
    logger.handlers = [_Handler(on_drop)]


def log_as_json(on_drop: Callable[[], None]) -> None:
    """Set up the service's log, unless whoever hosts the app has."""
    logger = logging.getLogger("service")
    if not logger.handlers:
        logger.setLevel(logging.INFO)
        logger.propagate = False
        send_to_standard_error(logger, on_drop)
    for handler in logging.getLogger("gunicorn.error").handlers:
        handler.setFormatter(_JSON_LINES)
