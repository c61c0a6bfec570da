import subprocess
import sys

import pytest
from click.testing import CliRunner

from service.cli import command as cli
from service.fairness.keys import EXAMPLE_KEY, SecretKey
from service.settings import BadSetting, read_settings
from tests.support.games import KEY
from tests.support.server import BIN, environment, free_port, run_command, serve, wait_until


@pytest.mark.parametrize(
    ("args", "settings", "cause"),
    [
        ([], {"LCR_SECRET_KEYS": f"{KEY},hunter2"}, "key 2 has 7 characters"),
        ([], {"LCR_SECRET_KEYS": f"{KEY},"}, "key 2 has 0 characters"),
        ([], {"LCR_SECRET_KEYS": "\udcff" * 32}, "key 1 is not printable"),
        ([], {"LCR_SECRET_KEYS": f"{KEY}, {__file__}"}, "name it in LCR_SECRET_KEYS_FILE"),
        ([], {"LCR_SECRET_KEYS": KEY, "LCR_SECRET_KEYS_FILE": __file__}, "both set"),
        ([], {"LCR_SECRET_KEYS_FILE": KEY}, "No such file"),
        ([], {"LCR_SECRET_KEYS_FILE": "/"}, "cannot be read"),
        ([], {"LCR_SECRET_KEYS_FILE": "/dev/null"}, "is empty"),
        ([], {"LCR_SECRET_KEYS_FILE": "/dev/zero"}, "too large"),
        (["--example-key"], {"LCR_SECRET_KEYS": KEY}, "never beside a real key"),
        (["--example-key"], {"LCR_SECRET_KEYS_FILE": __file__}, "never beside a real key"),
        (["--example-key"], {"GUNICORN_CMD_ARGS": f"-e LCR_SECRET_KEYS={KEY}"}, "a real key"),
        (["--example-key", "--app", "service.app:create_app({})"], {}, "settings of its own"),
        ([], {"LCR_SECRET_KEYS": f"{KEY},{EXAMPLE_KEY}"}, "never beside a real key"),
        ([], {"LCR_SECRET_KEYS": f"'{EXAMPLE_KEY}',{KEY}"}, "never beside a real key"),
        (["--app", "os:getcwd"], {}, "Flask app"),
        ([], {"LCR_CORS_ORIGINS": "example.com"}, "LCR_CORS_ORIGINS"),
        ([], {"LCR_CORS_ORIGINS": "https://*.example.com"}, "LCR_CORS_ORIGINS"),
        ([], {"LCR_ACCESS_LOG": "quiet"}, "on or off"),
        ([], {"PROMETHEUS_MULTIPROC_DIR": "/dev/null/x"}, "PROMETHEUS_MULTIPROC_DIR"),
        ([], {"PORT": "http"}, "PORT"),
        (["--workers", "0"], {}, "--workers"),
        ([], {"WEB_CONCURRENCY": "many"}, "WEB_CONCURRENCY"),
        (["--app", "nowhere:app"], {}, "nowhere"),
        ([], {"GUNICORN_CMD_ARGS": "--protocol uwsgi"}, "--protocol"),
        ([], {"GUNICORN_CMD_ARGS": "-k uvicorn.workers.UvicornWorker"}, "--worker-class"),
        ([], {"GUNICORN_CMD_ARGS": "-k gunicorn.workers.base.Worker"}, "--worker-class"),
        ([], {"GUNICORN_CMD_ARGS": "-k nowhere.Worker"}, "--worker-class"),
        ([], {"GUNICORN_CMD_ARGS": "--reuse-port --bind 127.0.0.1:0"}, "--reuse-port"),
    ],
)
def test_a_bad_setting_stops_start_up_with_one_line(args, settings, cause):
    status, out, err = run_command("serve", *args, **{"PORT": "0"} | settings)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert KEY not in err
    assert "hunter2" not in err


def test_under_reload_too_the_example_key_beside_a_real_one_stops_start_up():
    settings = {"LCR_SECRET_KEYS": f"{KEY},{EXAMPLE_KEY}", "GUNICORN_CMD_ARGS": "--reload"}
    status, _, err = run_command("serve", "--workers", "1", PORT="0", **settings)
    assert (status > 0, "never beside a real key" in err) == (True, True)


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


OLD = "o" * 32
IDS = [SecretKey(KEY).id, SecretKey(OLD).id]


def ids_in(tmp_path, data):
    (tmp_path / "keys").write_bytes(data)
    return [key.id for key in read_settings({"LCR_SECRET_KEYS_FILE": f"{tmp_path}/keys"}).keys]


@pytest.mark.parametrize("form", ["{},{}", "{}\n{}\n", "\ufeff{}\r\n\r\n {} \r\n", "{},\n{},\n"])
def test_a_file_of_keys_is_read_however_it_was_saved(tmp_path, form):
    assert ids_in(tmp_path, form.format(KEY, OLD).encode()) == IDS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (KEY.encode("utf-16"), "not UTF-8"),
        (f"# The key that we have used since the spring\n{KEY}".encode(), "comment"),
        (f"LCR_SECRET_KEYS={KEY}".encode(), "setting's name"),
        (__file__.encode(), "path of a file"),
        (f"{KEY}\nshort".encode(), "key 2 has 5"),
        (f"{EXAMPLE_KEY}\n{KEY}".encode(), "never beside a real key"),
    ],
)
def test_a_file_that_holds_more_than_keys_is_refused(tmp_path, data, cause):
    with pytest.raises(BadSetting, match=cause):
        ids_in(tmp_path, data)


def test_games_that_were_sealed_under_a_path_can_be_finished(tmp_path):
    path = str(tmp_path / "keys")
    assert ids_in(tmp_path, f"{KEY}\n{path}".encode()) == [IDS[0], SecretKey(path).id]


def test_the_key_ids_are_logged_in_order_and_the_keys_are_not():
    with serve(LCR_SECRET_KEYS=f"{KEY},{OLD}") as server:
        (ids,) = wait_until(lambda: [line["key_ids"] for line in server.log() if "key_ids" in line])
        assert (ids, KEY in server.err.read_text()) == (IDS, False)


def test_on_windows_serve_says_what_to_use(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert "use WSL or Docker" in CliRunner().invoke(cli, ["serve"]).stderr
