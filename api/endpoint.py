"""The one view: it reads a request as its operation's signature says, and writes the answer."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import msgspec
from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from rest_framework.authentication import SessionAuthentication
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.views import APIView

from api import retries
from api.bodies import JSON, LARGEST, Parser, Renderer, read, require_known
from api.callers import BearerToken, RateLimit
from api.finding import FINDERS, signed_in
from api.operations import File, Operation
from spreadsheets.writing import FORMATS

FILE_TYPES = FORMATS | {
    "pdf": "application/pdf",
    "ics": "text/calendar; charset=utf-8",
    "json": JSON,
    "json.gz": "application/gzip",
}


class _WhateverIsAccepted(DefaultContentNegotiation):
    """Each address answers in one format, so there is nothing to negotiate."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], JSON


class Endpoint(APIView):
    operations: Mapping[str, Operation] = {}  # by method

    authentication_classes = [BearerToken, SessionAuthentication]
    throttle_classes = [RateLimit]
    parser_classes = [Parser]
    renderer_classes = [Renderer]
    content_negotiation_class = _WhateverIsAccepted

    def answer(self, request: Request, **address: Any) -> HttpResponse:
        method = "GET" if request.method == "HEAD" else str(request.method)
        operation = self.operations[method]
        if operation.needs_token:
            signed_in(request)
        key = request.headers.get(retries.HEADER)
        if key is not None and method != "GET":
            return _once(operation, request, address, key)
        result = _call(operation, request, address)
        if isinstance(result, File):
            return _download(result)
        return _json(operation, msgspec.json.encode(result))

    get = post = put = patch = delete = answer

    def dispatch(self, request: Any, *args: Any, **address: Any) -> Any:
        response = super().dispatch(request, *args, **address)
        # A view refers to itself, so it would hold an export until the next full collection.
        del self.response
        return response

    @property
    def default_response_headers(self) -> dict[str, str]:
        # An answer depends on the token, which a shared cache might not take into account.
        return super().default_response_headers | {"Cache-Control": "private, no-store"}


def _call(operation: Operation, request: Request, address: dict[str, Any]) -> object:
    if any(isinstance(part, int) and part > LARGEST for part in address.values()):
        raise Http404
    if any(address[name] not in known for name, known in operation.choices.items()):
        raise Http404
    typed = request.query_params.dict()
    if typed.get("format") == "json":  # which is all that there is
        del typed["format"]
    require_known(typed, (name for shape in operation.queries for name in shape.__struct_fields__))
    for shape in operation.queries:
        own = {name: typed[name] for name in shape.__struct_fields__ if name in typed}
        address[shape.__name__] = read(own, shape, from_text=True)
    arguments: dict[str, object] = {}
    for name, kind in operation.takes.items():
        if name == "body":
            arguments[name] = read(_sent(request), kind)
        elif name == "query":
            arguments[name] = address[kind.__name__]
        else:
            arguments[name] = FINDERS[kind](request, address) if kind in FINDERS else address[name]
    return operation.function(**arguments)


def _sent(request: Request) -> object:
    return request.data if request.stream else {}


def _once(
    operation: Operation, request: Request, address: dict[str, Any], key: str
) -> HttpResponse:
    asked = [operation.method, request.get_full_path(), _sent(request)]
    body, again = retries.once(
        lambda: msgspec.json.encode(_call(operation, request, address)),
        key=key,
        asked=sha256(msgspec.json.encode(asked, order="sorted")).hexdigest(),
        secret=operation.secret,
        by=signed_in(request),
    )
    response = _json(operation, body)
    if again:
        response["Idempotent-Replayed"] = "true"
    return response


def _json(operation: Operation, body: bytes) -> HttpResponse:
    return HttpResponse(b"" if operation.status == 204 else body, JSON, operation.status)


def _download(file: File) -> HttpResponse:
    name = f"{slugify(file.title, allow_unicode=True)}.{file.extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(file.content, FILE_TYPES[file.extension], headers=headers)
