import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import engine.roster
import teams.columns


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Rulebook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game_key", models.CharField(default="blood_rules", max_length=30)),
                ("version", models.PositiveSmallIntegerField(default=1)),
                ("settings", models.JSONField(blank=True, default=dict)),
                ("edits", models.JSONField(blank=True, default=dict)),
                ("time_zone", models.CharField(default="UTC", max_length=60)),
                ("confirm_after_days", models.PositiveSmallIntegerField(default=0)),
                ("closed", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("coach_name", models.CharField(blank=True, max_length=60)),
                ("colour", models.CharField(default="#a11226", max_length=7)),
                ("trim", models.CharField(default="#f8efdc", max_length=7)),
                ("pattern", models.CharField(default="plain", max_length=10)),
                ("score_only", models.BooleanField(default=False)),
                ("automatic", models.BooleanField(default=False)),
                ("plan", models.JSONField(blank=True, default=dict)),
                ("rolls", models.JSONField(blank=True, default=dict)),
                ("roster", teams.columns.RosterColumn(default=engine.roster.Roster)),
                ("race", models.CharField(blank=True, max_length=40)),
                ("treasury", models.BigIntegerField(default=0)),
                ("rating", models.IntegerField(default=0)),
                ("advances_due", models.PositiveSmallIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "coach",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="teams",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rulebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="teams",
                        to="teams.rulebook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("founding", "Founding"),
                            ("hire", "Hire"),
                            ("purchase", "Purchase"),
                            ("retirement", "Retirement"),
                            ("edit", "Edit"),
                            ("action", "Action"),
                            ("advance", "Advance"),
                            ("match", "Match"),
                            ("ruling", "Ruling"),
                            ("adjustment", "Adjustment"),
                            ("season", "Season"),
                            ("news", "News"),
                        ],
                        max_length=12,
                    ),
                ),
                ("text", models.CharField(max_length=300)),
                ("changes", teams.columns.ChangesColumn(default=list)),
                ("gold", models.BigIntegerField(default=0)),
                ("source", models.CharField(blank=True, max_length=40)),
                ("effective_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reason", models.CharField(blank=True, max_length=500)),
                ("allows", models.JSONField(blank=True, default=dict)),
                ("struck_at", models.DateTimeField(blank=True, null=True)),
                ("struck_for", models.CharField(blank=True, max_length=500)),
                ("struck_in", models.CharField(blank=True, max_length=40)),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "struck_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ledger",
                        to="teams.team",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "ledger entries",
                "ordering": ["order", "pk"],
                "indexes": [
                    models.Index(fields=["team", "order"], name="teams_ledge_team_id_a67bd7_idx")
                ],
            },
        ),
    ]
