"""HTTP by hand, for what a client library would never send."""

import http.client
import json

from tests.support.games import table

BODY = json.dumps({"state": table()}).encode()
START = b"POST /v1/games/roll HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
HEAD = START + b"Content-Length: %d\r\n" % len(BODY)
ROLL = HEAD + b"\r\n" + BODY


def answer_on(connection):
    """The status and the JSON of the next answer."""
    answer = http.client.HTTPResponse(connection)
    answer.begin()
    return answer.status, json.load(answer)


def until_closed(connection):
    return b"".join(iter(lambda: connection.recv(2**16), b""))


def in_chunks(body, size):
    """A roll whose body is sent in pieces of this size."""
    pieces = (body[place : place + size] for place in range(0, len(body), size))
    chunks = b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces)
    return START + b"Transfer-Encoding: chunked\r\n\r\n" + chunks + b"0\r\n\r\n"
