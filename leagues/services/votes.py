"""Voting for the medal."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from engine.errors import NotAllowed, Refusal
from engine.season.medal import VOTES
from leagues.models import Entry, Vote
from leagues.permissions import is_commissioner
from leagues.selectors.honours import Contender, may_vote, on_the_ballot, rostered_teams
from leagues.services.locks import lock_open


def candidates(voter: Entry) -> list[Contender]:
    return on_the_ballot(voter, rostered_teams(voter.season))


def require_voter(voter: Entry, by: User | None) -> None:
    season, team = voter.season, voter.team
    if not (by and team.coach_id == by.pk) and not is_commissioner(by, season.league):
        raise NotAllowed(f"Only the coach of {team} or a commissioner can cast its votes.")
    if not season.game.words.medal:
        raise Refusal(f"{season.game.name} has no medal to vote for.")
    if not may_vote(season, team):
        raise Refusal(f"{team} has no {season.game.medal_voter}, so it has no votes.")


@transaction.atomic
def cast_votes(*, voter: Entry, choices: Sequence[tuple[int, int]], by: User | None) -> None:
    """Each choice is a team and its player, the best first. A new ballot replaces the old."""
    voter = Entry.objects.select_related("team", "season__league").get(pk=voter.pk)
    require_voter(voter, by)
    lock_open(voter.season_id)
    eligible = {(one.team.pk, one.player.id) for one in candidates(voter)}
    needed = min(len(VOTES), len(eligible))
    if len(choices) != needed or len(set(choices)) != needed:
        raise Refusal(f"A ballot names {needed} different {voter.season.game.words.players}.")
    if not eligible.issuperset(choices):
        raise Refusal("Votes go only to eligible players of other teams.")
    voter.votes.all().delete()
    Vote.objects.bulk_create(
        Vote(voter=voter, place=place, team_id=team, player=player)
        for place, (team, player) in enumerate(choices)
    )
