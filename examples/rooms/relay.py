"""A relay with which friends play an evening, each on their own phone. Copy it and adapt it.

These are its routes. It holds each room's state, decides who may move, and tells every phone.
"""

import secrets
import sqlite3
import threading
from collections.abc import Callable

import asking
import games
import playing
import seating
import settings
import stream
from asking import caller, read
from clock import keep_time
from flask import Flask, Response, request
from pages import pages, qr_code
from presence import Presence
from room import Json, Person, Refusal, Room
from store import Store
from werkzeug.exceptions import HTTPException

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 4096
app.register_blueprint(pages)
store, presence = Store(settings.DATABASE), Presence()
# Each stream holds a thread. gunicorn.conf.py leaves some over, for moves.
streams = threading.Semaphore(200)
threading.Thread(target=keep_time, args=[store], daemon=True).start()


@app.post("/rooms")
def create_room() -> Json:
    sent = read(asking.NewRoom)
    room = Room(settings.ID_PREFIX + new_id(), sent["rules"], sent["stakes"])
    room = games.check(seating.join(room, newcomer()))
    store.create(room)
    heard_from(room)
    return {"id": room.id}


@app.post("/rooms/<id>/join")
def join(id: str) -> Json:
    store.change(id, lambda room: games.check(seating.join(room, newcomer())))
    return who_am_i(id)


@app.get("/rooms/<id>/me")
def who_am_i(id: str) -> Json:
    """Who the caller is, the claim that they wait on, and the claims that they may answer."""
    person = heard_from(room := store.latest(id))
    return {
        "person": person and person.id,
        "claim": next((claim.id for claim in room.claims if claim.token == caller()), None),
        "judges": [claim.id for claim in room.claims if person in seating.judges(room, claim)],
    }


@app.post("/rooms/<id>/claim")
def claim(id: str) -> Json:
    store.change(
        id, lambda room: seating.claim(room, read(asking.Name)["name"], caller(), new_id())
    )
    return {}


@app.post("/rooms/<id>/answer")
def answer_claim(id: str) -> Json:
    claim, agrees = read(asking.Answer).values()
    return change(id, lambda room, me: seating.answer_claim(room, me, claim, agrees))


@app.post("/rooms/<id>/leave")
def leave(id: str) -> Json:
    return change(id, seating.leave)


@app.post("/rooms/<id>/remove")
def remove(id: str) -> Json:
    return change(id, lambda room, me: seating.remove(room, me, read(asking.Someone)["person"]))


@app.post("/rooms/<id>/back")
def come_back(id: str) -> Json:
    return change(id, seating.come_back)


@app.post("/rooms/<id>/computer")
def add_computer(id: str) -> Json:
    def edit(room: Room, _: Person) -> Room:
        playing.require_version(room, read(asking.Version)["version"])
        return seating.add_computer(room, new_id())

    return change(id, edit)


@app.post("/rooms/<id>/game")
def choose_game(id: str) -> Json:
    rules, stakes = read(asking.Game).values()
    return change(id, lambda room, me: games.check(playing.choose_game(room, me, rules, stakes)))


@app.post("/rooms/<id>/start")
def start(id: str) -> Json:
    def edit(room: Room, me: Person) -> Room:
        playing.require_version(room, read(asking.Version)["version"])
        room = playing.ready(room, me, read(asking.Start)["without"] or [], presence.away(room))
        return playing.begin(room, games.new_game(room, [each.name for each in room.people]))

    return change(id, edit)


@app.post("/rooms/<id>/move")
def move(id: str) -> Json:
    def edit(room: Room, me: Person) -> Room:
        playing.require_turn(room, me, read(asking.Version)["version"])
        action = room.next["action"]
        choice = {"take": read(asking.Move)["take"]} if action == "take" else {}
        return playing.after_own_move(room, me, games.move(room, action, **choice), store.now())

    return change(id, edit)


@app.post("/rooms/<id>/pay")
def pay(id: str) -> Json:
    payment = read(asking.Payment)
    lines_seen = payment.pop("lines")
    return change(id, lambda room, _: playing.pay(room, payment, lines_seen, store.now()))


@app.post("/rooms/<id>/strike")
def strike(id: str) -> Json:
    place, is_struck = read(asking.Strike).values()
    return change(id, lambda room, me: playing.strike(room, me, place, is_struck))


@app.get("/rooms/<id>/events")
def events(id: str) -> Response:
    sent = request.headers.get("Last-Event-ID", request.args.get("after", -1, int), int)
    sent = min(max(sent, -1), store.latest(id).version)
    if not streams.acquire(blocking=False):
        raise Refusal(503, "Too many phones are connected.")
    # Or a write to a phone that has vanished could hold the thread for a quarter of an hour.
    if connection := request.environ.get("gunicorn.socket"):
        connection.settimeout(stream.STREAM_SECONDS)
    answer = Response(stream.events(store, presence, id, sent), mimetype="text/event-stream")
    answer.headers.update({"Cache-Control": "no-store", "X-Accel-Buffering": "no"})
    answer.call_on_close(streams.release)
    return answer


@app.get("/rooms/<id>/qr.svg")
def room_code(id: str) -> Response:
    return qr_code(store.latest(id).id)


@app.errorhandler(Refusal)
def refuse(refusal: Refusal) -> tuple[Json, int]:
    code = {"code": refusal.code} if refusal.code else {}
    return {"detail": refusal.detail, **code}, refusal.status


@app.errorhandler(HTTPException)
def refuse_http(error: HTTPException) -> tuple[Json, int]:
    return {"detail": error.description}, error.code or 500


@app.errorhandler(sqlite3.OperationalError)
def store_failure(error: sqlite3.OperationalError) -> tuple[Json, int]:
    app.logger.error("The store failed: %s", error)
    return {"detail": "The room could not be saved. Try again."}, 503


def change(id: str, edit: Callable[[Room, Person], Room]) -> Json:
    """For what only someone who is seated may do."""
    heard_from(store.change(id, lambda room: edit(room, seating.seated(room, caller()))))
    return {}


def heard_from(room: Room) -> Person | None:
    if person := room.holder_of(caller()):
        presence.hear(room, person)
    return person


def newcomer() -> Person:
    return Person(new_id(), read(asking.Name)["name"], caller())


def new_id() -> str:
    return secrets.token_hex(8)
