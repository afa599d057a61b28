"""The upload page. The file travels in its form from preview to save, so none is ever stored."""

import base64
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse

from accounts.views import signed_in
from engine.errors import NotAllowed, Refusal, Stale
from leagues.models import Season
from leagues.views.pages import commissioner_page, done, show
from spreadsheets.columns import letter
from spreadsheets.decoding import ENCODINGS, WrongEncoding
from spreadsheets.grids import MOST_BYTES, MOST_ROWS
from spreadsheets.reading import BadFile, Choices, Reading
from spreadsheets.results import SUMMARY, take_new_results
from spreadsheets.services import KINDS, import_sheet
from teams.inputs import inputs, posted, under
from teams.review import NeedsRuling
from teams.services.adjustments import REASON, read_reason

AFTERWARDS = {"results": "league", "fixtures": "league-fixtures", "rosters": "league-teams"}


class Shown(NamedTuple):
    """A column of the file."""

    letter: str
    heading: str
    samples: list[str]
    meaning: str


@commissioner_page
def upload(request: HttpRequest, season: Season, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    typed = posted(request)
    page: dict[str, Any] = {"kind": kind, "kinds": KINDS, "typed": typed}
    page |= {"most_mb": MOST_BYTES // 2**20, "most_rows": MOST_ROWS}
    page |= {"encodings": ENCODINGS, "encoding": typed.get("encoding")}
    if request.method == "POST":
        try:
            if saved := _preview_or_save(request, season, kind, typed, page):
                return saved
        except NotAllowed:
            raise
        except BadFile as bad:
            page["reading"] = bad.reading
        except WrongEncoding as wrong:
            page["refusal"], page["unread"] = wrong, True
            page["encoding"] = page["encoding"] or "windows-1252"  # the commonest, so offered first
        except Refusal as refusal:
            page["refusal"] = refusal
    if "reading" in page:
        page["columns"] = list(_columns(page["reading"]))
    response = show(request, season, "spreadsheets/upload.html", "league-manage", **page)
    if refused := page.get("refusal"):
        response.status_code = 409 if isinstance(refused, Stale) else 400
    return response


def _preview_or_save(
    request: HttpRequest, season: Season, kind: str, typed: dict[str, str], page: dict[str, Any]
) -> HttpResponse | None:
    """Saves and moves on, or else fills in the page."""
    data = _data(request, typed)
    page["carried"] = base64.b64encode(data[:MOST_BYTES]).decode()
    run = partial(
        import_sheet,
        season=season,
        kind=kind,
        data=data,
        choices=_choices(typed),
        into=typed.get("into", ""),
        correct=True,
        rulings={key: ruling for key, ruling in under("ruling-", typed).items() if ruling},
        by=signed_in(request),
    )
    if "go" in typed and "token" in typed:
        try:
            reason = read_reason(typed["reason"]) if "reason" in typed else ""
            into, _, review = run(reason=reason, token=typed["token"])
            summary = (
                ". ".join(review.changes[SUMMARY]) if kind != "rosters" else "The rosters are in"
            )
            return done(request, f"{summary}.", into.url(AFTERWARDS[kind]))
        except NeedsRuling:
            page["refusal"] = Refusal("Make a ruling on each point first. Nothing has changed yet.")
        except (NotAllowed, BadFile):
            raise
        except Refusal as refusal:
            page["refusal"] = refusal
    page["into"], page["reading"], page["review"] = run(dry_run=True)
    page["new_results"] = take_new_results(page["review"])
    if "reason" in page["reading"].asks:
        page["reason"] = inputs([REASON], typed, page.get("refusal"))
    return None


def _data(request: HttpRequest, typed: dict[str, str]) -> bytes:
    if file := request.FILES.get("file"):
        typed["filename"], typed["paste"] = file.name or "", ""
        return bytes(file.read(MOST_BYTES + 1))
    if "carried" not in typed:
        if not typed.get("paste", "").strip():
            raise Refusal("Choose a file, or paste some rows.")
        return typed["paste"].encode("utf-8-sig")
    try:
        data = base64.b64decode(typed["carried"])
        if not typed.get("filename"):
            typed["paste"] = data.decode("utf-8-sig")
    except ValueError:
        raise Refusal("The file did not come through. Send it again.") from None
    return data


def _choices(typed: Mapping[str, str]) -> Choices:
    sheet, meant = typed.get("sheet", ""), under("meant-", typed)
    names = under("typed-", typed)
    return Choices(
        sheet=sheet,
        # The columns on the page were those of the sheet that it showed.
        columns=under("column-", typed) if sheet == typed.get("shown-sheet", "") else {},
        spellings={name: meant[key] for key, name in names.items() if meant.get(key)},
        dates=typed.get("dates", ""),
        encoding=typed.get("encoding", "utf-8"),
    )


def _columns(reading: Reading) -> Iterator[Shown]:
    layout = reading.layout
    rows = [line.cells for line in layout.body if sum(map(bool, line.cells)) > 1]
    for index, (heading, meaning) in enumerate(zip(layout.headings, layout.meanings, strict=True)):
        samples = dict.fromkeys(row[index] for row in rows if index < len(row) and row[index])
        if heading or samples:
            # A wrong encoding shows only beyond plain letters, so those cells come first.
            yield Shown(letter(index), heading, sorted(samples, key=str.isascii)[:3], meaning)
