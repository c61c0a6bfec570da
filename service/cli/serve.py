"""Starting the server, and making its key."""

import os
import sys
from typing import Any

import click
from click.core import ParameterSource
from gunicorn.errors import AppImportError

from service.fairness.keys import EXAMPLE_KEY, EXAMPLE_KEY_ID, new_secret
from service.ops.cpus import usable_cpus
from service.settings import METRICS_FOLDER, BadSetting


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    envvar="PORT",
    show_envvar=True,
    help="The port to listen on. 0 picks a free one.",
)
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    default=usable_cpus,
    show_default="the CPUs that this process may use",
    envvar="WEB_CONCURRENCY",
    show_envvar=True,
    help="The number of processes.",
)
@click.option("--app", metavar="MODULE:NAME", help="A Flask app of your own, to serve instead.")
@click.option(
    "--example-key",
    is_flag=True,
    help="For tests: use the key of the spec's examples. Anyone can forge its games.",
)
def serve(host: str, port: int, workers: int, app: str | None, example_key: bool) -> None:
    """Serve the API and the playable table.

    gunicorn's own settings apply too, from GUNICORN_CMD_ARGS or gunicorn.conf.py.
    """
    if sys.platform == "win32":
        raise click.ClickException("The server does not run on Windows itself: use WSL or Docker.")
    environ = dict(os.environ)
    # gunicorn and prometheus_client read these as they load, and trip over an empty one.
    os.environ.pop("WEB_CONCURRENCY", None)
    for name in ("FORWARDED_ALLOW_IPS", METRICS_FOLDER):
        if not os.environ.get(name, "").strip():
            os.environ.pop(name, None)
    # Here, since gunicorn does not load on Windows, where the other commands should work.
    from service.ops.server import Server, listen

    flags = ["--workers", str(workers)] if _is_typed("workers") else []
    try:
        server = Server({"workers": workers, "bind": []}, flags, environ, app)
        if server.reuse_port and server.cfg.bind and not _is_address_typed():
            raise BadSetting("--reuse-port does not work with --bind. Use --host and --port.")
        if example_key:
            _use_the_example_key()
        server.prepare()
        if example_key and server.settings and server.settings.key_ids != [EXAMPLE_KEY_ID]:
            raise BadSetting("--example-key cannot reach an --app that has settings of its own.")
        if _needs_a_socket(server.cfg):
            listener = listen(host, port, server.cfg.backlog, server.reuse_port)
            url = _url(host, listener.getsockname()[1], server.cfg.is_ssl)
            click.echo(f"Play at {url}/ and read the API at {url}/docs")
            server.bind_to(listener)
    except (AppImportError, ImportError) as error:
        raise click.ClickException(str(error)) from None
    server.run()


def _use_the_example_key() -> None:
    for name in ("LCR_SECRET_KEYS", "LCR_SECRET_KEYS_FILE"):
        if os.environ.get(name, "").strip():
            raise BadSetting(
                f"--example-key is for tests, and never beside a real key: unset {name}."
            )
    os.environ["LCR_SECRET_KEYS"] = EXAMPLE_KEY


def _needs_a_socket(cfg: Any) -> bool:
    # After SIGUSR2, the old master hands its sockets over.
    if cfg.check_config or cfg.print_config or "GUNICORN_PID" in os.environ:
        return False
    return _is_address_typed() or not (cfg.bind or "LISTEN_FDS" in os.environ)


def _is_address_typed() -> bool:
    return _is_typed("host") or _is_typed("port")


def _is_typed(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.COMMANDLINE


def _url(host: str, port: int, is_secure: bool) -> str:
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http{'s' if is_secure else ''}://{f'[{shown}]' if ':' in shown else shown}:{port}"


@click.command()
def keygen() -> None:
    """Print a new secret key for LCR_SECRET_KEYS."""
    click.echo(new_secret())
