import pytest

from tests.support.house import House


@pytest.fixture
def new_house(server, tmp_path):
    return lambda service=server.url, **settings: House(service, tmp_path / "db", **settings)


@pytest.fixture
def house(new_house):
    return new_house()
