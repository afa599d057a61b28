"""The forms of a league's pages. The services do the checking that matters."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django import forms

from accounts.models import User
from engine.fields import Field
from engine.registry import DEFAULT, GAMES
from engine.season.medal import VOTES
from leagues.models import EVERY_TEAM, FINALS, Entry, Fixture, League, Round, Season
from leagues.selectors.honours import Contender
from leagues.services import seasons
from leagues.services.fixtures import ROUND, VENUE
from leagues.services.leagues import LEAGUE_NAME, LONGEST_ABOUT
from teams.models import Team


class Moment(forms.DateTimeField):
    def __init__(self, label: str, **options: Any) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(label=label, required=False, widget=widget, **options)

    def validate(self, value: datetime | None) -> None:
        if value and not 1850 <= value.year <= 2200:
            raise forms.ValidationError("The year must be from 1850 to 2200.")


def asked(field: Field, *, required: bool = False) -> forms.Field:
    """A form field for one of the engine's, which the service then reads."""
    common: dict[str, Any] = {"label": field.label, "help_text": field.help, "required": required}
    if field.kind == "switch":
        return forms.BooleanField(**common)
    if field.kind == "choice":
        return forms.ChoiceField(choices=field.choices, **common)
    if field.kind == "text":
        return forms.CharField(max_length=field.most, **common)
    return forms.IntegerField(min_value=field.least, max_value=field.most, **common)


def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in seasons.time_zones()]


def zone_field() -> forms.Field:
    help_text = "Match times and deadlines are typed and shown in it."
    return forms.ChoiceField(choices=zone_choices, help_text=help_text)


def public_field() -> forms.Field:
    help_text = "Anyone can read it, with no account. Otherwise only its members can."
    return forms.BooleanField(label="Public league", required=False, help_text=help_text)


class StartForm(forms.Form):
    name = forms.CharField(label="League name", max_length=LEAGUE_NAME.most)
    game = forms.ChoiceField(
        choices=[(key, game.name) for key, game in GAMES.items()],
        initial=DEFAULT.key,
        widget=forms.RadioSelect,
    )
    season_name = forms.CharField(
        label="First season", max_length=seasons.SEASON_NAME.most, initial="Season 1"
    )
    time_zone = zone_field()
    public = public_field()


class DetailsForm(forms.Form):
    name = forms.CharField(label="League name", max_length=LEAGUE_NAME.most)
    about = forms.CharField(
        max_length=LONGEST_ABOUT,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Shown beside the ladder: where you meet, house rules, who to ask.",
    )
    public = public_field()


class SettingsForm(forms.Form):
    def __init__(self, season: Season, data: Any) -> None:
        super().__init__(data, initial=seasons.settings_of(season))
        self._groups = {
            "The season": [seasons.SEASON_NAME, *seasons.FORMAT, seasons.CONFIRM_AFTER],
            "Ladder points": list(seasons.POINTS),
            "Level teams are split by these in turn, then by lots": list(seasons.TIE_BREAK_ORDER),
            season.game.name: list(season.game.settings),
        }
        for fields in self._groups.values():
            self.fields.update({field.name: asked(field) for field in fields})
        self.fields["time_zone"] = zone_field()

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        groups = [(title, [self[f.name] for f in fields]) for title, fields in self._groups.items()]
        groups[0][1].insert(1, self["time_zone"])
        return [group for group in groups if group[1]]


class DrawForm(forms.Form):
    home_and_away = forms.BooleanField(
        label="Home and away", required=False, help_text="Otherwise each pair meets once."
    )
    finals = forms.ChoiceField(choices=[item for item in FINALS.items() if item[0] != EVERY_TEAM])
    first_deadline = Moment(
        "Deadline of round 1 (optional)", help_text="Each round’s can be changed afterwards."
    )
    days_a_round = forms.IntegerField(
        label="Days from one deadline to the next", min_value=1, max_value=90, initial=7
    )


class TimeAndPlaceForm(forms.Form):
    starts_at = Moment("Date and time (optional)")
    venue = forms.CharField(label="Venue (optional)", max_length=VENUE.most, required=False)


class FixtureForm(TimeAndPlaceForm):
    field_order = ["home", "away"]

    def __init__(self, teams: Iterable[Team], data: Any, *, with_round: bool) -> None:
        super().__init__(data)
        by_key = {str(team.pk): team for team in teams}
        choices = [("", "Pick one"), *((key, team.name) for key, team in by_key.items())]
        for side in self.field_order:
            self.fields[side] = forms.TypedChoiceField(choices=choices, coerce=by_key.__getitem__)
        if with_round:
            self.fields["round"] = asked(
                ROUND._replace(label="Round", help="Leave it empty for a friendly.")
            )
        self.order_fields([*self.field_order, "round"])


class MoveForm(forms.Form):
    round = asked(ROUND._replace(label="Move it to round"), required=True)


class SwapForm(forms.Form):
    def __init__(self, others: Iterable[Fixture], data: Any) -> None:
        super().__init__(data)
        by_key = {str(other.pk): other for other in others}
        self.fields["other"] = forms.TypedChoiceField(
            label="Swap rounds with",
            choices=[
                (key, f"{other.match.title}: {other.match.home} v {other.match.away}")
                for key, other in by_key.items()
            ],
            coerce=by_key.__getitem__,
        )


class ExtensionForm(forms.Form):
    extended_to = Moment("Extend it until", help_text="Empty this to take an extension back.")


class DeadlinesForm(forms.Form):
    def __init__(self, rounds: Iterable[Round], data: Any) -> None:
        super().__init__(data)
        for round_ in rounds:
            self.fields[f"round_{round_.pk}"] = Moment(round_.name, initial=round_.deadline)


class CoachForm(forms.Form):
    coach = forms.ModelChoiceField(
        User.objects.none(),
        required=False,
        empty_label="Somebody with no account",
        help_text="People who have accepted an invitation are listed here.",
    )
    coach_name = forms.CharField(
        label="Their name, if they have no account",
        max_length=60,
        required=False,
        help_text="A commissioner then acts for them.",
    )

    def __init__(self, league: League, data: Any, initial: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, initial=dict(initial or {}))
        field = self.fields["coach"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = User.objects.filter(memberships__league=league, is_active=True)


class ScoreOnlyForm(forms.Form):
    name = forms.CharField(max_length=60)


class BallotForm(forms.Form):
    def __init__(
        self, candidates: Sequence[Contender], cast: Sequence[tuple[int, int]], data: Any
    ) -> None:
        super().__init__(data)
        by_key = {f"{one.team.pk}-{one.player.id}": one for one in candidates}
        choices = [
            (key, f"{one.player.name}, {one.team.name} ({one.tally})")
            for key, one in by_key.items()
        ]
        for place, worth in enumerate(VOTES[: len(candidates)]):
            self.fields[f"votes_{worth}"] = forms.TypedChoiceField(
                label=f"{worth} votes" if worth > 1 else "1 vote",
                choices=[("", "Pick one"), *choices],
                coerce=lambda key: (by_key[key].team.pk, by_key[key].player.id),
                initial="{}-{}".format(*cast[place]) if place < len(cast) else "",
            )


class NextSeasonForm(forms.Form):
    season_name = forms.CharField(label="The new season’s name", max_length=40)
    teams = forms.TypedMultipleChoiceField(
        label="Who comes back?", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    serve_missed_matches = forms.BooleanField(
        label="The injured still miss their next match",
        required=False,
        initial=True,
        help_text="Otherwise the break heals them. Lasting injuries stay either way.",
    )

    def __init__(self, entries: Iterable[Entry], data: Any, name: str) -> None:
        listed = list(entries)
        staying = [entry.team_id for entry in listed if not entry.withdrawn]
        super().__init__(data, initial={"season_name": name, "teams": staying})
        field = self.fields["teams"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(entry.team_id, entry.team.name) for entry in listed]
