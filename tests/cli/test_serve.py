import subprocess

import pytest

from service.settings import read_settings
from tests.support.games import KEY
from tests.support.server import BIN, environment, free_port, run_command


@pytest.mark.parametrize(
    ("args", "settings", "cause"),
    [
        ([], {"LCR_SECRET_KEYS": f"{KEY},hunter2"}, "key 2 has 7 characters"),
        ([], {"LCR_SECRET_KEYS": f"{KEY},"}, "key 2 has 0 characters"),
        ([], {"LCR_SECRET_KEYS": "\udcff" * 32}, "key 1 is not printable"),
        ([], {"LCR_CORS_ORIGINS": "example.com"}, "LCR_CORS_ORIGINS"),
        ([], {"LCR_CORS_ORIGINS": "https://*.example.com"}, "LCR_CORS_ORIGINS"),
        ([], {"LCR_ACCESS_LOG": "quiet"}, "on or off"),
        ([], {"PROMETHEUS_MULTIPROC_DIR": "/dev/null/x"}, "PROMETHEUS_MULTIPROC_DIR"),
        ([], {"PORT": "http"}, "PORT"),
        (["--workers", "0"], {}, "--workers"),
        ([], {"WEB_CONCURRENCY": "many"}, "WEB_CONCURRENCY"),
        (["--app", "nowhere:app"], {}, "nowhere"),
    ],
)
def test_a_bad_setting_stops_start_up_with_one_line(args, settings, cause):
    status, out, err = run_command("serve", *args, **{"PORT": "0"} | settings)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert KEY not in err
    assert "hunter2" not in err


def test_a_port_in_use_is_one_line(server):
    status, _, err = run_command("serve", PORT=str(server.port))
    assert (status, err.count("\n")) == (2, 1)
    assert "already in use" in err


def test_plain_gunicorn_reports_a_bad_setting_without_a_traceback():
    command = [BIN / "gunicorn", "-b", f"127.0.0.1:{free_port()}", "--no-control-socket"]
    done = subprocess.run(
        [*command, "service.app:create_app()"],
        env=environment(LCR_SECRET_KEYS="short"),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode != 0
    assert "LCR_SECRET_KEYS: key 1 has 5 characters" in done.stderr
    assert "Traceback" not in done.stderr


def test_keygen_prints_a_new_usable_key():
    keys = ",".join(run_command("keygen")[1] for _ in range(2))
    assert len({key.id for key in read_settings({"LCR_SECRET_KEYS": keys}).keys}) == 2
