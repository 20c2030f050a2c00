"""Turns the network's answers for one sentence into relations."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from causal_agent.knowledge.extraction.relation import Relation, Span, agree

Array = NDArray[np.float32]
_LEAST_VOTE, _MOST_VOTES = 0.01, 48
_LONGEST_SIGNAL = 6  # tokens


class Answers(NamedTuple):
    starts: Array  # [token, role]: the chance that a cause, or an effect, starts here
    pointers: Array  # [token, role, bound, token]: the logits of that relation's bounds


def decode(answers: Answers, tokens: list[Span]) -> list[Relation]:
    """Each likely start votes for a relation, and votes for the same link add up.

    Where a span starts is often a toss-up ("in protest against", "against") when the link itself is sure.
    A link's confidence is the mean of its votes as seen from the cause and from the effect.
    """
    chances = answers.starts.ravel()
    tallies: dict[Relation, list[float]] = {}
    for index in np.argsort(-chances, kind="stable")[:_MOST_VOTES]:
        if chances[index] < _LEAST_VOTE:
            break
        token, role = divmod(int(index), 2)
        if not (spans := _likeliest_spans(answers.pointers[token, role], token, role)):
            continue
        cause, effect, *signal = ((tokens[first][0], tokens[last][1]) for first, last in spans)
        vote = Relation(cause, effect, signal[0] if signal else None)
        link = next((it for it in tallies if agree(it, vote)), vote)
        tallies.setdefault(link, [0.0, 0.0])[role] += float(chances[index])
    return [
        replace(link, confidence=sum(min(it, 1.0) for it in votes) / 2) for link, votes in tallies.items()
    ]


def _likeliest_spans(pointers: Array, token: int, role: int) -> list[Span] | None:
    """The first and last tokens of a cause and an effect that do not overlap, and of the signal, if any."""
    length = pointers.shape[1]
    places = np.arange(length)
    is_word = (places > 0) & (places < length - 1)
    is_span = (places[:, None] <= places) & is_word[:, None] & is_word
    scores = np.where(is_span, pointers[0::2, :, None] + pointers[1::2, None, :], -np.inf)
    own, other = scores[role, token], scores[1 - role]
    # If the other span comes later, this one must end short of it.
    best_end_before = np.concatenate([[-np.inf], np.maximum.accumulate(own)[:-1]])
    joint = other + np.where(places > token, best_end_before, own.max())[:, None]
    joint[: token + 1, token:] = -np.inf
    if joint.max() == -np.inf:
        return None
    first, last = divmod(int(joint.argmax()), length)
    spans = [(token, int(own[: first if first > token else length].argmax())), (first, last)]
    # A signal stands at the start of one of the spans, or in the gap between them.
    (opening, gap), (second, _) = sorted(spans)
    is_near = (abs(places - opening) <= _LONGEST_SIGNAL) & (places <= opening + 1)
    is_near |= (places >= min(gap, second - _LONGEST_SIGNAL)) & (places <= second + 2)
    signals = np.where(is_near[:, None] & (places - places[:, None] < _LONGEST_SIGNAL), scores[2], -np.inf)
    has_signal = signals.max() > pointers[4, 0] + pointers[5, 0]
    return [spans[role], spans[1 - role], *([divmod(int(signals.argmax()), length)] if has_signal else [])]
