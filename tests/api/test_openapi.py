from urllib.parse import urljoin

import pytest
from openapi_spec_validator import validate

from service.api import openapi
from service.api.examples import EXAMPLE_KEY
from service.api.problems import KINDS
from tests.support.client import SPEC, Client
from tests.support.games import leaves
from tests.support.server import ROOT, serve

OPERATIONS = [
    (method, path, operation)
    for path, methods in SPEC["paths"].items()
    for method, operation in methods.items()
]


def test_the_committed_spec_is_the_generated_one():
    assert (ROOT / "openapi.yaml").read_text() == openapi.as_yaml().decode(), "run `make spec`"


def test_the_spec_is_valid():
    validate(SPEC)


def test_the_spec_is_served_in_both_forms(client):
    assert client.get("/openapi.json").json() == SPEC
    assert client.get("/openapi.yaml").text == (ROOT / "openapi.yaml").read_text()


def test_the_served_spec_finds_its_server_behind_a_path_prefix():
    (server,) = SPEC["servers"]
    base = urljoin("https://example.com/dice/openapi.json", server["url"])
    assert base == "https://example.com/dice/"


def test_every_example_gets_its_answer_when_sent():
    assert EXAMPLE_KEY in SPEC["paths"]["/v1/games/reveal"]["post"]["description"]
    with serve(LCR_SECRET_KEYS=EXAMPLE_KEY) as server, Client(server.url) as client:
        for method, path, operation in OPERATIONS:
            assert operation["description"]
            answers = operation["responses"]["200"]["content"]["application/json"]["examples"]
            assert answers
            for name, example in answers.items():
                body = None
                if method == "post":
                    requests = operation["requestBody"]["content"]["application/json"]
                    body = requests["examples"][name]["value"]
                answer = client.request(method.upper(), path, json=body).json()
                expected = example["value"]
                if path == "/v1/odds":
                    expected = {k: pytest.approx(v, abs=1e-9) for k, v in expected.items()}
                assert answer == expected


def test_every_error_code_is_in_the_spec_and_the_guide():
    guide = (ROOT / "docs/api.md").read_text()
    assert set(SPEC["components"]["examples"]) == set(KINDS) - {"not_found"}
    assert [code for code in KINDS if f"`{code}`" not in guide] == []


def test_the_schemas_avoid_what_troubles_generators():
    schemas = SPEC["components"]["schemas"]
    for path, value in leaves(schemas):
        assert path[-1] not in ("oneOf", "anyOf", "allOf", "discriminator", "readOnly", "default")
        assert path[-1] != "enum" or len(path) == 2, "an enum is a named component"
        assert value != "number" or (*path[:-1], "format") in dict(leaves(schemas))


def test_a_component_allows_null_only_where_a_request_may_leave_it_out():
    schemas = SPEC["components"]["schemas"]
    for schema in schemas.values():
        closed = schema.get("additionalProperties") is False
        for name, field in schema.get("properties", {}).items():
            target = schemas[field["$ref"].rpartition("/")[2]] if "$ref" in field else field
            assert ("null" in target["type"]) == (closed and name not in schema["required"])
