"""The marshmallow schemas, which both check requests and make the OpenAPI document."""
