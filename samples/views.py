from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.views import signed_in
from samples.loading import load_samples


@require_POST
def load(request: HttpRequest) -> HttpResponse:
    return redirect(load_samples(by=signed_in(request)))
