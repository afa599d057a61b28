"""The owner's pages for looking after everyone else."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import services
from accounts.forms import InvitationForm
from accounts.models import Link, User
from accounts.views import signed_in
from engine.errors import Refusal

PEOPLE_ON_A_PAGE = 50


def the_owner(request: HttpRequest) -> User:
    user = signed_in(request)
    services.require_owner(user)
    return user


@never_cache
def people(request: HttpRequest) -> HttpResponse:
    owner = the_owner(request)
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        path = services.invite(by=owner, **form.cleaned_data)
        return show_link(request, path, Link.Purpose.INVITATION, form.cleaned_data["invitee"])
    search = request.GET.get("q", "").strip()
    everyone = User.objects.filter(
        Q(username__icontains=search) | Q(display_name__icontains=search), deleted_at=None
    ).order_by(Lower("username"))
    context = {
        "form": form,
        "search": search,
        "page": Paginator(everyone, PEOPLE_ON_A_PAGE).get_page(request.GET.get("page")),
        "links": Link.objects.filter(expires_at__gt=timezone.now())
        .exclude(purpose=Link.Purpose.OWNER)
        .select_related("user")
        .order_by("expires_at"),
    }
    return render(request, "accounts/people.html", context)


@require_POST
@never_cache
def manage_person(request: HttpRequest, pk: int) -> HttpResponse:
    owner = the_owner(request)
    user = get_object_or_404(User, pk=pk)
    match action := request.POST.get("action"):
        case "reset":
            path = services.make_reset_link(user=user, by=owner)
            return show_link(request, path, Link.Purpose.RESET, str(user))
        case "allow" | "disallow":
            services.allow_starting_leagues(user=user, allowed=action == "allow", by=owner)
            outcome = f"{user} may {'now' if action == 'allow' else 'no longer'} start leagues."
        case "reactivate" | "deactivate":
            services.set_active(user=user, active=action == "reactivate", by=owner)
            outcome = f"{user}'s account is {action}d."
        case "delete":
            services.delete_account(user=user, by=owner)
            outcome = f"{user}'s account is deleted. Their teams and matches remain."
        case _:
            raise Refusal("Choose what to do with the account.")
    messages.success(request, outcome)
    return redirect("people")


@require_POST
def withdraw_link(request: HttpRequest, pk: int) -> HttpResponse:
    owner = the_owner(request)
    services.withdraw_link(link=get_object_or_404(Link, pk=pk), by=owner)
    messages.success(request, "That link no longer works.")
    return redirect("people")


def show_link(request: HttpRequest, path: str, purpose: Link.Purpose, name: str) -> HttpResponse:
    context = {
        "address": request.build_absolute_uri(settings.SITE_URL + path),
        "purpose": purpose,
        "name": name,
        "days": services.LIFETIMES[purpose].days,
    }
    return render(request, "accounts/link.html", context)
