"""The Blood Rules player whom a chain or a map of the oval is about."""

from collections.abc import Mapping
from typing import Any

from engine.blood_rules.field.event import switch
from engine.blood_rules.field.player import Profile
from engine.blood_rules.questions import read_skills
from engine.fields import Field
from engine.odds_guide import Picker, profile_facts

PICKER = Picker("Player", profile_facts)
MA, ST, AG = (
    Field(name, label, default=3, least=1, most=10)
    for name, label in (("ma", "Movement"), ("st", "Strength"), ("ag", "Agility"))
)
SKILLS = Field("skills", "Skills", "text", "", most=600, help="With commas between.")
BIG_GUY = switch("big_guy", "A Big Guy, who has no team re-roll")
TEAM_REROLL = switch("team_reroll", "The side has a team re-roll to spend")


def profile(facts: Mapping[str, Any]) -> Profile:
    stats = {name: facts[name] for name in ("ma", "st", "ag", "av") if name in facts}
    return Profile(**stats, skills=read_skills(facts["skills"]), big_guy=facts["big_guy"])
