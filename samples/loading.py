"""The sample leagues, made through the same services as any other."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from engine.dice import SeededDice
from engine.game import Game
from engine.registry import DEFAULT, GAMES
from engine.simulation import has_simulator
from leagues.models import League
from leagues.services.entries import enter_team
from leagues.services.fixtures import draw_fixtures
from leagues.services.leagues import describe_league, require_founder, start_league
from leagues.services.seasons import change_settings
from samples.clubs import CLUBS, LOCALS, SLUG
from samples.invented import play_invented
from simulations.services.playing import play_match
from teams.services.founding import IDENTITY

ROUNDS_PLAYED = 6


@transaction.atomic
def load_samples(*, by: User | None) -> League:
    """A public league for each game, unless it is there already. Gives the main game's."""
    require_founder(by)
    for game in GAMES.values():
        slug = SLUG if game is DEFAULT else f"{SLUG}-{game.key.replace('_', '-')}"
        if not League.objects.filter(slug=slug).exists():
            _load(game, slug, by)
    return League.objects.get(slug=SLUG)


def _load(game: Game, slug: str, by: User | None) -> None:
    simulated, dice = has_simulator(game), SeededDice(slug)
    name = f"{game.name} sample league"
    league = start_league(
        name=name, slug=slug, game=game.key, time_zone="Australia/Melbourne", by=by
    )
    about = f"A sample to look around. Its matches were {'simulated' if simulated else 'made up'}."
    describe_league(league=league, name=name, about=about, public=True, by=by)
    season = league.current
    assert season is not None
    clubs = dict(CLUBS)
    if not simulated:
        guernseys = (club[1:] for club in CLUBS.values())
        clubs = {r: (n, *g) for r, n, g in zip(game.races, LOCALS, guernseys, strict=False)}
        change_settings(season=season, values={"finals": "top2"}, by=by)
    for race, club in clubs.items():
        enter_team(
            season=season,
            identity={field.name: value for field, value in zip(IDENTITY, club, strict=True)},
            plan=game.suggest(season.rulebook.rules, race, dice),
            automatic=simulated,
            by=by,
        )
    played = min(ROUNDS_PLAYED, len(clubs))
    first_deadline = timezone.now().replace(minute=0) - timedelta(weeks=played - 1)
    for index, fixture in enumerate(
        draw_fixtures(season=season, first_deadline=first_deadline, in_order=True, by=by)
    ):
        if not fixture.round or fixture.round.number > played:
            continue
        if simulated:
            play_match(fixture.match, f"{slug} {index}")
        else:
            play_invented(fixture.match, dice)
