"""A studio's contract tests on the real service, started as the guide shows."""

import re
import shutil

from tests.support.contract import GUIDE
from tests.support.server import ROOT, free_port, is_closed, wait_until
from tests.support.tools import committed_copy, run

PROJECT = ROOT / "examples/clients/vitest"


def test_the_vitest_project_and_the_lines_for_ci_start_the_service_and_stop_it(
    tmp_path, monkeypatch
):
    project = shutil.copytree(
        PROJECT, tmp_path / "project", ignore=shutil.ignore_patterns("node_modules")
    )
    monkeypatch.setenv("SERVICE_SOURCE", committed_copy(tmp_path / "checkout"))
    run("npm", "install", "--prefer-offline", "--no-audit", cwd=project)
    (project / "address.test.js").write_text(
        'import { test } from "vitest"; test("address", () => console.log(process.env.API_URL));'
    )
    printed = run("npm", "test", "--", "--reporter=verbose", "--no-color", cwd=project)
    assert "4 passed" in printed
    wait_until(lambda: is_closed(int(re.search(r"127.0.0.1:(\d+)", printed)[1])))

    port, (lines,) = free_port(), re.findall(r"```bash\n(uvx.*?)```", GUIDE, re.DOTALL)
    (project / "vitest.config.js").unlink()
    lines = lines.replace("8000", str(port)).replace("git+URL", '"$SERVICE_SOURCE"')
    assert "passed" in run("bash", "-e", "-c", lines, cwd=project)
    wait_until(lambda: is_closed(port))


def test_the_pytest_project_passes_beside_a_users_own_service(tmp_path, monkeypatch):
    project = shutil.copytree(ROOT / "examples/clients/pytest", tmp_path / "project")
    (project / "service.py").write_text("OWNER = 'the user'")
    (project / "gunicorn.conf.py").write_text("raise SystemExit('not for this service')")
    (project / "test_mine.py").write_text(
        "import service\ndef test_it(api_url): print(api_url); assert service.OWNER"
    )
    monkeypatch.setenv("SERVICE_SOURCE", committed_copy(tmp_path / "checkout"))
    own_settings = "env", f"PYTHONPATH={project}", f"LCR_SECRET_KEYS={'k' * 32}"
    tool = "uvx", "--with-requirements", "requirements.txt", "pytest"
    printed = run(*own_settings, *tool, "-s", cwd=project)
    assert "4 passed" in printed
    wait_until(lambda: is_closed(int(re.search(r"127.0.0.1:(\d+)", printed)[1])))
