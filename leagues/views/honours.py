"""Honours, the medal's ballot, the hall of fame, career records and the memorial."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.views import refusals_on, signed_in
from engine.errors import Refusal
from leagues.forms import BallotForm
from leagues.models import Season, Vote
from leagues.selectors import honours as selectors
from leagues.services.locks import require_open
from leagues.services.votes import candidates, cast_votes, require_voter
from leagues.views.pages import done, league_page, posted, rights, show, show_form

TAB = "league-honours"
LISTED = 10


@league_page
def honours(request: HttpRequest, season: Season) -> HttpResponse:
    game, teams = season.game, selectors.rostered_teams(season)
    closed, commissioner = season.rulebook.closed, rights(request, season).commission
    voted = set(Vote.objects.filter(voter__season=season).values_list("voter__team", flat=True))
    voters = [team for team in teams if selectors.may_vote(season, team)]
    labels = {term.key: term.label for term in game.records}
    scored = game.tallies[0].key
    contenders = (
        selectors.medal_count(season, teams)
        if closed
        else selectors.leaders(season, teams, game.medal_tally)
    )
    return show(
        request,
        season,
        "leagues/honours.html",
        TAB,
        scorers=selectors.leaders(season, teams, scored)[:LISTED],
        scored=labels[scored],
        contenders=contenders[:LISTED],
        medal_tally=labels.get(game.medal_tally),
        voters=len(voters),
        voted=len(voted),
        ballots=[
            (team, team.pk in voted)
            for team in voters
            if commissioner or (team.coach_id and team.coach_id == request.user.pk)
        ],
    )


@league_page
def vote(request: HttpRequest, season: Season, team: int) -> HttpResponse:
    voter, by = get_object_or_404(season.entries, team=team), signed_in(request)
    require_voter(voter, by)
    require_open(season)
    words = season.game.words
    if not (eligible := candidates(voter)):
        why = f"No opponent of {voter.team} has caused a {words.casualty.lower()} this season"
        raise Refusal(f"{why}, so there is nobody to vote for yet.")
    cast = list(voter.votes.order_by("place").values_list("team", "player"))
    form = BallotForm(eligible, cast, posted(request))
    if form.is_valid():
        with refusals_on(form):
            cast_votes(voter=voter, choices=list(form.cleaned_data.values()), by=by)
            return done(request, f"The votes of {voter.team} are in.", season.url(TAB))
    intro = (
        f"The votes of {voter.team}. In brackets: {words.casualties.lower()} caused this season. "
        "Votes are secret, and can be changed until the season closes."
    )
    return show_form(request, season, TAB, form, heading=words.medal, intro=intro, button="Vote")


@league_page
def hall_of_fame(request: HttpRequest, season: Season) -> HttpResponse:
    seasons = list(
        season.league.seasons.select_related("premier")
        .order_by("-order")
        .only(
            "name",
            "league",
            "honours",
            "premier__name",
            "premier__colour",
            "premier__trim",
            "premier__pattern",
        )
    )
    won = [one for past in seasons for one in past.honours if one["title"] == selectors.PREMIERS]
    names = {one["team"]: one["name"] for one in reversed(won)}
    flags = [(names[team], n) for team, n in Counter(one["team"] for one in won).most_common()]
    return show(request, season, "leagues/hall.html", TAB, seasons=seasons, flags=flags)


@league_page
def records(request: HttpRequest, season: Season) -> HttpResponse:
    careers = selectors.careers(season.league)
    tables = []
    for term in season.game.records:
        rows = [(career, career.totals[term.key]) for career in careers]
        if best := sorted((row for row in rows if row[1]), key=lambda row: -row[1])[:LISTED]:
            tables.append((term.label, best))
    return show(request, season, "leagues/records.html", TAB, tables=tables)


@league_page
def memorial(request: HttpRequest, season: Season) -> HttpResponse:
    terms = season.game.records
    fallen = [
        (career, [(term.label, career.totals[term.key]) for term in terms])
        for career in selectors.careers(season.league)
        if career.player.gone == "dead"
    ]
    page = Paginator(fallen, 60).get_page(request.GET.get("page"))
    return show(request, season, "leagues/memorial.html", TAB, page=page)
