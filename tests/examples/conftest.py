import importlib

import games
import pytest
import settings

from tests.support.house import House


@pytest.fixture
def new_house(server, tmp_path):
    return lambda service=server.url, **settings: House(service, tmp_path / "db", **settings)


@pytest.fixture
def house(new_house):
    return new_house()


@pytest.fixture
def relay_app(monkeypatch):
    """The relay's module, in this process. A test may replace its store, presence and service."""
    monkeypatch.setattr(settings, "DATABASE", ":memory:")
    module = importlib.import_module("relay")
    for owner, name in ((games, "call"), (module, "store"), (module, "presence")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    return module
