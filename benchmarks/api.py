"""Every read of the API, and its main writes, at both sizes: `python -m benchmarks.api`."""

import json
import re
import statistics
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.commands import results_file
from benchmarks.pages import heading, row
from benchmarks.site import Reply, Site, medians, serving

GAME = "blood_rules"
# Each needs a row that these leagues do not have.
NOT_HERE = (
    "draft/",
    "replay.json",
    "webhook/",
    "votes/",
    "live/",
    "sheet/",
    "entries/",
    "{job_id}/",
)


class Script:
    """Calls the API with a token that it makes on the site's own page."""

    def __init__(self, site: Site) -> None:
        self.visitor, self.league = site.visitor(), site.known["leagues"][GAME]
        made = self.visitor.post("/account/tokens/", {"name": "Benchmark", "days": 0})
        secret = re.findall(r"br_[0-9a-f]{48}", made.body.decode())[0]
        self.visitor.headers["Authorization"] = f"Bearer {secret}"

    def call(self, method: str, path: str, body: object = None) -> Reply:
        text = None if body is None else json.dumps(body)
        return self.visitor.ask(method, "/api/v1/" + path, text, "application/json")

    def get(self, path: str) -> Any:
        return json.loads(self.call("GET", path).body)

    def read(self, pattern: str) -> float:
        parts = {"slug": GAME, "game_key": GAME, "player_id": 2, "version": 1}
        parts |= {"team_id": self.league["team"], "match_id": self.league["played"]}
        return self.call("GET", pattern.format(**parts)).ms


def reads(script: Script) -> Iterator[str]:
    """From the schema, so that a new list or export cannot be left out."""
    for path, methods in script.get("schema/")["paths"].items():
        pattern = path.removeprefix("/api/v1").lstrip("/")
        if "get" not in methods or pattern.endswith(NOT_HERE) or pattern.startswith("people/"):
            continue
        patterns = [pattern + "?q=club" * (pattern == "search/")]
        for part in methods["get"].get("parameters", ()):
            if part["in"] == "path" and (choices := part["schema"].get("enum")):
                name = f"{{{part['name']}}}"
                patterns = [each.replace(name, choice) for each in patterns for choice in choices]
        yield from patterns


def writes(site: Site, script: Script) -> Iterator[tuple[str, float]]:
    for match, _, _ in script.league["open"][:9]:
        entries = script.get(f"matches/{match}/lineups/")["opening_entries"]
        sent = script.call("POST", f"matches/{match}/reports/", {"entries": entries})
        confirmed = script.call("POST", f"matches/{match}/confirm/", {})
        yield "Reporting and confirming", sent.ms + confirmed.ms
        time.sleep(0.5)  # for the forecast's job
    text = results_file(site, 1).read_text()
    for number in range(3):
        script.call("POST", "leagues/", {"name": f"New {number}"})
        imported = script.call("POST", f"leagues/new-{number}/imports/results/", {"text": text})
        yield "Importing 240 results", imported.ms
        time.sleep(1)


def main() -> None:
    with serving(seasons=1) as usual, serving(seasons=10) as large:
        scripts = {site.port: Script(site) for site in (usual, large)}
        heading("1 season", "10")
        for pattern in reads(scripts[usual.port]):
            row(pattern, medians([partial(script.read, pattern) for script in scripts.values()]))
        timed = [list(writes(site, scripts[site.port])) for site in (usual, large)]
        for label in dict(timed[0]):
            row(label, [statistics.median(ms for of, ms in each if of == label) for each in timed])
        row("Peak memory of the web process in MB", [usual.megabytes(), large.megabytes()], 150)


if __name__ == "__main__":
    main()
