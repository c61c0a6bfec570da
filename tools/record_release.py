"""Pins this version's spec and games in a folder of its own. `make record-release` runs it."""

import json
import shutil
import sys
import tomllib

from tests.support.client import Client
from tests.support.games import KEY, RULES, names, rules_id, sealed_setup
from tests.support.released import FOLDER, digest, replayed, specs
from tests.support.server import ROOT, serve

STAKES = {"chip_value": 100, "currency": "USD", "fee_basis_points": 250}


def games(client):
    for rules in RULES:
        for kind, setup in {
            "receipts": sealed_setup(receipts=True, stakes=STAKES),
            "open": {"players": names(3), "seed": rules_id(rules)},
        }.items():
            start = client.ok("games", rules=rules, **setup)["state"]
            updates = replayed(client, start)
            game = {"name": f"{kind} {rules_id(rules)}", "start": start}
            yield game | {"end": updates[-1]["state"], "updates_sha256": digest(updates)}


if __name__ == "__main__":
    folder = FOLDER / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    if (folder / "games.json").exists():
        sys.exit(f"{folder.name} is recorded already. Raise the version first.")
    with serve(LCR_SECRET_KEYS=KEY) as server, Client(server.url) as client:
        lines = ",\n".join(map(json.dumps, games(client)))
    folder.mkdir(exist_ok=True)
    (folder / "games.json").write_text(f"[\n{lines}\n]\n")
    # It holds all the names of the last release's spec, so it takes that one's place.
    specs()[-1].unlink()
    shutil.copy(ROOT / "openapi.yaml", folder)
