from datetime import timedelta

from django.utils import timezone

from api.models import KeptAnswer, Token
from api.retries import KEPT_FOR
from jobs.models import Job
from jobs.queue import task


@task(every=timedelta(hours=6))
def forget_old_answers(job: Job) -> None:
    KeptAnswer.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()
    Token.objects.filter(user__deleted_at__isnull=False).delete()
