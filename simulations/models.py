"""A season's latest forecast, the replays of simulated matches, and coaches' requests for one."""

import zlib

from django.db import models
from django.utils import timezone

from jobs.models import Job
from leagues.models import Season
from matches.models import Match, Report
from teams.models import Team


class Forecast(models.Model):
    season = models.OneToOneField(Season, models.CASCADE, related_name="forecast")
    basis = models.CharField(max_length=64)  # a digest of all that it was worked out from
    runs = models.PositiveIntegerField()
    outlooks = models.JSONField()  # of engine.season.forecast.Outlook
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Forecast of {self.season}"


class Replay(models.Model):
    """What happened on the oval, as engine.simulation describes it. It plays with no engine."""

    report = models.OneToOneField(Report, models.CASCADE, related_name="replay")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    seed = models.CharField(max_length=80)
    periods = models.JSONField()  # by side: the score in words at the end of each
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Replay of {self.report.match}"

    @property
    def json(self) -> bytes:
        return zlib.decompress(self.packed)


class Consent(models.Model):
    """A coach has asked for this match to be simulated. It lapses once the match is reported."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="consents")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    version = models.PositiveIntegerField()  # the match's, when the coach asked

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "team"], name="consent_once")]

    def __str__(self) -> str:
        return f"{self.team} would simulate {self.match}"
