"""The Postman collection in examples/postman. `make spec` runs this."""

import json
from textwrap import dedent

from tests.support.server import ROOT

FILE = ROOT / "examples/postman/left-center-right.postman_collection.json"

ABOUT = (
    "Plays an open game, a sealed game for money, and one refusal. Set `baseUrl`, and run the "
    "whole collection. The sealed game needs a server with a key, such as `serve --example-key`."
)
# Each request's script goes on from here. A refusal stops the run, since nothing can follow it.
ANSWERED = """
    const answer = pm.response.json();
    pm.test("It is answered", () => pm.expect(pm.response.code, answer.detail).to.equal(200));
    if (pm.response.code !== 200) return pm.execution.setNextRequest(null);
    const kept = (name) => JSON.parse(pm.collectionVariables.get(name));
    const keep = (name, value) => pm.collectionVariables.set(name, JSON.stringify(value));
"""
STARTED = """
    pm.test("Each player has three chips, and no move is made", () => {
      pm.expect(answer.state.players.map((player) => player.chips)).to.eql([3, 3, 3]);
      pm.expect(answer.state).to.include({ step: 0, pot: 0 });
    });
    keep("state", answer.state);
"""
ROLLED = """
    const before = kept("state");
    pm.test("One move is made", () => pm.expect(answer.state.step).to.equal(before.step + 1));
    pm.test("The events account for every chip", () => {
      const chips = { ...before.players.map((player) => player.chips), pot: before.pot };
      for (const move of answer.events.filter((event) => event.type === "chips_moved")) {
        chips[move.from_seat ?? "pot"] -= move.chips;
        chips[move.to_seat ?? "pot"] += move.chips;
      }
      const { players, pot } = answer.state;
      pm.expect(chips).to.eql({ ...players.map((player) => player.chips), pot });
    });
    keep("state", answer.state);
    if (answer.next && answer.state.step > before.step) {
      return pm.execution.setNextRequest(pm.info.requestName);
    }
    pm.test("The last player with chips wins", () => {
      const holders = answer.state.players.flatMap((player, seat) => (player.chips ? [seat] : []));
      pm.expect(holders).to.eql([answer.state.result.winner_seat]);
    });
"""
NEW_SECRETS = """
    // A real house keeps its dealer key, and a real player's own device makes the seed.
    const seed = pm.variables.replaceIn("{{$guid}}");
    pm.collectionVariables.set("dealerKey", pm.variables.replaceIn("{{$guid}}"));
    pm.collectionVariables.set("seed", seed);
    pm.collectionVariables.set("seedHash", require("crypto-js").SHA256(seed).toString());
"""
SEALED = """
    pm.test("It waits for Ana's seed", () => {
      pm.expect(answer.next).to.eql({ action: "reveal", seats: [0] });
    });
    keep("start", answer.state);
"""
LISTED = """
    pm.test("The first key has signed this game", () => {
      pm.expect(answer.keys[0].public_key).to.equal(kept("start").seal.public_key);
    });
    pm.collectionVariables.set("publicKey", answer.keys[0].public_key);
"""
REVEALED = """
    pm.test("Play begins, and the server's seed stays hidden", () => {
      pm.expect(answer.next.action).to.equal("roll");
      pm.expect(answer.state.seal).not.to.have.property("server_seed");
    });
    keep("state", answer.state);
"""
PAID = """
    pm.test("The winner gets $9.00, less a fee of $0.22", () => {
      const nets = [0, 1, 2].map((seat) => (seat === answer.state.result.winner_seat ? 578 : -300));
      pm.expect([answer.payouts.map((payout) => payout.net), answer.fee]).to.eql([nets, 22]);
    });
    keep("state", answer.state);
    keep("payouts", answer.payouts);
"""
VERIFIED = """
    pm.test("The game is valid, and signed by the house", () => {
      pm.expect(answer).to.include({ valid: true, signed_by: kept("start").seal.public_key });
    });
    pm.test("The verdict has the same money", () => {
      pm.expect(answer.payouts).to.eql(kept("payouts"));
    });
"""
REFUSED = """
    pm.test("It is refused, with a code and the field at fault", () => {
      pm.response.to.have.status(422);
      pm.response.to.have.header("Content-Type", "application/problem+json");
      pm.expect(pm.response.json().code).to.equal("invalid_request");
      pm.expect(pm.response.json().errors[0].pointer).to.equal("/players");
    });
"""


def request(name, route, body, *checks, before=None):
    def script(listen, *parts):
        return {
            "listen": listen,
            "script": {"exec": "".join(map(dedent, parts)).strip().split("\n")},
        }

    # A state is kept as JSON, so it goes into a body without quotes.
    raw = json.dumps(body, indent=2).replace('"{{state}}"', "{{state}}")
    return {
        "name": name,
        "event": [*([script("prerequest", before)] if before else []), script("test", *checks)],
        "request": {
            "method": "POST",
            "url": f"{{{{baseUrl}}}}/v1/{route}",
            "header": [{"key": "Content-Type", "value": "application/json"}],
            "body": {
                "mode": "raw",
                "raw": raw.replace('"{{start}}"', "{{start}}"),
                "options": {"raw": {"language": "json"}},
            },
        },
    }


def collection():
    ana, *others = players = [{"name": name} for name in ("Ana", "Ben", "Cy")]
    state, dealer = {"state": "{{state}}"}, {"dealer_key": "{{dealerKey}}"}
    for_money = {
        "players": [ana | {"seed_hash": "{{seedHash}}"}, *others],
        "stakes": {"chip_value": 100, "currency": "USD", "fee_basis_points": 250},
        "sealed": True,
        "receipts": True,
        **dealer,
    }
    seeds = {"seeds": [{"seat": 0, "seed": "{{seed}}"}]}
    record = {"start": "{{start}}", "end": "{{state}}", "public_key": "{{publicKey}}"}
    folders = {
        "An open game": [
            request("Start a game", "games", {"players": players}, ANSWERED, STARTED),
            request("Roll until it ends", "games/roll", state, ANSWERED, ROLLED),
        ],
        "A sealed game for money": [
            request(
                "Seal a game", "games", for_money, ANSWERED, STARTED, SEALED, before=NEW_SECRETS
            ),
            request("List the house's keys", "public-keys", dealer, ANSWERED, LISTED),
            request(
                "Reveal Ana's seed", "games/reveal", state | seeds | dealer, ANSWERED, REVEALED
            ),
            request("Play to the end", "games/play", state | dealer, ANSWERED, PAID),
            request("Verify it", "games/verify", record, ANSWERED, VERIFIED),
        ],
        "A refusal": [request("Start a game for one", "games", {"players": [ana]}, REFUSED)],
    }
    schema = "https://schema.getpostman.com/json/collection/v2.1.0/collection.json"
    document = {
        "info": {"name": "Left Center Right", "description": ABOUT, "schema": schema},
        "variable": [{"key": "baseUrl", "value": "http://127.0.0.1:8000"}],
        "item": [{"name": name, "item": items} for name, items in folders.items()],
    }
    return json.dumps(document, indent=2) + "\n"


if __name__ == "__main__":
    FILE.write_text(collection())
