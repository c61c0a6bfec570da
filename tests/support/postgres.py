"""A PostgreSQL server of the test's own, on a socket in a temporary folder."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def postgres():
    # Debian keeps it off the path.
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=""
    )
    assert found, "install PostgreSQL"
    # It refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def pg_ctl(*arguments):
            command = [found, "--silent", "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, timeout=120)

        pg_ctl("init", "-o", "--username house --auth trust --encoding UTF8 --no-sync")
        pg_ctl("start", "--log", f"{folder}/log", "-o", f"-h '' -k {folder}")
        try:
            yield f"postgresql+psycopg://house@/postgres?host={folder}"
        finally:
            pg_ctl("stop", "--mode", "immediate")
