"""The npm package's `api.d.ts`. `make spec` runs this.

The spec says what each kind of answer must have with `if` and `then`, which generators ignore. This
hands openapi-typescript a copy in which those are unions, so that TypeScript can narrow them.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from service.api import openapi
from tests.support.server import ROOT
from tests.support.tools import run

FILE = ROOT / "player/api.d.ts"
# Each of these is also kept as the spec has it, under its name with `Any` before it.
NARROWED = "Event", "Next", "Verdict", "Odds"


def kinds(schema, conditions):
    """A copy of `schema` for each branch, which keeps the other branches' fields as optional."""
    required = list(dict.fromkeys([*schema["required"], *conditions.get("required", ())]))
    schema = schema | {"required": required}
    if "if" not in conditions:
        yield schema
    while "if" in conditions:
        ((field, value),) = conditions["if"]["properties"].items()
        properties = schema["properties"] | {field: {"enum": [value["const"]]}}
        yield from kinds(schema | {"properties": properties}, conditions["then"])
        conditions = conditions.get("else", {})


def union(schema, schemas):
    plain = {key: schema[key] for key in ("type", "properties", "required")}
    members = list(kinds(plain, schema))
    # A value of a closed set that needs no more fields has no branch.
    (field,) = schema["if"]["properties"]
    values = schemas.get(plain["properties"][field].get("$ref", "").rpartition("/")[2], {})
    listed = [member["properties"][field]["enum"][0] for member in members]
    if rest := [value for value in values.get("enum", ()) if value not in listed]:
        members.append(plain | {"properties": plain["properties"] | {field: {"enum": rest}}})
    return {"oneOf": members}


def declarations():
    spec = openapi.document()
    schemas = spec["components"]["schemas"]
    for name in NARROWED:
        schemas |= {f"Any{name}": schemas[name], name: union(schemas[name], schemas)}
    with TemporaryDirectory() as folder:
        (copy := Path(folder, "openapi.json")).write_text(json.dumps(spec))
        generated = run("openapi-typescript", copy, "--default-non-nullable=false")
    names = "".join(f'export type {name} = components["schemas"]["{name}"];\n' for name in schemas)
    return f"{generated.strip()}\n{names}"


if __name__ == "__main__":
    FILE.write_text(declarations())
