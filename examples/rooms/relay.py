"""A relay with which friends play an evening, each on their own phone. Copy it and adapt it.

These are its routes. It holds each room's state, decides who may move, and tells every phone.
"""

import secrets
import sqlite3
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps

import bodies
import door
import evening
import games
import playing
import seating
import settings
import stream
from bodies import caller, read
from clock import Clock
from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from marshmallow import Schema
from pages import pages
from presence import Presence
from room import Claim, Json, Person, Refusal, Room
from shares import Shares
from store import Store
from werkzeug.exceptions import HTTPException

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 4096
app.register_blueprint(pages)
store, presence = Store(settings.DATABASE), Presence()
# A stream holds a thread, and so does a change that waits its turn. See gunicorn.conf.py.
streams = Shares(50, 200, "Too many phones are connected.")
changes = Shares(16, 100, "The room is busy. Try again.")
threading.Thread(target=Clock(store, presence).run, daemon=True).start()


def change(id: str, edit: Callable[[Room], Room]) -> Json:
    def hearing(before: Room) -> Room:
        presence.hear(before, caller())
        return edit(before)

    with changes.held(id):
        store.change(id, hearing)
    return {}


def seated(body: Schema) -> Callable[[Callable[..., Room]], Callable[[str], Json]]:
    """Makes a view of a function of the room, the caller's person and the body's fields."""

    def view_of(edit: Callable[..., Room]) -> Callable[[str], Json]:
        @wraps(edit)
        def view(id: str) -> Json:
            sent = read(body)
            return change(id, lambda room: edit(room, seating.seat_of(room, caller()), **sent))

        return view

    return view_of


@app.post("/rooms")
def create_room() -> Json:
    name, rules, stakes = read(bodies.NEW_ROOM).values()
    host = Person(new_id(), seating.checked_name(name), caller(), is_in=True)
    room = games.check(seating.seat(Room(settings.ID_PREFIX + new_id(), rules, stakes), host))
    store.create(room)
    presence.hear(room, caller())
    return {"id": room.id}


@app.post("/rooms/<id>/join")
def join(id: str) -> Json:
    sent = read(bodies.NAME)
    change(id, lambda room: door.join(room, callers_claim(room, **sent)))
    return who_am_i(id)


@app.post("/rooms/<id>/claim")
def claim(id: str) -> Json:
    sent = read(bodies.NAME)
    return change(id, lambda room: door.claim(room, callers_claim(room, **sent)))


@app.get("/rooms/<id>/me")
def who_am_i(id: str) -> Json:
    presence.hear(room := store.latest(id), caller())
    return door.standing_of(room, caller(), store.now())


@app.post("/rooms/<id>/answer")
def answer_claim(id: str) -> Json:
    claim, agrees = read(bodies.ANSWER).values()

    def edit(room: Room) -> Room:
        after = door.answer(room, caller(), claim, agrees, store.now())
        # Someone who has just been let in is not away.
        presence.hear(after, next(each.token for each in room.claims if each.id == claim))
        return after

    return change(id, edit)


@app.post("/rooms/<id>/leave")
@seated(bodies.SEEN)
def leave(room: Room, me: Person, version: int | None) -> Room:
    playing.require_seen(room, version, room.game_began_in)
    return seating.leave(room, me)


@app.post("/rooms/<id>/remove")
@seated(bodies.SOMEONE)
def remove(room: Room, me: Person, version: int | None, person: str) -> Room:
    playing.require_seen(room, version, room.game_began_in)
    return seating.remove(room, me, person)


@app.post("/rooms/<id>/host")
@seated(bodies.SOMEONE)
def make_host(room: Room, me: Person, person: str, **_: object) -> Room:
    # Just after a restart everyone seems away, which must not cost the host their role.
    return seating.make_host(room, me, person, [] if presence.is_new else presence.away(room))


@app.post("/rooms/<id>/agree")
@seated(bodies.AGREEMENT)
def agree(room: Room, me: Person, version: int, is_in: bool) -> Room:
    return playing.agree(room, me, version, is_in)


@app.post("/rooms/<id>/back")
@seated(bodies.SEEN)
def come_back(room: Room, me: Person, **_: object) -> Room:
    return seating.come_back(room, me)


@app.post("/rooms/<id>/computer")
@seated(bodies.VERSION)
def add_computer(room: Room, _: Person, version: int) -> Room:
    playing.require_seen(room, version, room.more_than_claims_changed_in)
    return seating.add_computer(room, new_id())


@app.post("/rooms/<id>/game")
@seated(bodies.GAME)
def choose_game(room: Room, me: Person, rules: Json, stakes: Json | None) -> Room:
    return games.check(playing.choose_game(room, me, rules, stakes))


@app.post("/rooms/<id>/start")
@seated(bodies.VERSION)
def start(room: Room, me: Person, version: int) -> Room:
    playing.require_seen(room, version, room.more_than_claims_changed_in)
    players = playing.players(room, me, presence.away(room))
    update = games.new_game(room, [each.name for each in players])
    return playing.begin(seating.come_back(room, me), players, update)


@app.post("/rooms/<id>/move")
@seated(bodies.MOVE)
def move(room: Room, me: Person, version: int, take: list[int] | None) -> Room:
    playing.require_turn(room, me, version)
    action, presence.tapped[room.id] = room.next["action"], room.last_moved_in
    update = games.move(room, action, **({"take": take} if action == "take" else {}))
    del presence.tapped[room.id]
    return playing.after_move(seating.come_back(room, me), update, store.now())


@app.post("/rooms/<id>/pay")
def pay(id: str) -> Json:
    payment = read(bodies.PAYMENT)
    seen = payment.pop("lines")
    return change(id, lambda room: evening.pay(room, caller(), payment, seen, store.now()))


@app.post("/rooms/<id>/strike")
def strike(id: str) -> Json:
    place, is_struck = read(bodies.STRIKE).values()
    return change(id, lambda room: evening.strike(room, caller(), place, is_struck))


@app.get("/rooms/<id>/events")
def events(id: str) -> Response:
    sent = request.headers.get("Last-Event-ID", request.args.get("after", -1, int), int)
    sent = min(max(sent, -1), store.latest(id).version)
    # Without a timeout, a write to a vanished phone can hold the thread for a quarter of an hour.
    if connection := request.environ.get("gunicorn.socket"):
        connection.settimeout(stream.STREAM_SECONDS)
    answer = Response(stream.events(store, presence, id, sent), mimetype="text/event-stream")
    answer.headers.update({"Cache-Control": "no-store", "X-Accel-Buffering": "no"})
    until_closed = ExitStack()
    until_closed.enter_context(streams.held(id))
    answer.call_on_close(until_closed.close)
    return answer


@app.errorhandler(Refusal)
@app.errorhandler(HTTPException)
@app.errorhandler(sqlite3.OperationalError)
def refuse(error: Exception) -> ResponseReturnValue:
    if isinstance(error, Refusal):
        return {"detail": error.detail} | ({"code": error.code} if error.code else {}), error.status
    if isinstance(error, HTTPException):
        headers = dict(error.get_headers()) | {"Content-Type": "application/json"}
        return {"detail": error.description}, error.code or 500, headers
    app.logger.error("The store failed: %s", error)
    return {"detail": "The room could not be saved. Try again."}, 503


def callers_claim(room: Room, name: str, version: int | None) -> Claim:
    """Joining counts for the next game, at the stakes that the phone was showing."""
    is_in = version is None or version >= room.stakes_changed_in
    return Claim(new_id(), None, caller(), name, is_in, store.now())


def new_id() -> str:
    return secrets.token_hex(8)
