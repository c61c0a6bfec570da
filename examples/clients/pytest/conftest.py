"""Starts the real service once for all the tests, and stops it afterwards."""

import os
import re
import subprocess
from collections.abc import Iterator

import pytest
from lcr import Client


@pytest.fixture(scope="session")
def api_url(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    source = os.environ.get("SERVICE_SOURCE")
    if not source:
        pytest.exit("Set SERVICE_SOURCE to git+ and the repository's URL.")
    serve = ["left-center-right", "serve", "--port", "0", "--workers", "1", "--example-key"]
    # Your own settings, modules and gunicorn.conf.py must not reach the service.
    yours = ("LCR_", "GUNICORN_", "PYTHONPATH")
    env = {name: value for name, value in os.environ.items() if not name.startswith(yours)}
    with subprocess.Popen(
        ["uvx", "--from", source, *serve],
        cwd=tmp_path_factory.mktemp("service"),
        env=env | {"LCR_ACCESS_LOG": "off"},
        stdout=subprocess.PIPE,
        text=True,
    ) as service:
        try:
            # Once it listens, it prints one line with its address.
            address = service.stdout and re.search(r"http://[^/ ]+", service.stdout.readline())
            if not address:
                pytest.fail("The service did not start.")
            yield address[0]
        finally:
            service.terminate()


@pytest.fixture
def api(api_url: str) -> Iterator[Client]:
    client = Client(api_url)
    yield client
    client.session.close()
