"""A season's honours, and the records and memorial of a whole league."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from engine.roster import Player
from engine.season import medal
from leagues.models import Entry, League, Season, Vote
from teams.models import Team

PREMIERS = "Premiers"


class Contender(NamedTuple):
    team: Team
    player: Player
    tally: int
    votes: int = 0
    wins: bool = False


class Career(NamedTuple):
    team: Team
    player: Player
    totals: Counter[str]


def rostered_teams(season: Season) -> list[Team]:
    return list(Team.objects.filter(entries__season=season, score_only=False).order_by("name"))


def leaders(season: Season, teams: Iterable[Team], tally: str) -> list[Contender]:
    """Everyone with any of this tally in the season, the most first."""
    found = [
        Contender(team, team.roster.players[player], counts[tally])
        for team in teams
        for player, counts in team.roster.records.get(season.rulebook_id, {}).items()
        if counts.get(tally, 0) > 0
    ]
    found.sort(key=lambda one: (-one.tally, one.team.pk, one.player.id))
    return [one._replace(wins=one.tally == found[0].tally) for one in found]


def medal_count(season: Season, teams: Iterable[Team]) -> list[Contender]:
    contenders = leaders(season, teams, season.game.medal_tally)
    eligible = {(one.team.pk, one.player.id): one for one in contenders}
    ballots: dict[int, list[tuple[int, int]]] = {}
    for vote in Vote.objects.filter(voter__season=season).order_by("place"):
        ballots.setdefault(vote.voter_id, []).append((vote.team_id, vote.player))
    standings = medal.count({key: one.tally for key, one in eligible.items()}, ballots.values())
    return [eligible[s.player]._replace(votes=s.votes, wins=s.wins) for s in standings]


def may_vote(season: Season, team: Team) -> bool:
    game = season.game
    return bool(game.words.medal and team.roster.stock.get(game.medal_voter))


def on_the_ballot(voter: Entry, teams: Iterable[Team]) -> list[Contender]:
    others = [team for team in teams if team.pk != voter.team_id]
    return leaders(voter.season, others, voter.season.game.medal_tally)


def count_honours(season: Season) -> list[dict[str, Any]]:
    """Each has its `title`, the `team` and `player` by number, the winner's `name` and `detail`."""
    game, teams = season.game, rostered_teams(season)
    names = dict(season.entries.filter(withdrawn="").values_list("team", "team__name"))
    ladder = [row["team"] for row in season.ladder if row["played"] and row["team"] in names]
    places = [(PREMIERS, season.premier_id), ("Runners-up", season.bracket.get("runner_up"))]
    if ladder:
        places.append(("Minor premiers", ladder[0]))
    honours = [
        {"title": title, "team": team, "player": 0, "name": names[team], "detail": ""}
        for title, team in places
        if team in names
    ]
    labels = {term.key: term.label for term in game.records}

    def award(title: str, contenders: list[Contender], tally: str) -> None:
        for one in contenders:
            if one.wins:
                votes = f"Votes: {one.votes}. " if one.votes else ""
                honours.append(
                    {
                        "title": title,
                        "team": one.team.pk,
                        "player": one.player.id,
                        "name": f"{one.player.name}, {one.team.name}",
                        "detail": f"{votes}{labels[tally]}: {one.tally}",
                    }
                )

    if game.words.medal:
        award(game.words.medal, medal_count(season, teams), game.medal_tally)
    scored = game.tallies[0].key
    award(game.words.leading_scorer, leaders(season, teams, scored), scored)
    return honours


def same_honours(these: Sequence[dict[str, Any]], those: Sequence[dict[str, Any]]) -> bool:
    """A change of name is no change of winner."""
    return [one | {"name": ""} for one in these] == [one | {"name": ""} for one in those]


def trophy_holder(season: Season) -> int | None:
    """The team that flies the trophy this season: the premiers of the one before."""
    before = Season.objects.filter(league=season.league_id, order__lt=season.order)
    last = before.order_by("order").values_list("premier", "honours").last()
    if last is None:
        return None
    premier, honours = last
    return next((one["team"] for one in honours if one["title"] == PREMIERS), premier)


def careers(league: League) -> list[Career]:
    """Everyone who was ever on a team of the league, with his totals."""
    entered = Entry.objects.filter(season__league=league).values("team")
    return [
        Career(team, player, team.roster.career(player.id))
        for team in Team.objects.filter(pk__in=entered, score_only=False).order_by("name")
        for player in team.roster.players.values()
    ]
