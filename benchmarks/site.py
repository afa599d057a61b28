"""A real `bloodrules serve` on a copy of prepared data, and a browser-like visitor to it."""

import gzip
import http.client
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html.parser import HTMLParser
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

# Preparing takes minutes, so name a folder to keep the data between runs.
PREPARED = Path(os.environ.get("BENCHMARK_DATA") or tempfile.gettempdir() + "/bloodrules-benchmark")
CSRF = "b" * 32


class Reply(NamedTuple):
    status: int
    body: bytes
    sent: int  # bytes, as they travelled
    location: str
    ms: float

    @property
    def form(self) -> dict[str, str]:
        reader = _FormReader()
        reader.feed(self.body.decode())
        return reader.values


class Site(NamedTuple):
    folder: Path
    port: int
    pid: int
    known: dict[str, Any]

    def visitor(self, name: str = "commissioner") -> "Visitor":
        return Visitor(self.port, self.known["sessions"][name])

    def command(self, *arguments: str) -> float:
        start = time.perf_counter()
        _run(self.folder, "bloodrules", *arguments)
        return 1000 * (time.perf_counter() - start)

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


class Visitor:
    def __init__(self, port: int, session: str) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.headers = {
            "Cookie": f"sessionid={session}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Accept-Encoding": "gzip",
        }
        self.times: list[float] = []

    def get(self, path: str) -> Reply:
        return self.ask("GET", path)

    def post(self, path: str, form: Mapping[str, object]) -> Reply:
        return self.ask("POST", path, urlencode(form), "application/x-www-form-urlencoded")

    def ask(self, method: str, path: str, body: str | None = None, kind: str = "") -> Reply:
        headers = self.headers | ({"Content-Type": kind} if kind else {})
        start = time.perf_counter()
        self.connection.request(method, path, body and body.encode(), headers)
        response = self.connection.getresponse()
        raw = response.read()
        self.times.append(ms := 1000 * (time.perf_counter() - start))
        content = gzip.decompress(raw) if response.getheader("Content-Encoding") else raw
        if response.status >= 400:
            raise RuntimeError(f"{method} {path} answered {response.status}: {content[:300]!r}")
        return Reply(response.status, content, len(raw), response.getheader("Location", ""), ms)

    def fill_report(self, match: int, goals: int = 1) -> Reply:
        """Adds goals to the form, lets the app roll, and gives the review page."""
        path = f"/matches/{match}/report/"
        form = self.get(path).form
        goals_of = (name for name in form if re.fullmatch(r"home-\d+-goals", name))
        scorer = next(name for name in goals_of if name.replace("goals", "sat_out") not in form)
        form[scorer] = str(int(form[scorer]) + goals)
        for _ in range(20):
            reply = self.post(path, form | {"review": ""})
            if reply.location:
                return self.get(reply.location)
            form = reply.form
        raise RuntimeError(f"The report of match {match} never came right")


@contextmanager
def serving(seasons: int = 1, others: int = 0) -> Iterator[Site]:
    prepared = PREPARED / f"{seasons}-{others}"
    if not (known := prepared / "known.json").exists():
        print(f"Preparing {prepared}. This takes a few minutes.", file=sys.stderr)
        shutil.rmtree(prepared, ignore_errors=True)
        known.write_text(_run(prepared, "benchmarks.leagues", str(seasons), str(others)))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(prepared, Path(scratch) / "data"))
        command = [sys.executable, "-m", "bloodrules", "serve", "--port", "0"]
        server = subprocess.Popen(command, env=_env(folder), stdout=subprocess.PIPE, text=True)
        try:
            assert server.stdout
            port = int(server.stdout.readline().rstrip("/\n").rpartition(":")[2])
            time.sleep(2)  # its job process is still starting
            yield Site(folder, port, server.pid, json.loads(known.read_text()))
        finally:
            server.terminate()
            server.wait()


def medians(timings: Sequence[Callable[[], float]], most: int = 80) -> list[float]:
    """Warm, and in turns, so that the machine's noise falls on each alike."""
    slowest = max(timing() for timing in timings)
    repeats = max(4, min(most, int(4000 / slowest)))
    turns = [[timing() for timing in timings] for _ in range(repeats)]
    # The first quarter warms the server's threads, each of which opens the database for itself.
    return [statistics.median(column) for column in zip(*turns[repeats // 4 :], strict=True)]


def _env(folder: Path) -> dict[str, str]:
    # An installed copy has its bytecode, so compiling is no part of starting.
    unset = ("DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    # One script here asks faster than the API's limit allows.
    env |= {"BLOODRULES_API_RATE": "1000000", "BLOODRULES_BACKUPS": "0"}
    return env | {"BLOODRULES_DATA": str(folder)}


def _run(folder: Path, module: str, *arguments: str) -> str:
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.check_output(command, env=_env(folder), text=True)


class _FormReader(HTMLParser):
    """What a browser would send, with the first option taken for each choice still to make."""

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self.select = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        name, kind = given.get("name", ""), given.get("type")
        if tag == "select":
            self.select = name
        elif tag == "option":
            unanswered = self.select.startswith("step-") and not self.values.get(self.select)
            if "selected" in given or unanswered or self.select not in self.values:
                self.values[self.select] = given.get("value", "")
        elif tag == "input" and kind == "radio":
            self.values.setdefault(name, given["value"])
        elif tag == "input" and name and (kind != "checkbox" or "checked" in given):
            self.values[name] = given.get("value", "on")
