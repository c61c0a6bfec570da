"""Ways to change a sealed state: some alter its meaning, and some only its spelling."""

from hypothesis import strategies as st

from tests.support.client import SPEC
from tests.support.games import RULES, leaves, vectors

STATES = {update["state"]["phase"]: update["state"] for update in vectors("sealed_game")["updates"]}
SCHEMAS = SPEC["components"]["schemas"]
OTHER_WORD = {
    "variant": "classic",
    "three_wilds": "win",
    "phase": "rolling",
}
# Field names and values to put anywhere in a body.
FIELDS = sorted(
    {
        name
        for schema in SPEC["components"]["schemas"].values()
        for name in schema.get("properties", ())
    }
)
WORDS = ["wild", "take_pot", "taking", "opening", "finished", "seeding", "last_holder", "dot"]
scalars = st.one_of(
    st.integers(-1, 7),
    st.sampled_from([None, True, 2.0, 2.5, 100, 2000, 2001, 2**53 - 1, 2**53, "a" * 64, *WORDS]),
    st.text(max_size=3),
)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=3)
    ),
    max_leaves=5,
)


def changed(name, value):
    """Another value that still fits the schema, so that only the signature can notice it."""
    if name in OTHER_WORD:
        return OTHER_WORD[name] if value != OTHER_WORD[name] else "opening"
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value - 1 if value > 1 else value + 1
    return ("b" if value[0] == "a" else "a") + value[1:]


def edits(state):
    """Every way to change, remove or add one field."""
    for path, value in leaves(state):
        if not isinstance(value, dict | list):
            yield path, changed(path[-1], value)
        # An absent list is an empty one, so that would change nothing.
        if value != []:
            yield path, ...
    own = dict(leaves(state))
    others = {path: value for other in STATES.values() for path, value in leaves(other)}
    others |= {("seed",): "demo", ("players", 1, "id"): "7", ("players", 1, "gone_since"): 1}
    others |= {("no_winner",): "void", ("carried_pot",): 1, ("seal", "allow_leaving"): True}
    others |= {("stakes", "fee_basis_points"): 1, ("stakes", "fee_cap"): 1}
    others |= {("rules", name): choice for rules in RULES for name, choice in rules.items()}
    others |= {("seal", "public_key"): "a" * 64}
    others |= {("takes",): [{"step": 1, "take": [1]}]}
    others |= {("players", 1, field): "a" * 64 for field in ("seed", "seed_hash")}
    for path, value in others.items():
        if path not in own and isinstance(own.get(path[:-1], {} if len(path) == 1 else None), dict):
            yield path, value


def respelled(value, schema):
    """With its keys reversed, its integers as floats and a null for every absent field."""
    schema = SCHEMAS[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    if isinstance(value, dict):
        return {k: respelled(value.get(k), s) for k, s in reversed(schema["properties"].items())}
    if isinstance(value, list):
        return [respelled(item, schema["items"]) for item in value]
    return float(value) if type(value) is int else value
