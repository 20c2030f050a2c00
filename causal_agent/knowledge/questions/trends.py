"""How often a topic's claims are made over time, as a share of all that was written then."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.questions.answers import Period
from causal_agent.knowledge.questions.links import grouped, key_of, link_keys, link_of, sentence_count
from causal_agent.knowledge.questions.search import Match
from causal_agent.knowledge.tables import CAUSE, EFFECT, PREVENTS, Mask, Numbers, Tables

MOST_PERIODS = 1000
COMFORTABLE_PERIODS = 36
LINKS_PER_PERIOD = 2
_EPOCH_YEAR, _EPOCH_WEEKDAY = 1970, 3


class Step(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"

    def numbers(self, days: NDArray[np.datetime64]) -> Numbers:
        """Consecutive periods have consecutive numbers. Weeks start on Monday."""
        if self in (Step.DAY, Step.WEEK):
            count = days.astype(np.int64)
            return count if self is Step.DAY else (count + _EPOCH_WEEKDAY) // 7
        return (
            days.astype("datetime64[M]").astype(np.int64)
            // {Step.MONTH: 1, Step.QUARTER: 3, Step.YEAR: 12}[self]
        )

    def label(self, number: int) -> str:
        match self:
            case Step.DAY:
                return str(np.datetime64(number, "D"))
            case Step.WEEK:
                return str(np.datetime64(7 * number - _EPOCH_WEEKDAY, "D"))
            case Step.MONTH:
                return str(np.datetime64(number, "M"))
            case Step.QUARTER:
                return f"{_EPOCH_YEAR + number // 4}-Q{number % 4 + 1}"
            case Step.YEAR:
                return str(_EPOCH_YEAR + number)


def finest_step(days: NDArray[np.datetime64]) -> Step:
    return next((step for step in Step if np.ptp(step.numbers(days)) < COMFORTABLE_PERIODS), Step.YEAR)


def periods_of(tables: Tables, match: Match, claims: Mask, articles: Mask, step: Step) -> list[Period]:
    """From the first of these articles to the last. They and the claims are all dated."""
    numbers = step.numbers(tables.article_days[articles])
    first = int(numbers.min())
    if np.ptp(numbers) >= MOST_PERIODS:
        raise KnowledgeError(
            f"That is more than {MOST_PERIODS:,} {step}s. Choose a longer step, or fewer dates."
        )
    volumes = np.bincount(numbers - first, tables.article_sentences[articles]).astype(int).tolist()
    period = np.where(claims, step.numbers(tables.day) - first, -1)
    of_effect = np.where(tables.relation == PREVENTS, 0, tables.direction[:, EFFECT])
    is_cause = match.score[:, CAUSE] > match.score[:, EFFECT]
    direction = np.where(is_cause, tables.direction[:, CAUSE], of_effect)

    edges = np.unique(link_keys(tables), return_inverse=True)[1]
    links = grouped(tables, claims, key_of(period, edges), match.score.max(1))
    period_of_link = period[links.claims[links.starts]]
    periods = []
    for index, volume in enumerate(volumes):
        own = np.flatnonzero(period == index)
        count = sentence_count(tables, own)
        strongest = np.flatnonzero(period_of_link == index)[:LINKS_PER_PERIOD]
        periods.append(
            Period(
                period=step.label(first + index),
                sentences=count,
                all_sentences=volume,
                per_thousand=round(1000 * count / volume, 2) if volume else None,
                rising=sentence_count(tables, own[direction[own] > 0]),
                falling=sentence_count(tables, own[direction[own] < 0]),
                links=[link_of(tables, links.group(number), 1) for number in strongest],
            )
        )
    return periods
