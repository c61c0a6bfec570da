import os

import pytest
from hypothesis import HealthCheck, settings

# The cores are busy with other tests, so threads inside numpy would only contend.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.fixtures"]
