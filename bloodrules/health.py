"""/healthz: 503 when pages cannot be served, and "degraded" when only jobs are held up."""

import logging

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from jobs import broker, scheduler

logger = logging.getLogger(__name__)


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        checks = {"jobs": "stalled" if scheduler.is_stalled() else "ok", "database": "ok"}
    except Error as error:
        logger.error("The database is down: %s", error)
        return JsonResponse({"status": "down", "database": "down"}, status=503)
    if settings.REDIS_URL:
        checks["redis"] = "ok" if broker.is_up() else "down"
    status = "ok" if set(checks.values()) == {"ok"} else "degraded"
    return JsonResponse({"status": status} | checks)
