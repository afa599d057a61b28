"""How strong each team looks from its margins so far, and how unsure that still is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.season.ladder import Result

Floats = NDArray[np.float32]

# What is assumed until results say otherwise.
USUAL_GOALS = 4
ASSUMED_MATCHES = 6  # how many results the assumed luck of one match is worth
# These three are in units of that luck: the standard deviation of a margin.
HOME_EDGE = 0.15
USUAL_SPREAD = 0.55
SPREADS = np.geomspace(0.2, 3, 15)


class Strengths(NamedTuple):
    """A margin is the home team's strength less the away team's, plus the home edge, plus luck."""

    usual_score: float
    luck: float
    best_guess: NDArray[np.float64]  # each team's strength, and last the home edge
    doubt: NDArray[np.floating]  # a square root of their covariance

    def draw(self, chance: np.random.Generator, runs: int) -> Floats:
        """One set for each season, since a team that is better than it looks is so every week."""
        noise = chance.standard_normal((len(self.best_guess), runs))
        # Unlike @, einsum starts no threads.
        drawn = self.best_guess[:, None] + np.einsum("ij,jr->ir", self.doubt, noise)
        return np.asarray(drawn, np.float32)


def estimate(teams: Sequence[int], results: Sequence[Result], goal: int) -> Strengths:
    """A Bayesian linear fit, with the spread of strengths that best explains the margins."""
    index = {team: number for number, team in enumerate(teams)}
    size = len(teams) + 1
    meetings, leads, squares = np.zeros((size, size)), np.zeros(size), 0.0
    signs = np.array([1, -1, 1])
    for result in results:
        among = [index[result.home], index[result.away], size - 1]
        margin = result.home_total - result.away_total
        meetings[np.ix_(among, among)] += np.outer(signs, signs)
        leads[among] += signs * margin
        squares += margin**2
    scored = sum(result.home_total + result.away_total for result in results)
    usual_score = (scored + USUAL_GOALS * goal) / (2 * len(results) + 1)
    # If goals came at random, a score's variance would be its mean times a goal's worth.
    assumed = ASSUMED_MATCHES * 2 * usual_score * goal
    weight = ASSUMED_MATCHES + len(results)

    def fit(spread: float) -> tuple[float, Strengths]:
        prior = np.array([spread] * len(teams) + [HOME_EDGE]) ** 2
        covariance = np.linalg.inv(meetings + np.diag(1 / prior))
        best_guess = covariance @ leads
        variance = (assumed + squares - leads @ best_guess) / weight
        surprise = weight * np.log(variance) + np.log(prior).sum()
        surprise += (np.log(spread / USUAL_SPREAD) / 0.6) ** 2 - np.linalg.slogdet(covariance)[1]
        doubt = np.linalg.cholesky(variance * covariance)
        return surprise, Strengths(usual_score, float(variance**0.5), best_guess, doubt)

    return min(map(fit, SPREADS), key=lambda fitted: fitted[0])[1]
