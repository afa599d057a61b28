"""A commissioner's own edits to what a race may buy."""

from collections.abc import Mapping

from django.db import transaction

from accounts.models import User
from engine.catalogue import Catalogue, item_field, position_fields, split_skills
from engine.errors import Refusal
from engine.fields import Field, read_all
from teams import ledger
from teams.models import Rulebook
from teams.permissions import require_commissioner


def table_fields(catalogue: Catalogue) -> list[Field]:
    fields = [field for position in catalogue.positions for field in position_fields(position)]
    return fields + [item_field(item) for item in catalogue.items]


@transaction.atomic
def edit_roster_table(
    *, rulebook: Rulebook, race: str, values: Mapping[str, object], by: User | None
) -> Rulebook:
    """A figure that is left out goes back to the published one. Hired players stay as they are."""
    require_commissioner(by, rulebook, "edit the roster table")
    rulebook = ledger.lock_rulebook(rulebook.pk)
    if rulebook.closed:
        raise Refusal("This season is closed, and its rules are frozen.")
    game = rulebook.game
    published = game.catalogue(game.rules(rulebook.settings), race)
    fields = table_fields(published)
    typed = read_all(fields, values)
    edits = {f.name: typed[f.name] for f in fields if typed[f.name] != f.default}
    known = {*game.skills, *(skill for p in published.positions for skill in p.skills)}
    for name, value in edits.items():
        if name.endswith(".skills") and (unknown := set(split_skills(str(value))) - known):
            raise Refusal(f"There is no skill “{min(unknown)}”.", field=name)
    rulebook.edits = {r: e for r, e in (rulebook.edits | {race: edits}).items() if e}
    rulebook.save(update_fields=["edits"])
    # Prices count towards a rating.
    teams = rulebook.teams.filter(race=race).values_list("pk", flat=True)
    for team in ledger.lock_teams(teams).values():
        ledger.store(team, team.roster)
    return rulebook
