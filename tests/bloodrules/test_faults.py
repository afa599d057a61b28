"""Real processes are killed, and Redis is taken away."""

import json
import os
import signal

from filelock import FileLock

from tests.bloodrules.sites import eventually

IMPORTS = "from jobs.queue import *; from tests.jobs.drills.tasks import *; "


def queue(site, call):
    return site.python(f"{IMPORTS}print({call}.pk)")


def wait_until_done(site, job):
    done = f"SELECT attempts FROM jobs_job WHERE id = {job} AND status = 'done'"
    return eventually(lambda: site.sql(done))[0][0]


def kill_a_job_and_see_it_finish(site):
    pid_file = site.folder / "pid"
    pid_file.touch()
    job = queue(site, f"enqueue(hang_the_first_time, {{'pid_file': '{pid_file}'}})")
    os.kill(int(eventually(pid_file.read_text)), signal.SIGKILL)
    # Stands in for the wait until the worker is presumed dead.
    site.sql(f"UPDATE jobs_job SET alive_at = '2000-01-01 00:00:00' WHERE id = {job}")
    assert wait_until_done(site, job) == 2


def test_a_killed_job_process_is_replaced_and_none_outlives_a_killed_server(site):
    server = site.serve()
    kill_a_job_and_see_it_finish(site)

    lock = FileLock(site.folder / "lock", timeout=30)
    queue(site, f"enqueue(hold_a_lock, {{'path': '{lock.lock_file}'}})")
    eventually((site.folder / "lock.held").exists)
    server.kill()
    with lock:
        assert lock.is_locked


def test_workers_share_a_group_and_outlast_a_kill_and_the_loss_of_redis(site, redis):
    site.serve()
    site.start("worker", "--processes", 2)
    meeting = site.folder / "meeting"
    meeting.mkdir()
    parts = [{"folder": str(meeting), "party": 2}] * 2
    wait_until_done(site, queue(site, f"enqueue_group(meet, {parts}, then=collect)"))
    assert len(list(meeting.iterdir())) == 2

    kill_a_job_and_see_it_finish(site)

    redis.kill()
    job = queue(site, "enqueue(square, {'number': 4})")
    health = json.loads(site.get("/healthz").text)
    assert (health["status"], health["redis"]) == ("degraded", "down")
    assert site.get("/sign-in/").status == 200
    redis.start()
    assert wait_until_done(site, job) == 1
    assert json.loads(site.get("/healthz").text)["status"] == "ok"
