"""A client that holds every answer to the committed spec."""

from functools import cache

import jsonschema_rs
import requests
import yaml

from tests.support.server import ROOT

SPEC = yaml.load((ROOT / "openapi.yaml").read_text(), yaml.CSafeLoader)
JSON = {"Content-Type": "application/json"}


@cache
def validator(ref):
    return jsonschema_rs.Draft202012Validator({"$ref": ref, "components": SPEC["components"]})


def has_only_documented_fields(value, schema):
    """The spec leaves answers open, so this is what catches a field that it forgot."""
    if "$ref" in schema:
        schema = SPEC["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    if isinstance(value, dict):
        known = schema["properties"]
        return all(k in known and has_only_documented_fields(v, known[k]) for k, v in value.items())
    if isinstance(value, list):
        return all(has_only_documented_fields(item, schema["items"]) for item in value)
    return value is not None


def check_answer(method, path, status, headers, body):
    operations = SPEC["paths"].get(path, {})
    if not operations:
        if status < 400:
            return
        assert headers["Content-Type"] == "application/problem+json"
        schema = {"$ref": "#/components/schemas/Problem"}
    else:
        assert status == 405 or method.lower() in operations
        (operation,) = operations.values()
        documented = operation["responses"][str(status)]
        assert all(name in headers for name in documented["headers"])
        content = documented["content"][headers["Content-Type"]]
        assert status == 200 or body()["code"] in content["examples"]
        schema = content["schema"]
    validator(schema["$ref"]).validate(body())
    assert has_only_documented_fields(body(), schema)
    assert status == 200 or body()["status"] == status


class Client:
    def __init__(self, url):
        self.url, self.session = url, requests.Session()
        self.session.trust_env = False

    def request(self, method, path, **options):
        answer = self.session.request(method, self.url + path, timeout=60, **options)
        if method != "OPTIONS":
            check_answer(method, path, answer.status_code, answer.headers, cache(answer.json))
        return answer

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, route, body):
        return self.request("POST", path_of(route), json=body)

    def raw(self, route, data, headers=JSON):
        return self.request("POST", path_of(route), data=data, headers=headers)

    def ok(self, route, **body):
        answer = self.post(route, body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def refused(self, route, **body):
        """The code of the refusal, and its first pointer."""
        problem = self.post(route, body).json()
        return problem["code"], problem.get("errors", [{}])[0].get("pointer")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.session.close()


def path_of(route):
    return f"/v1/{route}" if route in ("games", "odds", "public-keys") else f"/v1/games/{route}"


def examples():
    """Each of the spec's examples: its name, method, path, body and answer."""
    for path, methods in SPEC["paths"].items():
        for method, operation in methods.items():
            answers = operation["responses"]["200"]["content"]["application/json"]["examples"]
            assert answers
            for name, answer in answers.items():
                body = None
                if method == "post":
                    bodies = operation["requestBody"]["content"]["application/json"]["examples"]
                    body = bodies[name]["value"]
                yield name, method.upper(), path, body, answer["value"]
