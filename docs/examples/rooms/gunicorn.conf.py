wsgi_app = "relay:app"
# One process, since it keeps the clock and wakes the streams. Each stream holds a thread.
workers = 1
worker_class = "gthread"
threads = 232
# A stream never ends by itself. Phones connect again, and lose nothing.
graceful_timeout = 1
control_socket_disable = True
