"""The claims that one sentence makes about the graph."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import cast

from causal_verifiers.axioms.paths import flaw_in
from causal_verifiers.graph.path import Path
from causal_verifiers.language.claims import stance
from causal_verifiers.language.claims.claim import Claim, InGraph, Likeness, Reading
from causal_verifiers.language.claims.clauses import JOINTS, Chain, Clause, chains, clauses
from causal_verifiers.language.claims.effort import Cost, Effort
from causal_verifiers.language.claims.passages import Passage
from causal_verifiers.language.claims.pronouns import Pronouns
from causal_verifiers.language.claims.scene import Memory, Scene, readings
from causal_verifiers.language.claims.topic import Topic
from causal_verifiers.language.claims.wording import VARIABLE, Mentions, Words, word_set
from causal_verifiers.language.question.constructions.questions import all_of
from causal_verifiers.language.question.sentence import NUMBER
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.paths import IsPath
from causal_verifiers.queries.structure import Causes, Joined
from causal_verifiers.queries.would_hold import WouldHold

_MAX_CUT = 4
_LONGEST_CASE = 6  # words at the start of a heading
_TAKING_A_CASE = word_set("take try set fix consider let with had among within")
_NAMING_A_CASE = _TAKING_A_CASE | word_set("= without for when given under in")
_LINKING = word_set("so , and but that this means it follows finally")

_CONDITIONING = word_set("""
    given condition conditioning conditioned conditional adjust adjusting adjusted adjustment control
    controlling controlled observe observing knowing holding fixing stratifying stratum within {
""")
_BESIDE_A_CHAIN = JOINTS | word_set("""
    the a an path paths chain chains edge edges arrow arrows link links trail route fork collider structure
    graph is are was have has gives give yields get us given that contains includes forms form via through
    along on in with from of namely blocks closes opens holds exists remains stays follow following see know
    only just both plus mean meant here by at where to [ ] { } | passes goes runs carries transmits shuts
    leaves keeps unblocks
""")
_ABOUT_A_REAL_PATH = word_set("""
    blocked open closed block blocks close closes collider active conditioned intercept carries
""")
_SHORTHAND = word_set("""
    so effect transitivity transitively indirect indirectly overall relationship through via gives yields
    implies means combined combining
""")
_STRUCTURAL = word_set("""
    direct directly edge edges arrow arrows path paths parent parents child children ancestor ancestors
    descendant descendants confounder confounders mediator collider
""")
_STATISTICAL = word_set("""
    independent dependent depend depends associated correlated uncorrelated correlates unaffected only sole
    sufficient enough valid
""")
_NAMING_A_CUT_GRAPH = frozenset([("do", "("), ("g", "{"), ("graph", "where"), ("graph", "without")])
_SWITCHED = word_set("active inactive activates activated")
_STATUS = word_set("blocked blocks closed closes open opens cut shut shuts")
_OTHER_GRAPH = re.compile(r"\b(?:second|other|another|new|different) (?:graph|DAG|model|diagram)\b")
_FIRM = re.compile(r"\b(?:remains?|stays?|still)\b", re.IGNORECASE)


class GraphClaims:
    """Reads the sentences of one completion, in order."""

    def __init__(self, topic: Topic | None, mentions: Mentions, effort: Effort) -> None:
        self._topic, self._mentions, self._effort = topic, mentions, effort
        self._parsed: set[tuple[str, ...]] = set()
        rules = topic.rules if topic else []
        cut = (name for rule in rules for name in rule.cut_into + rule.cut_out_of)
        self._memory = Memory(effort, cut=tuple(dict.fromkeys(cut))[:_MAX_CUT])
        self.under_a_case = False  # as after "With B present:" or "Take C=1."
        self._pronouns = Pronouns()
        self._since_path = 0

    def read(self, passage: Passage) -> tuple[list[Claim], list[str]]:
        """The sentence's claims, and its words with blanks wherever a claim was read."""
        sentence = self._mentions.words(passage.plain, self._memory.letters)
        unread, topic = list(sentence.words), self._topic
        if topic is None or (topic.second_graph is None and _OTHER_GRAPH.search(passage.plain)):
            return [], unread
        found = clauses(sentence, self._effort, self._parsed)
        for start, end, _, _ in found:
            unread[start:end] = [""] * (end - start)
        self._note_setting(sentence, unread, topic)
        written = list(chains(sentence))
        self._since_path += 1
        claims = []
        # Each claim is weighed against the whole sentence.
        if not self._effort.spend((len(found) + len(written)) * (Cost.READING + len(unread) // 8)):
            return [], unread
        for clause in [*found, None]:
            while written and (clause is None or written[0].start < clause.end):
                chain = written.pop(0)
                self._note_path(chain.path, topic)
                if label := _label_of(chain, sentence):
                    self._memory.labelled[label] = chain.path
                if topic.second_graph is None and _is_stated(chain, sentence.words, unread):
                    claims += self._chain_claim(chain, sentence.words, topic)
            if clause:
                referents = self._pronouns.referents(clause, sentence, unread)
                if _stands_alone(clause, unread):
                    claims += self._clause_claim(clause, referents, sentence, unread, topic, passage)
                self._note_condition(clause.words)
        self._pronouns.end_sentence(sentence, unread)
        self._note_case(passage, sentence, unread)
        return claims, unread

    def _note_setting(self, sentence: Words, unread: list[str], topic: Topic) -> None:
        """Notes conditioning and surgery in the words that were not read, so as to allow for them."""
        rest = Words(sentence.tokens, tuple(unread))
        self._note_condition(rest)
        if stance.cuts_arrows(unread) or not _NAMING_A_CUT_GRAPH.isdisjoint(pairwise(unread)):
            self._note_cut([*topic.x, *sentence.variables()])

    def _note_case(self, passage: Passage, sentence: Words, unread: list[str]) -> None:
        names_a_case = VARIABLE in unread and not _NAMING_A_CASE.isdisjoint(sentence.words[:_LONGEST_CASE])
        if passage.is_heading:
            self.under_a_case = names_a_case
        elif names_a_case and sentence.words[0] in _TAKING_A_CASE:
            self.under_a_case = True

    def _note_cut(self, names: Sequence[str]) -> None:
        self._memory.cut = tuple(dict.fromkeys([*names, *self._memory.cut]))[:_MAX_CUT]

    def _note_condition(self, part: Words) -> None:
        start = next((i for i, word in enumerate(part.words) if word in _CONDITIONING), None)
        if start is None:
            return
        end = start + 1
        while end < len(part.words) and part.words[end] != VARIABLE:
            end += 1
        while end < len(part.words) and part.words[end] in (VARIABLE, ",", "and"):
            end += 1
        named = part.part(start, end).variables()
        if part.words[end : end + 1] in (("->",), ("<-",)):
            return
        if stance.denies(part.words[max(start - 3, 0) : start + 3]):
            self._memory.given = self._memory.given if start > 2 else ()
        elif named:
            self._memory.given = tuple(dict.fromkeys(named))

    def _note_path(self, path: Path, topic: Topic) -> None:
        memory = self._memory
        joins_the_ends = {path.nodes[0], path.nodes[-1]} == {*topic.x, *topic.y}
        if len(path.arrows) > 1 or joins_the_ends:
            memory.latest_paths = [*(memory.latest_paths[-3:] if self._since_path == 0 else ()), path]
            memory.paths = [*(p for p in memory.paths[-8:] if p != path), path]
            self._since_path = 0

    def _chain_claim(self, chain: Chain, words: Sequence[str], topic: Topic) -> list[Claim]:
        path, graph = chain.path, topic.problem.graph
        if "<->" in path.arrows and not graph.bidirected:
            return []  # it stands for association, or for a common cause that has a name
        steps = list(zip(path.nodes, path.arrows, path.nodes[1:], strict=False))
        edges: list[Query] = [
            Joined(a, b, "bidirected")
            if arrow == "<->"
            else Causes(a, b, "direct")
            if arrow == "->"
            else Causes(b, a, "direct")
            for a, arrow, b in steps
        ]
        if len(steps) > 1 and not flaw_in(graph, path):
            return [Claim((IsPath(path, path.nodes[0], path.nodes[-1]),))]
        ways = [all_of(edges)]
        if path.arrows == ("->",) and _SHORTHAND.intersection(
            [*words[: chain.start], *set(words[chain.end : chain.end + 3]) - {"so"}]
        ):
            ways.append(Causes(path.nodes[0], path.nodes[1]))  # "so A -> C" sums up a longer path
        if path.arrows == ("->",) and "effect" in words[max(chain.start - 2, 0) : chain.end + 1]:
            return []
        return [Claim(tuple(ways))]

    def _clause_claim(
        self,
        clause: Clause,
        referents: Names,
        sentence: Words,
        unread: list[str],
        topic: Topic,
        passage: Passage,
    ) -> list[Claim]:
        words = clause.words.words
        is_asserted = stance.is_asserted(unread, clause.start, clause.end)
        if not is_asserted and not stance.explains_a_trial(unread, clause.start, clause.end):
            return []
        takes_it_as_given = sentence.words[clause.start - 1 : clause.start] in (("since",), ("because",))
        if words[:2] == ("we", "condition") and not takes_it_as_given:
            return []  # it may be trying a set of its own
        if words == (VARIABLE, "->", VARIABLE):
            return []
        self._memory.path_is_fresh = self._since_path <= 3
        after = unread[clause.end :]
        stop = next(
            (i for i, word in enumerate(after) if word in ("so", "because", "since", "which")), len(after)
        )
        runs_on = (
            VARIABLE in after[:stop] or after[:1] == [":"] or after[:2] in (["and", "the"], ["and", "a"])
        )
        scene_for = partial(Scene, topic, self._memory, clause.words, referents, runs_on)
        found = readings(clause.meanings, scene_for, self._effort)
        main = tuple(reading for reading, scene in found if not scene.unconditioned)
        if not is_asserted and any(scene.takes_a_set for _, scene in found):
            return []
        if main and isinstance(main[0], WouldHold):
            return [self._value_claim(main, clause, sentence, topic)]
        if not main or (topic.has_values and _may_be_about_values(words, topic)):
            return []
        claim = Claim(
            main,
            tuple(r for r, scene in found if scene.unconditioned),
            _FIRM.search(passage.plain) is not None,
            found[0][1].states_condition,
            self._memory.cut,
            may_be_partial=_may_be_partial(words, main[0], unread),
        )
        if isinstance(main[0], InGraph):
            self._note_cut(main[0].cut_into + main[0].cut_out_of)
        return [claim]

    def _value_claim(self, ways: tuple[Reading, ...], clause: Clause, sentence: Words, topic: Topic) -> Claim:
        """A value can be false only if it is derived, and the words around it set up no other case."""
        after = sentence.words[clause.end :]
        is_explained = not {"i.e.", "because", "since"}.isdisjoint(after[:2])
        around = sentence.words[: clause.start] + (() if is_explained else after)
        first = cast(WouldHold, ways[0])
        derived = {equation.variable for equation in topic.problem.equations}
        tried = {name: value for name, value in first.event.items() if name not in derived}
        self._memory.case = self._memory.case | first.do | tried
        return Claim(ways, may_be_partial=self.under_a_case or bool(tried) or not _LINKING.issuperset(around))


def _may_be_partial(words: Sequence[str], reading: Reading, unread: Sequence[str]) -> bool:
    """Whether the rest of the sentence may restrict the clause, or it may be about graphs in general."""
    if "would" in words and not _LINKING.difference(["but"]).issuperset(filter(None, unread)):
        return True
    return stance.makes_an_exception(unread) or (isinstance(reading, Likeness) and words[0] == "they")


def _label_of(chain: Chain, sentence: Words) -> str:
    """The "2" of "Path 2 is A -> B"."""
    before = sentence.part(max(chain.start - 3, 0), chain.start)
    return before.tokens[1] if before.words[:2] == ("path", NUMBER) else ""


def _may_be_about_values(words: Sequence[str], topic: Topic) -> bool:
    """Beside numbers or equations, "A does not affect B" may be about this case, not about the graph."""
    if not _SWITCHED.isdisjoint(words) or (topic.problem.equations and not _STATUS.isdisjoint(words)):
        return True  # a path is "inactive" when its cause is absent
    if _STATISTICAL.intersection(words) or (words[0] == "there" and "causes" in words):
        return True
    return stance.denies(words) and _STRUCTURAL.isdisjoint(words)


def _stands_alone(clause: Clause, unread: Sequence[str]) -> bool:
    """Not so for "Y is a collider" in "the node between X and Y is a collider"."""
    before = list(unread[max(clause.start - 2, 0) : clause.start])
    return (before != [VARIABLE, "and"] and before[-1:] != ["as"]) or before == [",", "as"]


def _is_stated(chain: Chain, words: Sequence[str], unread: Sequence[str]) -> bool:
    """Whether the sentence presents the chain as part of the graph."""
    neighbours = [*unread[max(chain.start - 1, 0) : chain.start], *unread[chain.end : chain.end + 1]]
    if not all(word in _BESIDE_A_CHAIN or not word for word in neighbours):
        return False
    breaks = [i for i, word in enumerate(words) if word in ("so", "because", "since", "but", ";")]
    start = max((i for i in breaks if i < chain.start), default=0)
    around = words[start : min((i for i in breaks if i >= chain.end), default=len(words))]
    if stance.denies(around) and _ABOUT_A_REAL_PATH.isdisjoint(around):
        return False
    hedged = not {"would", "could", "might"}.isdisjoint(unread[chain.end : chain.end + 2])
    return not hedged and stance.is_asserted(unread, chain.start, chain.end)
