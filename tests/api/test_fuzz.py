"""Any body gives a 200 or a documented error, and a 422 exactly when it breaks the spec."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from service.game.plain import plain_state
from tests.support.client import SPEC, path_of, validator
from tests.support.edits import FIELDS, values
from tests.support.games import as_json, games_under_way, leaves, replaced, table

routes = st.sampled_from(["roll", "take", "play", "leave", "void", "reveal", "odds", "verify"])
SCRAPS = [b'"', b"\\", b"\\ud83d", b"\xff", b"\0", b"[", b"}", b",", b"e999", b"NaN", b".5", b"-"]


@settings(max_examples=300)
@given(st.integers(0, 260), st.integers(0, 4), st.sampled_from(SCRAPS) | st.binary(max_size=6))
def test_damaged_bytes_never_fail_the_server(client, place, cut, scrap):
    body = json.dumps({"state": table(), "roll": [4, 1, 5]}).encode()
    assert client.raw("roll", body[:place] + scrap + body[place + cut :]).status_code < 500


@settings(max_examples=400)
@given(routes, games_under_way(max_players=4, max_chips=3), st.data())
def test_an_edited_state_is_a_422_exactly_when_it_breaks_the_spec(client, route, game, data):
    state = as_json(plain_state(game))
    body = {"start": state, "end": state} if route == "verify" else {"state": state}
    body |= {"reveal": {"seeds": []}, "leave": {"seat": 1}}.get(route, {})
    path = data.draw(st.sampled_from([path for path, _ in leaves(body)]))
    if data.draw(st.integers(0, 3)) == 0:
        path = (path[0], data.draw(st.sampled_from(FIELDS)))[
            : 1 + (path[0] not in ("seeds", "seat"))
        ]
    body = replaced(body, path, data.draw(st.integers(0, 4) | values))

    status = client.post(route, body).status_code
    schema = SPEC["paths"][path_of(route)]["post"]["requestBody"]["content"]["application/json"]
    assert status < 500
    assert (status != 422) == validator(schema["schema"]["$ref"]).is_valid(body)
