"""The OpenAPI description, from each operation's signature and docstring."""

import inspect
from functools import cache
from typing import Any, cast

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from api import retries
from api.bodies import JSON
from api.callers import BearerToken
from api.endpoint import Endpoint
from api.errors import Error
from api.operations import File, Operation
from api.routes import OPERATIONS, urlpatterns

READ_ERRORS = (400, 401, 403, 404, 429)
WRITE_ERRORS = (*READ_ERRORS, 409, 413, 415, 422)
RETRY_KEY = OpenApiParameter(
    retries.HEADER,
    {"type": "string", "pattern": retries.KEY},
    OpenApiParameter.HEADER,
    description="Sent again with the same key, a request gets its first answer and does no more.",
)


@cache
def document() -> bytes:
    generator: Any = SchemaGenerator
    schema = generator(patterns=urlpatterns).get_schema(public=True)
    schema["components"]["schemas"] = _shapes()[1]
    return msgspec.json.encode(schema)


@cache
def _shapes() -> tuple[dict[Any, dict[str, Any]], dict[str, Any]]:
    """The schema of each type that an operation names, and the components that those refer to."""
    named = (kind for one in OPERATIONS for kind in (one.gives, one.takes.get("body", Error)))
    kinds = list(dict.fromkeys(kind for kind in named if kind is not File))
    schemas, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    return dict(zip(kinds, schemas, strict=True)), components


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From /account/tokens/."}


class Described(AutoSchema):
    @property
    def operation(self) -> Operation:
        return cast(Endpoint, self.view).operations[self.method]

    def get_operation_id(self) -> str:
        return self.operation.name

    def get_tags(self) -> list[str]:
        return [self.operation.tag]

    def get_summary(self) -> str:
        return self.operation.name.replace("_", " ").capitalize()

    def get_description(self) -> str:  # type: ignore[override]
        return inspect.getdoc(self.operation.function) or ""

    def get_auth(self) -> Any:
        tokens = [way for way in super().get_auth() if way]
        return tokens if self.operation.needs_token else [*tokens, {}]

    def get_override_parameters(self) -> list[Any]:
        parameters = [] if self.method == "GET" else [RETRY_KEY]
        for name, known in self.operation.choices.items():
            parameters.append(OpenApiParameter(name, str, OpenApiParameter.PATH, enum=list(known)))
        for shape in self.operation.queries:
            described = msgspec.json.schema(shape)["$defs"][shape.__name__]
            for name, schema in described["properties"].items():
                # In a query string, null is said by leaving the name out.
                plain = schema["anyOf"][0] if "anyOf" in schema else schema
                note = plain.pop("description", "")
                required = name in described["required"]
                parameters.append(
                    OpenApiParameter(name, plain, required=required, description=note)
                )
        return parameters

    def get_request_serializer(self) -> Any:
        body = self.operation.takes.get("body")
        return body and {JSON: _shapes()[0][body]}

    def get_response_serializers(self) -> Any:
        operation, schemas = self.operation, _shapes()[0]
        errors = READ_ERRORS if self.method == "GET" else WRITE_ERRORS
        answers: dict[Any, Any] = dict.fromkeys(errors, OpenApiResponse(schemas[Error], "An error"))
        if operation.gives is File:
            return {(200, "*/*"): OpenApiResponse(bytes, "The file")} | answers
        done = None if operation.status == 204 else schemas[operation.gives]
        return {operation.status: OpenApiResponse(done, "Success")} | answers
