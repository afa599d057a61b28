"""An act that can be previewed, and then carried out with rulings."""

from api.shapes.base import Shape
from teams.review import Act, NeedsRuling, Review, carry_out, preview


class Reviewing(Shape, kw_only=True):
    """With `preview`, nothing is kept. With a preview's `token`, the act is done only if that
    preview still holds. `rulings` gives a choice for each problem, by its key."""

    preview: bool = False
    token: str | None = None
    rulings: dict[str, str] = {}


class Problem(Shape):
    """Something that the act makes untrue. `rulings` are the choices, and `ruling` the one made."""

    key: str
    text: str
    rulings: dict[str, str]
    ruling: str


class Reviewed(Shape):
    """What an act changed, or with `done` false what it would change, under headings."""

    done: bool
    token: str
    changes: dict[str, list[str]]
    problems: list[Problem]


def reviewed(review: Review, *, done: bool) -> Reviewed:
    problems = [Problem.of(one, rulings=dict(one.rulings)) for one in review.problems]
    return Reviewed.of(review, done=done, problems=problems)


def perform(act: Act, asked: Reviewing) -> Reviewed:
    def in_words(review: Review) -> None:
        review.wordy = True
        act(review)

    if asked.preview:
        return reviewed(preview(act, asked.rulings), done=False)
    try:
        return reviewed(carry_out(in_words, asked.rulings, asked.token), done=True)
    except NeedsRuling:
        # A preview's token is the one to send back with the rulings.
        raise NeedsRuling(preview(act, asked.rulings)) from None
