"""A commissioner's page for the league's Discord channel and its undelivered messages."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.views import refusals_on, signed_in
from leagues.models import Season
from leagues.views.pages import commissioner_page, done, posted, show
from notices.forms import WebhookForm
from notices.mail import mail_is_on
from notices.models import Message
from notices.selectors import kinds_besides, troubles, webhook_of
from notices.services import channels

MOST_SHOWN = 30
BUTTONS = {
    "test": (channels.send_test, "A test is on its way. If it fails, this page will say why."),
    "remove": (channels.remove_webhook, "Discord is disconnected."),
    "retry": (channels.retry_failed, "They are queued again."),
    "dismiss": (channels.dismiss_failed, "They will not be sent."),
}


@commissioner_page
def messages(request: HttpRequest, season: Season) -> HttpResponse:
    league, by, here = season.league, signed_in(request), request.get_full_path()
    if button := BUTTONS.get(request.POST.get("action", "")):
        service, outcome = button
        service(league=league, by=by)
        return done(request, outcome, here)
    webhook = webhook_of(league)
    initial = {"kinds": kinds_besides(webhook.muted if webhook else [])}
    form = WebhookForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            channels.set_webhook(league=league, by=by, **form.cleaned_data)
            return done(request, "The Discord settings are saved.", here)
    sent = Message.objects.filter(league=league, status=Message.Status.SENT).order_by("-pk")
    return show(
        request,
        season,
        "notices/messages.html",
        "league-manage",
        form=form,
        webhook=webhook,
        troubles=troubles(league).select_related("to")[:MOST_SHOWN],
        sent=sent.select_related("to")[:10],
        mail_is_on=mail_is_on(),
        has_links=bool(settings.SITE_URL),
    )
