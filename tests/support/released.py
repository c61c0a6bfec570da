"""Answers as a released version gave them."""

import hashlib
import json

import jsonschema_rs
import yaml

from tests.support.games import DEALER_KEY, follow
from tests.support.server import ROOT

FOLDER = ROOT / "tests/released"


# The fields that events and `next` have gained, by the release that added them.
ADDED = {"1.2.0": {"purpose", "idle", "available"}}


def _numbers(release):
    return [*map(int, release.split("."))]


def as_released(answer, release):
    """An Update or Verdict, less the fields of events and `next` that were added since."""
    later = {key for since in ADDED if _numbers(since) > _numbers(release) for key in ADDED[since]}

    def known(value):
        return {key: value[key] for key in value if key not in later}

    due = {"next": known(answer["next"])} if "next" in answer else {}
    return answer | due | {"events": list(map(known, answer["events"]))}


def specs():
    """The first release's spec, and the latest's."""
    return sorted(FOLDER.glob("*/openapi.yaml"), key=lambda file: _numbers(file.parent.name))


def is_released(rules):
    """Whether the latest release has this variant, and each of these house rules."""
    components = yaml.load(specs()[-1].read_text(), yaml.CSafeLoader)["components"]
    schema = {"$ref": "#/components/schemas/Rules", "components": components}
    return jsonschema_rs.is_valid(schema, rules)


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
