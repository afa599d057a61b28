"""The pages for when something goes wrong."""

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string


def problem(request: HttpRequest, status: int, heading: str, reason: str) -> HttpResponse:
    context = {"heading": heading, "reason": reason, "status": status}
    if "HX-Request" not in request.headers:
        return render(request, "problem.html", context, status=status)
    # A live part keeps what was typed, and the reason appears among the page's messages.
    response = render(request, "parts/problem.html", context, status=status)
    response["HX-Retarget"] = "#messages"
    response["HX-Reswap"] = "innerHTML"
    response["HX-Reselect"] = ".notice"
    response["HX-Push-Url"] = "false"
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        reason = "The form holds more than the site accepts."
    else:
        reason = "The request is malformed, or names a host that differs from BLOODRULES_URL."
    return bare_problem(400, "That request cannot be read", reason)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "Not allowed", str(exception) or "Your account may not do this.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = "There is no page here. If it belongs to a private league, sign in as a member."
    return problem(request, 404, "Out on the full", reason)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Go back, reload the page and send it again, with cookies on."
    return problem(request, 403, "That form has expired", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    reason = "The fault is ours, and is in the site's log. Go back and try again."
    return bare_problem(500, "The site dropped the ball", reason)


def bare_problem(status: int, heading: str, reason: str) -> HttpResponse:
    """Drawn without the request, whose session or host may be the very thing that failed."""
    context = {"heading": heading, "reason": reason, "status": status}
    return HttpResponse(render_to_string("problem.html", context), status=status)
