"""Signing in, one-time links and a person's own account."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import services
from accounts.forms import (
    ChangePasswordForm,
    CurrentPasswordForm,
    NewPasswordForm,
    ProfileForm,
    SignUpForm,
)
from accounts.models import Link, User
from bloodrules.views import problem
from engine.errors import NotAllowed, Refusal


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise NotAllowed("Sign in first.")
    return request.user


def sign_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal beside the field that it names."""
    try:
        yield
    except NotAllowed:
        raise
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)


@never_cache
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    try:
        link = services.open_link(token)
    except Refusal as refusal:
        return problem(request, 410, "This link no longer works", refusal.message)
    if link.purpose == Link.Purpose.RESET:
        return reset_password(request, link, token)
    form = SignUpForm(request.POST or None, initial={"display_name": link.invitee})
    if form.is_valid():
        with refusals_on(form):
            user = services.join(token=token, **form.cleaned_data)
            sign_in_as(request, user)
            messages.success(request, f"Welcome, {user}.")
            return redirect("/")
    return render(request, "accounts/join.html", {"form": form, "link": link})


def reset_password(request: HttpRequest, link: Link, token: str) -> HttpResponse:
    form = NewPasswordForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            sign_in_as(request, services.reset_password(token=token, **form.cleaned_data))
            messages.success(request, "Your password is changed.")
            return redirect("/")
    return render(request, "accounts/password.html", {"form": form, "person": link.user})


def profile(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    initial = {"display_name": user.display_name, "email": user.email}
    form = ProfileForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            services.update_profile(user=user, by=user, **form.cleaned_data)
            messages.success(request, "Your details are saved.")
            return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form})


def change_password(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = ChangePasswordForm(request)
    if form.is_valid():
        with refusals_on(form):
            password = form.cleaned_data["password"]
            request.user = services.change_password(user=user, password=password, by=user)
            update_session_auth_hash(request, request.user)
            messages.success(request, "Your password is changed.")
            return redirect("profile")
    return render(request, "accounts/password.html", {"form": form, "person": user})


def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = CurrentPasswordForm(request)
    if form.is_valid():
        with refusals_on(form):
            services.delete_account(user=user, by=user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("/")
    return render(request, "accounts/delete.html", {"form": form})
