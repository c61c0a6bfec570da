"""The rooms example, as `make rooms` runs it, and a phone that talks to it."""

import json
import secrets

import requests

from tests.support.server import BIN, ROOT, Process, free_port

FOLDER = ROOT / "docs/examples/rooms"


def relay(service, database, port=None, turn_seconds=30):
    port = port or free_port()
    settings = {
        "ROOMS_SERVICE": service.url,
        "ROOMS_DATABASE": str(database),
        "ROOMS_TURN_SECONDS": str(turn_seconds),
    }
    command = [BIN / "gunicorn", "--bind", f"127.0.0.1:{port}"]
    return Process(command, port, probe="/", cwd=FOLDER, **settings)


class Phone:
    def __init__(self, url, room=None):
        self.url, self.room = url, room
        self.headers = {"Authorization": f"Bearer {secrets.token_hex()}"}

    def post(self, action, **body):
        path = f"/rooms/{self.room}/{action}" if action else "/rooms"
        return requests.post(self.url + path, json=body, headers=self.headers, timeout=30)

    def make_room(self, name="Ana", variant="classic"):
        self.room = self.post("", name=name, rules={"variant": variant}).json()["id"]
        return self

    def versions(self, **headers):
        """What a new stream says before it falls quiet."""
        url, found = f"{self.url}/rooms/{self.room}/events", []
        with requests.get(url, headers=headers, stream=True, timeout=30) as stream:
            for line in stream.iter_lines(None, decode_unicode=True):
                if line == "event: clock":
                    return found
                if line.startswith("data: "):
                    found.append(json.loads(line[6:]))
        raise AssertionError("the stream ended")

    def latest(self):
        return self.versions()[-1]

    def act(self, action, **body):
        return self.post(action, version=self.latest()["version"], **body)
