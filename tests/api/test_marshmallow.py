"""Stock fields, validators and hooks work in any schema, and the fast path changes nothing."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marshmallow import ValidationError, fields, post_load, pre_load, validate, validates_schema

from service.api.reader import read_json
from service.api.schemas import requests
from service.api.schemas.fields import IntegerField, ListField
from service.api.schemas.loading import load
from service.api.schemas.objects import ObjectField, StrictSchema
from service.game.refusal import Refusal
from tests.support.edits import FIELDS, values
from tests.support.games import leaves, replaced, sealed_setup, table
from tests.support.sealed import sealed_game


class StockSchema(StrictSchema):
    page = fields.Url(data_key="homePage")
    mirrors = ListField(fields.Url(), 0, 2, optional=True)


class ValidatedSchema(StrictSchema):
    even = IntegerField(0, 9, optional=True, validate=validate.OneOf([0, 2]))


class HookedSchema(StrictSchema):
    low = IntegerField(0, 9)
    high = IntegerField(0, 9)

    @pre_load
    def drop_notes(self, data, **_):
        return {key: value for key, value in data.items() if key != "note"}

    @validates_schema
    def check_order(self, data, **_):
        if data["low"] > data["high"]:
            raise ValidationError("Too high.", "low")

    @post_load
    def add_span(self, data, **_):
        return data | {"span": data["high"] - data["low"]}


class DoubledField(IntegerField):
    def _deserialize(self, *args, **kwargs):
        return 2 * super()._deserialize(*args, **kwargs)


class NegatedField(IntegerField):
    def deserialize(self, *args, **kwargs):
        return -super().deserialize(*args, **kwargs)


class DoubledSchema(StrictSchema):
    one = DoubledField(0, 9, optional=True)
    many = ListField(DoubledField(0, 9), 0, 2, optional=True)


class NegatedSchema(StrictSchema):
    one = NegatedField(0, 9)


class StampedSchema(StrictSchema):
    def load(self, *args, **kwargs):
        return super().load(*args, **kwargs) | {"stamp": 1}


class OuterSchema(StrictSchema):
    doubled = ObjectField(DoubledSchema, optional=True)
    negated = ObjectField(NegatedSchema, optional=True)
    stamped = ObjectField(StampedSchema, optional=True)
    stock = ObjectField(StockSchema, optional=True)
    validated = ObjectField(ValidatedSchema, optional=True)
    hooked = ObjectField(HookedSchema, optional=True)


def outcome(field, body):
    try:
        return load(field, read_json(json.dumps(body).encode()))
    except Refusal as refusal:
        return refusal.faults


@pytest.mark.parametrize(
    ("name", "sent", "wanted"),
    [
        ("stock", {"homePage": "https://a.example"}, {"page": "https://a.example"}),
        ("stock", {"homePage": "a"}, [("/stock/homePage", "Not a valid URL.")]),
        ("stock", {"mirrors": ["a"]}, [("/stock/mirrors/0", "Not a valid URL.")]),
        (
            "stock",
            {"homepage": "a"},
            [("/stock/homepage", "Unknown field. Did you mean `homePage`?")],
        ),
        ("doubled", {"one": 2, "many": [3]}, {"one": 4, "many": (6,)}),
        ("negated", {"one": 2}, {"one": -2}),
        ("stamped", {}, {"stamp": 1}),
        ("validated", {"even": None}, {}),
        ("validated", {"even": 3}, [("/validated/even", "Must be one of: 0, 2.")]),
        ("hooked", {"low": 1, "high": 4, "note": 0}, {"low": 1, "high": 4, "span": 3}),
        ("hooked", {"low": 5, "high": 4}, [("/hooked/low", "Too high.")]),
    ],
)
def test_marshmallows_own_parts_work(name, sent, wanted):
    found = outcome(ObjectField(OuterSchema), {name: sent})
    assert found == (wanted if isinstance(wanted, list) else {name: wanted})


@pytest.mark.parametrize(
    ("schema", "body"),
    [
        (requests.VerifyRequestSchema, sealed_game(1).request()),
        (requests.NewGameRequestSchema, sealed_setup(stakes={"chip_value": 1, "currency": "x"})),
        (requests.RevealRequestSchema, {"state": table(opening={"seats": [0]}), "seeds": []}),
    ],
    ids=["verify", "new game", "reveal"],
)
@settings(max_examples=300)
@given(data=st.data())
def test_the_direct_loop_gives_what_schema_load_gives(schema, body, data):
    for _ in range(data.draw(st.integers(0, 3))):
        path = data.draw(st.sampled_from([("_schema",), *(path for path, _ in leaves(body))]))
        if isinstance(path[-1], str) and data.draw(st.booleans()):
            path = (*path[:-1], data.draw(st.sampled_from(FIELDS)))
        is_there = path in dict(leaves(body))
        body = replaced(body, path, data.draw(values | st.just(...) if is_there else values))
    field = ObjectField(schema)
    assert field._load == field._load_directly
    direct = outcome(field, body)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ObjectField, "_load", property(lambda self: self.schema.load), raising=False)
        assert outcome(field, body) == direct
