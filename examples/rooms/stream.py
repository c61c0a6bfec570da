"""A room's server-sent events."""

import json
from collections.abc import Iterator

from presence import Presence
from room import Refusal, for_phones
from store import Store

HEARTBEAT_SECONDS = 5
# A phone that vanishes says nothing, so every stream ends, and those who are there connect again.
STREAM_SECONDS = 55


def events(store: Store, presence: Presence, id: str, sent: int) -> Iterator[str]:
    """Each version after `sent`. Then the seconds left for the move, and who is away."""
    end, patience = store.now() + STREAM_SECONDS, 0
    while store.now() < end:
        rooms = store.after(id, sent, patience)
        for room in rooms:
            sent = room.version
            yield f"id: {sent}\ndata: {json.dumps(for_phones(room))}\n\n"
        try:
            away = presence.away(rooms[-1] if rooms else store.latest(id))
        except Refusal as refusal:
            yield _event("expired", refusal.detail)
            return
        yield _event("clock", store.seconds_left(id, sent)) + _event("away", away)
        patience = HEARTBEAT_SECONDS
    yield _event("again", None)


def _event(name: str, data: object) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
