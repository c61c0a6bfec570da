"""Strict marshmallow fields, one for each JSON type.

Unlike marshmallow's own, they convert nothing: `"3"` is not 3. Each enforces exactly the JSON
Schema keywords in its `metadata`, from which the spec is made.
"""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from marshmallow import ValidationError, fields, missing

from service.api.reader import quoted
from service.api.schemas.mistakes import LEAVE_IT_OUT, advice, described, is_blank

MAX_FAULTS = 20
# What marshmallow calls to load a field, and the fast loop does not.
_SKIPPED_STEPS = ("deserialize", "_deserialize", "_validate", "_validate_missing")


class StrictField(fields.Field[Any]):
    """It is required unless `optional`, and then null means absent. It takes stock options too."""

    def __init__(
        self,
        expected: str,
        about: str,
        keywords: Mapping[str, Any],
        optional: bool = False,
        **options: Any,
    ) -> None:
        metadata = {"description": about or None, **keywords}
        messages = {
            "required": f"Missing: send {expected}.",
            "null": f"Must not be null: send {expected}.",
        }
        super().__init__(
            required=not optional,
            allow_none=optional,
            metadata={key: value for key, value in metadata.items() if value is not None},
            error_messages={**messages, **options.pop("error_messages", {})},
            **options,
        )
        # What belongs here, in words.
        self.expected = expected

    def deserialize(self, value: Any, attr: Any = None, data: Any = None, **kwargs: Any) -> Any:
        is_absent = value is None and not self.required
        return super().deserialize(missing if is_absent else value, attr, data, **kwargs)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        try:
            return self.read(value)
        except ValidationError as error:
            raise ValidationError(self.explain(value, error)) from None

    def explain(self, value: Any, error: ValidationError) -> Any:
        """The messages for a refused value. A blank one was likely filled in by an encoder."""
        if not self.required and self.load_default is missing and is_blank(value):
            return [LEAVE_IT_OUT.format(came=described(value))]
        return error.messages

    def read(self, value: Any) -> Any:
        """Check a value that is not null, and return it as the game wants it."""
        raise NotImplementedError

    def refuse(self, value: Any, came: str = "", hint: str = "") -> ValidationError:
        """Say what belongs and what came, without quoting it."""
        hint = advice(value, self.metadata.get("type")) or hint
        return ValidationError(
            f"Must be {self.expected}, not {came or described(value)}. {hint}".strip()
        )


def is_plain(field: fields.Field[Any]) -> bool:
    """Whether `read` is all there is to it, so that marshmallow's other steps can be skipped."""
    has_options = field.validators or field.pre_load or field.post_load
    is_renamed = field.data_key or field.attribute
    if not isinstance(field, StrictField) or has_options or is_renamed:
        return False
    has_usual_nulls = field.allow_none != field.required
    has_usual_steps = inherits(field, StrictField, *_SKIPPED_STEPS)
    return has_usual_nulls and has_usual_steps and not callable(field.load_default)


def inherits(instance: object, base: type, *methods: str) -> bool:
    """Whether its class overrides none of these methods of `base`."""
    return all(getattr(type(instance), name) is getattr(base, name) for name in methods)


class IntegerField(StrictField):
    """A whole number, which JSON may also spell `3.0`."""

    def __init__(
        self, low: int, high: int, about: str = "", *, hint: str = "", **options: Any
    ) -> None:
        expected = f"a whole number from {low} to {high}" if low < high else f"the number {low}"
        size = "int64" if high >= 2**31 else None
        keywords = {"type": "integer", "format": size, "minimum": low, "maximum": high}
        super().__init__(expected, about, keywords, **options)
        self.low, self.high, self.hint = low, high, hint

    def read(self, value: Any) -> int:
        if type(value) not in (int, Decimal):
            raise self.refuse(value, hint=self.hint)
        if not self.low <= value <= self.high:
            raise self.refuse(value, "a lower number" if value < self.low else "a higher number")
        if value != int(value):
            raise self.refuse(value, "a fraction")
        return int(value)


class StringField(StrictField):
    """A string whose length is counted in code points, made only of the class `alphabet`.

    It also refuses the class `banned`, which the spec gives under `not`.
    """

    def __init__(
        self,
        shortest: int,
        longest: int,
        about: str = "",
        *,
        alphabet: str = "",
        banned: str = "",
        made_of: str = "characters",
        **options: Any,
    ) -> None:
        length = f"{shortest} to {longest}" if shortest < longest else f"{longest}"
        keywords = {
            "type": "string",
            "minLength": shortest,
            "maxLength": longest,
            "pattern": f"^{alphabet}+$" if alphabet else None,
            "not": {"pattern": banned} if banned else None,
        }
        super().__init__(f"a string of {length} {made_of}", about, keywords, **options)
        character = (f"(?!{banned})" if banned else "") + (alphabet or ".")
        self.fits = re.compile(f"(?:{character}){{{shortest},{longest}}}", re.DOTALL).fullmatch
        self.lengths = range(shortest, longest + 1)

    def read(self, value: Any) -> str:
        if type(value) is not str or not value:
            raise self.refuse(value)
        if self.fits(value):
            return value
        came = "one with other characters" if len(value) in self.lengths else f"one of {len(value)}"
        stray = "Remove the space or line ending around it." if self.fits(value.strip()) else ""
        raise self.refuse(value, came, stray)


class TypedHexField(StringField):
    """32 bytes in hex that a caller makes or types, and so may give in upper case."""

    def __init__(self, about: str) -> None:
        super().__init__(64, 64, about, optional=True, alphabet="[0-9a-fA-F]", made_of="hex digits")

    def read(self, value: Any) -> str:
        return super().read(value).lower()


class BooleanField(StrictField):
    def __init__(self, about: str, **options: Any) -> None:
        super().__init__("true or false", about, {"type": "boolean"}, **options)

    def read(self, value: Any) -> bool:
        if type(value) is bool:
            return value
        raise self.refuse(value)


class EnumField(StrictField):
    """One of a few strings. It becomes the named enum `title`, which generators need."""

    def __init__(
        self, title: str, values: Iterable[str], about: str, *, hint: str = "", **options: Any
    ) -> None:
        self.title, self.values, self.hint = title, tuple(values), hint
        super().__init__(f"one of {', '.join(map(quoted, self.values))}", about, {}, **options)

    def read(self, value: Any) -> str:
        if type(value) is str and value in self.values:
            return value
        raise self.refuse(value, "another string" if type(value) is str else "", self.hint)


class ListField(StrictField):
    """A list. Its length is checked before its items, so that a huge one costs nothing."""

    def __init__(
        self, inner: Any, fewest: int, most: int | None, about: str = "", **options: Any
    ) -> None:
        expected = "a list" if most is None else f"a list of {fewest} to {most} items"
        keywords = {"type": "array", "minItems": fewest or None, "maxItems": most}
        super().__init__(expected, about, keywords, **options)
        self.inner, self.fewest, self.most = inner, fewest, most
        self._read_item = inner.read if is_plain(inner) else inner.deserialize

    def read(self, value: Any) -> tuple[Any, ...]:
        if type(value) is not list:
            raise self.refuse(value)
        if not self.fewest <= len(value) <= (self.most or len(value)):
            raise self.refuse(value, f"one of {len(value)}" if value else "")
        items, errors = [], {}
        for place, item in enumerate(value):
            try:
                read = self.inner.deserialize if item is None else self._read_item
                items.append(read(item))
            except ValidationError as error:
                errors[place] = error.messages
                if sum(map(len, errors.values())) >= MAX_FAULTS:
                    break
        if errors:
            raise ValidationError(errors)
        return tuple(items)


class DroppableListField(ListField):
    """A list that is empty if it is absent or null, since some stores drop an empty list."""

    def __init__(self, inner: StrictField, most: int, about: str) -> None:
        super().__init__(inner, 0, most, about, optional=True, load_default=())
        # With a default, TypeScript's generated types keep the field as one that is always there.
        self.metadata = {**self.metadata, "default": []}
