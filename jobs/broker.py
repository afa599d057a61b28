"""Wakes Celery workers through Redis. Celery is slow to import, so only such a site loads it."""

import logging
from collections.abc import Sequence

from django.conf import settings
from django.utils import timezone

from jobs.models import Job

logger = logging.getLogger(__name__)

RUN_JOB = "jobs.run"


def send(job_ids: Sequence[int]) -> None:
    """Never raises for Redis: the sweep sends again whatever did not go."""
    if not settings.REDIS_URL or not job_ids:
        return
    from celery import group
    from kombu.exceptions import OperationalError
    from redis import RedisError

    from bloodrules.celery import app

    calls = group([app.signature(RUN_JOB, args=(pk,)) for pk in job_ids], app=app)
    try:
        with app.connection_for_write(settings.REDIS_URL) as connection:
            connection.ensure_connection(max_retries=0)
            calls.apply_async(producer=app.amqp.Producer(connection), retry=False)
    except (OperationalError, RedisError, OSError) as error:
        logger.warning("Redis did not answer, so %d jobs will wait: %s", len(job_ids), error)
    else:
        Job.objects.filter(pk__in=job_ids).update(sent_at=timezone.now())


def is_up() -> bool:
    from redis import Redis, RedisError
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    try:
        with Redis.from_url(
            settings.REDIS_URL,
            socket_connect_timeout=1,
            socket_timeout=1,
            retry=Retry(NoBackoff(), 0),
        ) as client:
            return bool(client.ping())
    except RedisError:
        return False
