from django.dispatch import receiver

from accounts.models import User
from accounts.signals import renamed
from teams.ledger import lock_teams
from teams.models import Team


@receiver(renamed)
def show_the_coachs_new_name(user: User, **_: object) -> None:
    coached = Team.objects.filter(coach=user).exclude(coach_name=str(user))
    lock_teams(coached.values_list("pk", flat=True))
    coached.update(coach_name=str(user))
    if user.deleted_at:  # or its reports would wait for somebody who cannot answer
        Team.objects.filter(coach=user).update(coach=None)
