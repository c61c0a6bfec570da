"""A PostgreSQL server of the test's own, on a socket in a temporary folder."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.server import free_port, is_closed, wait_until

# It refuses to run as root.
USER = "postgres" if os.geteuid() == 0 else None


@contextmanager
def postgres(port=None):
    """With a port, it listens on loopback instead."""
    # Debian keeps it off the path.
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=""
    )
    assert found, "install PostgreSQL"
    with TemporaryDirectory() as folder:
        if USER:
            shutil.chown(folder, USER)

        def pg_ctl(*arguments):
            command = [found, "--silent", "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=USER, cwd=folder, check=True, timeout=120)

        pg_ctl("init", "-o", "--username house --auth trust --encoding UTF8 --no-sync")
        listening = f"-h 127.0.0.1 -p {port}" if port else "-h ''"
        pg_ctl("start", "--log", f"{folder}/log", "-o", f"{listening} -k {folder}")
        try:
            place = f"127.0.0.1:{port}/postgres" if port else f"/postgres?host={folder}"
            yield f"postgresql+psycopg://house@{place}"
        finally:
            pg_ctl("stop", "--mode", "immediate")


@contextmanager
def pgbouncer(address):
    """In front of `postgres()`, in transaction mode, with fewer connections than it has clients."""
    folder, port = address.rpartition("=")[2], free_port()
    Path(folder, "pgbouncer.ini").write_text(
        f"[databases]\npostgres = host={folder} user=house\n[pgbouncer]\nauth_type = any\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
    )
    command = [shutil.which("pgbouncer") or "/usr/sbin/pgbouncer", "--quiet", "pgbouncer.ini"]
    with subprocess.Popen(command, user=USER, cwd=folder) as running:
        try:
            wait_until(lambda: not is_closed(port))
            yield f"postgres://house@127.0.0.1:{port}/postgres"
        finally:
            running.kill()
