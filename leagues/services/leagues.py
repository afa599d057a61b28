"""Starting a league, and what it tells the world about itself."""

import re
from itertools import count

from django.db import transaction
from django.utils.text import slugify

from accounts.models import User
from engine.errors import NotAllowed, Refusal
from engine.fields import Field
from engine.registry import DEFAULT, game_for
from leagues.models import League
from leagues.permissions import may_start_leagues, require_commissioner
from leagues.services.seasons import add_season, read_name

LEAGUE_NAME = Field("name", "The league’s name", "text", "", most=60)
LONGEST_ABOUT = 1000
RESERVED_SLUGS = {"new", "import"}


def require_founder(by: User | None) -> None:
    if not may_start_leagues(by):
        raise NotAllowed("Your account may not start leagues. The site’s owner can allow it.")


@transaction.atomic
def start_league(
    *,
    name: str,
    slug: str = "",
    game: str = DEFAULT.key,
    public: bool = False,
    season_name: str = "Season 1",
    time_zone: str = "UTC",
    by: User | None,
) -> League:
    """A league with its first season, which is `league.current`."""
    require_founder(by)
    name = read_name(LEAGUE_NAME, name)
    league, created = League.objects.get_or_create(
        slug=checked_slug(slug) if slug else _free_slug(name),
        defaults={"name": name, "game_key": game_for(game).key, "public": public},
    )
    if not created:
        raise Refusal(f"Another league has the address “{league.slug}”.", field="slug")
    if by:
        league.members.create(user=by, commissioner=True)
    add_season(league=league, name=season_name, time_zone=time_zone, by=by)
    return league


def describe_league(
    *, league: League, name: str, about: str, public: bool, by: User | None
) -> None:
    require_commissioner(by, league, "change its details")
    if len(about) > LONGEST_ABOUT:
        raise Refusal(f"That can have at most {LONGEST_ABOUT:,} characters.", field="about")
    league.name, league.about, league.public = read_name(LEAGUE_NAME, name), about, public
    league.save(update_fields=["name", "about", "public"])


def checked_slug(slug: str) -> str:
    if not re.fullmatch(r"[a-z0-9_-]{1,50}", slug):
        raise Refusal(
            "A league’s address is up to 50 small letters, digits, hyphens and underscores.",
            field="slug",
        )
    if slug in RESERVED_SLUGS:
        raise Refusal(f"The site uses the address “{slug}” itself.", field="slug")
    return slug


def _free_slug(name: str) -> str:
    stem = slugify(name)[:44] or "league"
    taken = League.objects.filter(slug__startswith=stem).values_list("slug", flat=True)
    unavailable = RESERVED_SLUGS | set(taken)
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in candidates if slug not in unavailable)
