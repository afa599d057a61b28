"""What an act changes, and what it makes untrue, for a commissioner to see and rule on first.

A preview runs the real act and rolls it back, so the two cannot disagree.
"""

import hashlib
from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from engine.errors import Refusal, Stale


class Problem(NamedTuple):
    key: str  # the same from one run to the next
    text: str
    rulings: Mapping[str, str]  # each key with what it would do
    ruling: str  # the one chosen, if any


class Review:
    def __init__(self, rulings: Mapping[str, str] | None = None, *, wordy: bool = True) -> None:
        self.rulings = rulings or {}
        self.wordy = wordy  # false where nobody will read the changes, so they need not be worded
        self.changes: dict[str, list[str]] = {}  # by heading
        self.problems: list[Problem] = []
        self.token = ""  # given back with the rulings, it shows that nothing has moved since
        self.by: User | None = None
        self.reason = ""
        self.act = ""  # names the act, for a ruling to keep
        self.undoes = ""  # the act whose rulings this one takes back

    def change(self, heading: str, text: str) -> None:
        self.changes.setdefault(heading, []).append(text)

    def ask(self, key: str, text: str, rulings: Mapping[str, str]) -> str:
        """Lists a problem, and gives the ruling on it. With none yet, the act will not be kept."""
        ruling = self.rulings.get(key, "")
        problem = Problem(key, text, rulings, ruling if ruling in rulings else "")
        self.problems.append(problem)
        return problem.ruling

    @property
    def unruled(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.ruling]

    def digest(self) -> str:
        seen = self.changes, [(problem.key, problem.text) for problem in self.problems]
        return hashlib.sha256(repr(seen).encode()).hexdigest()[:32]


class NeedsRuling(Refusal):
    def __init__(self, review: Review) -> None:
        texts = " ".join(problem.text for problem in review.unruled)
        super().__init__(f"A commissioner must rule on this first. {texts}")
        self.review = review


Act = Callable[[Review], object]


def preview(act: Act, rulings: Mapping[str, str] | None = None) -> Review:
    """What the act would do. Nothing is kept."""
    review = _rehearse(act, Review())
    token = review.digest()
    if rulings:
        review = _rehearse(act, Review(rulings))
    review.token = token
    return review


@transaction.atomic
def carry_out(
    act: Act, rulings: Mapping[str, str] | None = None, token: str | None = None
) -> Review:
    """Does the act, if every problem has a ruling and the preview with this `token` still holds."""
    # A token is of the act with no rulings, since they are picked after it is shown.
    unruled = _rehearse(act, Review()) if rulings and token is not None else None
    review = Review(rulings, wordy=token is not None)
    act(review)
    review.token = (unruled or review).digest()
    if token is not None and token != review.token:
        raise Stale("Something has changed since that preview, so nothing was done. Look again.")
    if review.unruled:
        raise NeedsRuling(review)
    return review


@transaction.atomic
def _rehearse(act: Act, review: Review) -> Review:
    act(review)
    transaction.set_rollback(True)
    return review
