"""A relay with which friends play one game, each on their own phone. Copy it and adapt it.

It holds each room's state, decides who may move, and tells every phone. It knows no rules.
"""

import hashlib
import io
import json
import os
import re
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import requests
import segno
from flask import Flask, Response, abort, request
from store import Json, Store
from werkzeug.exceptions import Conflict, HTTPException

SERVICE = os.environ.get("ROOMS_SERVICE", "http://127.0.0.1:8000")
TURN_SECONDS = float(os.environ.get("ROOMS_TURN_SECONDS", 30))
# Long enough for a phone to show the move before.
COMPUTER_SECONDS = min(2, TURN_SECONDS / 4)
MAX_SEATS, MAX_NAME = 12, 24
HEARTBEAT_SECONDS = 5

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 4096
store = Store(os.environ.get("ROOMS_DATABASE", "rooms.db"))
# Each stream holds a thread. gunicorn.conf.py leaves some over, for moves.
streams = threading.Semaphore(200)


@app.post("/rooms")
def create_room() -> Json:
    rules = field("rules", dict)
    room = {"id": secrets.token_hex(8), "version": 0, "began": 0, "rules": rules, "seats": []}
    add_seat(room, field("name", str), caller())
    store.create(room)
    return {"id": room["id"]}


@app.get("/rooms/<id>/seat")
def own_seat(id: str) -> Json:
    return {"seat": seat_of_caller(store.latest(id))}


@app.post("/rooms/<id>/join")
def join(id: str) -> Json:
    """The phone makes its own token, so that joining twice seats it once."""
    while seat_of_caller(room := store.latest(id)) is None:
        add_seat(room, field("name", str), caller())
        # Friends scan the code at the same moment, and whoever loses that race goes round again.
        with suppress(Conflict):
            save(room)
    return {"seat": seat_of_caller(room)}


@app.post("/rooms/<id>/computer")
def add_computer(id: str) -> Json:
    room, _ = room_as_shown(id)
    taken = {seat["name"].casefold() for seat in room["seats"]}
    add_seat(room, next(f"Bot {n}" for n in range(1, 99) if f"bot {n}" not in taken), None)
    return save(room)


@app.post("/rooms/<id>/start")
def start(id: str) -> Json:
    room, _ = room_as_shown(id)
    require_no_game(room)
    if len(room["seats"]) < 2:
        abort(409, "A game needs two players. Invite a friend, or add a computer.")
    players = [{"name": seat["name"]} for seat in room["seats"]]
    update = call("", players=players, rules=room["rules"])
    return save(room | {"began": room["version"] + 1}, update)


@app.post("/rooms/<id>/move")
def move(id: str) -> Json:
    room, seat = room_as_shown(id)
    if not next_move(room) or next_move(room)["seat"] != seat:
        abort(403, "It is not your turn.")
    # Always from the stored state, and never with the phone's own dice.
    state = room["update"]["state"]
    if next_move(room)["action"] == "take":
        return save(room, call("/take", state=state, take=request.get_json().get("take")))
    return save(room, call("/roll", state=state))


@app.get("/rooms/<id>/events")
def events(id: str) -> Response:
    """Server-sent events: each version after `?after=`, and the seconds left for the move."""
    sent = request.headers.get("Last-Event-ID", request.args.get("after", -1, int), int)
    sent = min(max(sent, -1), store.latest(id)["version"])

    def stream(sent: int, patience: float = 0) -> Iterator[str]:
        while True:
            for room in store.after(id, sent, patience):
                seats = [{"name": s["name"], "computer": not s["token"]} for s in room["seats"]]
                sent = room["version"]
                yield f"id: {sent}\ndata: {json.dumps(room | {'seats': seats})}\n\n"
            yield f"event: clock\ndata: {json.dumps(store.seconds_left(id, sent))}\n\n"
            patience = HEARTBEAT_SECONDS

    if not streams.acquire(blocking=False):
        abort(503, "Too many phones are connected.")
    answer = Response(stream(sent), mimetype="text/event-stream")
    answer.headers.update({"Cache-Control": "no-store", "X-Accel-Buffering": "no"})
    answer.call_on_close(streams.release)
    return answer


@app.get("/rooms/<id>/qr.svg")
def qr_code(id: str) -> Response:
    drawn, link = io.BytesIO(), f"{request.url_root}?room={store.latest(id)['id']}"
    segno.make_qr(link).save(drawn, kind="svg", light="white", omitsize=True)
    return Response(drawn.getvalue(), mimetype="image/svg+xml")


@app.get("/")
def page() -> Response:
    answer = app.send_static_file("index.html")
    answer.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    return answer


@app.get("/v1/variants")
@app.get("/web/<name>")
@app.get("/web/verify/<name>")
def from_the_service(name: str = "") -> Response:
    """The table's own modules. Phones never reach the service itself."""
    if name and not re.fullmatch(r"[\w-]+\.(js|css|svg)", name):
        abort(404)
    got = requests.get(SERVICE + request.path, timeout=10)
    return Response(got.content, got.status_code, content_type=got.headers["Content-Type"])


@app.errorhandler(HTTPException)
def refusal(error: HTTPException) -> tuple[Json, int]:
    return {"detail": error.description}, error.code or 500


@app.errorhandler(requests.RequestException)
def service_failure(_: requests.RequestException) -> tuple[Json, int]:
    return {"detail": "The game service did not answer. Try again."}, 502


def call(route: str, **body: Any) -> Json:
    answer = requests.post(f"{SERVICE}/v1/games{route}", json=body, timeout=10)
    if not answer.ok:
        abort(answer.status_code, answer.json()["detail"])
    return dict(answer.json())


def field(name: str, kind: type) -> Any:
    body = request.get_json()
    if not isinstance(body, dict) or not isinstance(body.get(name), kind):
        abort(422, f"Send a JSON object with `{name}`.")
    return body[name]


def caller() -> str:
    """A hash of the phone's secret token, so that the database holds no secret."""
    token = request.authorization and request.authorization.token
    if not token or len(token) < 32:
        abort(401, "Send a secret of 32 characters or more as a Bearer token.")
    return hashlib.sha256(token.encode()).hexdigest()


def seat_of_caller(room: Json) -> int | None:
    return next((n for n, seat in enumerate(room["seats"]) if seat["token"] == caller()), None)


def room_as_shown(id: str) -> tuple[Json, int]:
    """The room and the caller's seat. A double tap or a stale tab names an old version."""
    room = store.latest(id)
    seat = seat_of_caller(room)
    if seat is None:
        abort(403, "You have no seat in this room.")
    if field("version", int) != room["version"]:
        abort(409, "The game has moved on.")
    return room, seat


def next_move(room: Json) -> Json:
    return dict(room.get("update", {}).get("next", {}))


def require_no_game(room: Json) -> None:
    if next_move(room):
        abort(409, "A game is going on. Watch it, and join the next.")


def add_seat(room: Json, name: str, token: str | None) -> None:
    require_no_game(room)
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        abort(422, f"Type a name of 1 to {MAX_NAME} characters.")
    if name.casefold() in (seat["name"].casefold() for seat in room["seats"]):
        abort(422, "Someone else has this name. Add an initial.")
    if len(room["seats"]) >= MAX_SEATS:
        abort(409, "This room is full.")
    # Have the service judge the name and the rules now, and not when the game starts.
    call("", players=[{"name": name}] * 2, rules=room["rules"])
    room["seats"].append({"name": name, "token": token})


def save(room: Json, update: Json | None = None) -> Json:
    if update:
        room["update"] = update
    elif "update" in room:
        # The phones have shown those already.
        room["update"]["events"] = []
    due = None
    if waiting := next_move(room):
        is_person = room["seats"][waiting["seat"]]["token"]
        due = time.time() + (TURN_SECONDS if is_person else COMPUTER_SECONDS)
    store.save(room, due)
    return {}


def keep_time() -> None:
    """Move for computers, and for people whose time is up."""
    # Nobody could move while the relay was down.
    store.restart_clocks(time.time() + TURN_SECONDS)
    while True:
        time.sleep(0.2)
        try:
            store.expire()
            for room in store.overdue():
                # A player who moves at the last moment wins the race.
                with suppress(Conflict):
                    save(room, call("/play", state=room["update"]["state"], max_steps=1))
        except Exception:
            app.logger.exception("An overdue move failed, and will be tried again.")
            time.sleep(2)


threading.Thread(target=keep_time, daemon=True).start()
