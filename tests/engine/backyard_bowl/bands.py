"""Warbands for tests."""

from engine.backyard_bowl.game import GAME
from tests.engine.playing import build, plan, play

LEADER, HERO = "Typed-in leader", "Typed-in hero"


def group(count, **values):
    return "Typed-in henchmen", {"count": count} | values


def band(*picks):
    return build(GAME, plan("Any other warband", *picks))


def usual(**hero):
    """A leader, heroes 2 and 3, and groups 4 and 5 of three each: nine, with no experience."""
    return band(LEADER, (HERO, hero), HERO, group(3, armour="light"), group(3))


def match_of(entries=None, answers=None, home=None, away=None, **more):
    return play(GAME, home or usual(), away or usual(), entries, answers, **more)
