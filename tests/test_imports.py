import ast
import sys

import pytest

from tests.support.server import ROOT

# Each part may import only what stands beside it here, itself and the standard library.
ALLOWED = {
    "game": set(),
    "fairness": {"game", "cryptography", "orjson"},
    "odds": {"game", "numpy"},
    "settings": {"fairness", "gunicorn"},
    "ops": {"game", "odds", "settings", "flask", "gunicorn", "prometheus_client", "werkzeug"},
    "api": {"game", "fairness", "odds", "ops", "settings"}
    | {"apispec", "flask", "jiter", "marshmallow", "orjson", "werkzeug", "yaml"},
    "app": {"api", "game", "ops", "settings", "flask", "werkzeug"},
    "cli": {"game", "fairness", "odds", "ops", "settings", "api", "click", "gunicorn"},
}


def imported(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would slip past this test"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("file", sorted((ROOT / "service").rglob("*.py")), ids=lambda f: f.name)
def test_imports_run_one_way(file):
    part = file.relative_to(ROOT / "service").parts[0].removesuffix(".py")
    used = {name.removeprefix("service.").partition(".")[0] for name in imported(file)}
    assert used - sys.stdlib_module_names - {part} <= ALLOWED.get(part, set())
