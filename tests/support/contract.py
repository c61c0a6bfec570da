"""What is published for contract tests."""

import json
import re

from tests.support.client import path_of
from tests.support.server import ROOT, Process, free_port

FOLDER = ROOT / "examples/mock"
GAMES = {file.stem: json.loads(file.read_text()) for file in sorted(FOLDER.glob("games/*.json"))}


def start_mock(folder=FOLDER, *options):
    port = free_port()
    return Process(["node", folder / "mock.mjs", str(port), *options], port, probe="/")


def screens():
    """Each (path, example) in the guide's table."""
    rows = re.findall(r"^\|.*\| `([\w-]+)` \| (`.*`) \|$", GUIDE, re.MULTILINE)
    return [(path_of(route), name) for route, names in rows for name in re.findall(r"\w+", names)]


GUIDE = (ROOT / "docs/contract-testing.md").read_text()
