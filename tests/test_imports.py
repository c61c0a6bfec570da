import ast
import re
import sys

import pytest

from tests.support.server import ROOT

# Each part may import only what stands beside it here, itself and the standard library.
ALLOWED = {
    "game": set(),
    "fairness": {"game", "cryptography", "msgspec"},
    "odds": {"game", "cachetools", "numpy"},
    "settings": {"fairness", "gunicorn"},
    "ops": {"game", "odds", "settings", "flask", "gunicorn", "prometheus_client", "werkzeug"},
    "api": {"game", "fairness", "odds", "ops", "settings"}
    | {"apispec", "cachetools", "flask", "jiter", "marshmallow", "msgspec", "werkzeug", "yaml"},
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


EXAMPLES = ROOT / "examples"
# Beside itself, the standard library and its `requirements.txt`.
ALSO_IN_EXAMPLES = {
    "house": {"click", "itsdangerous", "werkzeug"},
    "rooms": {"werkzeug"},
    "clients": {"lcr_client", "openapi_client"},
    "examples": {"cryptography"},
}


@pytest.mark.parametrize("file", sorted(EXAMPLES.rglob("*.py")), ids=lambda f: f.name)
def test_an_example_needs_nothing_of_the_project_but_its_own_folder(file):
    own = {each.stem for each in file.parent.glob("*.py")}
    for listed in file.parent.glob("requirements.txt"):
        own |= set(re.findall(r"^\w+", listed.read_text(), re.MULTILINE))
    used = {name.partition(".")[0] for name in imported(file)} - sys.stdlib_module_names
    assert used - own <= ALSO_IN_EXAMPLES.get(file.parent.name, set())


WEB = ROOT / "service/web"
# Each folder of JavaScript may load only itself, these parts of `service/web`, and these packages.
MAY_LOAD = {
    WEB / "verify": ([], []),
    WEB / "shared": (["verify"], []),
    WEB / "table": (["shared", "verify"], []),
    ROOT / "player": (["verify"], ["@noble/", "fflate/"]),
    EXAMPLES / "rooms/static": (["shared", "verify"], []),
    EXAMPLES / "house/static": (["verify/player.js"], []),
    EXAMPLES / "mock": ([], ["node:"]),
    EXAMPLES / "clients/vitest": ([], ["node:", "vitest"]),
}
SPECIFIER = re.compile(r"""(?:\bfrom |\bimport[ (])["']([^"' ]+)["']""")


@pytest.mark.parametrize("folder", MAY_LOAD, ids=lambda folder: str(folder.relative_to(ROOT)))
def test_scripts_import_one_way(folder):
    parts, packages = MAY_LOAD[folder]
    allowed = {folder, *(WEB / name for name in parts)}
    files = [f for f in folder.rglob("*js") if "node_modules" not in f.parts and f.is_file()]
    imports = [(f, name) for f in files for name in SPECIFIER.findall(f.read_text())]
    assert imports
    for file, name in imports:
        if name.startswith(tuple(packages)):
            continue
        # The examples serve those folders beside their own.
        served = re.match(r"\.\./(?:web/)?(.*)", name) if folder.name == "static" else None
        target = (WEB / served[1] if served else file.parent / name).resolve()
        assert target.is_file(), (file, name)
        assert allowed & {target, *target.parents}, (file, name)


def test_the_files_of_verify_import_only_what_stands_above_them_in_its_readme():
    rows = re.findall(r"^\|.*\| (`.*`) \|$", (WEB / "verify/README.md").read_text(), re.MULTILINE)
    rank = {name: row for row, names in enumerate(rows) for name in re.findall("`(.+?)`", names)}
    assert sorted(rank) == sorted(file.name for file in (WEB / "verify").glob("*.js"))
    for name in rank:
        text = (WEB / "verify" / name).read_text()
        assert [x for x in SPECIFIER.findall(text) if rank[x[2:]] > rank[name]] == [], name
        assert rank[name] == rank["main.js"] or "document." not in text, name


def test_few_scripts_lie_loose_and_the_manual_holds_no_programs():
    assert len(list(WEB.glob("*.js"))) <= 3
    assert {file.suffix for file in (ROOT / "docs").iterdir()} == {".md", ".png"}
