import os
import sqlite3
from contextlib import closing

from settings import DATABASE, SERVICE

wsgi_app = "relay:app"
# gunicorn's usual address is also the service's.
if "PORT" not in os.environ and SERVICE.endswith(("//127.0.0.1:8000", "//localhost:8000")):
    bind = "127.0.0.1:8080"
# One process, since it keeps the clock and wakes the streams. Each stream holds a thread.
workers = 1
worker_class = "gthread"
threads = 320
# Streams last far longer than this. Phones connect again, and lose nothing.
graceful_timeout = 1
control_socket_disable = True


def on_exit(_: object) -> None:
    """So that the database's own file holds every room. The worker may have been killed."""
    with closing(sqlite3.connect(DATABASE)) as db:
        db.execute("PRAGMA wal_checkpoint")
