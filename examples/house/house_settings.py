"""The house's terms, and what the environment can set. The README lists each setting."""

import os
import re
import sys
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

# A change applies to new games only. In `classic` nobody has a choice to make, so looking ahead
# gains the house nothing.
TERMS: Json = {
    "rules": {"variant": "classic"},
    "stakes": {"chip_value": 100, "currency": "USD", "fee_basis_points": 250},
    "chips": 3,
}
# The form of both a dealer key and a player's seed.
SECRET = re.compile(r"[A-Za-z0-9_-]{32,128}\Z")


@dataclass(frozen=True)
class Settings:
    service: str
    database: str
    dealer_key: str = field(repr=False)
    seed_seconds: float = 60
    turn_seconds: float = 15
    terms: Json = field(default_factory=lambda: TERMS)


def from_environment() -> Settings:
    dealer_key = os.environ.get("PLATFORM_DEALER_KEY", "").strip()
    if not SECRET.match(dealer_key):
        sys.exit(
            "Set PLATFORM_DEALER_KEY to a secret of 32 to 128 letters and digits, and keep it."
        )
    return Settings(
        service=os.environ.get("PLATFORM_SERVICE") or "http://127.0.0.1:8000",
        database=os.environ.get("PLATFORM_DATABASE") or "platform.db",
        dealer_key=dealer_key,
        seed_seconds=_seconds("PLATFORM_SEED_SECONDS", Settings.seed_seconds),
        turn_seconds=_seconds("PLATFORM_TURN_SECONDS", Settings.turn_seconds),
    )


def _seconds(name: str, default: float) -> float:
    text = os.environ.get(name, "").strip() or str(default)
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not float(text):
        sys.exit(f"{name} must be a number of seconds above 0.")
    return float(text)
