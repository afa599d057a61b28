"""A league's members, and the invitation that makes one."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.forms import SignUpForm
from accounts.services import sign_up
from accounts.views import refusals_on, sign_in_as, signed_in
from bloodrules.views import problem
from engine.errors import Refusal
from leagues.models import Season
from leagues.services import people
from leagues.views.pages import commissioner_page, done, number, posted, show


@never_cache
@commissioner_page
def members(request: HttpRequest, season: Season) -> HttpResponse:
    league = season.league
    if request.method == "POST":
        try:
            return _act(request, season)
        except Refusal as refusal:
            messages.error(request, refusal.message)
    live = league.invitations.filter(expires_at__gt=timezone.now()).order_by("-pk")
    return show(
        request,
        season,
        "leagues/people.html",
        "league-manage",
        members=league.members.filter(user__deleted_at=None)
        .select_related("user")
        .order_by("-commissioner", "user__username"),
        invitations=[(one, request.build_absolute_uri(one.get_absolute_url())) for one in live],
        days=people.DAYS,
    )


def _act(request: HttpRequest, season: Season) -> HttpResponse:
    league, by, action = season.league, signed_in(request), request.POST.get("action")
    here = season.url("league-people")
    if action == "invite":
        people.invite(league=league, days=int(people.DAYS.read(request.POST.get("days"))), by=by)
        return done(request, "The link is ready to send to your coaches.", here)
    if action == "revoke":
        invitation = get_object_or_404(league.invitations, pk=number(request, "invitation"))
        people.revoke_invitation(invitation=invitation, by=by)
        return done(request, "That link no longer works.", here)
    user = get_object_or_404(league.members, user=number(request, "user")).user
    after = "/" if user == by else here
    if action == "remove":
        people.remove_member(league=league, user=user, by=by)
        return done(request, f"{user} is no longer a member.", after)
    appoint = action == "appoint"
    people.set_commissioner(league=league, user=user, commissioner=appoint, by=by)
    return done(request, f"{user} is {'now' if appoint else 'no longer'} a commissioner.", after)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Somebody with no account makes one on the same page."""
    try:
        league = people.open_invitation(token).league
    except Refusal as refusal:
        return problem(request, 410, "This link no longer works", refusal.message)
    welcome = f"Welcome to {league}.", reverse("league-teams", args=[league.slug])
    form = None
    if not request.user.is_authenticated:
        form = SignUpForm(posted(request))
        if form.is_valid():
            with refusals_on(form), transaction.atomic():
                user = sign_up(**form.cleaned_data)
                people.accept_invitation(token=token, by=user)
                sign_in_as(request, user)
                return done(request, *welcome)
    elif request.method == "POST":
        people.accept_invitation(token=token, by=signed_in(request))
        return done(request, *welcome)
    return render(request, "leagues/join.html", {"league": league, "form": form})
