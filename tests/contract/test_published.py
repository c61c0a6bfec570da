"""The published games, examples and schemas say what the server does."""

import json
import re

import pytest

from service.fairness.keys import EXAMPLE_KEY
from service.fairness.verifying import REASONS
from tests.support.client import SPEC, Client, validator
from tests.support.contract import GAMES, screens
from tests.support.games import RULES, leaves, replaced
from tests.support.server import serve
from tools import postman
from tools.mock_games import FOLDER, recordings

UPDATE = validator("#/components/schemas/Update")


def examples(path):
    content = SPEC["paths"][path]["post"]["responses"]["200"]["content"]["application/json"]
    return {name: example["value"] for name, example in content["examples"].items()}


ANSWERS = {path: examples(path) for path, methods in SPEC["paths"].items() if "post" in methods}
UPDATES = [each for named in ANSWERS.values() for each in named.values() if "state" in each]


def test_the_published_games_are_the_recorded_ones():
    assert {file.name: file.read_text() for file in FOLDER.iterdir()} == recordings(), "`make spec`"


def test_the_postman_collection_is_the_generated_one():
    assert postman.FILE.read_text() == postman.collection(), "`make spec`"


def test_the_real_server_gives_the_published_answers():
    with serve(LCR_SECRET_KEYS=EXAMPLE_KEY) as server, Client(server.url) as client:
        for name, game in GAMES.items():
            # A new seal is random.
            for step in game[name == "sealed" :]:
                method, path, body = map(step["request"].get, ("method", "path", "body"))
                assert client.request(method, path, json=body).json() == step["answer"]


def test_every_rule_set_has_a_published_game():
    played = [game[0]["answer"].get("state", {}).get("rules") for game in GAMES.values()]
    assert [rules for rules in RULES if rules not in played] == []


def test_the_examples_cover_every_kind_that_the_spec_names():
    def named(schema, field):
        about = SPEC["components"]["schemas"][schema]["properties"][field]["description"]
        return set(re.findall(r"`(\w+)`", about))

    events = [event for update in UPDATES for event in update["events"]]
    for field in ("type", "cause", "reason"):
        assert {event[field] for event in events if field in event} == named("Event", field)
    idle = {die["reason"] for event in events for die in event.get("idle", ())}
    assert idle == named("IdleDie", "reason") - {"take_pot"}
    verdicts = ANSWERS["/v1/games/verify"]
    assert {name: verdicts[name].get("reason") for name in REASONS} == {r: r for r in REASONS}
    assert all(verdict["valid"] for name, verdict in verdicts.items() if name not in REASONS)
    for schema, path in (("Verdict", "/v1/games/verify"), ("Odds", "/v1/odds")):
        shown = {field for answer in ANSWERS[path].values() for field in answer}
        assert shown >= set(SPEC["components"]["schemas"][schema]["properties"]) - {"carry_over"}


def test_the_guide_lists_every_example():
    assert set(screens()) == {(path, name) for path, named in ANSWERS.items() for name in named}


# All else in an event or in `next` is required. A leaver's chips may go to the pot.
OPTIONAL = {"roll", "idle"}


def test_the_schema_fails_an_update_that_drops_any_field_that_its_kind_needs():
    dropped = set()
    for update in UPDATES:
        UPDATE.validate(update)
        for path, _ in leaves(update):
            is_needed = (
                path in [("next",), ("payouts",)]
                or path[1:] in [("result",), ("no_winner",), ("owed",), ("opening",)]
                or (len(path) == {"events": 3, "next": 2}.get(path[0]) and path[-1] not in OPTIONAL)
            )
            if is_needed:
                assert not UPDATE.is_valid(replaced(update, path, ...)), (path, json.dumps(update))
                dropped.add(path[-1])
    assert len(dropped) >= 20


def test_the_schema_accepts_an_event_and_a_cause_that_it_does_not_know():
    events = [{"type": "cheered", "step": 0}, {"type": "chips_moved", "step": 0}]
    events[1] |= {"cause": "tip", "chips": 1}
    assert UPDATE.is_valid(UPDATES[0] | {"events": events})


@pytest.mark.parametrize(
    ("schema", "path", "name", "field"),
    [
        ("Verdict", "/v1/games/verify", "honest", "seeded_seats"),
        ("Verdict", "/v1/games/verify", "bad_start", "reason"),
        ("Odds", "/v1/odds", "simulated", "samples"),
    ],
)
def test_a_verdict_and_odds_need_the_fields_of_their_kind(schema, path, name, field):
    answer, check = ANSWERS[path][name], validator(f"#/components/schemas/{schema}").is_valid
    assert (check(answer), check(replaced(answer, (field,), ...))) == (True, False)
