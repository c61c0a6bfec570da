"""The spec's examples. The engine makes their answers, so that a mock tells the truth."""

from collections import defaultdict

from service.api import routes
from service.api.examples.odds import odds_examples
from service.api.examples.open_games import open_games
from service.api.examples.parts import Example, Examples
from service.api.examples.screens import screens
from service.api.examples.sealed_games import sealed_games
from service.api.operations import OPERATIONS


def examples() -> Examples:
    found: Examples = defaultdict(dict)
    for group in (open_games(), screens(), sealed_games(), odds_examples(), _listings()):
        for operation, cases in group.items():
            found[operation] |= cases
    return found


def _listings() -> Examples:
    return {
        OPERATIONS[view].id: {"answer": Example("The answer", None, view().get_json())}
        for view in (routes.list_variants, routes.get_health)
    }
