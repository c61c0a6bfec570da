import ast
import re
import sys

import pytest

from tests.support.server import ROOT

# Each part may import only what stands beside it here, itself and the standard library.
ALLOWED = {
    "game": set(),
    "fairness": {"game", "cryptography", "orjson"},
    "odds": {"game", "cachetools", "numpy"},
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


WEB = ROOT / "service/web"
# Each folder of JavaScript may load only itself, and the folders of `service/web` beside it here.
MAY_LOAD = {
    WEB / "verify": [],
    WEB / "shared": ["verify"],
    WEB / "table": ["shared", "verify"],
    ROOT / "examples/rooms/static": ["shared", "verify"],
    ROOT / "examples/house/static": ["verify"],
}
SPECIFIER = re.compile(r"""(?:\bfrom |\bimport[ (])["']([^"' ]+)["']""")


@pytest.mark.parametrize("folder", MAY_LOAD, ids=lambda folder: str(folder.relative_to(ROOT)))
def test_scripts_import_one_way(folder):
    allowed = [folder, *(WEB / name for name in MAY_LOAD[folder])]
    imports = [(f, name) for f in folder.rglob("*.js") for name in SPECIFIER.findall(f.read_text())]
    assert imports
    for file, name in imports:
        # The examples serve those folders beside their own.
        served = re.match(r"\.\./(?:web/)?(.*)", name) if WEB not in folder.parents else None
        target = (WEB / served[1] if served else file.parent / name).resolve()
        assert target.is_file(), (file, name)
        assert any(each in target.parents for each in allowed), (file, name)


def test_few_scripts_lie_loose_and_the_manual_holds_no_programs():
    assert len(list(WEB.glob("*.js"))) <= 3
    assert {file.suffix for file in (ROOT / "docs").iterdir()} == {".md", ".png"}
