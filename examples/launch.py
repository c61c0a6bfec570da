"""Runs an example beside a service of its own, for `make rooms` and `make platform`.

python launch.py EXAMPLE HOST PORT SERVICE_PORT [FOLDER]
"""

import ipaddress
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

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


def kept_secret(file: Path) -> Path:
    if not file.exists():
        file.write_text(f"{secrets.token_hex()}\n")
    return file


def kept_certificate(folder: Path, host: str) -> Path:
    """A key and a self-signed certificate in one file, so that a phone accepts it only once."""
    file = folder / f"tls-{host}.pem"
    if file.exists():
        return file
    try:
        address: x509.GeneralName = x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        address = x509.DNSName(host)
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host[:64])])
    # iOS refuses one that lasts over 825 days.
    dates = now - timedelta(days=1), now + timedelta(days=800)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *dates)
        .add_extension(x509.SubjectAlternativeName([address]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    file.write_bytes(secret + certificate.public_bytes(pem))
    return file


def main(example: str, host: str, port: str, service_port: str, folder: str = "") -> None:
    prefix, kept = example.upper(), Path(folder).resolve()
    if example == "platform" and host in ("0.0.0.0", "[::]"):
        sys.exit("Set HOST to the address that phones will open, since the certificate names it.")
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
        keys = {"LCR_SECRET_KEYS": "", "LCR_SECRET_KEYS_FILE": ""}
        if example == "platform":
            kept.mkdir(mode=0o700, parents=True, exist_ok=True)
            keys["LCR_SECRET_KEYS_FILE"] = str(kept_secret(kept / "keys"))
        service = start([BIN / "left-center-right", *serve], scratch, LCR_ACCESS_LOG="off", **keys)
        # It prints one line once it listens. If it cannot, it has said why.
        if not (service.stdout and service.stdout.readline()):
            sys.exit(1)
        settings = {f"{prefix}_SERVICE": f"http://127.0.0.1:{service_port}"}
        flags, scheme = ["--bind", f"{host}:{port}"], "http"
        if example == "platform":
            settings["PLATFORM_DEALER_KEY"] = kept_secret(kept / "dealer-key").read_text()
            settings["PLATFORM_DATABASE"] = str(kept / "platform.db")
            print(f"The house's keys and database are kept in {kept}")
        if example == "platform" and host not in ("127.0.0.1", "localhost", "[::1]"):
            # A browser hashes and checks signatures only on a secure page.
            certificate = str(kept_certificate(kept, host.strip("[]")))
            flags, scheme = [*flags, "--certfile", certificate], "https"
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
