"""Where a league's messages go, the messages themselves, and the keys to private calendars."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from leagues.models import League, Season, new_token
from matches.models import Match


class Kind(models.TextChoices):
    REPORT = "report", "A report to confirm"
    RESULT = "result", "A result"
    DEADLINE = "deadline", "A near deadline"
    ROUND = "round", "A finished round"


class Webhook(models.Model):
    """A league's Discord channel. No host is stored, so a message can go only to Discord."""

    league = models.OneToOneField(League, models.CASCADE, related_name="webhook")
    number = models.CharField(max_length=25)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=25, blank=True)
    muted = models.JSONField(default=list)  # kinds
    # Set while a message is on its way, by Discord's rate limit, and between tries.
    quiet_until = models.DateTimeField(default=timezone.now)
    gone = models.BooleanField(default=False)  # Discord disowned it, and must not be asked again

    def __str__(self) -> str:
        return f"Webhook of {self.league}"


class OptOut(models.Model):
    user = models.OneToOneField(User, models.CASCADE, related_name="opt_out")
    muted = models.JSONField(default=list)  # kinds

    def __str__(self) -> str:
        return f"Email that {self.user} has turned off"


class UntoldResult(models.Model):
    """Results wait here for a job, so that many at once become one message."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="+")
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.match)


class Message(models.Model):
    """An email to one person or, with no `to`, a post to the league's Discord channel."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        DROPPED = "dropped"

    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    to = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind, blank=True)  # a test has none
    key = models.CharField(max_length=80)  # what it tells of, so that nothing is told twice
    headline = models.TextField()
    lines = models.JSONField(default=list)
    path = models.CharField(max_length=200)
    made_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    failures = models.PositiveSmallIntegerField(default=0)
    error = models.CharField(max_length=300, blank=True)

    class Meta:
        indexes = [models.Index(fields=["league", "key"], name="messages_by_key")]

    def __str__(self) -> str:
        return self.headline


class CalendarKey(models.Model):
    """The secret in one person's addresses for a private league's calendars."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    token = models.CharField(max_length=40, unique=True, default=new_token)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="one_calendar_key")]

    def __str__(self) -> str:
        return f"Calendar key of {self.user}"
