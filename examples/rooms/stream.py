"""A room's server-sent events."""

import json
from collections.abc import Iterator

from presence import Presence
from room import Json, Refusal, Room, for_phones
from store import Store

HEARTBEAT_SECONDS = 5
# A phone that vanishes says nothing, so every stream ends, and those who are there connect again.
STREAM_SECONDS = 55
# A phone that is further behind gets a snapshot.
MOST_REPLAYED = 15


def events(store: Store, presence: Presence, id: str, sent: int) -> Iterator[str]:
    """Each version after `sent`. Then the seconds left for the move, and who is away."""
    end, patience = store.now() + STREAM_SECONDS, 0
    while store.now() < end:
        store.wait_for_news(id, sent, patience)
        try:
            latest = store.latest(id)
        except Refusal as refusal:
            yield _event("expired", refusal.detail)
            return
        for shown in _catching_up(store, latest, sent):
            yield f"id: {shown['version']}\ndata: {json.dumps(shown)}\n\n"
        sent = latest.version
        yield _event("clock", store.seconds_left(id, sent)) + _event("away", presence.away(latest))
        patience = HEARTBEAT_SECONDS
    yield _event("again", None)


def _catching_up(store: Store, latest: Room, sent: int) -> Iterator[Json]:
    """The evening comes with a version only if it has changed since `sent`."""
    if latest.version <= sent:
        return
    rooms, snapshot = [*store.between(latest.id, sent, latest.version), latest], {}
    if len(rooms) > MOST_REPLAYED:
        story = [
            {"events": room.update["events"], "moved_for": room.moved_for}
            for room in rooms[:-1]
            if room.update and room.update["events"]
        ]
        rooms, snapshot = [latest], {"story": story}
    for room in rooms:
        is_news = sent < latest.evening_changed_in == room.evening_changed_in
        yield for_phones(room) | snapshot | ({"evening": latest.evening} if is_news else {})
        if is_news:
            sent = room.version


def _event(name: str, data: object) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
