"""The `LCR_*` settings, checked once at start-up, and the limit on a body."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from gunicorn.errors import AppImportError

from service.fairness.keys import MIN_KEY_LENGTH, SecretKey

MAX_BODY = 2**20
METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


class BadSetting(AppImportError):  # type: ignore[misc]
    """gunicorn reports this kind of error as one line, with no traceback."""


@dataclass(frozen=True)
class Settings:
    # New games use the first.
    keys: tuple[SecretKey, ...]
    # None allows every origin.
    cors_origins: frozenset[str] | None
    access_log: bool


def read_settings(environ: Mapping[str, str]) -> Settings:
    """An empty setting is an unset one."""
    return Settings(
        _keys(environ.get("LCR_SECRET_KEYS", "")),
        _origins(environ.get("LCR_CORS_ORIGINS", "")),
        _access_log(environ.get("LCR_ACCESS_LOG", "")),
    )


def _entries(text: str) -> list[str]:
    text = "".join(text.split())
    return text.split(",") if text else []


def _keys(text: str) -> tuple[SecretKey, ...]:
    secrets = _entries(text)
    for place, secret in enumerate(secrets, start=1):
        if len(secret) < MIN_KEY_LENGTH:
            fault = f"has {len(secret)} characters, and needs {MIN_KEY_LENGTH} or more"
        elif not secret.isprintable():
            fault = "is not printable text"
        else:
            continue
        fix = "Make one with `left-center-right keygen`."
        raise BadSetting(f"LCR_SECRET_KEYS: key {place} {fault}. {fix}")
    return tuple(map(SecretKey, secrets))


def _origins(text: str) -> frozenset[str] | None:
    entries = _entries(text.lower())
    if entries in ([], ["*"]):
        return None
    origins = set()
    for entry in entries:
        # A browser sends no final slash and no default port.
        origin = re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", entry.removesuffix("/"))
        if not _ORIGIN.fullmatch(origin):
            fix = "List origins such as https://example.com, with commas between, or only *."
            raise BadSetting(f"LCR_CORS_ORIGINS: {entry!r} is not an origin. {fix}")
        origins.add(origin)
    return frozenset(origins)


def _access_log(text: str) -> bool:
    value = text.strip().lower() or "on"
    if value not in ("on", "off"):
        raise BadSetting(f"LCR_ACCESS_LOG: {text!r} is not a choice. Use on or off.")
    return value == "on"
