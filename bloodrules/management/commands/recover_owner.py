from typing import Any

from django.conf import settings

from accounts.services import make_owner_link
from bloodrules import commands


class Command(commands.Command):
    help = "Print a one-time link that sets the owner's password, or creates the owner."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write((settings.SITE_URL or "http://127.0.0.1:8000") + make_owner_link())
