import os
from typing import Any

wsgi_app = "app:create_app()"
# gunicorn's usual address is also the service's.
if "PORT" not in os.environ:
    bind = "127.0.0.1:8080"
workers = 2
threads = 32
# A wrong setting then stops it once, with one line.
preload_app = True
graceful_timeout = 5
control_socket_disable = True


def post_worker_init(worker: Any) -> None:
    from sweeper import Sweeper

    Sweeper(worker.wsgi.extensions["cardroom"]).start()
