"""The forms for automatic teams, simulations and trials. The services do the checking."""

from collections.abc import Iterable
from typing import Any

from django import forms

from engine.game import Game
from leagues.forms import asked
from leagues.models import Round
from simulations.services.automatic import HOW_MANY
from simulations.services.trials import MATCHES


class AutomaticTeamsForm(forms.Form):
    count = asked(
        HOW_MANY._replace(label="How many", help=f"Up to {HOW_MANY.most} at a time."), required=True
    )

    def __init__(self, game: Game, data: Any, count: int) -> None:
        super().__init__(data, initial={"count": count})
        self.fields["race"] = forms.ChoiceField(
            label=game.words.race.capitalize(),
            choices=[
                ("", "A mix, starting with those not yet here"),
                *((r, r) for r in game.races),
            ],
            required=False,
        )


class SimulateForm(forms.Form):
    field_order = ["round"]
    people = forms.BooleanField(
        label="Include people’s teams",
        required=False,
        help_text="Their players gain experience, and can be hurt or killed. Otherwise only the "
        "matches between two automatic teams are played.",
    )

    def __init__(self, rounds: Iterable[Round], data: Any) -> None:
        super().__init__(data)
        by_key = {str(round_.pk): round_ for round_ in rounds}
        self.fields["round"] = forms.TypedChoiceField(
            label="What to play",
            choices=[
                *((key, round_.name) for key, round_ in by_key.items()),
                ("rest", "The rest of the season"),
            ],
            coerce=by_key.get,
        )
        self.order_fields(self.field_order)


class TrialForm(forms.Form):
    matches = asked(
        MATCHES._replace(label="Matches", help=f"From {MATCHES.least} to {MATCHES.most:,}."),
        required=True,
    )
