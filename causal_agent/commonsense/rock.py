"""ROCK (Zhang, Zhang, Su and Roth 2022): is the effect likelier after the cause than after a matched rival?

Covariates are what may have come before the cause, and interventions are what may have happened in its
place. An intervention is matched if the covariates lead to it about as readily as to the cause.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log
from statistics import fmean
from typing import Literal, NamedTuple, Protocol

import numpy as np

from causal_agent.commonsense.events import Pair
from causal_agent.commonsense.judge import Estimate, Judge

NO_EVENT = ""
_SAME_EVENT = 1e-8
_LEAST_CHANCE = 1e-12

# f(A, B): how well "A came before B" reads.
Precedence = Mapping[Pair, float]


class Surroundings(NamedTuple):
    covariates: list[str]
    interventions: list[str]


class EventModels(Protocol):
    def surroundings(self, events: Sequence[str]) -> list[Surroundings]: ...

    def precedence(self, pairs: Sequence[Pair]) -> Precedence: ...


@dataclass(frozen=True)
class RockSettings:
    """The letters are the paper's names for its switches. `fewest_matches` and the "log" outcome are ours."""

    epsilon: float = 0.4
    fewest_matches: int = 3  # the nearest interventions are kept even beyond epsilon
    norm: Literal[1, 2] = 2
    normalise_scores: bool = False  # S
    normalise_propensities: bool = False  # Q
    match_directly: bool = False  # D
    earlier_covariates_only: bool = False  # F
    outcome: Literal["log", "precedence", "co-occurrence", "share"] = "log"  # the last two are C and E


class Rock(Judge):
    name = "rock"

    def __init__(self, models: EventModels, settings: RockSettings | None = None) -> None:
        self._models = models
        self._settings = settings or RockSettings()

    def _estimate(self, pairs: Sequence[Pair]) -> list[Estimate]:
        cases = list(zip(pairs, self._models.surroundings([pair.cause for pair in pairs]), strict=True))
        f = self._models.precedence([needed for case in cases for needed in self._needs(*case)])
        return [self._effect(pair, around, f) for pair, around in cases]

    def _needs(self, pair: Pair, around: Surroundings) -> list[Pair]:
        """Where f is needed, so that the models can be asked once. Only some switches need reverses."""
        settings, events = self._settings, [pair.cause, *around.interventions]
        outcomes = [Pair(event, pair.effect) for event in (*events, *around.covariates)]
        if settings.outcome in ("co-occurrence", "share"):
            outcomes += [it.reversed() for it in outcomes]
        if settings.normalise_scores:
            events.append(NO_EVENT)
        propensities = [Pair(covariate, event) for covariate in around.covariates for event in events]
        if settings.normalise_scores or settings.earlier_covariates_only:
            propensities += [it.reversed() for it in propensities]
        return outcomes + propensities

    def _effect(self, pair: Pair, around: Surroundings, f: Precedence) -> Estimate:
        settings, (covariates, rivals) = self._settings, around
        if settings.earlier_covariates_only:
            covariates = [it for it in covariates if f[Pair(it, pair.cause)] > f[Pair(pair.cause, it)]]
        distances = self._distances(pair.cause, covariates, rivals, f) if covariates else {}
        nearest = sorted((it for it in distances if distances[it] > _SAME_EVENT), key=distances.__getitem__)
        within = sum(distances[rival] < settings.epsilon for rival in nearest)
        matched = nearest[: max(within, settings.fewest_matches)]
        outcomes = {it: self._outcome(Pair(it, pair.effect), f) for it in (pair.cause, *rivals, *covariates)}

        def gain_over(events: list[str]) -> float:
            return outcomes[pair.cause] - (fmean(outcomes[event] for event in events) if events else 0)

        return Estimate(
            # A logarithm says nothing by itself, so with no match it is set against every intervention.
            gain_over(matched or (rivals if settings.outcome == "log" else [])),
            {
                "covariates": covariates,
                "matched_interventions": [
                    {"event": it, "distance": distances[it], "outcome": outcomes[it]} for it in matched
                ],
                "unmatched_interventions": [rival for rival in rivals if rival not in matched],
                "baselines": {
                    "temporal": gain_over([]),
                    "unbalanced": gain_over(rivals),
                    "misspecified": gain_over(covariates),
                },
            },
        )

    def _distances(
        self, cause: str, covariates: list[str], rivals: list[str], f: Precedence
    ) -> dict[str, float]:
        """How far each rival's temporal propensities are from the cause's."""
        settings = self._settings
        scores = np.array(
            [[self._score(Pair(x, event), f) for x in covariates] for event in (cause, *rivals)]
        )
        if not settings.match_directly:
            if settings.normalise_propensities:
                totals = scores.sum(axis=1, keepdims=True)
                scores = scores / np.where(totals > 0, totals, 1)
            scores = scores / np.where(scores[0] > 0, scores[0], scores[0].mean() or 1)
        distances = np.linalg.norm(scores[1:] - scores[0], settings.norm, axis=1) / len(covariates)
        return dict(zip(rivals, distances.tolist(), strict=True))

    def _score(self, pair: Pair, f: Precedence) -> float:
        if self._settings.match_directly or not self._settings.normalise_scores:
            return f[pair]
        alone = Pair(pair.cause, NO_EVENT)
        return f[pair] / (f[pair] + f[pair.reversed()] + f[alone] + f[alone.reversed()] or 1)

    def _outcome(self, pair: Pair, f: Precedence) -> float:
        match self._settings.outcome:
            case "log":
                return log(max(f[pair], _LEAST_CHANCE))
            case "precedence":
                return f[pair]
            case "co-occurrence":
                return (f[pair] + f[pair.reversed()]) / 2
            case "share":
                return f[pair] / (f[pair] + f[pair.reversed()] or 1)
