"""Each command from start to end, at both sizes: `python -m benchmarks.commands`."""

import random
from functools import partial
from itertools import count, permutations
from pathlib import Path

from benchmarks.pages import heading, row
from benchmarks.site import Site, medians, serving

numbers = count()


def results_file(site: Site, laps: int) -> Path:
    """Sixteen teams meet home and away, `laps` times over."""
    chance, lines = random.Random(laps), ["round,home,away,home score,away score"]
    for lap in range(laps):
        for home, away in permutations(range(16), 2):
            scores = (f"{chance.randrange(20)}.{chance.randrange(20)}" for _ in range(2))
            round_ = lap * 30 + (home ^ away) + 15 * (home > away)
            lines.append(f"{round_},Side {home},Side {away},{','.join(scores)}")
    file = site.folder / f"results-{laps}.csv"
    file.write_text("\n".join(lines))
    return file


def importing(site: Site, file: Path) -> float:
    return site.command("import_results", str(file), "--league", f"new-{next(numbers)}")


def main() -> None:
    with serving(seasons=1) as usual, serving(seasons=10) as large:
        sites = usual, large
        heading("1 season", "10")
        for line, target in (
            ("odds dodge ag=3", 200),
            ("ladder blood_rules", 500),
            ("forecast blood_rules --runs 100000 --seed 1", ""),
            ("simulate Human Orc --matches 20 --seed 1", ""),
            ("check_ledger", ""),
        ):
            row(line, medians([partial(site.command, *line.split()) for site in sites]), target)
        (start_up,) = medians([partial(usual.command, "ladder", "blood_rules")])
        imports = medians([partial(importing, usual, results_file(usual, n)) for n in (1, 10)])
        row("import_results, 240 and 2,400 rows, less start-up", [t - start_up for t in imports])
        for line in ("backup {}/b.zip", "export_league blood_rules {}/l.gz"):
            row(line.split()[0], [s.command(*line.format(s.folder).split()) for s in sites])
        row("import_league", [importing_league(site) for site in sites])
        row("serve --demo loading the samples", [loading_samples(site) for site in sites], 15_000)


def importing_league(site: Site) -> float:
    empty = site._replace(folder=site.folder / "second")
    empty.command("check_ledger")  # makes its database
    return empty.command("import_league", str(site.folder / "l.gz"))


def loading_samples(site: Site) -> float:
    code = "from samples.loading import load_samples; load_samples(by=None)"
    return site._replace(folder=site.folder / "third").command("shell", "--no-imports", "-c", code)


if __name__ == "__main__":
    main()
