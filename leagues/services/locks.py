"""Every change to a season first locks its rulebook, as changes to its teams and matches do."""

from accounts.models import User
from engine.errors import Refusal
from leagues.models import League, Season
from leagues.permissions import require_commissioner
from teams.ledger import lock_rulebook


def lock_league(league_id: int) -> None:
    """Taken before any of its rulebooks. It holds up no new row that only points at the league."""
    League.objects.select_for_update(no_key=True).get(pk=league_id)


def lock_season(season_id: int) -> Season:
    """The season, read afresh once the lock is held."""
    seasons = Season.objects.filter(pk=season_id)
    rulebook = lock_rulebook(seasons.values_list("rulebook", flat=True).get())
    season = seasons.select_related("league").get()
    season.rulebook = rulebook
    return season


def require_open(season: Season) -> None:
    if season.rulebook.closed:
        raise Refusal(f"{season.name} is closed, and its records are frozen.")


def lock_open(season_id: int) -> Season:
    season = lock_season(season_id)
    require_open(season)
    return season


def lock_to_run(season_id: int, by: User | None, action: str) -> Season:
    """The open season, locked and freshly read, if this person is its commissioner."""
    require_commissioner(by, League.objects.get(seasons=season_id), action)
    return lock_open(season_id)
