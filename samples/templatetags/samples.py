from django.template import Library

from leagues.models import League
from samples.clubs import SLUG

register = Library()


@register.simple_tag
def sample_league() -> League | None:
    return League.objects.filter(slug=SLUG).first()
