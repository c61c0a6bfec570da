"""The `LCR_*` settings, checked once at start-up, and the limit on a body."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from gunicorn.errors import AppImportError

from service.fairness.keys import EXAMPLE_KEY, EXAMPLE_KEY_ID, MIN_KEY_LENGTH, SecretKey

MAX_BODY = 2**20
# The name under which an app keeps its `Settings`, in Flask's `extensions`.
EXTENSION = "left-center-right"
METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

_MAX_KEY_FILE = 2**16
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")

log = logging.getLogger(__name__)


class BadSetting(AppImportError):  # type: ignore[misc]
    """gunicorn reports this kind of error as one line, with no traceback."""


@dataclass(frozen=True)
class Settings:
    # New games use the first.
    keys: tuple[SecretKey, ...]
    # None allows every origin.
    cors_origins: frozenset[str] | None
    access_log: bool
    # Where they were read from. It holds the secrets, so it stays out of any repr.
    environ: Mapping[str, str] = field(repr=False)

    def with_keys_read_again(self) -> "Settings":
        return replace(self, keys=_keys(self.environ))

    @property
    def key_ids(self) -> list[str]:
        """Every sealed state shows its key's id, so these are no secret."""
        return [key.id for key in self.keys]

    def log_keys(self, log: logging.Logger = log) -> None:
        ids = self.key_ids
        log.info(
            "secret keys %s", ids, extra={"fields": {"message": "secret keys", "key_ids": ids}}
        )
        if EXAMPLE_KEY_ID in ids:
            log.warning("The example key is public: anyone can foresee and forge its games.")
        for key in self.keys:
            # Not refused or stripped, since games may be sealed under it already.
            if key.has_quotes:
                log.warning(
                    "The secret key %s begins or ends with a quote, which counts as part of it. "
                    "If that is a mistake, rotate to the key without its quotes.",
                    key.id,
                )


def read_settings(environ: Mapping[str, str]) -> Settings:
    """An empty setting is an unset one."""
    return Settings(
        _keys(environ),
        _origins(environ.get("LCR_CORS_ORIGINS", "")),
        _access_log(environ.get("LCR_ACCESS_LOG", "")),
        environ,
    )


def _entries(text: str) -> list[str]:
    text = "".join(text.split())
    return text.split(",") if text else []


def _keys(environ: Mapping[str, str]) -> tuple[SecretKey, ...]:
    listed = environ.get("LCR_SECRET_KEYS", "")
    file = environ.get("LCR_SECRET_KEYS_FILE", "").strip()
    if listed.strip() and file:
        raise BadSetting("LCR_SECRET_KEYS and LCR_SECRET_KEYS_FILE are both set: unset one.")
    setting = "LCR_SECRET_KEYS_FILE" if file else "LCR_SECRET_KEYS"
    secrets = _read_key_file(file) if file else _entries(listed)
    # A file may list a path after its first key, for games that were sealed under one to finish.
    if any(os.path.exists(text.strip()) for text in (secrets[:1] if file else listed.split(","))):
        fix = "To read the keys from it, name it in LCR_SECRET_KEYS_FILE instead."
        raise BadSetting(f"{setting}: a key is the path of a file, which anyone could guess. {fix}")
    if len(secrets) > 1 and any(EXAMPLE_KEY in secret for secret in secrets):
        fault = "the example key is for tests, and never beside a real key"
        raise BadSetting(f"{setting}: {fault}. Anyone can forge its games, so remove it.")
    for place, secret in enumerate(secrets, start=1):
        if len(secret) < MIN_KEY_LENGTH:
            fault = f"has {len(secret)} characters, and needs {MIN_KEY_LENGTH} or more"
        elif not secret.isprintable():
            fault = "is not printable text"
        else:
            continue
        fix = "Make one with `left-center-right keygen`."
        raise BadSetting(f"{setting}: key {place} {fault}. {fix}")
    return tuple(map(SecretKey, secrets))


def _read_key_file(path: str) -> list[str]:
    """Its path is never quoted, since a key may have been put in its place."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(_MAX_KEY_FILE + 1)
    except OSError as error:
        fault = f"cannot be read: {error.strerror}"
    except UnicodeError:
        fault = "is not UTF-8 text"
    else:
        secrets = [key for line in text.splitlines() for key in _entries(line) if key]
        if len(text) > _MAX_KEY_FILE:
            fault = "is too large"
        elif any(key.startswith(("#", "LCR_", "exportLCR_")) for key in secrets):
            fault = "has a comment or a setting's name, which would count as a key"
        elif not secrets:
            fault = "is empty"
        else:
            return secrets
    fix = "Name one that holds only keys, with commas or lines between."
    raise BadSetting(f"LCR_SECRET_KEYS_FILE: the file {fault}. {fix}")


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
