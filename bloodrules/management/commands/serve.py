import ctypes
import gc
import ipaddress
import platform
import signal
import socket
import sys
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.conf import settings
from django.db import connection
from waitress.server import create_server

from accounts import services
from bloodrules import commands
from bloodrules.job_process import job_process
from bloodrules.wsgi import application
from engine.errors import Refusal

M_ARENA_MAX = -8  # from glibc's malloc.h
FOR_PHONES = (
    "Phones need this machine's network address in place of 127.0.0.1. "
    "Use it here too, so that invitation links carry it."
)


class Command(commands.Command):
    help = "Serve the pages and run the jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices (default: loopback)"
        )
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--demo", action="store_true", help="add the sample league")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        share_one_heap()
        listener = listen(host, port)
        bound = ipaddress.ip_address(listener.getsockname()[0])
        if not bound.is_loopback and not settings.SITE_URL:
            # On a club's own network, phones reach the machine by whatever name it has there.
            settings.ALLOWED_HOSTS = ["*"]
        settings.ALLOWED_HOSTS.append(host)
        if demo:
            import_module("samples.loading").load_samples(by=None)
        server = create_server(
            application,
            sockets=[listener],
            threads=8,
            connection_limit=500,
            ident="",
            # Up to twice the limit is read, so that the sender gets our page and not a reset.
            max_request_body_size=2 * settings.MAX_UPLOAD_BYTES,
            **proxy_options(),
        )
        shown = "127.0.0.1" if bound.is_unspecified else f"[{host}]" if ":" in host else host
        if bound.is_unspecified and not settings.SITE_URL:
            self.stdout.write(FOR_PHONES)
        self.announce(settings.SITE_URL or f"http://{shown}:{listener.getsockname()[1]}", demo)
        connection.close()
        # Nothing loaded so far is ever freed, so spare each collection the walk over it.
        gc.freeze()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        with job_process():
            server.run()

    def announce(self, address: str, demo: bool) -> None:
        lines = [f"Blood Rules is at {address}/"]
        if demo:
            lines.append(f"The sample league is at {address}/leagues/demo/")
        if not services.find_owner():
            link = address + services.make_owner_link()
            lines.append(f"Create the owner's account with this one-time link: {link}")
        lines.append(f"Its data is in {settings.DATA_DIR}. Ctrl+C stops it.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def share_one_heap() -> None:
    """glibc would give each thread a heap of its own, and each would grow to hold a PDF."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Refusal("--port must be from 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise Refusal(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --host or --port."
        ) from error


def proxy_options() -> dict[str, Any]:
    if not settings.BEHIND_PROXY:
        return {}
    return {
        "url_scheme": "https",
        "trusted_proxy": settings.PROXY_ADDRESS,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
