wsgi_app = "front:from_settings()"
# One process, since it holds the people who wait and the seeds that have come.
workers = 1
threads = 16
graceful_timeout = 1
control_socket_disable = True
