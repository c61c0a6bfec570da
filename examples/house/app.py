"""The house's Flask app, and the staff's commands. Both `gunicorn` and `flask` start here."""

import atexit
import getpass
import hashlib
import shutil
import sys
import tempfile
from pathlib import Path

import books
import click
from accounts import Cookie
from cardroom import Cardroom
from flask import Flask
from house_settings import from_environment
from refusal import Refusal
from routes import routes
from sqlalchemy.exc import SQLAlchemyError


def create_app(cardroom: Cardroom | None = None) -> Flask:
    house = cardroom or open_cardroom()
    app = Flask(__name__)
    app.extensions["cardroom"] = house
    app.session_interface = Cookie()
    app.config.update(
        # Enough for any real request, and too little to nest JSON past Python's stack.
        MAX_CONTENT_LENGTH=800,
        SECRET_KEY=hashlib.sha256(f"session {house.settings.dealer_key}".encode()).hexdigest(),
        SESSION_COOKIE_SAMESITE="Lax",
    )
    app.register_blueprint(routes)

    @app.cli.command("books")
    @click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
    def export_books(file: Path) -> None:
        """Write the books to FILE, as CSV."""
        if house.database.is_kept_in(file):
            raise click.ClickException("That is the database. Name another file.")
        try:
            # A temporary file comes first, so that a slow FILE cannot hold the transaction open.
            with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as copy:
                with house.database.reading() as db:
                    count = books.export(db, copy)
                copy.seek(0)
                # Without the byte-order mark, Excel would garble "Zoë".
                with file.open("w", encoding="utf-8-sig", newline="") as text:
                    shutil.copyfileobj(copy, text)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
        click.echo(f"Wrote {count} games from {house.database.name} to {file}.")

    @app.cli.command()
    @click.argument("game")
    @click.option("--force", is_flag=True, help="Do not ask the service. This is logged.")
    def refund(game: str, force: bool) -> None:
        """Give back the stakes of a GAME whose key the service no longer has."""
        game = game.strip().lower()
        try:
            house.refund(game, force)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        if force:
            app.logger.warning("Game %s was refunded with --force by %s.", game, getpass.getuser())
        click.echo("Every player has their stake back.")

    return app


def open_cardroom() -> Cardroom:
    try:
        cardroom = Cardroom(from_environment())
    except (SQLAlchemyError, ValueError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        sys.exit(f"PLATFORM_DATABASE cannot be used: {cause}")
    atexit.register(cardroom.database.close)
    return cardroom
