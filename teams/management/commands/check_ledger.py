from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction

from bloodrules import commands
from engine.errors import Refusal
from teams import ledger
from teams.models import Team


class Command(commands.Command):
    help = "Rebuild every team from its ledger, and report any difference."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--mend", action="store_true", help="store the rebuilt figures")

    def handle(self, *, mend: bool, **options: Any) -> None:
        ids = list(Team.objects.order_by("pk").values_list("pk", flat=True))
        differing = 0
        for id in ids:
            with transaction.atomic():
                team = ledger.lock_teams([id])[id]
                found = ledger.differences(team)
                if found and mend:
                    ledger.store(team, ledger.replay(ledger.standing(team)))
            differing += bool(found)
            for difference in found:
                self.stdout.write(f"{team} (team {id}): {difference}.")
        if differing and not mend:
            raise Refusal(f"{differing} of {len(ids)} teams differ. Add --mend to rebuild them.")
        verdict = f"{differing} mended" if differing else "no difference"
        self.stdout.write(f"Checked {len(ids)} teams: {verdict}.")
