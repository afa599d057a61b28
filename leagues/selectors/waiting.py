"""What is waiting for one person, across all their leagues."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, Q
from django.urls import reverse
from django.utils import dateformat, timezone

from accounts.models import User
from leagues.models import NO_FINALS, Entry, Fixture, Member, Season, Vote
from leagues.selectors.fixtures import overdue, to_play
from leagues.selectors.honours import may_vote, on_the_ballot
from matches.models import Match, Report
from teams.models import Team, bulk_of

MOST_REPORTS = 30
MATCHES_AHEAD = 2


class Task(NamedTuple):
    kind: str
    title: str
    facts: Sequence[str]
    button: str = ""
    address: str = ""
    about: str = ""  # where to read more, if that is not where the button goes
    late: bool = False
    choices: Sequence[tuple[str, str]] = ()  # several labelled addresses, in place of the button


def memberships(user: User) -> list[Member]:
    members = list(
        user.memberships.select_related("league__current__rulebook").order_by("league__name")
    )
    for member in members:
        _current(member).league = member.league
    return members


def coached(user: User, members: Sequence[Member]) -> list[Entry]:
    """Their teams in the current seasons, with the rosters."""
    seasons = {member.league.current_id: _current(member) for member in members}
    found = Entry.objects.filter(season__in=seasons.values(), team__coach=user, withdrawn="")
    entries = list(found.select_related("team").order_by("pk"))
    for entry in entries:
        entry.season = seasons[entry.season_id]
    return entries


def tasks_for(user: User, members: Sequence[Member], entries: Sequence[Entry]) -> list[Task]:
    """The most pressing first. More leagues or matches take no more queries."""
    seasons = {_current(member).rulebook_id: _current(member) for member in members}
    run = [_current(member) for member in members if member.commissioner]
    playing = [entry for entry in entries if not entry.season.rulebook.closed]
    return [
        *_reports(user, seasons, run),
        *_matches(playing),
        *(task for entry in playing for task in _between_matches(entry)),
        *_ballots(playing),
        *_duties(run),
        *_friends_advances(run, seasons),
    ]


def _current(member: Member) -> Season:
    assert member.league.current is not None  # a league is made with its first season
    return member.league.current


def _reports(user: User, seasons: Mapping[int, Season], run: Sequence[Season]) -> Iterator[Task]:
    theirs = Q(awaits__in=["home", "both"], home__coach=user)
    theirs |= Q(awaits__in=["away", "both"], away__coach=user)
    theirs &= Q(status=Match.Status.SUBMITTED)
    theirs |= Q(
        pk__in=Report.objects.filter(by=user, status=Report.Status.DISPUTED).values("match")
    )
    ruling = [season.rulebook_id for season in run]
    waiting = (
        Match.objects.filter(status__in=[Match.Status.SUBMITTED, Match.Status.DISPUTED])
        .filter(theirs | Q(rulebook__in=ruling))
        .filter(rulebook__in=list(seasons))
        .select_related("home", "away")
        .defer("rolls", *bulk_of("home", "away"))
    )
    for match in waiting.order_by("status", "played_at")[:MOST_REPORTS]:
        if match.status == Match.Status.SUBMITTED:
            kind, button = "Report to confirm", "Check it"
        elif match.rulebook_id in ruling:
            kind, button = "Ruling to make", "Settle it"
        else:
            kind, button = "Your report is held up", "See why"
        yield Task(
            kind,
            f"{match.home} {match.home_score} v {match.away} {match.away_score}",
            [seasons[match.rulebook_id].league.name, match.title],
            button,
            match.get_absolute_url(),
        )


def _between_matches(entry: Entry) -> Iterator[Task]:
    season, team = entry.season, entry.team
    game, roster, league = season.game, team.roster, season.league.name
    if team.score_only:
        return
    if advances := [
        (str(player), reverse("advance", args=[team.pk, player.id]))
        for player in roster.active
        if game.advances_due(player)
    ]:
        yield Task("Advances to pick", team.name, [league], choices=advances)
    for player in (None, *roster.active):
        for action in game.actions(roster, player):
            if action.urgent:
                facts = [league, str(player or team)]
                yield Task("To settle", action.label, facts, "Open", team.get_absolute_url())


def _ballots(entries: Sequence[Entry]) -> Iterator[Task]:
    """From the start of the finals, once there is somebody to vote for."""
    voters = [e for e in entries if e.season.bracket.get("started") and may_vote(e.season, e.team)]
    voted = set(Vote.objects.filter(voter__in=voters).values_list("voter", flat=True))
    voters = [entry for entry in voters if entry.pk not in voted]
    teams = list(Team.objects.filter(rulebook__in=[entry.season.rulebook_id for entry in voters]))
    for entry in voters:
        if on_the_ballot(entry, teams):
            season, team = entry.season, entry.team
            facts, address = [season.league.name, team.name], season.url("league-vote", team.pk)
            yield Task("Votes to cast", season.game.words.medal, facts, "Vote", address)


def _matches(entries: Sequence[Entry]) -> Iterator[Task]:
    """Each team's next two, and whatever is overdue or has been arranged as a friendly."""
    seasons = {entry.season_id: entry.season for entry in entries}
    listed = {entry.team_id: 0 for entry in entries}
    fixtures = Fixture.objects.filter(season__in=list(seasons), match__status=Match.Status.OPEN)
    fixtures = fixtures.filter(Q(match__home__in=list(listed)) | Q(match__away__in=list(listed)))
    soonest = F("match__starts_at").asc(nulls_last=True), "round__finals", "round__number", "pk"
    columns = ("match", "season", "round", "match__home", "match__away", "due", "match__starts_at")
    words = ("match__home__name", "match__away__name", "match__title", "match__venue")
    now = timezone.now()
    for row in to_play(fixtures).order_by(*soonest).values_list(*columns, *words):
        match, season_id, round_, home, away, due, starts_at, host, guest, title, venue = row
        ours = [team for team in (home, away) if team in listed]
        late = bool(due and due < now)
        if round_ and not late and all(listed[team] >= MATCHES_AHEAD for team in ours):
            continue
        for team in ours if round_ else ():
            listed[team] += 1
        season = seasons[season_id]
        when = _on_the_clock(starts_at, season) or (due and f"Due {_on_the_clock(due, season)}")
        yield Task(
            "Match to play",
            f"{host} v {guest}",
            [fact for fact in (season.league.name, title, when, venue) if fact],
            "Report it",
            reverse("report-match", args=[match]),
            reverse("match", args=[match]),
            late,
        )


def _on_the_clock(moment: datetime | None, season: Season) -> str:
    if moment is None:
        return ""
    return dateformat.format(moment.astimezone(season.rulebook.zone), "D j M, H:i")


def _friends_advances(run: Sequence[Season], seasons: Mapping[int, Season]) -> Iterator[Task]:
    """A commissioner picks them for coaches who have no account."""
    open_ = [season.rulebook_id for season in run if not season.rulebook.closed]
    teams = Team.objects.filter(rulebook__in=open_, coach=None, automatic=False, advances_due__gt=0)
    due: dict[int, list[tuple[str, str]]] = {}
    for team in teams.only("name", "rulebook").order_by("name"):
        due.setdefault(team.rulebook_id, []).append((team.name, team.get_absolute_url()))
    for rulebook, choices in due.items():
        league = seasons[rulebook].league.name
        yield Task("Advances to pick", "For coaches with no account", [league], choices=choices)


def _duties(run: Sequence[Season]) -> Iterator[Task]:
    fixtures = Fixture.objects.filter(season__in=run)
    late = dict(overdue(fixtures).values_list("season").annotate(Count("pk")))
    unfinished = set(to_play(fixtures).exclude(round=None).values_list("season", flat=True))
    for season in run:
        facts = [season.league.name, season.name]
        if season.pk in late and not season.rulebook.closed:
            title = f"Matches past their deadline: {late[season.pk]}"
            yield Task("Ruling to make", title, facts, "See them", season.url("league-overdue"))
        if season.pk not in unfinished or season.rulebook.closed:
            title, button, page = _next_step(season)
            yield Task("Commissioner", title, facts, button, season.url(page))


def _next_step(season: Season) -> tuple[str, str, str]:
    """For a season with no match left to play."""
    if season.rulebook.closed:
        return "The season is closed", "Open the next", "league-next-season"
    if len(season.ladder) < 2:
        return f"Bring in the {season.game.words.teams}", "Get started", "league"
    if season.premier_id or (season.round_in_play and season.finals == NO_FINALS):
        return "The season is played out", "Close it", "league-close"
    if season.round_in_play or season.finals_only:
        return "The finals are next", "Go to the finals", "league-finals"
    return "The season has no fixtures yet", "Draw them", "league-draw"
