import os

SERVICE = os.environ.get("ROOMS_SERVICE", "http://127.0.0.1:8000").rstrip("/")

wsgi_app = "relay:app"
# gunicorn's usual address is also the service's.
if "PORT" not in os.environ and SERVICE.endswith(("//127.0.0.1:8000", "//localhost:8000")):
    bind = "127.0.0.1:8080"
# One process, since it keeps the clock and wakes the streams. Each stream holds a thread.
workers = 1
worker_class = "gthread"
threads = 232
# Streams last far longer than this. Phones connect again, and lose nothing.
graceful_timeout = 1
control_socket_disable = True
