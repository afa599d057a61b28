"""A match, and the versions of its report. A report is never edited: a correction is a new one."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from engine.game import Game
from engine.report import Entries, Lineup, Outcome
from matches.columns import EntriesColumn, LineupsColumn, OutcomeColumn
from teams.models import Rulebook, Team


class Match(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", "To play"
        SUBMITTED = "submitted", "To confirm"
        DISPUTED = "disputed", "With the commissioner"
        CONFIRMED = "confirmed", "Played"

    rulebook = models.ForeignKey(Rulebook, models.PROTECT, related_name="matches")
    home = models.ForeignKey(Team, models.PROTECT, related_name="home_matches")
    away = models.ForeignKey(Team, models.PROTECT, related_name="away_matches")
    title = models.CharField(max_length=60, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)
    venue = models.CharField(max_length=80, blank=True)
    stage = models.CharField(max_length=10, blank=True)  # "semi" and "final" draw bigger crowds
    needs_winner = models.BooleanField(default=False)
    counts = models.BooleanField(default=True)  # for the teams' experience, injuries and gold
    rolls = models.JSONField(default=dict, blank=True)  # the app's, so that none is made twice

    # From the latest report. They are a result only once the status is CONFIRMED.
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    version = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True, blank=True)
    home_total = models.IntegerField(default=0)
    away_total = models.IntegerField(default=0)
    home_score = models.CharField(max_length=20, blank=True)  # in words: "3.2 (20)"
    away_score = models.CharField(max_length=20, blank=True)
    parts = models.JSONField(default=dict, blank=True)  # by side: {"goals": 3, "behinds": 2}
    winner = models.CharField(max_length=4, blank=True)  # "home" or "away", a shootout included
    note = models.CharField(max_length=200, blank=True)  # how it was won
    forfeited = models.CharField(max_length=4, blank=True)  # the side that never started
    simulated = models.BooleanField(default=False)
    awaits = models.CharField(max_length=4, blank=True)  # who is to confirm: a side, or "both"

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(
                fields=["status"],
                condition=models.Q(status__in=["submitted", "disputed"]),
                name="matches_to_answer",
            )
        ]
        constraints = [
            models.CheckConstraint(condition=~models.Q(home=models.F("away")), name="two_teams")
        ]

    def __str__(self) -> str:
        return f"{self.home} v {self.away}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def game(self) -> Game:
        return self.rulebook.game

    @property
    def teams(self) -> dict[str, Team]:
        return {"home": self.home, "away": self.away}


class Report(models.Model):
    class Status(models.TextChoices):
        SUBMITTED = "submitted", "Waiting to be confirmed"
        DISPUTED = "disputed", "With the commissioner"
        CONFIRMED = "confirmed", "Confirmed"
        REPLACED = "replaced", "Replaced"
        VOID = "void", "Void"  # a version that says that there is no result

    match = models.ForeignKey(Match, models.PROTECT, related_name="reports")
    version = models.PositiveIntegerField()
    entries: "models.Field[Entries, Entries]" = EntriesColumn(default=Entries)
    outcome: "models.Field[Outcome, Outcome]" = OutcomeColumn(default=Outcome)
    lineups: "models.Field[dict[str, Lineup], dict[str, Lineup]]" = LineupsColumn(default=dict)
    rolls = models.JSONField(default=dict, blank=True)
    played_at = models.DateTimeField()
    simulated = models.BooleanField(default=False)
    void = models.BooleanField(default=False)
    by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=500, blank=True)

    # Only what became of it ever changes.
    status = models.CharField(max_length=10, choices=Status)
    confirmed_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    confirmed_at = models.DateTimeField(null=True, blank=True)  # a void takes effect at once
    disputed_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    comment = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["match", "version"], name="report_version"),
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(status="confirmed"), name="one_confirmed"
            ),
        ]

    def __str__(self) -> str:
        return f"Version {self.version}"


class Draft(models.Model):
    """A report form as one person last typed it, mistakes and all."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="drafts")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    typed = models.JSONField(default=dict)
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_draft_each")]

    def __str__(self) -> str:
        return f"Draft by {self.user}"
