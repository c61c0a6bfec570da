"""Starting the server, and making its key."""

import os

import click

from service.fairness.keys import new_secret
from service.ops.cpus import usable_cpus
from service.settings import BadSetting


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
    help="The number of processes.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Serve the API and the playable table."""
    # gunicorn reads these as it loads, and fails on an odd one. The server has no use for them.
    for unused in ("WEB_CONCURRENCY", "FORWARDED_ALLOW_IPS"):
        os.environ.pop(unused, None)
    # Here, since gunicorn does not load on Windows, where the other commands should work.
    from service.app import create_app
    from service.ops import server

    try:
        app = create_app()
        server.check_scratch_space()
        listener = server.listen(host, port)
    except BadSetting as error:
        raise click.ClickException(str(error)) from None
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
    click.echo(f"Play at {url}/ and read the API at {url}/docs")
    server.run(app, listener, workers)


@click.command()
def keygen() -> None:
    """Print a new secret key for LCR_SECRET_KEYS."""
    click.echo(new_secret())
