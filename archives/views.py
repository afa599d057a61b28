"""Taking a league away, and bringing one in, from the browser."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache

from accounts.views import refusals_on, signed_in
from archives.exporting import export_league
from archives.importing import import_league
from leagues.models import Season
from leagues.services.leagues import require_founder
from leagues.views.pages import commissioner_page, done


class ArrivalForm(forms.Form):
    file = forms.FileField(
        label="The league’s file",
        help_text=f"It ends in .json.gz or .json. Up to {settings.MAX_UPLOAD_BYTES // 2**20} MB.",
    )
    slug = forms.CharField(
        label="Address",
        required=False,
        max_length=50,
        help_text="What follows /leagues/. Leave it empty to keep the one that it had.",
    )


@never_cache
@commissioner_page
def export(request: HttpRequest, season: Season) -> HttpResponse:
    data = export_league(league=season.league, packed=True, by=signed_in(request))
    name = f"{season.league.slug}-{timezone.localdate()}.json.gz"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, "application/gzip", headers=headers)


def arrive(request: HttpRequest) -> HttpResponse:
    by = signed_in(request)
    require_founder(by)
    form = ArrivalForm(request.POST, request.FILES) if request.method == "POST" else ArrivalForm()
    if form.is_valid():
        with refusals_on(form):
            sent = form.cleaned_data
            league = import_league(data=sent["file"].read(), slug=sent["slug"], by=by)
            news = f"{league} is here, and private. Invite its coaches, and give each their team."
            return done(request, news, league.get_absolute_url())
    return render(request, "archives/arrive.html", {"form": form})
