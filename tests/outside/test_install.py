import shutil
import sys

import pytest

from tests.support.client import SPEC, Client
from tests.support.games import table
from tests.support.server import ROOT, Process, free_port
from tests.support.tools import committed, run


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_when_installed_outside_the_checkout(source, tmp_path):
    project, venv = tmp_path / "project", tmp_path / "venv"
    shutil.copytree(ROOT / "service", project / "service")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, project)
    if source == "wheel":
        run("pip", "wheel", "--no-deps", project, cwd=tmp_path)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = committed(project)
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    # uv is many times quicker at the libraries. The project itself is installed as users do it.
    run("uv", "pip", "install", "--python", venv, "-r", ROOT / "requirements/run.txt")
    run("pip", "--python", venv, "install", package)
    shutil.rmtree(project)

    port = free_port()
    command = [venv / "bin/left-center-right", "serve"]
    with Process(command, port, PORT=str(port)) as server, Client(server.url) as client:
        assert client.get("/openapi.json").json()["paths"] == SPEC["paths"]
        for page in (
            "/",
            "/verify/",
            "/verify/checker.js",
            "/verify/player.js",
            "/docs",
            "/docs/swagger-ui-bundle.js",
        ):
            assert client.get(page).status_code == 200
        assert client.ok("odds", state=table())["method"] == "exact"


def test_a_checkout_that_was_moved_or_copied_makes_its_environment_again(tmp_path):
    def would_make(folder):
        return "-m venv --clear" in run("make", "--dry-run", "run", cwd=folder)

    first = tmp_path / "first one"
    for name in ("Makefile", "pyproject.toml", "requirements/run.txt", ".venv/bin/pip"):
        (first / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(shutil.which("true") if name.endswith("pip") else ROOT / name, first / name)
    # With `true` for Python and pip, this runs only the Makefile's own part.
    run("make", "PYTHON=true", ".venv/run.done", cwd=first)
    assert not would_make(first)
    assert would_make(shutil.copytree(first, tmp_path / "copied"))
    assert would_make(first.rename(tmp_path / "moved"))


def test_an_install_of_the_node_packages_that_was_cut_off_is_made_again(tmp_path):
    def would_install():
        return "npm ci" in run(
            "make", "--dry-run", "--old-file=.venv/test.done", "pages", cwd=tmp_path
        )

    for name in ("Makefile", "package-lock.json"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "node_modules/esbuild").mkdir(parents=True)
    assert would_install()
    (tmp_path / "node_modules/.done").touch()
    assert not would_install()
