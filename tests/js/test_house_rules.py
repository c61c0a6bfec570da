"""Each house rule of the engine is known to the player's side and to the table."""

import pytest

from service.game.state import HOUSE_RULES, Rules
from service.game.variants import VARIANTS
from tests.support.edits import SCHEMAS
from tests.support.games import RULES
from tests.support.tools import in_node

AGREES = """async (cases) => {
  const { otherTerm } = await import("./service/web/verify/start.js");
  const startOf = (rules) => ({ rules, players: [{ chips: 3 }] });
  return cases.map((rules) => !otherTerm(startOf(rules), 0, {rules: {variant: rules.variant}}));
}"""
OFFERED = """async ([name, variant]) => {
  const { HOUSE_RULES } = await import("./service/web/shared/house-rules.js");
  const rule = HOUSE_RULES.find((each) => each.name === name && each.appliesTo(variant));
  return Object.keys(rule?.choices ?? {});
}"""


def choices(name):
    """A variant that has the rule, and for each value whether it is the default."""
    variant = VARIANTS[next(rules["variant"] for rules in RULES if name in rules)]
    field = SCHEMAS["Rules"]["properties"][name]
    if "$ref" in field:
        values = filter(None, SCHEMAS[field["$ref"].rpartition("/")[2]]["enum"])
    else:
        values = range(field["minimum"], field["maximum"] + 1)
    usual = Rules(variant)
    return variant, {x: usual._replace(**{name: x}).without_defaults() == usual for x in values}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_player_who_agreed_to_no_house_rule_has_agreed_to_its_default_alone(name):
    variant, is_default = choices(name)
    starts = [{"variant": variant.id, name: value} for value in is_default]
    assert in_node(AGREES, starts) == list(is_default.values()), "name its default in start.js"


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_table_offers_each_value_with_the_default_first(name):
    variant, is_default = choices(name)
    offered = in_node(OFFERED, [name, {"id": variant.id, "faces": variant.faces}])
    assert set(offered) == set(map(str, is_default)), "list it in house-rules.js"
    assert offered[:1] == [str(value) for value in is_default if is_default[value]]
