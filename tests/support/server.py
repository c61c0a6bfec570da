"""A real server on loopback."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import requests

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
COMMAND = str(BIN / "left-center-right")


def environment(**settings):
    """This process's environment, less any settings that the developer has exported."""
    ours = ("LCR_", "PORT", "PROMETHEUS_", "GUNICORN_", "WEB_CONCURRENCY")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | settings


def run_command(*args, stdin=b"", **settings):
    done = subprocess.run(
        [COMMAND, *args], input=stdin, capture_output=True, env=environment(**settings), timeout=60
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


# Each of pytest's workers has its own, below the ports that the system hands to clients.
_FIRST_PORT = 20_000 + 500 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw-1")[2:])
_ports = cycle(range(_FIRST_PORT, _FIRST_PORT + 500))


def free_port():
    for port in islice(_ports, 500):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("no port is free")


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return found


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


class Process:
    """A program that listens on a port of loopback. It is stopped by its id on the way out."""

    def __init__(self, command, port, probe="/healthz", cwd=None, pass_fds=(), **settings):
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.out, self.err = Path(self.folder.name, "out"), Path(self.folder.name, "err")
        with self.out.open("w") as out, self.err.open("w") as err:
            self.process = subprocess.Popen(
                command,
                stdout=out,
                stderr=err,
                pass_fds=pass_fds,
                start_new_session=True,
                cwd=cwd or self.folder.name,
                env=environment(TMPDIR=self.folder.name, **settings),
            )
        try:
            wait_until(lambda: self._answers(probe), 60)
        except BaseException:
            self.stop()
            raise

    def _answers(self, probe):
        assert self.process.poll() is None, self.err.read_text()
        try:
            requests.get(self.url + probe, timeout=10)
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            return False
        return True

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=20)

    def workers(self):
        """The ids of the workers that are running. The log that names them lags a little."""
        pattern = r"Booting worker with pid: (\d+)"
        booted = wait_until(lambda: re.findall(pattern, self.err.read_text()))
        return [pid for pid in map(int, booted) if is_running(pid)]

    def log(self):
        lines = self.err.read_text().splitlines(keepends=True)
        return [json.loads(line) for line in lines if line.endswith("\n")]

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # With its workers, and at once: a graceful stop takes a second or more.
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.folder.cleanup()


# A gigabyte of writable memory, which counts the threads' stacks, and five minutes of CPU.
CAPPED = ("sh", "-c", 'ulimit -d 1048576; ulimit -t 300; exec "$@"', "sh")


def serve(workers=1, port=None, wrapper=(), flags=(), listener=None, **settings):
    if listener:
        port, command = listener.getsockname()[1], [COMMAND, "serve", "--workers", str(workers)]
        return Process(command, port, pass_fds=[listener.fileno()], **settings)
    port = port or free_port()
    command = [*wrapper, COMMAND, "serve", "--port", str(port), "--workers", str(workers), *flags]
    return Process(command, port, **settings)


def static_host(folder=None):
    """Plain files at an origin of their own."""
    port = free_port()
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    return Process(command, port, cwd=folder)
