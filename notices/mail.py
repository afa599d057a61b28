"""Email, where the site has a mail server."""

from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.signing import BadSignature, Signer
from django.urls import reverse

from accounts.models import User
from notices.failures import Rejected, Undelivered
from notices.models import Message

SALT = "notices.stop-email"
PERMANENT = 500  # the lowest SMTP code that means "do not try again"


def mail_is_on() -> bool:
    return bool(settings.EMAIL_HOST)


def stop_path(user: User) -> str:
    return reverse("stop-email", args=[Signer(salt=SALT).sign(str(user.pk))])


def stopper(token: str) -> User | None:
    """Whose link this is."""
    try:
        return User.objects.filter(pk=Signer(salt=SALT).unsign(token), is_active=True).first()
    except BadSignature:
        return None


def send_message(message: Message, to: User) -> None:
    stop = settings.SITE_URL + stop_path(to)
    paragraphs = [
        message.headline,
        "\n".join(message.lines),
        settings.SITE_URL + message.path,
        f"-- \nYou are a member of {message.league}. To turn these emails off:\n{stop}",
    ]
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    send(to, f"[{message.league}] {message.headline}", paragraphs, headers)


def send(
    to: User, subject: str, paragraphs: list[str], headers: dict[str, str] | None = None
) -> None:
    # A name must neither end the header nor be read as one of its encoded words.
    subject = " ".join(subject.split()).replace("=?", "= ?")
    headers = {"Auto-Submitted": "auto-generated"} | (headers or {})
    email = EmailMessage(subject, "\n\n".join(paragraphs) + "\n", to=[to.email], headers=headers)
    # A server's own words can hold the person's address, which a commissioner may not see.
    try:
        email.send()
    except SMTPAuthenticationError:
        raise Undelivered("The mail server refused the site’s name or password.") from None
    except SMTPRecipientsRefused as error:
        ((code, _),) = error.recipients.values()
        raise _refusal("this person’s address", code) from None
    except SMTPResponseException as error:
        raise _refusal("the message", error.smtp_code) from None
    except OSError as error:
        raise Undelivered(f"The mail server did not answer ({type(error).__name__}).") from None
    except ValueError:
        raise Rejected("The address cannot be written in an email.") from None


def _refusal(what: str, code: int) -> Undelivered:
    failure = Rejected if code >= PERMANENT else Undelivered
    return failure(f"The mail server refused {what} (code {code}).")
