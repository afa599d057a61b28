"""A team is its ledger. The figures on its row are a cache that `check_ledger` can rebuild."""

from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from engine.changes import Change
from engine.game import Game
from engine.registry import DEFAULT, game_for
from engine.report import Rules
from engine.roster import Roster
from teams.columns import ChangesColumn, RosterColumn

PATTERNS = ("plain", "stripes", "hoops", "sash", "yoke", "vee")


class Rulebook(models.Model):
    """The terms that teams and matches go by. Each season has its own, so none is rewritten."""

    game_key = models.CharField(max_length=30, default=DEFAULT.key)
    version = models.PositiveSmallIntegerField(default=1)
    settings = models.JSONField(default=dict, blank=True)
    edits = models.JSONField(default=dict, blank=True)  # to the roster table, by race
    time_zone = models.CharField(max_length=60, default="UTC")
    confirm_after_days = models.PositiveSmallIntegerField(default=0)  # 0 is never
    closed = models.BooleanField(default=False)  # then only corrections are taken

    def __str__(self) -> str:
        return f"{self.game.name} rulebook {self.pk}"

    @property
    def rulebook_id(self) -> int:
        """Rights are asked of anything that names a rulebook."""
        return self.pk

    @property
    def game(self) -> Game:
        return game_for(self.game_key)

    @property
    def rules(self) -> Rules:
        return self.game.rules(self.settings, self.edits)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Team(models.Model):
    rulebook = models.ForeignKey(Rulebook, models.PROTECT, related_name="teams")  # the latest
    name = models.CharField(max_length=60)
    coach = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="teams")
    coach_name = models.CharField(max_length=60, blank=True)  # shown, with or without an account
    colour = models.CharField(max_length=7, default="#a11226")
    trim = models.CharField(max_length=7, default="#f8efdc")
    pattern = models.CharField(max_length=10, default="plain")
    score_only = models.BooleanField(default=False)  # it has results, but no roster
    automatic = models.BooleanField(default=False)  # the site coaches it
    plan = models.JSONField(default=dict, blank=True)  # as built, to build it again from
    rolls = models.JSONField(default=dict, blank=True)  # by advance, so that none is rolled twice

    roster: "models.Field[Roster, Roster]" = RosterColumn(default=Roster)
    race = models.CharField(max_length=40, blank=True)
    treasury = models.BigIntegerField(default=0)
    rating = models.IntegerField(default=0)
    advances_due = models.PositiveSmallIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)  # rises with each change to the ledger

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("team", args=[self.pk])

    @cached_property
    def game(self) -> Game:
        return self.rulebook.game


def bulk_of(*teams: str) -> list[str]:
    """For a list to `defer`: the columns of these related teams that grow with the years."""
    return [f"{team}__{column}" for team in teams for column in ("roster", "plan", "rolls")]


class LedgerEntry(models.Model):
    """One step in a team's history. It is never edited or deleted, only struck out."""

    class Kind(models.TextChoices):
        FOUNDING = "founding"
        HIRE = "hire"
        PURCHASE = "purchase"
        RETIREMENT = "retirement"
        EDIT = "edit"
        ACTION = "action"
        ADVANCE = "advance"
        MATCH = "match"
        RULING = "ruling"
        ADJUSTMENT = "adjustment"
        SEASON = "season"
        NEWS = "news"

    team = models.ForeignKey(Team, models.PROTECT, related_name="ledger")
    order = models.PositiveIntegerField()  # in which entries take effect
    kind = models.CharField(max_length=12, choices=Kind)
    text = models.CharField(max_length=300)
    changes: "models.Field[list[Change], list[Change]]" = ChangesColumn(default=list)
    gold = models.BigIntegerField(default=0)
    # What it came from, in its poster's own terms: a match's id, or the act behind a ruling.
    source = models.CharField(max_length=40, blank=True)
    effective_at = models.DateTimeField(default=timezone.now)
    made_at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=500, blank=True)
    allows = models.JSONField(default=dict, blank=True)  # the snag that a ruling lets stand

    struck_at = models.DateTimeField(null=True, blank=True)
    struck_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    struck_for = models.CharField(max_length=500, blank=True)
    struck_in = models.CharField(max_length=40, blank=True)  # the act, in case that is undone

    class Meta:
        ordering = ["order", "pk"]
        indexes = [models.Index(fields=["team", "order"])]
        verbose_name_plural = "ledger entries"

    def __str__(self) -> str:
        return self.text
