"""The logs of `serve`: JSON lines, of which a stuck reader never holds up a request."""

import atexit
import json
import logging
import os
import re
import select
import sys
import time
import traceback
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from typing import Any

from gunicorn.glogging import Logger

from service.ops import metrics

# About ten megabytes, or a few seconds at full speed.
MAX_WAITING_LINES = 10_000
# Enough for every route, and too little of a player's link to give away a name.
_LOGGED_CHARACTERS = 40
# These messages of gunicorn's go on to quote a URL or, after a wrong Content-Length, a body.
_BEFORE_A_QUOTE = re.compile(r"Error handling request|Invalid request from \S*(?=: )")


def for_the_log(path: str) -> str:
    """Mail and chat can mangle a player's link, so that it ends up in a path or a query."""
    return path.partition("?")[0][:_LOGGED_CHARACTERS]


class JsonLines(logging.Formatter):
    """One object a line, with a record's `fields` in it. Escaping keeps a caller's text as text."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            **(getattr(record, "fields", None) or {"message": record.getMessage()}),
        }
        if harmless := _BEFORE_A_QUOTE.match(line.get("message", "")):
            line["message"] = harmless[0]
        if record.exc_info and (error := record.exc_info[1]):
            # Not the exception's own message, which may quote a body.
            line["exception"] = type(error).__name__
            frames = traceback.extract_tb(error.__traceback__)
            line["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line)


class _BoundedQueueHandler(QueueHandler):
    queue: SimpleQueue[logging.LogRecord]
    _dropped = 0

    def prepare(self, record: logging.LogRecord) -> logging.LogRecord:
        """The record stays in this process, so it need not be flattened into text."""
        return record

    def enqueue(self, record: logging.LogRecord) -> None:
        if self.queue.qsize() >= MAX_WAITING_LINES:
            self._dropped += 1
            metrics.count_dropped_line()
            return
        self.queue.put(record)
        if dropped := self._dropped:
            self._dropped = 0
            fields = {"message": "log lines dropped", "lines": dropped}
            self.queue.put(logging.makeLogRecord({"levelname": "WARNING", "fields": fields}))


class _Listener(QueueListener):
    queue: SimpleQueue[logging.LogRecord]

    def dequeue(self, block: bool) -> logging.LogRecord:
        record = self.queue.get(block)
        if self.queue.empty():
            # Lets lines gather, since waking for each costs more than writing it.
            time.sleep(0.05)
        return record


class JsonLogger(Logger):  # type: ignore[misc]
    """gunicorn's `logger_class`. The app's lines go wherever gunicorn's own do."""

    def __init__(self, cfg: Any) -> None:
        super().__init__(cfg)
        if not _has_own_config(cfg):
            self.error_log.addFilter(lambda _: cfg.errorlog != "-" or _stderr_has_room())
            # Only in a worker: a thread in the master would make its forks unsafe.
            os.register_at_fork(after_in_child=self._start_queue)

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        if not _has_own_config(cfg):
            logging.getLogger("service").setLevel(self.loglevel)
            for handler in self.error_log.handlers:
                handler.setFormatter(JsonLines())

    def atoms(self, *exchange: Any) -> dict[str, Any]:
        """The fields of gunicorn's own access log."""
        atoms: dict[str, Any] = super().atoms(*exchange)
        method, _, rest = atoms["r"].partition(" ")
        target, _, version = rest.rpartition(" ")
        line = f"{method} {for_the_log(target)} {version}"
        path, referrer = for_the_log(atoms["U"] or ""), for_the_log(atoms["f"])
        return atoms | {"r": line, "U": path, "q": "", "f": referrer}

    def _start_queue(self) -> None:
        waiting: SimpleQueue[logging.LogRecord] = SimpleQueue()
        logging.getLogger().addHandler(_BoundedQueueHandler(waiting))
        listener = _Listener(waiting, *self.error_log.handlers)
        listener.start()
        atexit.register(listener.stop)


def _has_own_config(cfg: Any) -> bool:
    return bool(cfg.logconfig or cfg.logconfig_dict or cfg.logconfig_json)


def _stderr_has_room() -> bool:
    """gunicorn's few lines take no queue, and a master that waits on a full pipe cannot stop."""
    return bool(select.select([], [sys.stderr], [], 0)[1])
