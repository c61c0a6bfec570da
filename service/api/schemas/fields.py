"""Strict marshmallow fields, one for each JSON type.

Unlike marshmallow's own, they convert nothing: `"3"` is not 3. Each enforces exactly the JSON
Schema keywords in its `metadata`, from which the spec is made.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from difflib import get_close_matches
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError, fields, missing

from service.api.reader import quoted
from service.api.schemas.mistakes import LEAVE_IT_OUT, advice, described, is_blank

MAX_FAULTS = 20


class StrictField(fields.Field[Any]):
    """It is required unless `optional`, and then null means absent."""

    def __init__(self, expected: str, about: str, optional: bool, **keywords: Any) -> None:
        metadata = {"description": about or None, **keywords}
        super().__init__(
            required=not optional,
            allow_none=optional,
            metadata={key: value for key, value in metadata.items() if value is not None},
        )
        # What belongs here, in words.
        self.expected = expected

    def deserialize(self, value: Any, attr: Any = None, data: Any = None, **kwargs: Any) -> Any:
        # In place of the stock steps, which build a chain of validators for every value.
        if value is not missing and value is not None:
            return self.read(value)
        if not self.required:
            return missing
        cause = "Missing" if value is missing else "Must not be null"
        raise ValidationError(f"{cause}: send {self.expected}.")

    def read(self, value: Any) -> Any:
        """Check a value that is not null, and return it as the game wants it."""
        raise NotImplementedError

    def refuse(self, value: Any, came: str = "", hint: str = "") -> ValidationError:
        """Say what belongs and what came, without quoting it."""
        hint = advice(value, self.metadata.get("type")) or hint
        return ValidationError(
            f"Must be {self.expected}, not {came or described(value)}. {hint}".strip()
        )


class IntegerField(StrictField):
    """A whole number, which JSON may also spell `3.0`."""

    def __init__(
        self, low: int, high: int, about: str = "", *, optional: bool = False, hint: str = ""
    ) -> None:
        super().__init__(
            f"a whole number from {low} to {high}" if low < high else f"the number {low}",
            about,
            optional,
            type="integer",
            format="int64" if high >= 2**31 else None,
            minimum=low,
            maximum=high,
        )
        self.low, self.high, self.hint = low, high, hint

    def read(self, value: Any) -> int:
        if type(value) not in (int, Decimal, float):
            raise self.refuse(value, hint=self.hint)
        if not self.low <= value <= self.high:
            raise self.refuse(value, "a lower number" if value < self.low else "a higher number")
        # The reader gives a float only for a number that is too extreme to be held exactly.
        if type(value) is float or value != int(value):
            raise self.refuse(value, "a fraction")
        return int(value)


class StringField(StrictField):
    """A string whose length is counted in code points, made only of the class `alphabet`."""

    def __init__(
        self,
        shortest: int,
        longest: int,
        about: str = "",
        *,
        optional: bool = False,
        alphabet: str = "",
        made_of: str = "characters",
    ) -> None:
        length = f"{shortest} to {longest}" if shortest < longest else f"{longest}"
        super().__init__(
            f"a string of {length} {made_of}",
            about,
            optional,
            type="string",
            minLength=shortest,
            maxLength=longest,
            pattern=f"^{alphabet}+$" if alphabet else None,
        )
        self.fits = re.compile(f"{alphabet or '.'}{{{shortest},{longest}}}", re.DOTALL).fullmatch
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
    def __init__(self, about: str, *, optional: bool = False) -> None:
        super().__init__("true or false", about, optional, type="boolean")

    def read(self, value: Any) -> bool:
        if type(value) is bool:
            return value
        raise self.refuse(value)


class EnumField(StrictField):
    """One of a few strings. It becomes the named enum `title`, which generators need."""

    def __init__(
        self,
        title: str,
        values: Iterable[str],
        about: str,
        *,
        optional: bool = False,
        hint: str = "",
    ) -> None:
        self.title, self.values, self.hint = title, tuple(values), hint
        super().__init__(f"one of {', '.join(map(quoted, self.values))}", about, optional)

    def read(self, value: Any) -> str:
        if type(value) is str and value in self.values:
            return value
        raise self.refuse(value, "another string" if type(value) is str else "", self.hint)


class ListField(StrictField):
    """A list. Its length is checked before its items, so that a huge one costs nothing."""

    def __init__(
        self,
        inner: StrictField,
        fewest: int,
        most: int | None,
        about: str = "",
        *,
        optional: bool = False,
    ) -> None:
        super().__init__(
            "a list" if most is None else f"a list of {fewest} to {most} items",
            about,
            optional,
            type="array",
            minItems=fewest or None,
            maxItems=most,
        )
        self.inner, self.fewest, self.most = inner, fewest, most

    def read(self, value: Any) -> tuple[Any, ...]:
        if type(value) is not list:
            raise self.refuse(value)
        if not self.fewest <= len(value) <= (self.most or len(value)):
            raise self.refuse(value, f"one of {len(value)}" if value else "")
        items, errors = [], {}
        for place, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item))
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
        super().__init__(inner, 0, most, about, optional=True)
        # With a default, TypeScript's generated types keep the field as one that is always there.
        self.metadata = {**self.metadata, "default": []}


class StrictSchema(Schema):
    """An object that refuses unknown fields. Its docstring is its description in the spec."""

    def advise(self, unknown: str, sent: Mapping[str, Any]) -> str:
        """What to say of a field that this object does not have."""
        names = list(self.fields)
        if close := get_close_matches(unknown.lower(), names, n=1):
            return f"Unknown field. Did you mean `{close[0]}`?"
        return f"Unknown field. Use only {', '.join(f'`{name}`' for name in names)}."


class ObjectField(StrictField):
    """An object, whose checked fields are the keyword arguments of `make`."""

    def __init__(
        self, schema: type[StrictSchema], make: Callable[..., Any] = dict, *, optional: bool = False
    ) -> None:
        self.schema, self.make = schema(), make
        self.fields: dict[str, Any] = self.schema.fields
        self.defaults = {n: () for n, f in self.fields.items() if isinstance(f, DroppableListField)}
        needed = ", ".join(f"`{name}`" for name, field in self.fields.items() if field.required)
        expected = f"an object with {needed}" if needed else "an object"
        super().__init__(expected, "", optional, type="object")

    def read(self, value: Any) -> Any:
        if type(value) is not dict:
            raise self.refuse(value)
        errors = {} if value.keys() <= self.fields.keys() else self._unknown(value)
        # `Schema.load` would give the same, but its hooks and error store cost more than a roll.
        checked = self.defaults.copy()
        for name, field in self.fields.items():
            try:
                if (sent := value.get(name)) is not None:
                    checked[name] = field.read(sent)
                elif field.required:
                    field.deserialize(value.get(name, missing))
            except ValidationError as error:
                if not field.required and name not in self.defaults and is_blank(sent):
                    errors[name] = [LEAVE_IT_OUT.format(came=described(sent))]
                else:
                    errors[name] = error.messages
        if errors:
            raise ValidationError(errors)
        return self.make(**checked)

    def _unknown(self, value: dict[str, Any]) -> dict[str, Any]:
        # Only the first few, of what may be a hundred thousand.
        unknown = islice((key for key in value if key not in self.fields), MAX_FAULTS)
        errors: dict[str, Any] = {}
        for key in unknown:
            if len(key) > 64:
                errors["_schema"] = [f"Unknown field {quoted(key)}: remove it."]
            else:
                errors[f"/{key}"] = [self.schema.advise(key, value)]
        return errors
