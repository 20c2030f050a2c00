"""Names the topics, and gathers the subjects that are too rare to be topics of their own.

Most of what news says is said once, so subjects alone make a heap of unconnected pairs. Clustering those by
nearness gives topics whose names are untrue of half their members. Here a rare subject goes under a keyword
of its own instead, so that a topic's name is true of every phrase in it.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from causal_agent.knowledge.topics.change import Change
from causal_agent.knowledge.topics.keywords import Keyword
from causal_agent.knowledge.topics.subjects import Subject

FEWEST_SUBJECTS = 300  # a smaller graph can be read as it is
OWN_TOPIC_MENTIONS = 4
LEAST_FIT = 0.3
LONGEST_MASKED_NAME = 4  # words; a longer phrase that is alone in its topic is shown as it was written


@dataclass
class State:
    """A subject as it is, or rising, or falling, or lacking."""

    subject: int
    change: Change
    name: str  # of its shortest phrase
    wording: str  # its first span
    mentions: int = 0


class Names(NamedTuple):
    topic: str  # "rising prices"
    variable: str  # "prices", which a rise shares with a fall


def name_topics(states: Sequence[State], subjects: Sequence[Subject]) -> list[Names]:
    """For each state. States of one name are one topic."""
    mentions = Counter[int]()
    for state in states:
        mentions[state.subject] += state.mentions
    gathered = _gather(states, subjects, mentions) if len(subjects) >= FEWEST_SUBJECTS else {}
    names = []
    for number, state in enumerate(states):
        if word := gathered.get(number):
            names.append(Names(state.change.of(word), word))
        elif mentions[state.subject] == 1 and len(state.name.split()) > LONGEST_MASKED_NAME:
            names.append(Names(state.wording, state.wording))
        else:
            names.append(Names(state.name, subjects[state.subject].core))
    return names


def _gather(states: Sequence[State], subjects: Sequence[Subject], mentions: Counter[int]) -> dict[int, str]:
    """The word for each state that shares a keyword with another."""
    options = {
        number: [it for it in subjects[state.subject].keywords if it.fit >= LEAST_FIT]
        for number, state in enumerate(states)
        if mentions[state.subject] < OWN_TOPIC_MENTIONS or len(subjects[state.subject].core.split()) == 1
    }
    offered = Counter((it.term, states[number].change) for number, some in options.items() for it in some)
    members: dict[tuple[str, Change], list[tuple[int, Keyword]]] = defaultdict(list)
    for number, some in options.items():
        change = states[number].change
        if shared := [it for it in some if offered[it.term, change] > 1]:
            best = max(shared, key=lambda it: it.fit + 0.05 * min(offered[it.term, change], 8) ** 0.5)
            members[best.term, change].append((number, best))
    words = {}
    for group in members.values():
        if len(group) > 1:
            word = Counter(keyword.word for _, keyword in group).most_common(1)[0][0]
            words.update({number: word for number, _ in group})
    return words
