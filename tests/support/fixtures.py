import pytest
import requests

from tests.support.client import Client
from tests.support.games import KEY
from tests.support.server import ROOT, serve


@pytest.fixture(scope="session")
def shared_server():
    flags = ("--app", "tests.support.seeded_app:app")
    with serve(flags=flags, PYTHONPATH=str(ROOT), LCR_SECRET_KEYS=KEY) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """It has a key, and gives each test the same dice and game ids."""
    requests.post(f"{shared_server.url}/reseed", timeout=30).raise_for_status()
    return shared_server


@pytest.fixture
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
