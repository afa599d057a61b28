"""Local servers that stand in for Discord and for a mail server.

A test elsewhere uses one with `from tests.notices.stand_ins import discord`.
"""

import json
import socket
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from aiosmtpd.controller import Controller

TOKEN = "t0ken-" + "x" * 62
WEBHOOK = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
SITE = "http://club.test"


class Discord(HTTPServer):
    """Takes every post, unless `answers` holds a (status, headers) to give first."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), DiscordHandler)
        self.answers, self.paths, self.posts = [], [], []

    @property
    def texts(self):
        return [post["embeds"][0]["description"] for post in self.posts]

    @property
    def headlines(self):
        return [text.splitlines()[0].strip("*") for text in self.texts]


class DiscordHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers = self.server.answers.pop(0) if self.server.answers else (200, {})
        self.server.paths.append(self.path)
        if status == 200:
            self.server.posts.append(body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def discord(settings):
    with Discord() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.DISCORD_API = f"http://127.0.0.1:{server.server_port}/api/v10"
        yield server
        server.shutdown()


class Postbox:
    def __init__(self):
        self.refusals, self.mail = [], []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals:
            return f"{self.refusals.pop(0)} <{address}> is refused"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mail.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def subjects(self, name):
        return [mail["Subject"] for mail in self.mail if mail["To"] == f"{name}@club.test"]


@pytest.fixture
def postbox(settings, monkeypatch):
    monkeypatch.setattr("django.core.mail.utils.DNS_NAME._fqdn", "club.test", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    controller = Controller(Postbox(), "127.0.0.1", port, server_hostname="club.test")
    controller.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    settings.DEFAULT_FROM_EMAIL, settings.SITE_URL = "league@club.test", SITE
    yield controller.handler
    controller.stop()
