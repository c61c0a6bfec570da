"""The `left-center-right` command."""

import os
import sys
from contextlib import suppress
from typing import Any

import click

from service.cli.dice import dice
from service.cli.odds import odds
from service.cli.serve import keygen, serve
from service.cli.verify import verify


class _Commands(click.Group):
    """Left alone, Python and click exit with 1 on a failure, and 1 means an invalid game."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except OSError as error:
            raise click.ClickException(f"Reading or writing failed: {error.strerror}.") from None
        except MemoryError:
            raise click.ClickException("There is not enough memory.") from None
        except Exception as error:
            raise click.ClickException(f"The command failed: {error!r}") from None


@click.group(cls=_Commands, commands=[serve, keygen, verify, odds, dice])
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
        with suppress(OSError):
            click.echo(f"Error: {error.format_message()}", err=True)
        # At once: an orderly exit would try again to write what could not be written.
        os._exit(2)
    except click.Abort:
        sys.exit(130)
