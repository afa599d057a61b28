"""A club of four Human teams, A to D, whose reports are all typed from real dice.

Each starts with 18 players, fan factor 5, rating 150 and an empty treasury. The gate is always
the smallest, so that by the winnings table a team gets 10,000 a pip, and 10,000 more for a win.
"""

from django.db.models import Q

from engine.report import SIDES, Casualty, Entries, SideEntries
from leagues.services.fixtures import draw_fixtures
from matches.models import Match
from matches.services.corrections import filing, restoring, voiding
from teams import ledger
from teams.models import Team
from teams.review import carry_out
from teams.services.adjustments import adjust
from teams.services.advances import take_advance
from tests.leagues.seasons import enter_humans, fresh, new_season

DEAD = {"": "6"}
MISSES_A_MATCH = {"": "4", "-serious": "1 1"}
LOSES_MOVEMENT = {"": "4", "-serious": "6 1"}


class Club:
    def __init__(self, make_user, names="ABCD", **settings):
        self.boss = make_user("boss", may_start_leagues=True)
        season = new_season(self.boss, 0, draw=False, **settings)
        self.coaches = {name: make_user(f"coach-{name}") for name in names}
        for name, coach in self.coaches.items():
            enter_humans(season, name, self.boss, coach)
        draw_fixtures(season=season, in_order=True, by=self.boss)
        self.season = fresh(season)

    def team(self, name):
        return Team.objects.get(name=name)

    def player(self, name, id):
        return self.team(name).roster.players[id]

    def match(self, name, round_):
        own = Match.objects.filter(Q(home__name=name) | Q(away__name=name))
        return own.get(title=f"Round {round_}" if isinstance(round_, int) else round_)

    def side(self, match, name):
        return "home" if match.home.name == name else "away"

    def entries(self, match, name, goals=None, *, hurt=None, winnings=3, mvp=18, sat_out=()):
        """Only this team scores: `goals` by player. `hurt` has the fates of its own players."""
        match, own = Match.objects.get(pk=match.pk), self.side(match, name)
        entries = Entries(SideEntries(ticks={18: ["mvp"]}), SideEntries(ticks={18: ["mvp"]}))
        entries.side(own).ticks = {mvp: ["mvp"]} | {id: ["sat_out"] for id in sat_out}
        entries.side(own).tallies = {id: {"goals": n} for id, n in (goals or {}).items()}
        entries.answers["gate"] = "1" * 10
        for side in SIDES:
            entries.answers |= {f"winnings-{side}": str(winnings), f"fans-{side}": "3"}
        for row, (id, fate) in enumerate((hurt or {}).items(), 1):
            entries.casualties.append(Casualty(row, own, id, "crowd"))
            entries.answers |= {f"casualty-{row}{key}": dice for key, dice in fate.items()}
        return entries

    def filing(self, name, round_, goals=None, *, played_at=None, **options):
        match = self.match(name, round_)
        entries = self.entries(match, name, goals, **options)
        return filing(
            match=match, entries=entries, played_at=played_at, reason="Misread", by=self.boss
        )

    def play(self, *args, rulings=None, **options):
        return carry_out(self.filing(*args, **options), rulings)

    def voiding(self, name, round_):
        return voiding(matches=[self.match(name, round_)], reason="Wrong fixture", by=self.boss)

    def undoing(self, name, round_):
        match = self.match(name, round_)
        return restoring(match=match, to_version=match.version - 1, reason="Oops", by=self.boss)

    def give(self, name, gold):
        adjust(team=self.team(name), values={"treasury": gold}, reason="A gift", by=self.boss)

    def learn_block(self, name, id):
        answers = {"advance": "2 3", "take": "Block"}
        take_advance(team=self.team(name), player=id, answers=answers, by=self.coaches[name])

    def rosters(self):
        return {team.name: team.roster for team in Team.objects.all()}

    def is_sound(self):
        return not any(ledger.differences(team) for team in Team.objects.all())


def rule(review, ruling):
    return {problem.key: ruling for problem in review.problems}
