"""Runs an example beside a service of its own, for `make rooms` and `make platform`.

python launch.py EXAMPLE HOST PORT SERVICE_PORT
"""

import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from werkzeug.serving import make_ssl_devcert

HERE, BIN = Path(__file__).parent, Path(sys.executable).parent
FOLDERS = {"rooms": "rooms", "platform": "house"}


def require_free(addresses: dict[str, tuple[str, str]]) -> None:
    """All are held at once, which also catches two settings with one port."""
    with ExitStack() as held:
        for setting, (host, port) in addresses.items():
            try:
                family, *_, address = socket.getaddrinfo(host, int(port))[0]
                held.enter_context(socket.create_server(address[:2], family=family))
            except (OSError, ValueError) as error:
                sys.exit(f"Cannot listen on {host}:{port}: {error}. Change {setting}.")


def main(example: str, host: str, port: str, service_port: str) -> None:
    prefix = example.upper()
    # The service stays on loopback, whatever the example's own address.
    own_settings = f"{prefix}_PORT or HOST"
    require_free(
        {"SERVICE_PORT": ("127.0.0.1", service_port), own_settings: (host.strip("[]"), port)}
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:

        def start(
            command: list[str | Path], folder: str | Path, **settings: str
        ) -> subprocess.Popen[bytes]:
            env = os.environ | settings
            program = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE)
            stack.enter_context(program)
            stack.callback(program.terminate)
            return program

        scratch = stack.enter_context(tempfile.TemporaryDirectory())
        serve = ["serve", "--port", service_port, "--workers", "1"]
        throwaway = {"LCR_SECRET_KEYS": secrets.token_hex(), "LCR_SECRET_KEYS_FILE": ""}
        service = start(
            [BIN / "left-center-right", *serve], scratch, LCR_ACCESS_LOG="off", **throwaway
        )
        # It prints one line once it listens. If it cannot, it has said why.
        if not (service.stdout and service.stdout.readline()):
            sys.exit(1)
        settings = {f"{prefix}_SERVICE": f"http://127.0.0.1:{service_port}"}
        flags, scheme = ["--bind", f"{host}:{port}"], "http"
        if example == "platform":
            # Its games die with the key.
            settings |= {"PLATFORM_DEALER_KEY": secrets.token_hex()}
            settings |= {"PLATFORM_DATABASE": f"{scratch}/platform.db"}
        if example == "platform" and host not in ("127.0.0.1", "localhost", "[::1]"):
            # A browser hashes and checks signatures only on a secure page.
            certificate, key = make_ssl_devcert(f"{scratch}/tls", host)
            flags, scheme = [*flags, "--certfile", certificate, "--keyfile", key], "https"
        front = start([BIN / "gunicorn", *flags], HERE / FOLDERS[example], **settings)
        print(f"Open {scheme}://{host}:{port}/", flush=True)
        while service.poll() is None and front.poll() is None:
            time.sleep(0.2)
        sys.exit("One of the two servers has stopped.")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(0)
