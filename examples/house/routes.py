"""What a player's phone calls. Answers are JSON, and every error has a `code` and a `detail`."""

import base64
import json
import zlib
from urllib.parse import quote

import records
from accounts import account
from cardroom import Cardroom, seat_of
from dealer import ServiceDown, ServiceRefused
from flask import Blueprint, Response, current_app, redirect, request
from flask.typing import ResponseReturnValue
from house_settings import SECRET, Json
from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate
from refusal import Refusal
from sqlalchemy import exc
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as BaseResponse

routes = Blueprint("routes", __name__)

# The service counts as down once no sweeper has reached it for this long.
SILENT_SECONDS = 3
# A game counts as stuck once its move is this long overdue, by the house's clock.
STUCK_SECONDS = 3
NO_CHECKER = """<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<title>Check a game</title><p>The game service is down. Keep this link, and try it again later."""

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


def body(schema: type[Schema]) -> Json:
    return dict(schema(unknown=EXCLUDE).load(request.get_json()))


@routes.get("/terms")
def terms() -> Json:
    try:
        keys = cardroom().dealer.public_keys()
    except (ServiceDown, ServiceRefused):
        # The sweeper logs it, and `/table` tells the player. Stored games can still be checked.
        keys = []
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
        start = records.start_of(db, game.id) if game else None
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
    if game.is_over:
        game.update.pop("next", None)
        view["link"] = link_to({"start": start, "end": game.state})
    seat = seat_of(game, caller)
    return view | {
        "start": start,
        "update": game.update,
        "seat": seat.seat,
        "has_seed": game.has_seed_of(seat),
        "awaited_seats": [each.seat for each in game.seats if not game.has_seed_of(each)],
        "is_stuck": game.due is not None and clock.seconds - game.due > STUCK_SECONDS,
        "seconds": max(0, round((game.due or 0) - clock.seconds)),
    }


def link_to(record: Json) -> str:
    packed = zlib.compress(json.dumps(record).encode(), wbits=-15)
    return f"verify/#{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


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


@routes.get("/healthz")
def health() -> Json:
    """It needs the database. It does not need the service, which no restart here would mend."""
    with cardroom().database.reading() as db:
        records.read_clock(db)
    return {"status": "ok"}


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
        raise Refusal("not_found", "There is no such file.", 404)
    if got.status_code != 200:
        raise ServiceDown(got.reason)
    return Response(got.content, content_type=got.headers["Content-Type"])


@routes.get("/verify#<link>")
@routes.get("/verify/#<link>")
def escaped_link(link: str) -> BaseResponse:
    """Mail and chat may write a link's `#` as `%23`, which makes its fragment part of the path."""
    return redirect(f"{request.script_root}/verify/#{quote(link)}", 303)


@routes.app_errorhandler(Exception)
def problem(error: Exception) -> ResponseReturnValue:
    refusal = as_refusal(error)
    if refusal.status >= 500:
        trace = error if refusal.status == 500 else None
        # The route is logged, since the path may hold a player's link.
        current_app.logger.error("%s failed: %r", request.url_rule, error, exc_info=trace)
    if request.path == "/verify/" and refusal.code == "service_down":
        return NO_CHECKER, refusal.status
    allowed = getattr(error, "valid_methods", None)
    headers = {"Allow": ", ".join(allowed)} if allowed else {}
    return {"code": refusal.code, "detail": str(refusal)}, refusal.status, headers


def as_refusal(error: Exception) -> Refusal:
    again = "Try again in a moment."
    match error:
        case Refusal():
            return error
        case ValidationError():
            faults = (f"`{name}`: {why[0]}" for name, why in error.messages_dict.items())
            return Refusal("invalid_request", f"The request is not right. {' '.join(faults)}", 422)
        case HTTPException():
            code = error.name.lower().replace(" ", "_")
            return Refusal(code, str(error.description), error.code or 500)
        case ServiceDown():
            return Refusal("service_down", f"The game service did not answer. {again}", 502)
        case ServiceRefused():
            detail = "The game service refuses this game. Tell the house's staff."
            return Refusal("service_refused", detail, 502)
        case exc.OperationalError() | exc.TimeoutError():
            return Refusal("database_down", f"The house's database did not answer. {again}", 503)
    return Refusal("internal_error", f"The house has a fault. {again}", 500)
