"""What a player's phone calls. Every answer is JSON, and every error has a sentence in `detail`."""

import secrets
from contextlib import suppress
from urllib.parse import quote

import records
from cardroom import Cardroom, seat_of
from dealer import ServiceDown, ServiceRefused
from flask import Blueprint, Response, current_app, redirect, request, session
from house_settings import SECRET, Json
from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate
from refusal import Refusal
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as BaseResponse

routes = Blueprint("routes", __name__)

# The service counts as down once no sweeper has reached it for this long.
SILENT_SECONDS = 3

GAME = fields.String(required=True, validate=validate.Regexp(r"[0-9a-f]{32}\Z"))
HASH = fields.String(required=True, validate=validate.Regexp(r"[0-9a-fA-F]{64}\Z"))
SEED = fields.String(required=True, validate=validate.Regexp(SECRET))
STEP = fields.Integer(required=True, strict=True, validate=validate.Range(0))
SITTING = Schema.from_dict({"name": fields.String(required=True), "seed_hash": HASH})
SEEDING = Schema.from_dict({"game": GAME, "seed": SEED})
ROLLING = Schema.from_dict({"game": GAME, "step": STEP})


def cardroom() -> Cardroom:
    found: Cardroom = current_app.extensions["cardroom"]
    return found


def account() -> str:
    """A real platform has its own sign-in."""
    session.permanent = True
    return str(session.setdefault("account", f"u{secrets.token_hex(6)}"))


def body(schema: type[Schema]) -> Json:
    return dict(schema(unknown=EXCLUDE).load(request.get_json()))


@routes.get("/terms")
def terms() -> Json:
    keys = []
    with suppress(ServiceDown, ServiceRefused):
        keys = cardroom().dealer.public_keys()
    with cardroom().database.reading() as db:
        keys += records.public_keys(db)
    return {"publicKey": list(dict.fromkeys(keys)), **cardroom().settings.terms}


@routes.get("/table")
def table() -> Json:
    """All that one player's page shows: the lobby, and their latest game."""
    house, caller = cardroom(), account()
    with house.database.reading() as db:
        waiting, clock = house.waiting(db), records.read_clock(db)
        game = records.latest_game(db, caller)
        updates = records.updates_of(db, game.id) if game else []
        view: Json = {
            "waiting": [seat.name for seat in waiting],
            "is_waiting": caller in (seat.account for seat in waiting),
            "terms": house.settings.terms,
            "is_service_up": house.now() - clock.last_tick < SILENT_SECONDS,
            "refunded": records.refunded_games(db, caller),
        }
    if view["is_waiting"]:
        house.keep_waiting(caller)
    if not game:
        return view
    update = game.update | {"events": [event for each in updates for event in each["events"]]}
    if game.is_over:
        update.pop("next", None)
    seat = seat_of(game, caller)
    return view | {
        "start": updates[0]["state"],
        "update": update,
        "seat": seat.seat,
        "has_seed": game.has_seed_of(seat),
        "declined": [each.seat for each in game.seats if each.has_declined],
        "seconds": max(0, round((game.due or 0) - clock.seconds)),
    }


@routes.post("/sit")
def sit() -> Json:
    cardroom().sit(account(), **body(SITTING))
    return table()


@routes.post("/stand")
def stand() -> Json:
    cardroom().stand(account())
    return table()


@routes.post("/deal")
def deal() -> Json:
    cardroom().deal(account())
    return table()


@routes.post("/seed")
def give_seed() -> Json:
    cardroom().give_seed(account(), **body(SEEDING))
    return table()


@routes.post("/roll")
def roll() -> Json:
    cardroom().roll(account(), **body(ROLLING))
    return table()


@routes.get("/")
def page() -> Response:
    sent = current_app.send_static_file("index.html")
    sent.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    return sent


@routes.get("/verify/")
@routes.get("/verify/<name>.<any(js, css):kind>")
def players_side(name: str = "index", kind: str = "html") -> Response:
    """`player.js` and the page that checks a game, from the service."""
    got = cardroom().dealer.request("GET", f"/verify/{quote(name)}.{kind}")
    if got.status_code == 404:
        raise Refusal("There is no such file.", 404)
    if got.status_code != 200:
        raise ServiceDown(got.reason)
    return Response(got.content, content_type=got.headers["Content-Type"])


@routes.get("/verify#<link>")
@routes.get("/verify/#<link>")
def escaped_link(link: str) -> BaseResponse:
    """Mail and chat may write a link's `#` as `%23`, which makes its fragment part of the path."""
    return redirect(f"{request.script_root}/verify/#{quote(link)}", 303)


@routes.app_errorhandler(Exception)
def problem(error: Exception) -> tuple[Json, int]:
    match error:
        case Refusal():
            return {"detail": str(error)}, error.status
        case ValidationError():
            faults = (f"`{name}`: {why[0]}" for name, why in error.messages_dict.items())
            return {"detail": f"The request is not right. {' '.join(faults)}"}, 422
        case HTTPException():
            return {"detail": error.description}, error.code or 500
        case ServiceDown():
            return {"detail": "The game service did not answer. Try again in a moment."}, 502
        case ServiceRefused():
            current_app.logger.error("The service refused: %s", error)
            return {"detail": "The game service refuses this game. Tell the house's staff."}, 502
    current_app.logger.exception("A request failed.")
    return {"detail": "The house has a fault. Try again in a moment."}, 500
