"""Keeping slow work off the event loop, so that it holds up nobody else.

`left-center-right serve` begins each request on its event loop, which costs no thread switch. Code
that is about to be slow calls `use`, which abandons the attempt. The server then runs the request
again, from its start, on a thread of that lane. That is safe because a request changes nothing.

Call `use` before any dice are rolled: starting again only after a long run would bias them. Under
any other WSGI server, `use` does nothing.
"""

from contextvars import ContextVar
from enum import Enum


class Lane(Enum):
    """The value is the number of threads."""

    # Work for the CPU. More threads would finish no sooner, and would multiply the memory.
    COMPUTING = 1
    # Waiting for a file or for the odds. It has more threads than the odds let wait at once.
    WAITING = 20


class NeedsThread(BaseException):
    """Not an `Exception`, so that it passes Flask's error handler."""

    def __init__(self, lane: Lane) -> None:
        self.lane = lane


on_event_loop = ContextVar("on_event_loop", default=False)


def use(lane: Lane) -> None:
    if on_event_loop.get():
        raise NeedsThread(lane)
