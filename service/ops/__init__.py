"""Running the service: gunicorn, logs and metrics."""
