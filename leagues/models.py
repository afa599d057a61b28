"""Leagues, their people, and their seasons with entries, rounds, fixtures and votes."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from engine.game import Game
from engine.registry import game_for
from engine.season.brackets import SYSTEMS
from engine.season.ladder import Rules
from matches.models import Match
from teams.models import Rulebook, Team

EVERY_TEAM = "all"
NO_FINALS = "none"
FINALS = {key: system.name for key, system in SYSTEMS.items()} | {
    EVERY_TEAM: "Finals only: a knock-out of every team",
    NO_FINALS: "No finals",
}


def new_token() -> str:
    return secrets.token_urlsafe(18)


def draw_lot() -> int:
    return secrets.randbelow(2**31)


def published_tie_breaks() -> list[str]:
    return list(Rules().tie_breaks)


class League(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=60)
    about = models.TextField(blank=True)
    game_key = models.CharField(max_length=30)
    public = models.BooleanField(default=False)
    # The season with the highest `order`. It is empty only while the league is being made.
    current = models.OneToOneField("Season", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])

    @property
    def game(self) -> Game:
        return game_for(self.game_key)


class Member(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    commissioner = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.league}"


class Invitation(models.Model):
    """A link that admits anyone who has it, until it expires or is revoked."""

    league = models.ForeignKey(League, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation to {self.league}"

    def get_absolute_url(self) -> str:
        return reverse("league-join", args=[self.token])


class Season(models.Model):
    """The game's settings, the time zone and `closed` are on its rulebook."""

    league = models.ForeignKey(League, models.PROTECT, related_name="seasons")
    rulebook = models.OneToOneField(Rulebook, models.PROTECT, related_name="season")
    name = models.CharField(max_length=40)
    order = models.IntegerField()

    win_points = models.PositiveSmallIntegerField(default=2)
    draw_points = models.PositiveSmallIntegerField(default=1)
    loss_points = models.PositiveSmallIntegerField(default=0)
    tie_breaks = models.JSONField(default=published_tie_breaks)
    finals = models.CharField(max_length=10, choices=FINALS, default="top8")
    always_a_winner = models.BooleanField(default=False)
    friendlies_count = models.BooleanField(default=True)
    home_and_away = models.BooleanField(default=True)

    # A drawn season knows its last match, so its finals start by themselves. Others are called.
    drawn = models.BooleanField(default=False)
    finals_called = models.BooleanField(default=False)

    # What services.standings.refresh works out from the results, kept so that pages are quick.
    ladder = models.JSONField(default=list)  # engine.season.ladder.Row as a dict, the top first
    bracket = models.JSONField(default=dict)  # services.finals describes it
    premier = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    round_in_play = models.BigIntegerField(null=True)  # the key of the round to show first

    # Counted at the close, by selectors.honours.count_honours.
    honours = models.JSONField(default=list)
    # The latest count that a commissioner has seen, which a ruling may have declined to award.
    honours_overruled = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "order"], name="season_order"),
            models.UniqueConstraint(fields=["league", "name"], name="season_name"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def game(self) -> Game:
        return self.league.game

    @property
    def is_current(self) -> bool:
        return self.league.current_id == self.pk

    @property
    def finals_only(self) -> bool:
        return self.finals == EVERY_TEAM

    @property
    def ladder_rules(self) -> Rules:
        return Rules(self.win_points, self.draw_points, self.loss_points, tuple(self.tie_breaks))

    @property
    def query(self) -> str:
        """What a league's address needs after it to mean this season."""
        return "" if self.is_current else f"?season={self.pk}"

    def url(self, page: str, *args: object) -> str:
        return reverse(page, args=[self.league.slug, *args]) + self.query


class Entry(models.Model):
    """A team's place in one season."""

    class Withdrawal(models.TextChoices):
        FORFEIT = "forfeit", "Its results stay, and it forfeits the rest"
        STRIKE = "strike", "All its results are struck from the ladder"

    season = models.ForeignKey(Season, models.PROTECT, related_name="entries")
    team = models.ForeignKey(Team, models.PROTECT, related_name="entries")
    lot = models.IntegerField(default=draw_lot)  # the last tie-break: the lowest is placed first
    first_round = models.PositiveSmallIntegerField(default=1)  # it has no byes before this
    withdrawn = models.CharField(max_length=10, choices=Withdrawal, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["season", "team"], name="entered_once")]

    def __str__(self) -> str:
        return f"{self.team} in {self.season}"


class Round(models.Model):
    """The ladder's rounds and the weeks of the finals are each numbered from 1."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="rounds")
    finals = models.BooleanField(default=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=40)
    deadline = models.DateTimeField(null=True)

    class Meta:
        ordering = ["finals", "number"]
        constraints = [
            models.UniqueConstraint(fields=["season", "finals", "number"], name="round_number")
        ]

    def __str__(self) -> str:
        return self.name


class Fixture(models.Model):
    """A match's place in a season. With no round it is a friendly."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="fixtures")
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="fixtures")
    match = models.OneToOneField(Match, models.CASCADE, related_name="fixture")
    extended_to = models.DateTimeField(null=True)
    # The team whose withdrawal forfeited it, so that reinstating the team opens it again.
    forfeited_by = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")

    tie = models.CharField(max_length=10, blank=True)  # its key, if the bracket made it
    # When a correction puts other teams in a reported final, a ruling picks one of these.
    stands = models.BooleanField(default=False)
    set_aside = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["season", "tie"],
                condition=models.Q(set_aside=False) & ~models.Q(tie=""),
                name="one_match_to_a_tie",
            )
        ]

    def __str__(self) -> str:
        return str(self.match)


class Vote(models.Model):
    """One line of a team's ballot for the medal. Place 0 is worth the most."""

    voter = models.ForeignKey(Entry, models.CASCADE, related_name="votes")
    place = models.PositiveSmallIntegerField()
    team = models.ForeignKey(Team, models.PROTECT, related_name="+")
    player = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["voter", "place"], name="vote_place")]

    def __str__(self) -> str:
        return f"A vote of {self.voter}"
