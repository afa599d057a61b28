"""Finding a season by the names that people type."""

from engine.errors import Refusal
from leagues.models import League, Season


def find_season(slug: str, name: str = "") -> Season:
    """With no name, the league's current season."""
    league = League.objects.filter(slug=slug).first()
    if league is None:
        raise Refusal(f"There is no league “{slug[:50]}”.")
    seasons = list(league.seasons.select_related("rulebook").order_by("-order"))
    for season in seasons:
        if season.name.casefold() == name.strip().casefold() or not name:
            return season
    names = ", ".join(season.name for season in seasons)
    raise Refusal(f"{league} has no season “{name[:40]}”. Its seasons are: {names}.")
