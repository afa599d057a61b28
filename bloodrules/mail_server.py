"""Reads BLOODRULES_MAIL, the one variable that turns mail on."""

from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from engine.errors import Refusal

PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
EXAMPLE = "smtp+tls://USER:PASSWORD@mail.example.org?from=league@example.org"


class MailServer(NamedTuple):
    scheme: str = ""
    login: tuple[str, int, str, str] = ("", 0, "", "")  # host, port, user, password
    sender: str = ""


def mail_server(address: str, site_url: str) -> MailServer:
    if not address:
        return MailServer()
    # It may hold a password, so no refusal repeats it.
    refusal = Refusal(
        f"BLOODRULES_MAIL must look like {EXAMPLE}. It starts with one of {', '.join(PORTS)}, "
        "and any / ? or # in the password is percent-encoded."
    )
    try:
        parts = urlsplit(address)
        usual_port = PORTS[parts.scheme]
        port = parts.port or usual_port
    except (KeyError, ValueError):
        raise refusal from None
    option, _, sender = unquote(parts.query).partition("=")
    if not parts.hostname or option != "from" or "@" not in sender:
        raise refusal
    if not site_url:
        raise Refusal("BLOODRULES_MAIL needs BLOODRULES_URL too, for the links in its messages.")
    login = parts.hostname, port, unquote(parts.username or ""), unquote(parts.password or "")
    return MailServer(parts.scheme, login, sender)
