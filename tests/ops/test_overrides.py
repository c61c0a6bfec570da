"""If gunicorn renamed a private name that we rely on, a limit would vanish without a word."""

import inspect
import re

import pytest

from service.ops.connection import Connection
from service.ops.logs import JsonLogger
from service.ops.worker import Worker

# Those of our own, which gunicorn knows nothing of.
OURS = {"_head_room", "_start_queue"}


@pytest.mark.parametrize("ours", [Connection, Worker, JsonLogger])
def test_gunicorn_still_has_and_uses_each_name_that_we_override_or_read(ours):
    stock = ours.__base__
    source = inspect.getsource(stock)
    overridden = {name for name, value in vars(ours).items() if inspect.isfunction(value)} - OURS
    private = set(re.findall(r"\.(_[a-z]\w+)", inspect.getsource(ours))) - OURS
    assert overridden
    assert [name for name in overridden if not hasattr(stock, name)] == []
    assert [name for name in private if not re.search(rf"self\.{name}\b", source)] == []


def test_gunicorns_worker_still_makes_its_servers_where_we_put_our_connection():
    assert "self.loop.create_server(" in inspect.getsource(Worker.__base__)
