"""The rooms example, as `make rooms` runs it, and a phone that talks to it."""

import json
import secrets
import sqlite3
from contextlib import closing

import requests

from tests.support.server import BIN, ROOT, Process, free_port

FOLDER = ROOT / "examples/rooms"


def relay(service, database, port=None, turn_seconds=30, copy=None, wrapper=(), **more):
    port = port or free_port()
    settings = {
        "ROOMS_SERVICE": service.url,
        "ROOMS_DATABASE": str(database),
        "ROOMS_TURN_SECONDS": str(turn_seconds),
    }
    gunicorn = (copy / ".venv/bin" if copy else BIN) / "gunicorn"
    command = [*wrapper, gunicorn, "--bind", f"127.0.0.1:{port}"]
    return Process(command, port, probe="/", cwd=copy or FOLDER, **settings, **more)


def run_out_the_clock(database, column="due"):
    """In place of waiting for a countdown or, with `touched`, for a room to expire."""
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(f"UPDATE rooms SET {column} = 0 WHERE {column} IS NOT NULL")


class Phone:
    def __init__(self, url, room=None):
        self.url, self.room = url, room
        self.headers = {"Authorization": f"Bearer {secrets.token_hex()}"}

    def post(self, action, **body):
        path = f"/rooms/{self.room}/{action}" if action else "/rooms"
        return requests.post(self.url + path, json=body, headers=self.headers, timeout=30)

    def make_room(self, name="Ana", variant="classic", **terms):
        self.room = self.post("", name=name, rules={"variant": variant}, **terms).json()["id"]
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
        versions = self.versions()
        (evening,) = (version["evening"] for version in versions if "evening" in version)
        return versions[-1] | {"evening": evening}

    def me(self):
        return requests.get(
            f"{self.url}/rooms/{self.room}/me", headers=self.headers, timeout=30
        ).json()

    def act(self, action, **body):
        return self.post(action, version=self.latest()["version"], **body)
