"""Every page, export and save, with one season and with ten: `python -m benchmarks.pages`."""

import re
import statistics
import time
from collections.abc import Iterator, Sequence
from functools import partial

from benchmarks.site import Site, Visitor, medians, serving

LEAGUE, TEAM = "/leagues/{slug}/", "/teams/{team}/"
# Timed for every game, each with its target in milliseconds.
MAIN = {
    "Ladder": (LEAGUE, 10),
    "Team roster": (TEAM, 15),
    "Report form": ("/matches/{next}/report/", 25),
    "Leaders": (LEAGUE + "stats/", 12),
}
OTHERS = [
    "/",
    "/search/?q=club",
    *(LEAGUE + page for page in ("fixtures/", "finals/", "teams/", "teams/new/", "forecast/")),
    *(LEAGUE + page for page in ("honours/", "hall-of-fame/", "records/", "memorial/", "manage/")),
    *(f"{LEAGUE}stats/{page}/" for page in ("careers", "round-by-round", "head-to-head")),
    *(TEAM + page for page in ("history/", "matches/", "market/", "players/2/", "rating/")),
    *(f"/matches/{{played}}/{page}" for page in ("", "rosters/", "versions/1/")),
    *(LEAGUE + file for file in ("calendar.ics", "ladder.pdf", "rosters.pdf")),
    TEAM + "roster.pdf",
    "/matches/{next}/sheet.pdf",
    *(
        f"{LEAGUE}spreadsheets/{table}.{kind}"
        for table in (
            "results",
            "fixtures",
            "ladder",
            "rosters",
            "teams",
            "careers",
            "honours",
            "leaders",
            "places",
            "head-to-head",
        )
        for kind in ("csv", "xlsx")
    ),
    TEAM + "spreadsheets/history.csv",
    TEAM + "spreadsheets/ratings.csv",
    "/odds/oval/",
]


def address(site: Site, game: str, pattern: str) -> str:
    league = site.known["leagues"][game]
    return pattern.format(next=league["open"][0][0], **league)


def read_times(sites: Sequence[Site], game: str, pattern: str) -> list[float]:
    def read(visitor: Visitor, path: str) -> float:
        return visitor.get(path).ms

    return medians([partial(read, s.visitor(), address(s, game, pattern)) for s in sites])


def saves(site: Site, game: str) -> Iterator[tuple[str, float]]:
    """Each time that a save took. The pauses let the forecast's job finish, as it would in life."""
    league, boss = site.known["leagues"][game], site.visitor()
    for number, (match, home, away) in enumerate(league["open"][:16]):
        path = f"/matches/{match}/"
        if number % 2:
            form = boss.fill_report(match).form | {"confirm": ""}
            yield "Saving and confirming, in one step", _saved(boss, f"{path}report/summary/", form)
        else:
            sender, answerer = site.visitor(home), site.visitor(away)
            form = sender.fill_report(match).form | {"send": ""}
            sent = _saved(sender, f"{path}report/summary/", form)
            answered = _saved(answerer, f"{path}confirm/", {})
            yield "Saving, then the opponent confirming", sent + answered
        time.sleep(0.5)
    for _ in range(7):
        preview = boss.fill_report(league["first"])
        yield "Previewing a round 1 correction", preview.ms
        form = preview.form | {"go": "", "reason": "A goal was missed"}
        yield "Applying it", _saved(boss, f"/matches/{league['first']}/report/summary/", form)
        time.sleep(0.5)


def first_load(site: Site, path: str) -> float:
    visitor = site.visitor()
    page = visitor.get(path)
    assets = set(re.findall(r'(?:src|href)="(/static/[^"]+)"', page.body.decode()))
    return (page.sent + sum(visitor.get(asset).sent for asset in assets)) / 1000


def heading(usual: str, large: str) -> None:
    print(f"{'Median milliseconds':58}{usual:>9}{large:>9}{'ratio':>7}{'target':>8}")


def row(label: str, times: Sequence[float], target: object = "") -> None:
    usual, large = times
    print(f"{label:58}{usual:9.1f}{large:9.1f}{large / usual:7.2f}{target!s:>8}", flush=True)


def main() -> None:
    with serving(seasons=1) as usual, serving(seasons=10) as large:
        sites, games = (usual, large), list(usual.known["leagues"])
        heading("1 season", "10")
        for game in games:
            for label, (pattern, target) in MAIN.items():
                row(f"{game}: {label}", read_times(sites, game, pattern), target)
            timed: dict[str, list[list[float]]] = {}
            for (label, first), (_, second) in zip(*(saves(s, game) for s in sites), strict=True):
                timed.setdefault(label, []).append([first, second])
            for (label, pairs), target in zip(timed.items(), (60, 60, 100, 150), strict=True):
                both = [statistics.median(column) for column in zip(*pairs, strict=True)]
                row(f"{game}: {label}", both, target)
        for label, (pattern, _) in MAIN.items():
            sizes = [first_load(site, address(site, games[0], pattern)) for site in sites]
            row(f"First load in KB: {label}", sizes, 100)
        row("Peak memory of the web process in MB, so far", [s.megabytes() for s in sites], 150)
        for pattern in OTHERS:
            row(pattern, read_times(sites, games[0], pattern))
        row("Peak memory of the web process in MB", [site.megabytes() for site in sites], 150)


def _saved(visitor: Visitor, path: str, form: dict[str, str]) -> float:
    reply = visitor.post(path, form)
    if not re.fullmatch(r"/matches/\d+/", reply.location):
        raise RuntimeError(f"{path} did not save")
    return reply.ms


if __name__ == "__main__":
    main()
