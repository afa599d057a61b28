from fractions import Fraction

from django.template import Library

register = Library()


@register.filter
def percent(chance: Fraction) -> str:
    """Rounding never turns a long shot into 0%, or a near thing into 100%."""
    text = f"{float(chance):.1%}".replace(".0%", "%")
    if 0 < chance < 1 and text in ("0%", "100%"):
        return "under 0.1%" if text == "0%" else "over 99.9%"
    return text


@register.filter
def share(chance: Fraction) -> str:
    return f"{float(chance):.4f}"
