from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from engine.errors import NotAllowed
from jobs import scheduler
from jobs.models import Job, Schedule
from jobs.queue import cancel, enqueue, enqueue_group
from jobs.runner import run_due, run_job
from jobs.tasks import forget_old_jobs
from tests.jobs.drills.tasks import cancelled_half_way, collect, crash, square

pytestmark = pytest.mark.django_db


def fresh(job):
    return Job.objects.get(pk=job.pk)


def ago(**span):
    return timezone.now() - timedelta(**span)


def test_a_job_runs_once_however_often_it_is_delivered():
    job = enqueue(square, {"number": 7})
    assert [run_job(job.pk), run_job(job.pk)] == [True, False]
    assert (fresh(job).status, fresh(job).result, fresh(job).percent) == ("done", 49, 100)


def test_a_job_is_rolled_back_with_the_work_that_asked_for_it():
    with transaction.atomic():
        enqueue(square, {"number": 7})
        transaction.set_rollback(True)
    assert run_due() == 0


def test_a_key_merges_requests_until_the_job_starts():
    first = enqueue(square, {"number": 2}, key="a", delay=timedelta(hours=1))
    assert run_due() == 0
    assert enqueue(square, {"number": 2}, key="a") == first
    assert enqueue(square, {"number": 2}, key="b") != first
    assert run_due() == 2
    assert enqueue(square, {"number": 2}, key="a") != first


def test_a_refusal_fails_the_job_at_once_with_its_reason():
    job = enqueue(square, {"number": -1})
    run_due()
    job = fresh(job)
    assert (job.status, job.error, job.attempts) == ("failed", "No negatives.", 1)


def test_a_crash_is_retried_after_a_doubling_delay_and_then_fails():
    job = enqueue(crash)
    for seconds in (10, 20):
        started = timezone.now()
        assert run_due() == 1
        assert started <= fresh(job).run_at - timedelta(seconds=seconds) <= timezone.now()
        Job.objects.update(run_at=started)
    run_due()
    assert fresh(job).status == "failed"
    assert "KeyError" in fresh(job).error
    assert "private" not in fresh(job).error


def test_a_cancelled_job_stops_at_its_next_report():
    job = enqueue(cancelled_half_way)
    run_due()
    assert (fresh(job).status, fresh(job).percent, fresh(job).result) == ("cancelled", 50, None)


def test_a_group_gathers_its_results_in_order_whatever_order_they_finish_in():
    job = enqueue_group(square, [{"number": n} for n in (1, 2, 3, 4)], then=collect)
    run_job(job.parts.latest("pk").pk)
    assert (fresh(job).percent, run_job(job.pk)) == (25, False)
    run_due()
    assert fresh(job).result == [1, 4, 9, 16]


def test_a_failed_part_fails_its_group_and_spares_the_rest():
    job = enqueue_group(square, [{"number": -1}, {"number": 2}], then=collect)
    assert run_due() == 1
    assert (fresh(job).status, fresh(job).error) == ("failed", "No negatives.")


def test_only_the_asker_or_the_owner_cancels_and_the_parts_go_too(make_user):
    asker = make_user()
    job = enqueue_group(square, [{"number": 1}], then=collect, by=asker)
    with pytest.raises(NotAllowed):
        cancel(job=job, by=make_user())
    cancel(job=job, by=asker)
    assert run_due() == 0


@pytest.mark.parametrize(
    ("attempts", "silent_seconds", "status"),
    [(1, 10, "running"), (1, 60, "queued"), (3, 60, "failed")],
)
def test_the_sweep_rescues_a_job_whose_worker_fell_silent(attempts, silent_seconds, status):
    job = enqueue(square, {"number": 3})
    Job.objects.update(status="running", attempts=attempts, alive_at=ago(seconds=silent_seconds))
    scheduler.sweep()
    assert fresh(job).status == status


def test_the_sweep_finishes_a_group_whose_last_worker_died_before_saying_so():
    job = enqueue_group(square, [{"number": 3}], then=collect)
    job.parts.update(status="done", result=9)
    scheduler.sweep()
    run_due()
    assert fresh(job).result == [9]


def test_a_scheduled_task_is_queued_once_each_period():
    runs = Job.objects.filter(task=forget_old_jobs.name)
    for _ in range(2):
        scheduler.start_scheduled()
        runs.update(status="done")
    assert runs.count() == 1
    Schedule.objects.update(next_at=ago(days=9))
    for _ in range(2):
        scheduler.start_scheduled()
        runs.update(status="done")
    assert runs.count() == 2


def test_old_jobs_are_forgotten():
    Job.objects.create(task="old", status="done", finished_at=ago(days=31))
    Job.objects.create(task="recent", status="done", finished_at=ago(days=29))
    enqueue(forget_old_jobs)
    run_due()
    assert {job.task for job in Job.objects.all()} == {"recent", forget_old_jobs.name}


def test_a_job_page_is_for_the_asker_and_the_list_for_the_owner(client, make_user, owner):
    asker = make_user()
    job = enqueue(square, {"number": -1}, by=asker)
    page = f"/jobs/{job.pk}/"
    client.force_login(make_user())
    assert client.get(page).status_code == client.post(page + "cancel/").status_code == 404
    client.force_login(asker)
    assert "Queued: 0%" in client.get(page, headers={"HX-Request": "true"}).text
    run_due()
    assert client.get(page, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "No negatives." in client.get(page).text
    assert client.get("/jobs/").status_code == 403
    client.force_login(owner)
    assert "No negatives." in client.get("/jobs/?failed").text


def test_the_job_list_takes_the_same_queries_for_any_number(
    client, owner, django_assert_num_queries
):
    client.force_login(owner)
    for _ in range(2):
        enqueue(square, {"number": 1}, by=owner)
        with django_assert_num_queries(6):
            client.get("/jobs/")
