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


def test_the_guide_shows_the_projects_own_set_up():
    for name in ("service.js", "vitest.config.js"):
        assert (PROJECT / name).read_text() in GUIDE
