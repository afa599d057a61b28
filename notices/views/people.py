"""A person's own email: which messages they get, and a forgotten password."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from accounts.views import refusals_on, signed_in
from bloodrules.views import problem
from leagues.views.pages import done, posted
from notices.forms import ForgottenPasswordForm, KindsForm
from notices.mail import mail_is_on, stopper
from notices.selectors import email_kinds
from notices.services.channels import choose_emails
from notices.services.passwords import ask_for_reset


def emails(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = KindsForm(posted(request), initial={"kinds": email_kinds(user)})
    if form.is_valid():
        choose_emails(user=user, by=user, **form.cleaned_data)
        return done(request, "Your choices are saved.", request.path)
    return render(request, "notices/emails.html", {"form": form, "mail_is_on": mail_is_on()})


@csrf_exempt  # a mail program's own "unsubscribe" button posts here, and the address is the proof
def stop_email(request: HttpRequest, token: str) -> HttpResponse:
    user = stopper(token)
    if user is None:
        reason = "Sign in, and turn email off from your account."
        return problem(request, 410, "This link no longer works", reason)
    if request.method == "POST":
        choose_emails(user=user, kinds=[], by=user)
    return render(request, "notices/stop_email.html", {"stopped": not email_kinds(user)})


def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenPasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            ask_for_reset(**form.cleaned_data)
            sent = "If that account has an email address, a link is on its way to it."
            return done(request, sent, reverse("sign-in"))
    context = {"form": form, "mail_is_on": mail_is_on()}
    return render(request, "notices/forgotten_password.html", context)
