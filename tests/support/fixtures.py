import pytest

from tests.support.client import Client
from tests.support.games import KEY
from tests.support.server import serve


@pytest.fixture(scope="session")
def server():
    with serve(LCR_SECRET_KEYS=KEY) as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    with Client(server.url) as connected:
        yield connected


@pytest.fixture(scope="session")
def keyless_server():
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def keyless(keyless_server):
    with Client(keyless_server.url) as connected:
        yield connected
