"""What every request passes through."""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from bloodrules.views import problem
from engine.errors import NotAllowed, Refusal, Stale

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def limit_input(get_response: View) -> View:
    """Refuse an oversized upload unread, and an address that PostgreSQL could not look up."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > settings.MAX_UPLOAD_BYTES:
            limit = settings.MAX_UPLOAD_BYTES // 2**20
            return problem(request, 413, "That file is too big", f"The limit is {limit} MB.")
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return problem(request, 400, "That address is broken", "It holds a null character.")
        return get_response(request)

    return middleware


class RefuseHugeIds(MiddlewareMixin):
    """A number that no column can hold names nothing, and some queries would fail on it."""

    def process_view(
        self, request: HttpRequest, view: View, args: object, parts: Mapping[str, object]
    ) -> None:
        if any(
            isinstance(part, int) and part > BigIntegerField.MAX_BIGINT for part in parts.values()
        ):
            raise Http404


class ExplainRefusals(MiddlewareMixin):
    """Answers a refusal that no view caught with its reason, or with the sign-in page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, NotAllowed):
            if not request.user.is_authenticated:
                return ask_to_sign_in(request)
            return problem(request, 403, "Not allowed", error.message)
        if isinstance(error, Stale):
            return problem(request, 409, "Something has changed", error.message)
        if isinstance(error, Refusal):
            return problem(request, 400, "That cannot be done", error.message)
        return None


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    # After signing in the browser sends a GET, so an action returns to the page it was on.
    in_page = "HX-Request" in request.headers
    is_page = request.method == "GET" and not in_page
    back_to = request.get_full_path() if is_page else request.headers.get("Referer", "/")
    redirect = redirect_to_login(back_to)
    return HttpResponseClientRedirect(redirect.url) if in_page else redirect
