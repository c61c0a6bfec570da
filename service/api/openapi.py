"""The OpenAPI document. `make spec` writes it to `openapi.yaml`."""

import inspect
import json
import re
import sys
from collections import defaultdict
from collections.abc import Mapping
from importlib.metadata import version

import yaml
from apispec import APISpec
from flask import Flask

from service.api.components import plugin
from service.api.examples import examples
from service.api.examples.odds import store_answers
from service.api.examples.parts import Example
from service.api.operations import OPERATIONS, Operation
from service.api.problems import KINDS, MEDIA_TYPE, problem
from service.api.routes import api
from service.api.schemas.answers import OddsSchema, ProblemSchema, UpdateSchema
from service.game.plain import Plain
from service.game.refusal import Refusal

_ABOUT = """\
A stateless service for the dice game Left Center Right. Players start with three chips, and take \
turns to roll a die for each, three at most. A die passes a chip to the left, to the right or into \
the pot, or does nothing. In the classic game, the last player with chips wins the pot.

Start a game with `POST /v1/games`. Each answer is an Update: draw its `state`, animate its \
`events`, and offer its `next`. To make that move, send the `state` back to the route that \
`next.action` names, such as `/v1/games/roll`. The game is over when there is no `next`.

For money, use a sealed game, which no player can edit. Players can check one on their own phones, \
on this server's page `/verify/`.

Unknown fields in a request are refused, and a null optional field counts as absent. Answers hold \
no nulls and may gain fields. Every error is `application/problem+json` with a stable `code`. \
Send an `X-Request-ID` to find a request in the server's log."""

_TAGS = {
    "games": "Starting a game and making its moves.",
    "fairness": "Sealed games, which nobody can edit and anybody can check.",
    "odds": "Each seat's chance.",
    "operations": "For whoever runs the service.",
}
# Each with its description, and an example for a mock to send.
_HEADERS = {
    "X-Request-ID": (
        "The id that you sent, if it is 1 to 128 of `A-Z a-z 0-9 . _ : = + / -`, "
        "and otherwise a new one.",
        "request-1",
    ),
    "Allow": ("The methods that the route takes.", "OPTIONS, POST"),
    "Retry-After": ("The seconds to wait.", "1"),
}
_EXTRA_HEADERS = {405: ["Allow"], 429: ["Retry-After"]}
_LOCAL = {"url": "http://127.0.0.1:8000", "description": "The server that `make run` starts."}
_OWN = {"url": ".", "description": "The server that this document came from."}
# A validator such as openapi-core matches a request's URL against the servers, and cannot use `.`.
_ANY = {"url": "/", "description": "The root of any host."}
_SCHEMES = {
    "bearer": "A token, if the operator's own hook asks for one.",
    "basic": "A user and a password, if the operator's proxy asks for them.",
}
_MOVES = ("roll", "take", "play")
# By an answer's schema: the operations that can follow, and what to send them.
_LINKS: dict[object, tuple[tuple[str, ...], Plain]] = {
    UpdateSchema: (
        (*_MOVES, "leave", "voidGame", "reveal", "getOdds"),
        # Without the `x-` this is valid OpenAPI, but openapi-generator refuses the whole document.
        {"x-requestBody": {"state": "$response.body#/state"}},
    ),
    OddsSchema: ((*_MOVES, "voidGame"), {"requestBody": "$request.body"}),
}


def document(edition: str = "3.1.0", server: Plain = _OWN) -> Plain:
    """The contract, in OpenAPI 3.1.0 or 3.0.3."""
    is_3_0 = edition.startswith("3.0")
    spdx = {"url": "https://spdx.org/licenses/MIT.html"} if is_3_0 else {"identifier": "MIT"}
    spec = APISpec(
        "Left Center Right",
        version("left-center-right"),
        edition,
        [plugin()],
        info={"description": _ABOUT, "license": {"name": "MIT", **spdx}},
        # Gateways import 3.0. Kong stops at `.`, and takes a second server for a second upstream.
        servers=[_ANY] if is_3_0 else [server, _ANY],
        # Declared once, here. On each operation, it would change a generated client's methods.
        security=[{}, *({scheme: []} for scheme in _SCHEMES)],
        tags=[{"name": name, "description": about} for name, about in _TAGS.items()],
    )
    for scheme, about in _SCHEMES.items():
        described = {"type": "http", "scheme": scheme, "description": about}
        spec.components.security_scheme(scheme, described)
    for name, (about, example) in _HEADERS.items():
        schema = {"type": "string", **({"example": example} if is_3_0 else {"examples": [example]})}
        spec.components.header(name, {"description": about, "schema": schema})
    for code in dict.fromkeys(code for each in OPERATIONS.values() for code in each.errors):
        spec.components.example(code, {"value": problem(Refusal(code, f"{KINDS[code].title}."))})
    cases, app = examples(), Flask(__name__, static_folder=None)
    app.register_blueprint(api)
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        operation = OPERATIONS[view]
        described = _operation(operation, inspect.getdoc(view) or "", cases[operation.id])
        spec.path(rule.rule, operations={"post" if operation.body else "get": described})
    whole = spec.to_dict()
    return {key: whole[key] for key in ("openapi", "info", "servers")} | whole


def as_json(edition: str = "3.1.0") -> bytes:
    return json.dumps(document(edition), separators=(",", ":")).encode()


def as_yaml(server: Plain = _OWN) -> bytes:
    # Copied through JSON, since YAML would write an alias for an object that is used twice.
    plain = json.loads(json.dumps(document(server=server)))
    text: str = yaml.safe_dump(plain, sort_keys=False, default_flow_style=None, width=999)
    return f"# Generated by `make spec` from service/api.\n{text}".encode()


def committed() -> bytes:
    """`openapi.yaml`. A file has no server that it came from, so it names the local one."""
    return as_yaml(_LOCAL)


def _operation(operation: Operation, docstring: str, cases: dict[str, Example]) -> Plain:
    summary, _, about = docstring.partition("\n\n")
    described: Plain = {
        "operationId": operation.id,
        "tags": [operation.tag],
        "summary": summary,
        "description": re.sub(r"(?<!\n)\n(?!\n)", " ", about),
    }
    if operation.body:
        requests = {name: (case.summary, case.request) for name, case in cases.items()}
        content = _content(operation.body.schema, requests)
        described["requestBody"] = {"required": True, "content": content}
    answers = {name: (case.summary, case.answer) for name, case in cases.items()}
    success: Plain = {
        "description": inspect.getdoc(operation.answer),
        "headers": _headers(200),
        "content": _content(operation.answer, answers),
    }
    if operation.answer in _LINKS:
        following, body = _LINKS[operation.answer]
        success["links"] = {name: {"operationId": name, **body} for name in following}
    return described | {"responses": {"200": success, **_errors(operation)}}


def _errors(operation: Operation) -> Plain:
    by_status = defaultdict(list)
    for code in operation.errors:
        by_status[KINDS[code].status].append(code)
    return {
        str(status): {
            "description": " ".join(f"`{code}`: {KINDS[code].title}." for code in codes),
            "headers": _headers(status),
            "content": {MEDIA_TYPE: {"schema": ProblemSchema, "examples": {c: c for c in codes}}},
        }
        for status, codes in sorted(by_status.items())
    }


def _headers(status: int) -> Plain:
    return {name: name for name in ("X-Request-ID", *_EXTRA_HEADERS.get(status, ()))}


def _content(schema: object, cases: Mapping[str, tuple[str, object]]) -> Plain:
    named = {name: {"summary": summary, "value": value} for name, (summary, value) in cases.items()}
    return {"application/json": {"schema": schema, "examples": named}}


if __name__ == "__main__":
    store_answers()
    sys.stdout.buffer.write(committed())
