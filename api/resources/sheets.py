"""The match sheet that is kept at the table, entry by entry."""

from datetime import datetime

from rest_framework.request import Request

from accounts.models import User
from api.operations import Routes
from api.paging import Page, paged
from api.resources.odds import Chance, chance
from api.resources.reports import SavedDraft, get_draft
from api.shapes.base import Asked, Shape, asked, name_of
from engine.report import Score
from engine.sheet import keeping
from engine.sheet.entries import Entry, Line, Result
from engine.sheet.steps import open_steps
from engine.table import Step
from matches.models import Match
from matches.permissions import require_reporter
from sheets import services
from sheets.models import SheetEntry
from sheets.selectors import Kept, require_sheet, why_closed

routes = Routes("Match sheets")
SHEET = "matches/<int:match_id>/sheet/"


class Highlight(Shape):
    period: int
    clock: str
    text: str
    scores: dict[str, Score]


class LiveScore(Shape):
    """`version` counts the sheet's entries."""

    version: int
    phase: str
    clock: str
    scores: dict[str, Score]
    timeline: list[Highlight]


class SheetAction(Shape):
    """`actor` and `opponent` say who it needs, if anyone. `fields` are its facts."""

    key: str
    label: str
    actor: str
    opponent: str
    sided: bool
    rolls: bool
    fields: list[Asked]


class Prompt(Shape):
    """An action that is due, filled in as far as it is known."""

    action: str
    label: str
    side: str
    actor: str
    opponent: str
    facts: dict[str, str]


class Figure(Shape):
    key: str
    side: str
    player_id: int
    name: str
    place: str
    note: str


class SheetCounter(Shape):
    label: str
    value: str
    side: str


class Board(LiveScore):
    """What can be recorded now. `closed` says why nothing can, if so."""

    closed: str
    actions: list[SheetAction]
    prompts: list[Prompt]
    steps: list[Step]
    figures: list[Figure]
    counters: list[SheetCounter]


class SheetWriting(Shape):
    """`seen` is the version that you last saw, and `phone` a name for your device. With them,
    an entry is refused as `doubled` if another device has since recorded the same thing."""

    entry: Entry
    phone: str = ""
    seen: int | None = None


class Logged(Shape):
    number: int
    line: Line
    counts: bool
    by: str
    made_at: datetime


class EntryPreview(Shape):
    odds: list[Chance]
    result: Result


def _live(kept: Kept) -> LiveScore:
    timeline = [
        Highlight.of(moment, text=moment.line.result.text, scores=dict(moment.scores))
        for moment in kept.state.timeline
        if moment.line.result.notable
    ]
    return LiveScore.of(kept, version=kept.row.version, phase=kept.state.phase, timeline=timeline)


def _board(kept: Kept) -> Board:
    rules, state = kept.rules, kept.state
    actions = [
        SheetAction.of(
            action,
            actor=action.actor.label if action.actor else "",
            opponent=action.opponent.label if action.opponent else "",
            fields=asked(action.fields),
        )
        for action in keeping.actions(rules, state).values()
    ]
    return Board.of(
        _live(kept),
        closed=why_closed(kept.match),
        actions=actions,
        prompts=[Prompt.of(one, facts=dict(one.facts)) for one in rules.prompts(state)],
        steps=list(open_steps(rules, state)),
        figures=[Figure.of(one, player_id=one.player.id) for one in state.figures.values()],
        counters=list(map(SheetCounter.of, rules.counters(state))),
    )


def _to_keep(match: Match, by: User) -> Kept:
    require_reporter(by, match, "keep its sheet")
    return require_sheet(match, by)


@routes.get("matches/<int:match_id>/live/")
def get_live_score(match: Match) -> LiveScore:
    """The score and the highlights on a match's sheet, for anyone who can see the match."""
    return _live(require_sheet(match))


@routes.get(SHEET)
def get_sheet(by: User, match: Match) -> Board:
    return _board(_to_keep(match, by))


@routes.put(SHEET)
def open_sheet(by: User, match: Match) -> Board:
    """It is made if there is none."""
    return _board(services.open_sheet(match=match, by=by))


@routes.delete(SHEET)
def discard_sheet(by: User, match: Match) -> None:
    """For a commissioner, when a match is to be played again."""
    services.discard_sheet(match=match, by=by)


@routes.get(SHEET + "entries/")
def list_sheet_entries(request: Request, by: User, match: Match) -> Page[Logged]:
    """All of them, in order. One that was undone or amended no longer `counts`."""
    kept = _to_keep(match, by)

    def logged(row: SheetEntry) -> Logged:
        line, counts = kept.shown(row.line), row.key in kept.counted
        return Logged.of(row, line=line, counts=counts, by=name_of(row.by))

    return paged(request, kept.row.entries.select_related("by"), logged)


@routes.post(SHEET + "entries/", status=201)
def record_sheet_entry(by: User, match: Match, body: SheetWriting) -> Line:
    """You make up the entry's `id`, so one that is sent twice counts once."""
    return services.record_entry(match=match, by=by, **body.given())


@routes.post(SHEET + "preview/")
def preview_sheet_entry(by: User, match: Match, body: Entry) -> EntryPreview:
    """An entry's odds, and what its typed dice come to. Nothing is rolled or saved."""
    odds, result = services.preview_entry(match=match, entry=body, by=by)
    return EntryPreview([chance(*one) for one in odds], result)


@routes.post(SHEET + "finish/")
def finish_sheet(by: User, match: Match) -> SavedDraft:
    """At full time, it becomes your draft of the report, which you can then submit."""
    services.hand_to_report(match=match, by=by)
    return get_draft(by, match)
