"""Answers as a released version gave them."""

import hashlib
import json
from functools import cache

import jsonschema_rs
import yaml

from tests.support.games import DEALER_KEY, follow
from tests.support.server import ROOT

FOLDER = ROOT / "tests/released"


@cache
def _schemas(release):
    spec = (FOLDER / release / "openapi.yaml").read_text()
    return yaml.load(spec, yaml.CSafeLoader)["components"]["schemas"]


def as_released(answer, release):
    """An Update or Verdict, less the fields of events and `next` that were added since."""

    def known(value, schema):
        return {key: value[key] for key in value if key in _schemas(release)[schema]["properties"]}

    due = {"next": known(answer["next"], "Next")} if "next" in answer else {}
    return answer | due | {"events": [known(event, "Event") for event in answer["events"]]}


def is_released(rules):
    """Whether the latest release has this variant, and each of these house rules."""
    latest = max(FOLDER.glob("[0-9]*"), key=lambda folder: [*map(int, folder.name.split("."))])
    schemas = {"components": {"schemas": _schemas(latest.name)}}
    return jsonschema_rs.is_valid({"$ref": "#/components/schemas/Rules", **schemas}, rules)


def replayed(client, start):
    """Every Update of a game, with the default take throughout."""
    guard = {"dealer_key": DEALER_KEY} if "seal" in start else {}
    updates = [client.ok("play", state=start, max_steps=0, **guard)]
    while due := updates[-1].get("next"):
        if due["action"] == "reveal":
            updates.append(follow(client, updates[-1], **guard)[0])
        else:
            updates.append(client.ok("play", state=updates[-1]["state"], max_steps=1, **guard))
    return updates


def digest(updates):
    return hashlib.sha256(json.dumps(updates, sort_keys=True).encode()).hexdigest()
