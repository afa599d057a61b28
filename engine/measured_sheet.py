"""What the match sheets of the games that are measured in inches have in common."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from engine.roster import Player
from engine.sheet.entries import Entry
from engine.sheet.state import Action, Figure, Prompt, State

THE_MATCH, TAPPED = "The match", "Record without rolling"


@dataclass(kw_only=True)
class Measured(State):
    follow_ups: list[Prompt] = field(default_factory=list)  # what the last events call for
    lost: dict[str, int] = field(default_factory=dict)  # wounds, by figure

    def seated(self, entry: Entry) -> tuple[Figure | None, Figure | None]:
        return self.figures.get(entry.actor), self.figures.get(entry.opponent)

    def players(self, entry: Entry) -> list[Player | None]:
        return [figure.player if figure else None for figure in self.seated(entry)]

    def heading(self, title: str, entry: Entry, team: str = "") -> str:
        """Such as "Pass, Bruno and Cuno: "."""
        who = " and ".join(figure.name for figure in self.seated(entry) if figure) or team
        return f"{title.split(',')[0]}{f', {who}' * bool(who)}: "

    def answer(self, entry: Entry) -> None:
        """Takes off the follow-up that this entry answers. Anything else means play moved on."""
        for prompt in self.follow_ups:
            if prompt.action == entry.action and prompt.actor in ("", entry.actor):
                self.follow_ups.remove(prompt)
                return
        self.follow_ups = []

    def still_open(self, actions: Mapping[str, Action]) -> Iterable[Prompt]:
        for prompt in self.follow_ups:
            action = actions[prompt.action]
            seats = (action.actor, prompt.actor), (action.opponent, prompt.opponent)
            if all(self.figures[key].place in seat.places for seat, key in seats if seat and key):
                yield prompt
