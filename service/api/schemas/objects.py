"""Objects: marshmallow schemas that say what to do about a field that they do not know."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any

from marshmallow import RAISE, Schema, ValidationError, missing

from service.api.reader import quoted
from service.api.schemas.fields import MAX_FAULTS, StrictField, inherits, is_plain


class StrictSchema(Schema):
    """An object that refuses unknown fields. Its docstring is its description in the spec."""

    def advise(self, unknown: str, sent: Mapping[str, Any]) -> str:
        """What to say of a field that this object does not have."""
        names = [field.data_key or name for name, field in self.load_fields.items()]
        if close := get_close_matches(unknown.lower(), names, n=1):
            return f"Unknown field. Did you mean `{close[0]}`?"
        return f"Unknown field. Use only {', '.join(f'`{name}`' for name in names)}."

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        """Put advice in place of marshmallow's words for an unknown field, and put it first."""
        errors, stock = error.messages_dict, [self.error_messages["unknown"]]
        if isinstance(data, dict) and (unknown := [k for k in data if errors.get(k) == stock]):
            for key in unknown:
                del errors[key]
            raise ValidationError(self.advise_on(unknown, data) | errors)

    def advise_on(self, unknown: Iterable[str], sent: Mapping[str, Any]) -> dict[str, Any]:
        errors: dict[str, Any] = {}
        # Only the first few, of what may be a hundred thousand.
        for key in islice(unknown, MAX_FAULTS):
            if len(key) > 64:
                errors["_schema"] = [f"Unknown field {quoted(key)}: remove it."]
            else:
                errors[f"/{key}"] = [self.advise(key, sent)]
        return errors


class ObjectField(StrictField):
    """An object, whose checked fields are the keyword arguments of `make`."""

    def __init__(
        self, schema: type[StrictSchema], make: Callable[..., Any] = dict, **options: Any
    ) -> None:
        self.schema, self.make = schema(), make
        self._fields: dict[str, Any] = self.schema.fields
        self._defaults = {
            name: field.load_default
            for name, field in self._fields.items()
            if field.load_default is not missing
        }
        self._load = self._load_directly if _is_plain(self.schema) else self.schema.load
        needed = ", ".join(f"`{name}`" for name, field in self._fields.items() if field.required)
        expected = f"an object with {needed}" if needed else "an object"
        super().__init__(expected, "", {"type": "object"}, **options)

    def read(self, value: Any) -> Any:
        if type(value) is not dict:
            raise self.refuse(value)
        return self.make(**self._load(value))

    def _load_directly(self, sent: dict[str, Any]) -> dict[str, Any]:
        """What `Schema.load` does for a plain schema, without its cost of a fifth of a request."""
        errors = {}
        if not sent.keys() <= self._fields.keys():
            errors = self.schema.advise_on((key for key in sent if key not in self._fields), sent)
        checked = self._defaults.copy()
        for name, field in self._fields.items():
            try:
                if (value := sent.get(name)) is not None:
                    checked[name] = field.read(value)
                elif field.required:
                    field.deserialize(sent.get(name, missing))
            except ValidationError as error:
                errors[name] = field.explain(value, error)
        if errors:
            raise ValidationError(errors)
        return checked


def _is_plain(schema: StrictSchema) -> bool:
    """Whether it has no hook, option or field that takes marshmallow itself to honor."""
    return (
        not any(schema._hooks.values())
        and schema.unknown == RAISE
        and schema.fields.keys() == schema.load_fields.keys()
        and not (schema.many or schema.partial)
        and schema.dict_class is dict
        and inherits(schema, StrictSchema, "load", "_do_load", "_deserialize", "handle_error")
        and all(map(is_plain, schema.fields.values()))
    )
