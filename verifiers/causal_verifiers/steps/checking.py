"""Judges each claim of a completion, and forgives the slips that the completion itself corrects."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, pairwise, product

from causal_verifiers.answers import Answer
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.language.claims import ClaimReader
from causal_verifiers.language.claims.claim import (
    Calculation,
    Claim,
    InGraph,
    Likeness,
    Membership,
    Reading,
    Sentence,
    StatedValue,
)
from causal_verifiers.language.claims.effort import MAX_EFFORT, Cost, Effort
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.do_calculus import DoCalculusStep
from causal_verifiers.queries.paths import IsPath
from causal_verifiers.queries.structure import Causes
from causal_verifiers.queries.would_hold import WouldHold
from causal_verifiers.solution import Solution
from causal_verifiers.steps.deciding import decides
from causal_verifiers.steps.step import Reasoning, Step
from causal_verifiers.steps.truth import Truth, truth_of

MAX_CHARACTERS = 100_000
MAX_SLIPS = 2  # false claims taken back; past that, the true ones may be found by trying every claim
_SYMBOL = re.compile(r"\b(?!(?:p|do|sum_\w*)\b)[^\W\d]\w*+['*]*+")
_LISTS_PATHS = re.compile(r"(?:Count|IsAnswer)\(query=Paths\(")
_MAX_CUTS = 3
_NEARBY = 3  # sentences between a slip and the words that take it back


@dataclass
class _Checked:
    place: int
    claim: Claim
    truth: Truth
    about: frozenset[object]  # its variables, or the numbers that it works from


class StepChecker:
    """Checks any number of completions to one solved question."""

    def __init__(self, solution: Solution) -> None:
        self._problem = solution.problem if solution.status in ("solved", "undetermined") else None
        self._reader = ClaimReader(self._problem)

    def check(self, completion: str, right_answer: Answer | None) -> Reasoning:
        """`right_answer` is the completion's own answer, if that is right.

        A completion that passes a limit is checked up to it, and is never decisive.
        """
        effort = Effort()
        truths = _Truths(self._problem, effort)
        sentences: list[Sentence] = []
        checked: list[_Checked] = []
        whole = len(completion) <= MAX_CHARACTERS
        for sentence in self._reader.sentences(completion if whole else _whole_lines(completion), effort):
            if sentence is None:
                whole = False
                continue
            for claim in sentence.claims:
                if truth := truths.of_claim(claim):
                    checked.append(_Checked(len(sentences), claim, truth, _about(truth.reading)))
            sentences.append(sentence)
        kept = list(_standing(checked, sentences, truths, right_answer is not None))
        first_false: dict[int, Truth] = {}
        for entry in kept:
            if first_false.setdefault(entry.place, entry.truth).holds and not entry.truth.holds:
                first_false[entry.place] = entry.truth
        steps = tuple(Step(sentences[place].text, t.holds, t.prove) for place, t in first_false.items())
        topic, is_guessing = self._reader.topic, len(checked) - len(kept) + truths.passed_over > MAX_SLIPS
        if topic is None or right_answer is None or is_guessing or not whole or effort.is_used_up:
            return Reasoning(steps)
        facts = _facts(kept, checked, sentences)
        return Reasoning(steps, bool(facts) and decides(topic, facts, right_answer))


def _facts(kept: list[_Checked], checked: list[_Checked], sentences: list[Sentence]) -> list[Reading]:
    """The true claims that the reply stands by, once for each sentence that makes them."""
    slips = {entry.place for entry in checked if not entry.truth.holds}
    withdrawn = {
        place
        for place, (own, following) in enumerate(pairwise(sentences))
        if following.admits_error and not own.admits_error and slips.isdisjoint((place - 1, place))
    }
    stated = [entry for entry in kept if entry.truth.holds and entry.place not in withdrawn]
    return list({(entry.place, repr(entry.truth.reading)): entry.truth.reading for entry in stated}.values())


def _whole_lines(completion: str) -> str:
    return completion[:MAX_CHARACTERS].rpartition("\n")[0]


class _Truths:
    """Solves each distinct reading once, within the limits."""

    def __init__(self, problem: Problem | None, effort: Effort) -> None:
        self._problem, self._effort = problem, effort
        self._known: dict[str, Truth | None] = {}
        self.passed_over = 0  # false claims about the graph that were hedged too much to be flagged

    def of_claim(self, claim: Claim) -> Truth | None:
        """A true reading if there is one, else the first false one; None if it cannot be called false."""
        judged = [(reading, self.of(reading)) for reading in claim.readings]
        truths = [truth for _, truth in judged if truth]
        true = next((truth for truth in truths if truth.holds), None)
        unsettled = any(not truth and isinstance(r, WouldHold | StatedValue) for r, truth in judged)
        if true or not truths or unsettled or claim.may_be_partial:
            is_a_value = isinstance(claim.readings[0], WouldHold | StatedValue)
            self.passed_over += bool(truths) and not true and not is_a_value
            return true
        for truth in map(self.of, _with_arrows_cut(claim)):
            if self._effort.is_used_up or (truth and truth.holds):
                return truth
        return None if self._effort.is_used_up else truths[0]

    def of(self, reading: Reading) -> Truth | None:
        if isinstance(reading, Calculation | Membership):
            return truth_of(reading, self._problem)
        key = repr(reading)
        if not self._effort.spend(Cost.LOOKUP if key in self._known else self._cost_of(reading, key)):
            return None
        if key not in self._known:
            try:
                self._known[key] = truth_of(reading, self._problem)
            except PastLimit:  # each such search takes a second or so
                self._effort.spend(MAX_EFFORT)
        return self._known.get(key)

    def _cost_of(self, reading: Reading, written: str) -> int:
        if self._problem is None:
            return Cost.LOOKUP
        graph, cost = self._problem.graph, Cost.QUERY + len(written) // 20
        edges = len(graph.edges) + len(graph.bidirected)
        if isinstance(reading, DoCalculusStep):  # it fills a table that doubles with each symbol
            symbols = set(_SYMBOL.findall(f"{reading.before} {reading.after}".lower()))
            cost = Cost.FORMULA + (1 << len(symbols)) // 50 + 5 * edges
        elif isinstance(reading, IsPath) or (isinstance(reading, Causes) and reading.route == "direct"):
            edges = 0  # it needs no search
        elif _LISTS_PATHS.search(written):  # their number may double with each loop
            cost += min(1 << max(edges - len(graph.nodes), 0), Cost.LISTING)
        return (cost + edges + len(self._problem.probabilities) * 5) << len(self._problem.doubts)


def _with_arrows_cut(claim: Claim) -> Iterator[InGraph]:
    """The claim's readings in each graph that the reply may have made, fewest cuts first."""
    cuts = list(product(claim.about_cut_graph, (True, False)))
    for chosen in chain.from_iterable(combinations(cuts, size) for size in range(1, _MAX_CUTS + 1)):
        into, out_of = (tuple(name for name, way in chosen if way == side) for side in (True, False))
        for reading in claim.readings + claim.unconditioned:
            if isinstance(reading, InGraph):
                yield InGraph(
                    reading.query, reading.cut_into + into, reading.cut_out_of + out_of, reading.second
                )
            elif isinstance(reading, Query):
                yield InGraph(reading, into, out_of)


def _about(reading: Reading) -> frozenset[object]:
    if isinstance(reading, Calculation):
        return frozenset([*reading.operands, reading.value])
    if isinstance(reading, Membership):
        return frozenset([reading.variable])
    if isinstance(reading, Likeness):
        return frozenset(reading.features)
    if isinstance(reading, InGraph):
        return _about(reading.query)
    query: Query = reading.quantity if isinstance(reading, StatedValue) else reading
    return frozenset(query.variables()) or frozenset([type(query)])


def _standing(
    checked: list[_Checked], sentences: list[Sentence], truths: _Truths, answered_rightly: bool
) -> Iterator[_Checked]:
    """The claims, without the false ones that were taken back or were said of no conditioning."""
    corrected: set[frozenset[object]] = set()  # what later claims put right after a change of mind
    conditioned: set[object] = set()  # variables of later claims that deal with the conditioning set
    standing: list[_Checked] = []
    for index in reversed(range(len(checked))):
        entry = checked[index]
        if entry.truth.holds:
            before = sentences[max(entry.place - 2, 0) : entry.place + 1]
            if any(sentence.admits_error or sentence.reconsiders for sentence in before):
                corrected.add(entry.about)
        elif entry.about in corrected or _taken_back(entry, checked[index + 1 : index + 12], sentences):
            continue
        elif any(truth and truth.holds for truth in map(truths.of, entry.claim.unconditioned)):
            comes_to_it = len(conditioned & entry.about) > 1
            if comes_to_it or (answered_rightly and not entry.claim.firm):
                continue
        if entry.claim.states_condition or (entry.claim.unconditioned and entry.truth.holds):
            conditioned |= entry.about
        standing.append(entry)
    return reversed(standing)


def _taken_back(slip: _Checked, following: list[_Checked], sentences: list[Sentence]) -> bool:
    """Whether an admission comes soon after, or a second thought with a true claim on the same matter."""
    reading, after = slip.truth.reading, sentences[slip.place + 1 : slip.place + 2]
    if isinstance(reading, Calculation) and reading.relation in "<>" and any(s.refutes for s in after):
        return True  # "0.2 < 0.15. False." tests the comparison
    for place in range(slip.place, min(slip.place + _NEARBY + 1, len(sentences))):
        sentence = sentences[place]
        soon = [later for later in following if place <= later.place <= place + 2]
        mended = any(later.truth.holds and later.about & slip.about for later in soon)
        if sentence.admits_error and (
            mended or place == slip.place + 1 or (place == slip.place and not soon)
        ):
            return True
        if sentence.reconsiders and mended and (place > slip.place or soon[0].place == place):
            return True
    return False
