"""The API's own pages, and the way in to its operations."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import resolve
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.views import refusals_on, signed_in
from api import tokens
from leagues.forms import asked
from leagues.views.pages import posted


class TokenForm(forms.Form):
    name = asked(tokens.NAME, required=True)
    days = asked(tokens.DAYS, required=True)
    read_only = forms.BooleanField(label="It can only read", required=False)


@never_cache
def token_list(request: HttpRequest) -> HttpResponse:
    user, secret = signed_in(request), ""
    form = TokenForm(posted(request), initial={"days": 365})
    if form.is_valid():
        with refusals_on(form):
            secret = tokens.make_token(by=user, **form.cleaned_data)
    context = {"form": form, "secret": secret, "tokens": user.tokens.all()}
    return render(request, "api/tokens.html", context)


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    token = get_object_or_404(user.tokens, pk=pk)
    tokens.revoke_token(token=token, by=user)
    messages.success(request, f"“{token}” no longer works.")
    return redirect("tokens")


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html")


# These two load the API only when it is called, so that no command or worker waits for it.


@csrf_exempt
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(import_string("api.schema.document")(), "application/json")


@csrf_exempt  # REST framework checks it, for a caller who is signed in by a cookie
def operation(request: HttpRequest, rest: str) -> HttpResponse:
    found = resolve(request.path_info, "api.routes")
    response: HttpResponse = found.func(request, **found.kwargs)
    return response
