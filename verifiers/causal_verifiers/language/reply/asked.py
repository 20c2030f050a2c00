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
_LEADING_PREMISES = re.compile(
    rf".*[,;:] (?=(?:is|are|does|do|can|would|will|what|which|how)\b|{_REQUEST.pattern})", re.I
)
_OPTION = re.compile(r"(?:- )?\(?[A-Ha-h][.)] ")
_WORD = re.compile(r"[^\W\d_]+")
_INSTRUCTS = re.compile(r"\b(?:answer|reply|respon|format|explain|reason|think|step|yes|true)", re.I)


class Asked:
    """`variables` stands in for the graph of a question that could not be read.

    `says` and `premises` know the premises, so they may only turn an answer into a hedge. If they chose
    between two answers, a reply could hold both and let the true premise pick the right one.
    """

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
        return frozenset(map(fingerprint, self._sentences))

    def says(self, sentence: str) -> bool:
        """Whether this sentence, masked or not, is one of the question's own."""
        return bool(self.text) and fingerprint(self.names.unmask(sentence)) in self._fingerprints

    def is_asked_in(self, text: str) -> bool:
        return self._request in fingerprint(plain_text(text))

    def asks(self, sentence: str) -> bool:
        """Whether this is the sentence that asks, whatever premises that opens with."""
        written = fingerprint(self.names.unmask(sentence))
        has_premises = self._request != fingerprint(self.wording)
        return written.endswith(self._request) if has_premises else written == self._request != ""

    def commands(self, sentence: str) -> bool:
        """Whether this is the sentence that asks, and would read as a statement: "Hypothesis: ..."."""
        return bool(_REQUEST.match(self.wording)) and self.asks(sentence)

    def instructs(self, sentence: str) -> bool:
        """Whether this is one of the question's options or instructions."""
        return fingerprint(self.names.unmask(sentence)) in self._instructions

    @cached_property
    def _request(self) -> str:
        premises = _LEADING_PREMISES.match(self.wording)
        return fingerprint(self.wording[premises.end() if premises else 0 :])

    @cached_property
    def _instructions(self) -> frozenset[str]:
        return frozenset(
            fingerprint(self.names.unmask(sentence))
            for sentence in self.premises
            if _OPTION.match(self.names.unmask(sentence))
            or (_INSTRUCTS.search(sentence) and not ANY_VARIABLE.search(sentence))
        )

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
