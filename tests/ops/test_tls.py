"""A server that was asked for TLS serves TLS or nothing."""

import os
import signal
import socket
import ssl
import subprocess
from contextlib import contextmanager
from datetime import datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.support.server import COMMAND, environment, run_command, wait_until
from tests.support.wire import ROLL, answer_on


def write_certificate(key_file, certificate_file):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=x")
    valid = datetime(2000, 1, 1), datetime(2999, 1, 1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *valid)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("x")]), False)
    certificate_file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM))
    key_file.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))


@pytest.fixture
def folder(tmp_path):
    write_certificate(tmp_path / "key", tmp_path / "certificate")
    write_certificate(tmp_path / "other-key", tmp_path / "other-certificate")
    (tmp_path / "key").chmod(0o600)
    return tmp_path


AS_ROOT = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change user")


@pytest.mark.parametrize(
    "arguments",
    [
        "--certfile {0}/certificate --keyfile {0}/other-key",
        "--certfile {0}/certificate",
        "--keyfile {0}/key",
        "--certfile {0}/certificate --keyfile {0}/key --ca-certs {0}/key",
        "--certfile {0}/certificate --keyfile {0}/key --ciphers nonsense",
        "--cert-reqs 2 --ca-certs {0}/certificate",
        pytest.param("--certfile {0}/certificate --keyfile {0}/key --user nobody", marks=AS_ROOT),
    ],
)
def test_tls_that_cannot_start_stops_start_up_with_one_line(folder, arguments):
    status, out, err = run_command("serve", PORT="0", GUNICORN_CMD_ARGS=arguments.format(folder))
    assert (status, out, err.count("\n"), "TLS" in err) == (2, "", 1, True)


@contextmanager
def secure_server(folder):
    files = f"--keyfile {folder}/key --certfile {folder}/certificate --error-logfile {folder}/log"
    env = environment(GUNICORN_CMD_ARGS=f"-b unix:socket -w 1 {files}")
    with subprocess.Popen([COMMAND, "serve"], env=env, cwd=folder) as server:
        try:
            wait_until((folder / "socket").exists)
            yield server
        finally:
            server.terminate()


def rolls_over_tls(certificate):
    trusting = ssl.create_default_context(cadata=certificate)
    with trusting.wrap_socket(socket.socket(socket.AF_UNIX), server_hostname="x") as local:
        local.connect("socket")
        local.sendall(ROLL)
        return answer_on(local)[0] == 200


def test_sighup_takes_a_new_certificate_and_keeps_the_old_over_a_bad_one(folder, monkeypatch):
    def reload(times):
        server.send_signal(signal.SIGHUP)
        wait_until(lambda: (folder / "log").read_text().count("Worker exiting") == times)

    monkeypatch.chdir(folder)
    old, new = ((folder / name).read_text() for name in ("certificate", "other-certificate"))
    with secure_server(folder) as server:
        assert rolls_over_tls(old)
        (folder / "certificate").write_text(new)
        reload(1)
        assert rolls_over_tls(old)
        assert "The old certificate goes on" in (folder / "log").read_text()
        (folder / "other-key").rename(folder / "key")
        reload(2)
        assert rolls_over_tls(new)
