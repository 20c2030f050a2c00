"""Names the topics, and gathers the subjects that are too rare to be topics of their own.

Most of what news says is said once, so subjects alone make a heap of unconnected pairs. Clustering them all
by nearness connects the heap, with topics whose names are untrue of half their members. So this generalises
as little as it can. A rare subject goes under one of its own keywords if that fits well, or else only if
that joins two parts of the graph. As in Kruskal's algorithm, the best fits are taken first. What is still
apart after that may go into a loose topic, whose name says only what its members mention.
"""

import calendar
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from causal_agent.knowledge.topics.change import LOOSE, Change
from causal_agent.knowledge.topics.events import FAMILIES, KINDS, VAGUE
from causal_agent.knowledge.topics.grammar import is_clause
from causal_agent.knowledge.topics.keywords import Keyword
from causal_agent.knowledge.topics.subjects import Subject
from causal_agent.knowledge.topics.words import terms_in

FEWEST_SUBJECTS = 300  # a smaller graph can be read as it is
OWN_TOPIC_MENTIONS = 4
# A keyword is taken at a plain fit; at a good one, if it joins two parts; at a fair one, if one of those is
# large; and at a weak one, only until the largest part has its share of the links. So is a loose topic.
PLAIN_FIT, GOOD_FIT, FAIR_FIT, WEAK_FIT = 1.2, 0.85, 0.75, 0.4
WEAK_FIT_OF_A_NOUN = 0.6  # one that is no kind of event stands for its phrase less often
LARGE_SHARE, ENOUGH_SHARE = 0.05, 0.92
POPULARITY_WEIGHT = 0.03  # a keyword that few share costs two generalisations for one connection
_NAME = re.compile(r"(?<=\s)[A-Z][A-Za-z]{2,}(?: [A-Z][a-z]+)*\b")
_TIMES = {*calendar.month_name, *calendar.day_name}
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
    label: str  # for answers: the topic's name if that fits well, or else the state's own


def own_names(state: State, subject: Subject) -> Names:
    words = state.name.split()
    if state.wording and (len(words) > LONGEST_MASKED_NAME or is_clause(state.wording)):
        return Names(state.wording, subject.core if state.change.sign else state.wording, state.wording)
    events = (word for word, fit in subject.keywords if word in KINDS and fit >= GOOD_FIT)
    if not state.change.sign and is_clause(subject.core) and (event := next(events, None)):
        return Names(event, event, event)  # without its names, a clause may be only "left dead"
    return Names(state.name, subject.core, state.name)


def name_topics(
    states: Sequence[State], subjects: Sequence[Subject], links: Iterable[tuple[int, int]]
) -> list[Names]:
    """For each state, given the pairs of states that claims link. States of one name are one topic."""
    names = [own_names(state, subjects[state.subject]) for state in states]
    if len(subjects) < FEWEST_SUBJECTS:
        return names
    for key, members in _Gathering(len(states), links).topics(_offers(states, subjects)).items():
        word = Counter(offer.word for offer in members.values()).most_common(1)[0][0]
        topic = f"{LOOSE} {word}" if key.is_loose else key.change.of(word)
        for number, offer in members.items():
            is_plain = offer.fit >= GOOD_FIT
            names[number] = Names(topic, word, topic) if is_plain else names[number]._replace(topic=topic)
    return names


class _Key(NamedTuple):
    word: str
    change: Change
    is_loose: bool


class _Offer(NamedTuple):
    fit: float
    state: int
    key: _Key
    word: str


def _offers(states: Sequence[State], subjects: Sequence[Subject]) -> list[_Offer]:
    """The best first."""
    offers = []
    for number, state in enumerate(states):
        subject = subjects[state.subject]
        for word, fit in _true_names(state, subject):
            offers.append(_Offer(fit, number, _Key(_singular(word), state.change, False), word))
        for word, fit in _things_mentioned(state, subject):
            offers.append(_Offer(fit, number, _Key(_singular(word), Change.NONE, True), word))
    sharing = Counter(offer.key for offer in offers)
    return sorted(
        offers, key=lambda it: (it.key.is_loose, -it.fit - POPULARITY_WEIGHT * log(sharing[it.key]))
    )


def _singular(word: str) -> str:
    return word.lower().removesuffix("s")


def _true_names(state: State, subject: Subject) -> Iterator[Keyword]:
    """A subject that is often named takes none but its own."""
    if len(subject.core.split()) <= 2 and not is_clause(subject.core):
        yield Keyword(subject.core, PLAIN_FIT)
    for word, fit in subject.keywords:
        is_free = state.mentions < OWN_TOPIC_MENTIONS or terms_in(word) == terms_in(subject.core)
        if is_free and fit >= (WEAK_FIT if word in KINDS and word not in VAGUE else WEAK_FIT_OF_A_NOUN):
            yield Keyword(word, fit)


def _things_mentioned(state: State, subject: Subject) -> Iterator[Keyword]:
    """For a loose topic, which takes no rise and no fall. Their fits are all below a weak one."""
    if state.mentions < OWN_TOPIC_MENTIONS and state.change in (Change.NONE, Change.LACK):
        for word, fit in subject.keywords:
            if fit > 0 and word not in VAGUE and word not in FAMILIES:
                yield Keyword(word, WEAK_FIT * fit / (1 + fit))
        yield from (Keyword(name, 0) for name in _NAME.findall(state.wording) if name not in _TIMES)


class _Gathering:
    def __init__(self, states: int, links: Iterable[tuple[int, int]]) -> None:
        self._neighbours: dict[int, set[int]] = defaultdict(set)
        self._parts = DisjointSet(range(states))
        pairs = dict.fromkeys(links)
        for cause, effect in pairs:
            for state, other in (cause, effect), (effect, cause):
                self._neighbours[state].add(other)
            self._parts.merge(cause, effect)
        self._shares: dict[int, float] = defaultdict(float)  # of the links, by the root of each part
        for cause, _ in pairs:
            self._shares[self._parts[cause]] += 1 / len(pairs)
        self._largest_share = max(self._shares.values(), default=0)
        self._topics: dict[_Key, dict[int, _Offer]] = {}
        self._waiting: dict[_Key, _Offer] = {}  # for a second subject with the same keyword
        self._placed: set[int] = set()

    def topics(self, offers: Sequence[_Offer]) -> dict[_Key, dict[int, _Offer]]:
        """Each topic's states, with the offers that they took. A fit that is refused is tried again later."""
        for least in (FAIR_FIT, FAIR_FIT, WEAK_FIT, WEAK_FIT, 0, 0):
            for offer in offers:
                if offer.fit >= least and offer.state not in self._placed:
                    self._consider(offer)
        return self._topics

    def _consider(self, offer: _Offer) -> None:
        members = self._topics.get(offer.key)
        if not members:
            first = self._waiting.get(offer.key)
            if not first or first.state in self._placed:
                self._waiting[offer.key] = offer
                return
            members = {first.state: first}
        founder = next(iter(members))
        roots = {self._parts[founder], self._parts[offer.state]}
        # The two ends of a claim stay apart, or its edge would vanish.
        is_apart = founder != offer.state and members.keys().isdisjoint(self._neighbours[offer.state])
        if is_apart and self._is_worth(offer.fit, [self._shares[root] for root in roots]):
            members[offer.state], self._topics[offer.key] = offer, members
            self._placed.update([founder, offer.state])
            self._join(founder, offer.state)

    def _join(self, first: int, second: int) -> None:
        share = sum(self._shares.pop(root, 0) for root in {self._parts[first], self._parts[second]})
        self._parts.merge(first, second)
        self._shares[self._parts[first]] = share
        self._largest_share = max(self._largest_share, share)

    def _is_worth(self, fit: float, shares: list[float]) -> bool:
        """Whether to join the parts that have these shares, which may be one part."""
        if fit >= PLAIN_FIT or len(shares) == 1:
            return fit >= PLAIN_FIT
        is_large = max(shares) >= LARGE_SHARE and (fit >= FAIR_FIT or self._largest_share < ENOUGH_SHARE)
        return fit >= GOOD_FIT or is_large
