"""Answers as a released version gave them."""

from functools import cache

import yaml

from tests.support.server import ROOT


@cache
def _schemas(release):
    spec = (ROOT / "tests/released" / release / "openapi.yaml").read_text()
    return yaml.safe_load(spec)["components"]["schemas"]


def as_released(answer, release):
    """An Update or Verdict, less the fields of events and `next` that were added since."""

    def known(value, schema):
        return {key: value[key] for key in value if key in _schemas(release)[schema]["properties"]}

    due = {"next": known(answer["next"], "Next")} if "next" in answer else {}
    return answer | due | {"events": [known(event, "Event") for event in answer["events"]]}
