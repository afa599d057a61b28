"""Match sheets, simulations and uploads, by page and by API: `python -m benchmarks.play`."""

import json
import statistics
import time
from collections.abc import Callable, Iterator
from itertools import count, cycle

from benchmarks.api import GAME, Script
from benchmarks.commands import results_file
from benchmarks.pages import heading, row
from benchmarks.site import Site, serving

Timings = Iterator[tuple[str, float]]


def sheet(script: Script, match: int) -> Timings:
    """Kept to 300 entries, which is a match with every roll resolved on it."""
    visitor, path = script.visitor, f"/matches/{match}/"
    visitor.post(path + "sheet/", {})
    for number in count():  # the steps before the match
        board = script.get(f"{path[1:]}sheet/")
        steps = (step for step in board["steps"] if step["kind"] == "roll" and "faces" not in step)
        due = [{"action": "step", "facts": {"key": step["key"]}} for step in steps]
        due += [{key: one[key] for key in ("action", "actor", "facts")} for one in board["prompts"]]
        entry = {"id": f"b{number}", **(due[0] if due else {"action": "start"}), "roll": True}
        script.call("POST", f"{path[1:]}sheet/entries/", {"entry": entry})
        if entry["action"] == "start":
            break
    figures = script.get(f"{path[1:]}sheet/")["figures"]
    players = [figure["key"] for figure in figures if figure["place"] == "field"]
    for number, actor in zip(range(300), cycle(players), strict=False):
        sent = {"entry": {"id": f"e{number}", "action": "add_mark", "actor": actor}}
        if number % 2:
            way, reply = "API", script.call("POST", f"{path[1:]}sheet/entries/", sent)
        else:
            body = json.dumps(sent)
            way, reply = (
                "page",
                visitor.ask("POST", path + "sheet/entries/", body, "application/json"),
            )
        if not 30 <= number < 270:
            yield f"A sheet's {'first' if number < 30 else 'last'} entries, by {way}", reply.ms
    for _ in range(9):
        yield "The full sheet", visitor.get(path + "sheet/").ms
        yield "Its live score, by page", visitor.get(path + "live/").ms
        yield "Its live score, by API", script.call("GET", f"{path[1:]}live/").ms


def simulations(script: Script, matches: list[int]) -> Timings:
    visitor = script.visitor

    def until_done(ask: Callable[[], object]) -> float:
        start = time.perf_counter()
        ask()
        while not all(job["is_finished"] for job in script.get("jobs/")["results"]):
            time.sleep(0.05)
        return 1000 * (time.perf_counter() - start)

    for by_page, by_api in zip(matches[::2], matches[1::2], strict=True):
        page, api = f"/matches/{by_page}/simulate/", f"matches/{by_api}/simulation/"
        yield "Simulating a match, by page", until_done(lambda: visitor.post(page, {"version": 0}))  # noqa: B023
        yield "Simulating a match, by API", until_done(lambda: script.call("POST", api, {}))  # noqa: B023
        yield "Its replay, by page", visitor.get(f"/matches/{by_page}/replay.json").ms
        yield "Its replay, by API", script.call("GET", f"matches/{by_api}/replay.json").ms
    trial = f"/teams/{script.league['team']}/trial/"
    yield "A trial of 200 matches", until_done(lambda: visitor.post(trial, {"trial-matches": 200}))


def uploads(site: Site, script: Script) -> Timings:
    for laps in (1, 1, 1, 10, 10, 10):
        name = f"Upload {time.monotonic_ns()}"
        slug = json.loads(script.call("POST", "leagues/", {"name": name}).body)["slug"]
        path, paste = (
            f"/leagues/{slug}/manage/import/results/",
            results_file(site, laps).read_text(),
        )
        preview = script.visitor.post(path, {"paste": paste})
        yield f"Previewing {240 * laps:,} results, by page", preview.ms
        saved = script.visitor.post(path, preview.form | {"go": ""})
        if not saved.location:
            raise RuntimeError(f"{path} did not save")
        yield f"Importing {240 * laps:,} results, by page", saved.ms
        time.sleep(1)


def odds(script: Script) -> Timings:
    for _ in range(15):
        yield "The odds of a block, by page", script.visitor.get(f"/odds/{GAME}/block/").ms
        yield "The odds of a block, by API", script.call("POST", "odds/rules/block/", {}).ms


def timed(site: Site) -> dict[str, float]:
    script, times = Script(site), dict[str, list[float]]()
    kept, *others = (match for match, _, _ in script.league["open"][:7])
    for label, ms in (
        *odds(script),
        *sheet(script, kept),
        *simulations(script, others),
        *uploads(site, script),
    ):
        times.setdefault(label, []).append(ms)
    return {label: statistics.median(each) for label, each in times.items()}


def main() -> None:
    with serving(seasons=1) as usual, serving(seasons=10) as large:
        first, second = timed(usual), timed(large)
    heading("1 season", "10")
    for label, ms in first.items():
        row(label, [ms, second[label]])


if __name__ == "__main__":
    main()
