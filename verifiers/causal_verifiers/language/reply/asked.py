"""What a reader may know about the question: its words and its query, but never its answer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from causal_verifiers.language.reply import lexicon
from causal_verifiers.language.reply.clauses import fingerprint, sentences
from causal_verifiers.language.reply.markup import plain_text
from causal_verifiers.language.reply.names import ANY_VARIABLE, Names
from causal_verifiers.problem import Problem

_REQUEST = re.compile(r"(?:hypothesis|give|find|list|name|identify|compute|calculate|determine)\b", re.I)
_WORD = re.compile(r"[^\W\d_]+")
_PROBABILITY = re.compile(r"(?<!\d)(?:\d++(?:\.\d++)? ?%|\d*+\.\d++)")


def _without_values(sentence: str) -> str:
    return fingerprint(sentence if sentence.endswith("?") else _PROBABILITY.sub("p", sentence))


class Asked:
    """`variables` stands in for the graph of a question that could not be read."""

    def __init__(self, text: str = "", problem: Problem | None = None, variables: Sequence[str] = ()) -> None:
        self.text = text
        self.problem = problem
        self.query = problem.query if problem else None
        self.variables = problem.graph.nodes if problem else variables

    @cached_property
    def names(self) -> Names:
        return Names(self.variables)

    @cached_property
    def _sentences(self) -> list[str]:
        return sentences(plain_text(self.text))

    @cached_property
    def _fingerprints(self) -> frozenset[str]:
        return frozenset(map(_without_values, self._sentences))

    def says(self, sentence: str) -> bool:
        """Whether this sentence, masked or not, is one of the question's own.

        A statement's probabilities are not compared. Otherwise a reply could state a premise with each
        likely value, and the true one would drop out and leave the other as its answer.
        """
        return bool(self.text) and _without_values(self.names.unmask(sentence)) in self._fingerprints

    @cached_property
    def wording(self) -> str:
        """The sentence that asks."""
        asking = [sentence for sentence in self._sentences if sentence.endswith("?")]
        asking = asking or [sentence for sentence in self._sentences if _REQUEST.match(sentence)]
        return (asking or self._sentences or [""])[-1]

    @cached_property
    def premises(self) -> list[str]:
        """The other sentences, masked."""
        return [self.names.mask(sentence) for sentence in self._sentences if sentence != self.wording]

    def supposes(self, condition: str) -> bool:
        """Whether a masked condition only fixes variables that are asked about: "if we condition on B"."""
        named = set(map(self.names.unmask, ANY_VARIABLE.findall(condition)))
        words = _WORD.findall(ANY_VARIABLE.sub(" ", condition).lower())
        only_fixes = all(lexicon.stem(word) in lexicon.OF_A_CASE for word in words)
        return bool(named and self.query and named <= set(self.query.variables())) and only_fixes

    @cached_property
    def vocabulary(self) -> str:
        """What is asked, in the question's words and the query's, for looking up a term without hyphens."""
        return f"{self.wording} {self.query.describe() if self.query else ''}".lower().replace("-", "")

    @cached_property
    def squeezed(self) -> str:
        """The question without spaces, for looking up a copied stretch."""
        return self.text.replace(" ", "")
