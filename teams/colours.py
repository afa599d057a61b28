"""Guernseys that go well together, so that a league's teams can be told apart."""

from itertools import count

from teams.models import PATTERNS, Rulebook, Team

DARK = ("#a11226", "#14306b", "#1f5735", "#1c1c1c", "#5b2a86", "#5a3418", "#0d6973")
LIGHT = ("#f8efdc", "#f2b93b", "#8fc8f0", "#f08a3c", "#b9e08a")
LOOK = {"colour": DARK, "trim": LIGHT, "pattern": PATTERNS}


def unworn(rulebook: Rulebook) -> dict[str, str]:
    """A colour, trim and pattern that none of its teams wears, while there are any."""
    worn = set(Team.objects.filter(rulebook=rulebook).values_list(*LOOK))
    for turn in count():
        look = {key: choices[turn % len(choices)] for key, choices in LOOK.items()}
        if tuple(look.values()) not in worn or turn >= len(worn):
            break
    return look
