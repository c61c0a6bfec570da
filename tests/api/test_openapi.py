import re
import unicodedata

import pytest
import yaml
from apispec import APISpec
from openapi_spec_validator import OpenAPIV30SpecValidator, validate

from service.api import openapi
from service.api.components import plugin
from service.api.problems import KINDS
from service.api.schemas.objects import ObjectField, StrictSchema
from service.api.schemas.state import StakesSchema
from tests.support.client import SPEC, Client, examples, validator
from tests.support.games import leaves, replaced
from tests.support.server import ROOT, serve, wait_until

OPERATIONS = [
    (method, path, operation)
    for path, methods in SPEC["paths"].items()
    for method, operation in methods.items()
]


def test_the_committed_spec_is_the_generated_one():
    assert (ROOT / "openapi.yaml").read_text() == openapi.committed().decode(), "run `make spec`"


def test_the_spec_is_valid():
    validate(SPEC)


def servers(spec):
    return [server["url"] for server in spec["servers"]]


def test_the_served_spec_differs_from_the_file_only_in_its_first_server(client):
    assert servers(SPEC) == ["http://127.0.0.1:8000", "/"]
    in_yaml = yaml.load(client.get("/openapi.yaml").text, yaml.CSafeLoader)
    for served in (client.get("/openapi.json").json(), in_yaml):
        assert servers(served) == [".", "/"]
        assert served | {"servers": SPEC["servers"]} == SPEC


def test_signing_in_is_optional_and_no_operation_asks_for_it():
    assert SPEC["security"] == [{}, {"bearer": []}, {"basic": []}]
    assert [path for _, path, operation in OPERATIONS if "security" in operation] == []


def test_the_3_0_edition_loses_only_the_conditions(client):
    def in_3_1(schema):
        schema = dict(schema)
        if schema.pop("nullable", False):
            schema["type"] = [schema["type"], "null"]
        if "items" in schema:
            schema["items"] = in_3_1(schema["items"])
        if "properties" in schema:
            schema["properties"] = {k: in_3_1(v) for k, v in schema["properties"].items()}
        return schema

    edition = client.get("/openapi-3.0.json").json()
    validate(edition, cls=OpenAPIV30SpecValidator)
    assert (servers(edition), edition["paths"]) == (["/"], SPEC["paths"])
    assert {name: in_3_1(each) for name, each in edition["components"]["schemas"].items()} == {
        name: {key: value for key, value in each.items() if key not in ("if", "then", "else")}
        for name, each in SPEC["components"]["schemas"].items()
    }


def test_under_the_example_key_every_example_gets_its_printed_answer():
    assert all(operation["description"] for *_, operation in OPERATIONS)
    with serve(flags=["--example-key"]) as server, Client(server.url) as client:
        for _, method, path, body, expected in examples():
            answer = client.request(method, path, json=body).json()
            if body and body.get("sealed"):
                # Its id is random, and most of a seal follows from that.
                assert answer["state"]["seal"]["game_id"] != expected["state"]["seal"]["game_id"]
                answer["state"]["seal"] = expected["state"]["seal"]
            if path == "/v1/odds":
                # Another processor may round the last digit otherwise.
                for at, value in list(leaves(expected)):
                    if isinstance(value, float):
                        assert dict(leaves(answer))[at] == pytest.approx(value, abs=1e-9)
                        answer = replaced(answer, at, value)
            assert answer == expected
        wait_until(lambda: "anyone can foresee and forge its games" in server.err.read_text())


def request_examples(path):
    content = SPEC["paths"][path]["post"]["requestBody"]["content"]["application/json"]
    return {name: example["value"] for name, example in content["examples"].items()}


def test_on_a_fresh_server_every_example_works_or_leads_to_one_that_does(keyless, client):
    refused = {}
    for path in (path for method, path, _ in OPERATIONS if method == "post"):
        for name, body in request_examples(path).items():
            if not (answer := keyless.request("POST", path, json=body)).ok:
                refused[path.rpartition("/")[2], name] = answer.json()["detail"]
    assert "keygen" in refused.pop(("public-keys", "answer"))
    assert set(refused) == {("games", "sealed"), ("reveal", "seeds"), ("roll", "sealed")}
    assert "keygen" in refused.pop(("games", "sealed"))
    assert all("the example `sealed`" in detail for detail in refused.values())
    state = client.ok("games", **request_examples("/v1/games")["sealed"])["state"]
    revealing = request_examples("/v1/games/reveal")["seeds"] | {"state": state}
    begun = {"state": client.ok("reveal", **revealing)["state"]}
    assert client.ok("roll", **request_examples("/v1/games/roll")["sealed"] | begun)["events"]


def test_only_a_missing_example_key_gets_the_examples_advice(keyless, client):
    example = request_examples("/v1/games/reveal")["seeds"]
    with serve(flags=["--example-key"]) as server, Client(server.url) as holder:
        answer = holder.request("POST", "/v1/games/reveal", json=example | {"dealer_key": "x" * 32})
    assert answer.json()["code"] == "bad_dealer_key"
    state = client.ok("games", **request_examples("/v1/games")["sealed"])["state"]
    answer = keyless.request("POST", "/v1/games/reveal", json=example | {"state": state})
    assert answer.json()["detail"].startswith("This server lacks the key")


def test_a_component_cannot_be_optional_in_only_some_places():
    class Both(StrictSchema):
        """Uses one schema in two ways."""

        first = ObjectField(StakesSchema)
        second = ObjectField(StakesSchema, optional=True)

    spec = APISpec("test", "1", "3.1.0", [plugin()])
    with pytest.raises(TypeError, match="Stakes is optional in one place"):
        spec.components.schema("Both", schema=Both)


def test_every_released_name_is_still_in_the_spec():
    """Generated clients are made of these names."""

    def named(spec):
        schemas = spec["components"]["schemas"]
        parts = {
            name: [*s.get("properties", ()), *s.get("enum", ())] for name, s in schemas.items()
        }
        return {(name, part) for name in parts for part in parts[name]} | {
            (path, method, operation["operationId"], *operation["tags"])
            for path, methods in spec["paths"].items()
            for method, operation in methods.items()
        }

    released = list((ROOT / "tests/released").glob("*/openapi.yaml"))
    assert released
    for file in released:
        assert named(yaml.safe_load(file.read_text())) <= named(SPEC)


def test_every_error_code_is_in_the_spec_and_the_guide():
    guide = (ROOT / "docs/api.md").read_text()
    assert set(SPEC["components"]["examples"]) == set(KINDS) - {"not_found"}
    assert [code for code in KINDS if f"`{code}`" not in guide] == []


def test_the_schemas_avoid_what_troubles_generators():
    schemas = SPEC["components"]["schemas"]
    for path, value in leaves(schemas):
        assert path[-1] not in ("oneOf", "anyOf", "allOf", "discriminator", "readOnly")
        assert path[-1] != "default" or value == []
        assert path[-1] != "enum" or len(path) == 2, "an enum is a named component"
        assert value != "number" or (*path[:-1], "format") in dict(leaves(schemas))


def test_each_pattern_is_ascii_since_php_and_ruby_match_bytes():
    schemas = SPEC["components"]["schemas"]
    copied = [text for at, text in leaves(schemas) if at[-1] == "pattern" and at[-2] != "not"]
    assert (len(copied) > 10, re.findall(r"\\x[89a-f]|\\[up]|[^ -~]", "".join(copied))) == (
        True,
        [],
    )


def test_the_spec_and_the_service_refuse_the_same_names(client):
    for code in [*range(0x120), 0x2019, 0x1F3B2]:
        body = {"players": [{"name": f"a{chr(code)}b"}, {"name": "Ben"}]}
        is_allowed = unicodedata.category(chr(code)) != "Cc"
        assert validator("#/components/schemas/NewGameRequest").is_valid(body) == is_allowed
        assert client.post("games", body).status_code == (200 if is_allowed else 422)


def test_a_component_allows_null_only_where_a_request_may_leave_it_out():
    schemas = SPEC["components"]["schemas"]
    for schema in schemas.values():
        closed = schema.get("additionalProperties") is False
        for name, field in schema.get("properties", {}).items():
            target = schemas[field["$ref"].rpartition("/")[2]] if "$ref" in field else field
            assert ("null" in target["type"]) == (closed and name not in schema.get("required", ()))
