"""Teams that the site coaches: entering them, and looking after them between matches."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.models import User
from engine.dice import Dice, SeededDice
from engine.errors import Refusal
from engine.fields import Field
from engine.game import Game, Pick
from engine.simulation import Amend, Buy, Simulator, simulator_for
from jobs.models import Job
from jobs.queue import enqueue, task
from leagues.models import Season
from leagues.services.entries import enter_team, require_room
from leagues.services.locks import lock_to_run
from matches.models import Match
from simulations.clubs import invent_club
from teams.ledger import lock_rulebook, lock_team
from teams.models import Team
from teams.services import advances, dealings

HOW_MANY = Field("count", "The number of automatic teams", least=1, most=40)


def require_simulator(game: Game) -> Simulator:
    if simulator := simulator_for(game):
        return simulator
    raise Refusal(f"{game.name} is played on a real table, and cannot be simulated.")


@transaction.atomic
def add_automatic_teams(
    *, season: Season, count: int, race: str = "", dice: Dice | None = None, by: User | None
) -> list[Team]:
    """With no `race`, each team is of one that the season has fewest of."""
    season = lock_to_run(season.pk, by, "add automatic teams")
    game, rules, dice = season.game, season.rulebook.rules, dice or SeededDice()
    require_simulator(game)
    require_room(season, by, int(HOW_MANY.read(count)))
    present = list(season.rulebook.teams.values_list("name", "race"))
    names, races = [name for name, _ in present], Counter(race for _, race in present)
    teams = []
    for _ in range(count):
        fewest = min(races[each] for each in game.races)
        scarce = [each for each in game.races if races[each] == fewest]
        picked = race or scarce[dice.die(len(scarce)) - 1]
        team = enter_team(
            season=season,
            identity=invent_club(names, dice),
            plan=game.suggest(rules, picked, dice),
            automatic=True,
            by=by,
        )
        names.append(team.name)
        races[picked] += 1
        teams.append(team)
    return teams


@transaction.atomic
def look_after(team: Team, dice: Dice) -> None:
    """An automatic team takes its advances and does its shopping. Any other is left alone."""
    lock_rulebook(team.rulebook_id)
    team = lock_team(team)
    if not team.automatic or team.score_only or team.rulebook.closed:
        return
    simulator = require_simulator(team.game)
    while team.advances_due:
        player = next(each for each in team.roster.active if team.game.advances_due(each))
        answers: dict[str, str] = {}
        while True:
            table = advances.work_out_advance(
                team=team, player=player.id, answers=answers, roll_rest=True, dice=dice, by=None
            ).table
            choice = next((step for step in table.steps if step.waiting and step.options), None)
            if choice is None:
                break
            answers[choice.key] = simulator.choose_advance(player, choice.options)
        if not table.complete:  # he has nothing left to learn
            break
        advances.take_advance(team=team, player=player.id, answers=answers, by=None)
        team = lock_team(team)
    for errand in simulator.shopping(team.rulebook.rules, team.roster, dice):
        if isinstance(errand, Pick):
            dealings.hire(team=team, pick=errand, by=None)
        elif isinstance(errand, Buy):
            dealings.buy(team=team, item=errand.item, by=None)
        elif isinstance(errand, Amend):
            dealings.edit_player(team=team, player=errand.player, values=errand.values, by=None)
        else:
            dealings.retire(team=team, player=errand.player, by=None)


def after_results(matches: Sequence[Match], **sent: Any) -> None:
    """For the matches that automatic teams play against people, at a table."""
    teams = {team for m in matches if not m.simulated for team in (m.home_id, m.away_id)}
    for team in Team.objects.filter(pk__in=teams, automatic=True).values_list("pk", flat=True):
        enqueue(look_after_team, {"team_id": team}, key=str(team))


@task()
def look_after_team(job: Job, *, team_id: int) -> None:
    if team := Team.objects.filter(pk=team_id).first():
        look_after(team, SeededDice())
