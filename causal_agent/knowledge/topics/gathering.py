"""Names the topics, and gathers the subjects that are too rare to be topics of their own.

Most of what news says is said once, so subjects alone make a heap of unconnected pairs. Clustering them all
by nearness connects the heap, with topics whose names are untrue of half their members. So this generalises
as little as it can. A rare subject goes under one of its own keywords if that plainly fits, or else only if
that joins two parts of the graph. As in Kruskal's algorithm, the best fits are taken first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from causal_agent.knowledge.topics.change import Change
from causal_agent.knowledge.topics.grammar import is_clause
from causal_agent.knowledge.topics.subjects import Subject
from causal_agent.knowledge.topics.words import terms_in

FEWEST_SUBJECTS = 300  # a smaller graph can be read as it is
OWN_TOPIC_MENTIONS = 4
# A keyword is taken at a plain fit; at a good one, if it joins two parts; at a fair one, if one of those is
# large; and at a weak one, only until the largest part has its share of the links.
PLAIN_FIT, GOOD_FIT, FAIR_FIT, WEAK_FIT = 1.2, 0.85, 0.75, 0.25
LARGE_SHARE, ENOUGH_SHARE = 0.05, 0.92
POPULARITY_WEIGHT = 0.03  # a keyword that few share costs two generalisations for one connection
LONGEST_MASKED_NAME = 3  # words; a longer phrase that is alone in its topic is shown as it was written


@dataclass
class State:
    """A subject as it is, or rising, or falling, or lacking."""

    subject: int
    change: Change
    name: str  # of its shortest phrase
    wording: str  # of its spans, or empty if they differ
    mentions: int = 0


class Names(NamedTuple):
    topic: str  # "rising prices"
    variable: str  # "prices", which a rise shares with a fall


def own_names(state: State, subject: Subject) -> Names:
    words = state.name.split()
    if state.wording and (len(words) > LONGEST_MASKED_NAME or is_clause(state.wording)):
        return Names(state.wording, subject.core if state.change.sign else state.wording)
    return Names(state.name, subject.core)


def name_topics(
    states: Sequence[State], subjects: Sequence[Subject], links: Iterable[tuple[int, int]]
) -> list[Names]:
    """For each state, given the pairs of states that claims link. States of one name are one topic."""
    names = [own_names(state, subjects[state.subject]) for state in states]
    if len(subjects) >= FEWEST_SUBJECTS:
        for (_, change), members in _Gathering(links).topics(_offers(states, subjects)).items():
            word = Counter(members.values()).most_common(1)[0][0]
            for number in members:
                names[number] = Names(change.of(word), word)
    return names


_Key = tuple[str, Change]


class _Offer(NamedTuple):
    fit: float
    state: int
    key: _Key
    word: str


def _offers(states: Sequence[State], subjects: Sequence[Subject]) -> list[_Offer]:
    """The best first. A subject that is often named takes no keyword but itself."""
    offers = [
        _Offer(fit, number, (word.removesuffix("s"), state.change), word)
        for number, state in enumerate(states)
        for word, fit in subjects[state.subject].keywords
        if fit >= WEAK_FIT
        and (state.mentions < OWN_TOPIC_MENTIONS or terms_in(word) == terms_in(subjects[state.subject].core))
    ]
    sharing = Counter(offer.key for offer in offers)
    return sorted(offers, key=lambda it: -it.fit - POPULARITY_WEIGHT * log(sharing[it.key]))


class _Gathering:
    def __init__(self, links: Iterable[tuple[int, int]]) -> None:
        self._neighbours: dict[int, set[int]] = defaultdict(set)
        self._parts = DisjointSet()
        pairs = dict.fromkeys(links)
        for cause, effect in pairs:
            for state, other in (cause, effect), (effect, cause):
                self._parts.add(state)
                self._neighbours[state].add(other)
            self._parts.merge(cause, effect)
        self._shares: dict[int, float] = defaultdict(float)  # of the links, by the root of each part
        for cause, _ in pairs:
            self._shares[self._parts[cause]] += 1 / len(pairs)
        self._largest_share = max(self._shares.values(), default=0)
        self._topics: dict[_Key, dict[int, str]] = {}
        self._waiting: dict[_Key, _Offer] = {}  # for a second subject with the same keyword
        self._placed: set[int] = set()

    def topics(self, offers: Sequence[_Offer]) -> dict[_Key, dict[int, str]]:
        """Each topic's states, with their words for it. A fit that is refused is tried again later."""
        for least in (FAIR_FIT, FAIR_FIT, WEAK_FIT, WEAK_FIT):
            for offer in offers:
                if offer.fit >= least and offer.state not in self._placed:
                    self._consider(offer)
        return self._topics

    def _consider(self, offer: _Offer) -> None:
        self._parts.add(offer.state)  # it may have been named only in denials
        members = self._topics.get(offer.key)
        if not members:
            first = self._waiting.get(offer.key)
            if not first or first.state in self._placed:
                self._waiting[offer.key] = offer
                return
            members = {first.state: first.word}
        founder = next(iter(members))
        roots = {self._parts[founder], self._parts[offer.state]}
        # The two ends of a claim stay apart, or its edge would vanish.
        is_apart = founder != offer.state and members.keys().isdisjoint(self._neighbours[offer.state])
        if is_apart and self._is_worth(offer.fit, [self._shares[root] for root in roots]):
            members[offer.state], self._topics[offer.key] = offer.word, members
            self._placed.update([founder, offer.state])
            share = sum(self._shares.pop(root) for root in roots)
            self._parts.merge(founder, offer.state)
            self._shares[self._parts[founder]] = share
            self._largest_share = max(self._largest_share, share)

    def _is_worth(self, fit: float, shares: list[float]) -> bool:
        """Whether to join the parts that have these shares, which may be one part."""
        if fit >= PLAIN_FIT or len(shares) == 1:
            return fit >= PLAIN_FIT
        is_large = max(shares) >= LARGE_SHARE and (fit >= FAIR_FIT or self._largest_share < ENOUGH_SHARE)
        return fit >= GOOD_FIT or is_large
