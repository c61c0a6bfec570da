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
