"""A real league on real processes, which are crowded, killed and cut off from Redis."""

import json
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from string import ascii_uppercase

import pytest

from tests.bloodrules.match_night import MatchNight
from tests.bloodrules.sites import eventually

HISTORY = ("teams_team", "teams_ledgerentry", "matches_match", "matches_report", "leagues_season")
STANDING = "FROM teams_ledgerentry WHERE struck_at IS NULL"


def history(site):
    return {table: site.sql(f"SELECT * FROM {table} ORDER BY id") for table in HISTORY}


def assert_whole(site):
    """The ledgers add up, and each confirmed match is on both of them and on the ladder, once."""
    checked = site.run("check_ledger")
    assert checked.returncode == 0, checked.stdout
    ((played,),) = site.sql("SELECT COUNT(*) FROM matches_match WHERE status = 'confirmed'")
    posted = site.sql(f"SELECT COUNT(*) {STANDING} AND kind = 'match' GROUP BY source")
    assert posted == [(2,)] * played
    ((ladder,),) = site.sql("SELECT CAST(ladder AS TEXT) FROM leagues_season")
    ((finals,),) = site.sql(
        "SELECT COUNT(*) FROM leagues_fixture JOIN matches_match ON match_id = matches_match.id"
        " WHERE tie != '' AND status = 'confirmed'"
    )
    counted = sum(row["won"] + row["drawn"] + row["lost"] for row in json.loads(ladder))
    assert counted == 2 * (played - finals)
    return played


def at_once(calls):
    start = threading.Barrier(len(calls))

    def make(call):
        start.wait()
        return call().status

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(make, calls))


def test_twenty_coaches_at_once_each_count_once_and_a_backup_among_them_is_whole(site, second_site):
    night = MatchNight(site, ascii_uppercase[:20])
    site.serve()
    ports = [site.port]
    site.serve()
    ports.append(site.port)
    confirms = [partial(night.confirm, match, port) for match in night.reported for port in ports]
    corrections = [
        partial(night.api, "boss", "PUT", f"matches/{match['id']}/result/", port, **fix)
        for match in night.played
        for fix in [{"entries": match["entries"], "version": 1, "reason": "Wrong kicker"}]
        for port in ports
    ]
    # Each team has 130,000 to 180,000 throughout, and a re-roll costs 100,000.
    purchases = [
        partial(night.api, name, "POST", f"teams/{team}/purchases/", port, item="rerolls")
        for name, team in night.teams.items()
        for port in ports
    ]
    # These take the league's own lock as well as the season's.
    chores = [partial(night.api, "boss", "GET", "leagues/club/export.json.gz", p) for p in ports]
    backup = site.start("backup", site.folder / "during.zip")
    statuses = at_once(confirms + corrections + chores + purchases)

    assert statuses[:42] == [302] * 20 + [200] * 22
    assert [sorted(statuses[n : n + 2]) for n in range(42, 82, 2)] == [[201, 400]] * 20
    assert assert_whole(site) == 20
    bought = site.sql(f"SELECT SUM(gold) {STANDING} AND kind = 'purchase' GROUP BY team_id")
    assert bought == [(-100_000,)] * 20
    versions = "SELECT version, COUNT(*) FROM matches_report GROUP BY version ORDER BY version"
    assert site.sql(versions) == [(1, 20), (2, 10)]
    assert site.sql("SELECT task FROM jobs_job WHERE error != ''") == []

    assert backup.wait() == 0
    assert second_site.run("restore", site.folder / "during.zip").returncode == 0
    assert 10 <= assert_whole(second_site) <= 20
    assert site.run("backup", site.folder / "after.zip").returncode == 0
    assert second_site.run("restore", site.folder / "after.zip", "--replace").returncode == 0
    assert history(second_site) == history(site)


def test_a_web_process_killed_in_a_confirm_leaves_none_of_it(site):
    night = MatchNight(site, "ABCD")
    before, server = history(site), site.serve()
    (site.folder / "data/fuse").write_text("0")
    with pytest.raises(ConnectionError):
        night.confirm(night.reported[0])
    assert server.wait() == -signal.SIGKILL
    assert history(site) == before

    site.serve()
    assert night.confirm(night.reported[0]).status == 302
    assert assert_whole(site) == 3


def test_a_web_process_stays_under_150_mb(site):
    night = MatchNight(site, "ABCD")
    server = site.serve()
    status = Path(f"/proc/{server.pid}/status")
    if not status.exists():
        pytest.skip("this system has no /proc to read memory from")
    pages = ("", "forecast/", "rosters.pdf", "ladder.pdf", "calendar.ics", "stats/")
    paths = [f"/leagues/club/{page}" for page in (*pages, "spreadsheets/rosters.xlsx")]
    paths += [f"/matches/{night.to_play[0]['id']}/sheet.pdf", "/odds/oval/"]
    paths += ["/api/v1/schema/", "/api/v1/leagues/club/matches/"]
    assert {site.get(path).status for path in paths * 3} == {200}
    peak = int(re.search(r"VmHWM:\s*(\d+) kB", status.read_text())[1]) / 1024
    print(f"peak {peak:.0f} MB")
    assert peak < 150


def wait_for(site, job):
    ended = f"SELECT status, attempts FROM jobs_job WHERE id = {job} AND finished_at IS NOT NULL"
    return eventually(lambda: site.sql(ended), seconds=120)[0]


def test_workers_share_a_trial_and_a_league_outlasts_the_loss_of_redis_and_a_worker(site, redis):
    night = MatchNight(site, "ABCD")
    data = site.folder / "data"
    site.serve()
    site.start("worker", "--processes", 2)

    forecast = partial(site.sql, "SELECT basis FROM simulations_forecast")
    first_forecast = eventually(forecast)
    eventually(lambda: not site.sql("SELECT id FROM jobs_job WHERE finished_at IS NULL"))

    redis.kill()
    for match in night.reported:
        assert night.confirm(match).status == 302
    match = night.to_play[0]
    path = f"matches/{match['id']}/reports/"
    sent = night.api(match["home"], "POST", path, entries=match["entries"], version=0)
    assert sent.status == 201
    assert night.confirm(match).status == 302
    assert forecast() == first_forecast
    redis.start()
    eventually(lambda: forecast() != first_forecast)

    trial = night.api("A", "POST", f"teams/{night.teams['A']}/trials/", matches=50)
    job = json.loads(trial.text)["id"]
    assert wait_for(site, job) == ("done", 1)
    parts = site.sql(f"SELECT id FROM jobs_job WHERE whole_id = {job}")
    signed = [file.name for (part,) in parts for file in data.glob(f"job-{part}-by-*")]
    assert len({name.rpartition("-")[2] for name in signed}) == len(parts) == 2
    assert json.loads(night.api("A", "GET", f"jobs/{job}/").text)["result"]["matches"] == 50

    (data / "fuse").write_text("2")
    job = json.loads(night.api("boss", "POST", "leagues/club/simulation/", people=True).text)["id"]
    eventually(lambda: not (data / "fuse").exists())
    assert assert_whole(site) == 5 + 2
    # Stands in for the wait until the worker is presumed dead.
    site.sql(f"UPDATE jobs_job SET alive_at = '2000-01-01 00:00:00' WHERE id = {job}")
    assert wait_for(site, job) == ("done", 2)
    # Four teams play 12 matches home and away, and then a final.
    assert assert_whole(site) == 13
    assert site.sql("SELECT COUNT(*), MAX(version) FROM matches_report") == [(13, 1)]
    assert site.sql("SELECT COUNT(*) FROM simulations_replay") == [(13 - 5,)]
