"""Turning the schemas into OpenAPI components, in the forms that client generators handle well."""

import inspect
from functools import cached_property
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from service.api.schemas.conditions import CONDITIONS, JsonSchema
from service.api.schemas.fields import EnumField, ListField, StrictField
from service.api.schemas.objects import ObjectField, StrictSchema


def plugin() -> MarshmallowPlugin:
    class Plugin(MarshmallowPlugin):
        Converter = _Converter

    return Plugin()


class _Converter(OpenAPIConverter):
    """Null goes in a component's own `type`, since generators stumble on `anyOf`."""

    spec: APISpec

    def field2property(self, field: fields.Field[Any]) -> JsonSchema:
        if isinstance(field, ObjectField):
            ref: JsonSchema = self.resolve_nested_schema(field.schema)  # type: ignore[no-untyped-call]
            name = ref["$ref"].rpartition("/")[2]
            self._check_null(name, field)
            self.spec.components.schemas[name] |= self._type("object", field)
            return ref
        if isinstance(field, EnumField):
            return self._enum(field)
        if not isinstance(field, StrictField):
            return super().field2property(field)
        schema = {**field.metadata, **self._type(field.metadata["type"], field)}
        if field.validators:
            schema |= self.field2choices(field) | self.field2range(field, schema)
            schema |= self.field2pattern(field)
        if isinstance(field, ListField):
            schema["items"] = self.field2property(field.inner)
        return schema

    @property
    def _is_3_0(self) -> bool:
        return self.openapi_version.minor == 0

    def _type(self, kind: str, field: StrictField) -> JsonSchema:
        if not field.allow_none:
            return {"type": kind}
        return {"type": kind, "nullable": True} if self._is_3_0 else {"type": [kind, "null"]}

    @cached_property
    def _allows_null(self) -> dict[str, bool]:
        return {}

    def _check_null(self, component: str, field: StrictField) -> None:
        """A component has one `type`, so it must be optional wherever it is used, or nowhere."""
        if self._allows_null.setdefault(component, field.allow_none) != field.allow_none:
            fix = "Give one use a subclass of its own, as NewRules is of Rules."
            raise TypeError(f"{component} is optional in one place and required in another. {fix}")

    def _enum(self, field: EnumField) -> JsonSchema:
        self._check_null(field.title, field)
        if field.title not in self.spec.components.schemas:
            values = [*field.values, None] if field.allow_none else [*field.values]
            component = {"title": field.title, **self._type("string", field), "enum": values}
            self.spec.components.schema(field.title, component | dict(field.metadata))
        return {"$ref": f"#/components/schemas/{field.title}"}

    def schema2jsonschema(self, schema: Schema) -> JsonSchema:
        kind = type(schema)
        described: JsonSchema = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if not isinstance(schema, StrictSchema):
            del described["additionalProperties"]
        title = kind.__name__.removesuffix("Schema")
        # OpenAPI 3.0 has no `if`.
        conditions = {} if self._is_3_0 else CONDITIONS.get(title, {})
        return {"title": title, "description": inspect.getdoc(kind), **described, **conditions}
