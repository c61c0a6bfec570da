"""The player's page has its own copy of the rules. These tests hold it to the engine."""

import json
import random
import re

from service.api.reader import read_json
from service.api.schemas.loading import load
from service.api.schemas.objects import ObjectField
from service.api.schemas.requests import VerifyRequestSchema
from service.cli.links import unpack
from service.fairness.caveats import caveats
from service.fairness.replay import Record
from service.fairness.verifying import REASONS, plain_verdict, verify
from service.fairness.warnings import warnings
from service.game.plain import plain_state
from service.game.refusal import Refusal
from service.game.variants import VARIANTS
from tests.support.edits import SCHEMAS, edits, respelled
from tests.support.games import as_json, leaves, parsed, replaced, vectors
from tests.support.links import as_forwarded, pack
from tests.support.sealed import DEALER, first_game, sealed_game
from tests.support.server import ROOT
from tests.support.tools import in_node
from tests.support.weak_keys import forged_under, signed_with_torsion, weak_keys

BODY = ObjectField(VerifyRequestSchema)
IN_THE_PAGE = """async ([texts, inPackage]) => {
  const names = ["cannot-check", "input", "record", "verdict", "caveats", "start"];
  if (inPackage) await import("left-center-right/player");
  const modules = names.map((name) => import(`./service/web/verify/${name}.js`));
  const page = Object.assign({}, ...(await Promise.all(modules)));
  const answers = [];
  for (const text of texts) {
    try {
      const record = page.readRecord(await page.readText(text, "The record"));
      const verdict = await page.verify(record);
      const warnings = verdict.valid ? page.warningsOn(record) : [];
      answers.push({ ...verdict, caveats: page.caveats(record, verdict), warnings });
    } catch (error) {
      if (!(error instanceof page.CannotCheck)) throw error;
      answers.push(null);
    }
  }
  return answers;
}"""


def in_the_engine(text):
    try:
        record = Record(**load(BODY, read_json(text.encode())))
        verdict = verify(record, 20_000)
    except Refusal:
        return None
    warned = [] if verdict.reason else warnings(record.start, record.end)
    notes = {"caveats": caveats(record, verdict), "warnings": warned}
    return as_json(plain_verdict(verdict, record.end) | notes)


def agreed(requests, in_package=False):
    """The verdicts on some requests, once the page and the engine agree on each. None refuses."""
    texts = [text if isinstance(text, str) else json.dumps(text) for text in requests]
    answers = in_node(IN_THE_PAGE, [texts, in_package])
    for text, answer in zip(texts, answers, strict=True):
        assert answer == in_the_engine(text), text
    return answers


def test_honest_games_of_every_kind_get_the_engines_verdict():
    verdicts = agreed(sealed_game(number).request() for number in range(600))
    assert all(verdict["valid"] for verdict in verdicts)
    assert len({verdict["events"][-1]["reason"] for verdict in verdicts}) == 8
    assert {len(v["missing_seats"]) for v in verdicts if "missing_seats" in v} >= {0, 1, 2}
    assert len({verdict.get("would_have_won") for verdict in verdicts}) > 4
    assert len({caveat for verdict in verdicts for caveat in verdict["caveats"]}) == 8
    assert len({warning for verdict in verdicts for warning in verdict["warnings"]}) == 6


def test_recorded_games_get_the_engines_verdict():
    requests = [case["request"] for name in ("verify", "receipts") for case in vectors(name)]
    requests += [case["record"] for case in vectors("records") if "record" in case]
    requests += [forged_under(key)[0].request() for key in weak_keys()]
    for file in (ROOT / "tests/released").glob("*/games.json"):
        games = json.loads(file.read_text(encoding="utf-8"))
        requests += [{"start": game["start"], "end": game["end"]} for game in games]
    assert {verdict["valid"] for verdict in agreed(requests)} == {True, False}


def test_the_page_knows_every_variant_and_no_other():
    variants = "async () => (await import('./service/web/verify/variants.js')).VARIANTS"
    assert list(in_node(variants, None)) == list(VARIANTS)


def test_a_fee_is_exact_where_a_double_would_round_it():
    end = vectors("receipts")[0]["request"]["end"]
    end = replaced(end, ("players", 0, "starting_chips"), 1990)
    stakes = {"currency": "USD", "fee_basis_points": 4999}
    ends = [end | {"stakes": stakes | {"chip_value": 10**12 - less}} for less in range(1000)]
    settle = "async (ends) => ends.map((await import('./service/web/verify/rules.js')).settle)"
    fees = [money["fee"] for money in in_node(settle, ends)]
    assert fees == [1999 * (10**12 - less) * 4999 // 10_000 for less in range(1000)]


def forgeries(number):
    """One game with a field changed: by a player, by the house, in both states, or in notes."""
    rng, game = random.Random(number), sealed_game(number)
    honest = game.request()
    for end in ("start", "end"):
        for path, value in rng.sample(list(edits(honest[end])), 12):
            forged = replaced(honest, (end, *path), value)
            yield forged
            try:
                state = parsed(forged[end])
            except Refusal:
                continue
            if state.seal:
                yield forged | {end: as_json(plain_state(DEALER.sign(state)))}
            if end == "start" and path in dict(leaves(honest["end"])):
                yield replaced(forged, ("end", *path), value)
    yield honest | {"public_key": game.start.seal.public_key or "0" * 64}
    yield honest | {"public_key": "1" * 64}
    yield honest | {"end": sealed_game(number + 1).request()["end"]}
    yield honest | {"takes": None}
    edited = game.start._replace(pot=game.start.pot + 1)
    later = DEALER.sign(game.end._replace(step=game.end.step + 1))
    for seen in (*game[:2], edited, DEALER.sign(edited), later, sealed_game(number + 1).start):
        yield honest | {"seen": as_json(plain_state(seen))}
    for step, take in game.takes[:3]:
        for other in (take[::-1], [rng.randrange(7) for _ in take], [0]):
            yield honest | {"takes": [{"step": step, "take": other}]}
        yield honest | {"takes": [{"step": step, "take": take}] * 2}
        yield honest | {"takes": [{"step": step + 1, "take": take}]}


def test_forgeries_of_each_kind_get_the_engines_verdict():
    verdicts = agreed(forged for number in range(90) for forged in forgeries(number))
    assert {verdict.get("reason") for verdict in verdicts if verdict} == {None, *REASONS}


def test_the_same_spellings_are_tolerated():
    honest = first_game(lambda g: g.start.opening and g.end.seeded_seats, receipts=True).request()
    text = json.dumps(honest)
    zeros = {"carried_pot": honest["start"].get("carried_pot", 0), "takes": []}
    spellings = [
        replaced(honest, ("start", "opening", "dots"), ...),
        replaced(honest, ("start", "opening", "dots"), None),
        re.sub(r'(?<="seed_hash": ")\w+', lambda found: found[0].upper(), text),
        honest | {"public_key": honest["start"]["seal"]["public_key"].upper()},
        respelled(honest, SCHEMAS["VerifyRequest"]),
        honest | {"start": honest["start"] | zeros, "takes": []},
        "\ufeff" + json.dumps(honest, indent="\t").replace("\n", "\r\n"),
        text.replace('"version": 1', '"version": 10e-1').replace('"step": 0', '"step": -0.0'),
        text.replace("P0", "\\u00500").replace('"pot"', '"\\u0070ot"'),
    ]
    assert all(verdict["valid"] for verdict in agreed(spellings))


def test_the_same_spellings_are_refused():
    honest = vectors("receipts")[0]["request"]
    text = json.dumps(honest)
    odd = [None, True, "3", -1, 1.5, 2**53, "", "\n", "\ud800", "x" * 129, [], {}, [[]]]
    changed = [replaced(honest, path, "?") for path, _ in leaves(honest)]
    spellings = [
        *(json.dumps(body).replace('"?"', json.dumps(value)) for body in changed for value in odd),
        text.replace('"pot": 0', '"pot": 9, "\\u0070ot": 0'),
        text.replace('"pot": 0', '"pot": 1e-400'),
        text.replace('"version": 1', '"version": 1.00000000000000000001'),
        text.replace('"pot": 0', '"pot": 0, "__proto__": {}'),
        text.replace('"pot": 0', '"pot": 0, "constructor": null'),
        text.replace('"step": 14', '"step": 20001'),
    ]
    assert agreed(spellings)[-6:] == [None] * 6


def test_a_link_is_found_however_it_was_forwarded():
    records = [sealed_game(number).request() for number in range(20)]
    messages = [list(as_forwarded(f"https://example.com/verify#{pack(each)}")) for each in records]
    read = """async (messages) => {
      const { readText } = await import("./service/web/verify/input.js");
      return Promise.all(messages.map((text) => readText(text, "It").catch(String)));
    }"""
    wanted = [record for record, forms in zip(records, messages, strict=True) for _ in forms]
    messages = [message for forms in messages for message in forms]
    assert in_node(read, messages) == [json.loads(unpack(m, 2**20)) for m in messages] == wanted
    assert "several games" in in_node(read, [f"#{pack(records[0])} #{pack(records[1])}"])[0]


def test_the_packages_libraries_judge_as_the_service_does():
    honest = [first_game(bool, receipts=True), *map(sealed_game, range(12))]
    forged = [*(forged_under(key)[0] for key in weak_keys()), signed_with_torsion()]
    verdicts = agreed([game.request() for game in honest + forged], in_package=True)
    assert [verdict["valid"] for verdict in verdicts[: len(honest)]] == [True] * len(honest)
    assert {verdict["reason"] for verdict in verdicts[len(honest) :]} == {"bad_signature"}
