"""The house's Flask app, and the staff's commands. Both `gunicorn` and `flask` start here."""

import hashlib
from pathlib import Path

import books
import click
from cardroom import Cardroom
from flask import Flask
from house_settings import from_environment
from refusal import Refusal
from routes import routes


def create_app(cardroom: Cardroom | None = None) -> Flask:
    house = cardroom or Cardroom(from_environment())
    app = Flask(__name__)
    app.extensions["cardroom"] = house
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
        if file.resolve() == Path(house.settings.database).resolve():
            raise click.ClickException("That is the database. Name another file.")
        try:
            # Without the byte-order mark, Excel would garble "Zoë".
            with (
                file.open("w", encoding="utf-8-sig", newline="") as text,
                house.database.reading() as db,
            ):
                count = books.export(db, text)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
        click.echo(f"Wrote {count} games from {house.database.engine.url} to {file}.")

    @app.cli.command()
    @click.argument("game")
    def refund(game: str) -> None:
        """Give back the stakes of a GAME that can never end."""
        try:
            house.refund(game.strip().lower())
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        click.echo("Every player has their stake back.")

    return app
