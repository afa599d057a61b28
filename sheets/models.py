"""A match sheet is its entries. None is edited or deleted: an undo is one more."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from engine.report import Lineup
from engine.sheet.entries import Line
from matches.columns import LineupsColumn
from matches.models import Match
from sheets.columns import LineColumn


class MatchSheet(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, related_name="sheet")
    # A final's teams can change after a correction, and the sheet is then not that match's.
    teams = models.CharField(max_length=41)
    lineups: "models.Field[dict[str, Lineup], dict[str, Lineup]]" = LineupsColumn(default=dict)
    version = models.PositiveIntegerField(default=0)  # how many entries it has

    def __str__(self) -> str:
        return f"Sheet of {self.match}"

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.match_id])


class SheetEntry(models.Model):
    sheet = models.ForeignKey(MatchSheet, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=40)  # the entry's id
    line: "models.Field[Line, Line]" = LineColumn()
    phone = models.CharField(max_length=40, blank=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "sheet entries"
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="sheet_entry_number"),
            models.UniqueConstraint(fields=["sheet", "key"], name="sheet_entry_once"),
        ]

    def __str__(self) -> str:
        return self.line.result.text
