"""Real values for the parts of any address, so that a test can visit every operation."""

import re

from api.routes import OPERATIONS
from tests.api.club import LEAGUE

PART = re.compile(r"<\w+:(\w+)>")


def real_parts(club):
    return {
        "slug": "club",
        "game_key": club.game["key"],
        "team_id": club.ids[0],
        "player_id": 1,
        "match_id": club.boss.get(club.match)["id"],
        "version": 1,
        "user_id": club.bob.user.pk,
        "round_id": club.boss.rows(LEAGUE + "rounds/")[0]["id"],
        "entry_id": club.boss.rows(club.ants + "history/")[0]["id"],
        "invitation_id": club.boss.rows(LEAGUE + "invitations/")[0]["id"],
    }


def address(operation, parts):
    parts = parts | {name: next(iter(known)) for name, known in operation.choices.items()}
    return PART.sub(lambda found: str(parts.get(found[1], 1)), operation.route)


IN_A_LEAGUE = [one for one in OPERATIONS if re.match(r"(leagues|teams|matches)/<", one.route)]
