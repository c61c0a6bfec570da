"""The `left-center-right` command."""

import sys

import click

from service.cli.odds import odds
from service.cli.serve import keygen, serve
from service.cli.verify import verify


@click.group(commands=[serve, keygen, verify, odds])
@click.version_option(package_name="left-center-right")
def command() -> None:
    """A stateless REST service for the dice game Left Center Right."""


def main() -> None:
    """Run the command. Every error is one line, without click's usage text before it."""
    try:
        sys.exit(command(standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        click.echo(f"Error: {error.format_message()}", err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
