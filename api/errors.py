"""Every error has one shape, whatever raised it."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from api.bodies import Invalid
from api.middleware import BY_STATUS
from api.retries import KeyReused
from api.shapes.base import Shape
from api.shapes.readings import FileReading, file_reading
from api.shapes.reviews import Reviewed, reviewed
from engine.errors import NotAllowed, Refusal, Stale
from engine.report import Outcome
from matches.services.versions import Incomplete
from sheets.services import Doubled
from spreadsheets.reading import BadFile
from teams.review import NeedsRuling

# Each comes before any that it is a kind of.
REFUSALS: dict[type[Refusal], tuple[int, str]] = {
    Invalid: (400, "invalid"),
    Incomplete: (400, "incomplete"),
    BadFile: (400, "bad_file"),
    NotAllowed: (403, "not_allowed"),
    Doubled: (409, "doubled"),
    Stale: (409, "stale"),
    NeedsRuling: (409, "needs_ruling"),
    KeyReused: (422, "key_reused"),
    Refusal: (400, "refused"),
}


class Error(Shape, omit_defaults=True):
    """`code` is for programs and `message` for people. `field` is empty if none is to blame."""

    code: str
    message: str
    field: str
    review: Reviewed | None = None
    outcome: Outcome | None = None
    reading: FileReading | None = None


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return _refused(error)
    if isinstance(error, Http404 | RequestDataTooBig):
        status = 404 if isinstance(error, Http404) else 413
        return Response(Error(*BY_STATUS[status], ""), status)
    if not isinstance(error, exceptions.APIException):
        return None
    response = exception_handler(error, context)
    assert response is not None  # it answers every APIException
    code, _ = BY_STATUS.get(error.status_code, BY_STATUS[400])
    response.data = Error(code, str(error.detail)[:300], "")
    return response


def _refused(refusal: Refusal) -> Response:
    status, code = next(how for kind, how in REFUSALS.items() if isinstance(refusal, kind))
    error = Error(code, refusal.message, refusal.field)
    if isinstance(refusal, NeedsRuling):
        error.review = reviewed(refusal.review, done=False)
    elif isinstance(refusal, Incomplete):
        error.outcome = refusal.outcome
    elif isinstance(refusal, BadFile):
        error.reading = file_reading(refusal.reading)
    return Response(error, status)
