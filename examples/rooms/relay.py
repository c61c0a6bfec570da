"""A relay with which friends play an evening, each on their own phone. Copy it and adapt it.

These are its routes. It holds each room's state, decides who may move, and tells every phone.
"""

import secrets
import sqlite3
import threading
from collections.abc import Callable

import asking
import door
import evening
import games
import playing
import rights
import seating
import settings
import stream
from asking import caller, read
from clock import keep_time
from flask import Flask, Response, request
from pages import pages, qr_code
from presence import Presence
from room import Claim, Json, Person, Refusal, Room
from store import Store
from werkzeug.exceptions import HTTPException

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 4096
app.register_blueprint(pages)
store, presence = Store(settings.DATABASE), Presence()
# Each stream holds a thread. gunicorn.conf.py leaves some over, for moves.
streams = threading.Semaphore(200)
threading.Thread(target=keep_time, args=[store, presence], daemon=True).start()


@app.post("/rooms")
def create_room() -> Json:
    sent = read(asking.NewRoom)
    room = Room(settings.ID_PREFIX + new_id(), sent["rules"], sent["stakes"])
    host = Person(new_id(), seating.checked_name(sent["name"]), caller(), agreed=room.stakes)
    store.create(room := games.check(seating.seat(room, host)))
    heard_from(room)
    return {"id": room.id}


@app.post("/rooms/<id>/join")
def join(id: str) -> Json:
    store.change(id, lambda room: door.join(room, callers_claim(room)))
    return who_am_i(id)


@app.post("/rooms/<id>/claim")
def claim(id: str) -> Json:
    store.change(id, lambda room: door.claim(room, callers_claim(room)))
    return {}


@app.get("/rooms/<id>/me")
def who_am_i(id: str) -> Json:
    """Who the caller is or why they have no seat, their claim, and those that they may answer."""
    person = heard_from(room := store.latest(id))
    # Between games there is no countdown to miss, so being on the page is being back.
    if person and person.has_missed and not room.next:
        change(id, seating.come_back)
    claims, away = door.waiting(room, store.now()), presence.away(room)
    departure = room.departure_of(caller())
    return {
        "person": person and person.id,
        "lost": departure and departure.why,
        "claim": next((claim.id for claim in claims if claim.token == caller()), None),
        "refused": any(claim.is_refused and claim.token == caller() for claim in room.claims),
        "judges": [claim.id for claim in claims if person in rights.judges(room, claim, away)],
    }


@app.post("/rooms/<id>/answer")
def answer_claim(id: str) -> Json:
    claim, agrees = read(asking.Answer).values()
    return change(
        id, lambda room, me: door.answer(room, me, claim, agrees, presence.away(room), store.now())
    )


@app.post("/rooms/<id>/leave")
def leave(id: str) -> Json:
    def edit(room: Room, me: Person) -> Room:
        playing.require_same_game(room, read(asking.Seen)["version"])
        return seating.leave(room, me)

    return change(id, edit)


@app.post("/rooms/<id>/remove")
def remove(id: str) -> Json:
    def edit(room: Room, me: Person) -> Room:
        sent = read(asking.Someone)
        playing.require_same_game(room, sent["version"])
        return seating.remove(room, me, sent["person"])

    return change(id, edit)


@app.post("/rooms/<id>/host")
def hand_on(id: str) -> Json:
    return change(id, lambda room, me: seating.hand_on(room, me, read(asking.Someone)["person"]))


@app.post("/rooms/<id>/agree")
def agree(id: str) -> Json:
    return change(id, lambda room, me: playing.agree(room, me, read(asking.Version)["version"]))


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
        players = playing.players(
            room, me, read(asking.Start)["without"] or [], presence.away(room)
        )
        update = games.new_game(room, [each.name for each in players])
        return playing.begin(seating.come_back(room, me), players, update)

    return change(id, edit)


@app.post("/rooms/<id>/move")
def move(id: str) -> Json:
    def edit(room: Room, me: Person) -> Room:
        playing.require_turn(room, me, read(asking.Version)["version"])
        action = room.next["action"]
        choice = {"take": read(asking.Move)["take"]} if action == "take" else {}
        presence.tapped[id] = room.moved
        update = games.move(room, action, **choice)
        presence.tapped.pop(id, None)
        return playing.after_own_move(room, me, update, store.now())

    return change(id, edit)


@app.post("/rooms/<id>/pay")
def pay(id: str) -> Json:
    payment = read(asking.Payment)
    lines_seen = payment.pop("lines")
    return change(id, lambda room, me: evening.pay(room, me, payment, lines_seen, store.now()))


@app.post("/rooms/<id>/strike")
def strike(id: str) -> Json:
    place, is_struck = read(asking.Strike).values()
    return change(id, lambda room, me: evening.strike(room, me, place, is_struck))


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

    def as_caller(room: Room) -> Room:
        heard_from(room)
        return edit(room, rights.seated(room, caller()))

    store.change(id, as_caller)
    return {}


def heard_from(room: Room) -> Person | None:
    if person := room.holder_of(caller()):
        presence.hear(room, person)
    return person


def callers_claim(room: Room) -> Claim:
    """Joining agrees to the stakes that the phone was showing."""
    sent = read(asking.Name)
    agreed = playing.stakes_seen(room, sent["version"])
    return Claim(new_id(), None, caller(), sent["name"], agreed, store.now())


def new_id() -> str:
    return secrets.token_hex(8)
