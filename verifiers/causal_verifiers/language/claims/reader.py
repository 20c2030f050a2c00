"""Reads a completion's sentences in order, carrying what each leaves in hand for the next."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from causal_verifiers.language.claims import stance
from causal_verifiers.language.claims.claim import Calculation, Claim, Reading, Sentence, StatedValue
from causal_verifiers.language.claims.effort import Cost, Effort
from causal_verifiers.language.claims.equations import equations, leaves_out_conditions
from causal_verifiers.language.claims.graph_claims import GraphClaims
from causal_verifiers.language.claims.passages import Passage, passages
from causal_verifiers.language.claims.prose_numbers import changes, stated_in_words
from causal_verifiers.language.claims.topic import Topic
from causal_verifiers.language.claims.wording import Mentions, word_set
from causal_verifiers.problem import Problem
from causal_verifiers.queries import equivalence
from causal_verifiers.queries.do_calculus import DoCalculusStep
from causal_verifiers.queries.quantities import Chance

MAX_SENTENCE_CHARACTERS = 1_500

_WORD = re.compile(r"e\.g\.|[^\W\d]+|[?;]")
_NUMBER = re.compile(r"(?<![\w.])(?<![A-Za-z]=)\.?\d[\d.]*+")
_QUOTED = re.compile(r'"[^"]{1,400}"')
_NAMING_A_GROUP = word_set("with without among within group stratum naive crude unadjusted")
_STATES_A_RULE = re.compile(r"\b(?:says|states|formula|form|would be|not valid|invalid|fails|cannot|can't)\b")


class ClaimReader:
    """Reads completions to one problem. Without a problem, or a graph, it finds only arithmetic."""

    def __init__(self, problem: Problem | None) -> None:
        topic = Topic(problem) if problem and not problem.independences else None
        # A reply about an equivalence class speaks of graphs that have no names.
        is_class = (
            topic and topic.second_graph is None and type(topic.query).__module__ == equivalence.__name__
        )
        self.topic = None if is_class else topic
        self._mentions = Mentions(self.topic.problem.graph.nodes if self.topic else ())

    def sentences(self, completion: str, effort: Effort) -> Iterator[Sentence | None]:
        """Every sentence, with or without claims. None stands for what is too long to read."""
        about_graph = GraphClaims(self.topic, self._mentions, effort)
        suppositions = stance.Suppositions()
        carried = ""
        for passage in passages(completion):
            if not effort.spend(Cost.SENTENCE + min(len(passage.plain), MAX_SENTENCE_CHARACTERS)):
                return
            if len(passage.plain) > MAX_SENTENCE_CHARACTERS:
                yield None
                continue
            claims, unread = about_graph.read(passage)
            # A line that starts with "=" carries on from the one before.
            plain = carried + passage.plain if passage.plain.startswith(("=", "≈")) else passage.plain
            claims += self._equations(
                plain, len(plain) - len(passage.plain), about_graph.under_a_case, effort
            )
            carried = plain if len(plain) < MAX_SENTENCE_CHARACTERS else ""
            supposed = suppositions.cover(passage, unread)
            yield _sentence(passage, [claim for claim in claims if not supposed or _is_arithmetic(claim)])

    def _equations(self, plain: str, new_from: int, under_a_case: bool, effort: Effort) -> list[Claim]:
        if not any(map(str.isdigit, plain)) and "=" not in plain:
            return []
        if not effort.spend(new_from + Cost.NUMBER * len(_NUMBER.findall(plain))):
            return []
        plain = _QUOTED.sub(lambda quoted: "…" * len(quoted[0]), plain)
        claims: list[Claim] = []
        for start, end, reading in chain(equations(plain, self.topic), changes(plain)):
            if end <= new_from:
                continue
            if not effort.spend(Cost.READING + len(plain) // 8):  # it is weighed against the whole sentence
                return claims
            before, after = _WORD.findall(plain[:start].lower()), _WORD.findall(plain[end:].lower())
            claim = Claim((reading,), may_be_partial=self._is_in_a_group(reading, before))
            is_rule = isinstance(reading, DoCalculusStep) and (
                _STATES_A_RULE.search(plain)
                or stance.denies(before[before.index("so") :] if "so" in before else before)
            )
            stands = stance.is_own_view if _is_arithmetic(claim) else stance.is_asserted
            asserted = stands([*before, "", *after], len(before), len(before) + 1)
            if asserted and not is_rule:
                claims.append(claim)
        in_words = stated_in_words(plain, self.topic) if self.topic and not new_from else None
        if in_words:
            claims.append(replace(in_words, may_be_partial=True) if under_a_case else in_words)
        return claims

    def _is_in_a_group(self, reading: Reading, before: list[str]) -> bool:
        """As in "Among smokers: P(cancer) = 0.3", or the same under a heading."""
        if not isinstance(reading, StatedValue) or not self.topic:
            return False
        is_bare = isinstance(reading.quantity, Chance) and not (reading.quantity.given or reading.quantity.do)
        return not _NAMING_A_GROUP.isdisjoint(before) or (
            is_bare and leaves_out_conditions(reading, self.topic)
        )


def _is_arithmetic(claim: Claim) -> bool:
    """A sum is right or wrong whatever is being supposed."""
    return isinstance(claim.readings[0], Calculation) and claim.readings[0].relation not in "<>"


def _sentence(passage: Passage, claims: list[Claim]) -> Sentence:
    plain = passage.plain
    return Sentence(
        passage.text,
        tuple(claims),
        stance.admits_error(plain),
        stance.reconsiders(plain),
        stance.refutes(plain),
    )
