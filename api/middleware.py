"""Gives the API's error format to errors that arise before or beyond its views."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

View = Callable[[HttpRequest], HttpResponse]

ROOT = "api/v1/"
BY_STATUS = {
    400: ("invalid", "The request is malformed, holds a null character, or names another host."),
    401: ("not_signed_in", "Send a token, as “Authorization: Bearer TOKEN”."),
    403: ("not_allowed", "Your account may not do this."),
    404: (
        "not_found",
        "There is nothing here. Check the address and its final slash. "
        "A private league needs a member’s token.",
    ),
    405: ("wrong_method", "This address does not take that method."),
    413: ("too_big", "The body is bigger than the site accepts."),
    415: ("not_json", "Send the body as application/json."),
    429: ("too_many_requests", "Wait, and then try again."),
    500: ("server_error", "The fault is ours, and is in the site’s log."),
}


def errors_as_json(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        known = BY_STATUS.get(response.status_code)
        if known and request.path.startswith(f"/{ROOT}") and "html" in response["Content-Type"]:
            error = {"code": known[0], "message": known[1], "field": ""}
            return JsonResponse(error, status=response.status_code)
        return response

    return middleware
