"""What a reader may know about the question: its words and its query, but never its answer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from causal_verifiers.language.reply.clauses import fingerprint, sentences
from causal_verifiers.language.reply.markup import plain_text
from causal_verifiers.language.reply.names import Names
from causal_verifiers.problem import Problem

_REQUEST = re.compile(r"(?:hypothesis|give|find|list|name|identify|compute|calculate|determine)\b", re.I)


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
        return frozenset(map(fingerprint, self._sentences))

    def says(self, sentence: str) -> bool:
        """Whether this sentence, masked or not, is one of the question's own."""
        return bool(self.text) and fingerprint(self.names.unmask(sentence)) in self._fingerprints

    @cached_property
    def wording(self) -> str:
        """The sentence that asks."""
        asking = [sentence for sentence in self._sentences if sentence.endswith("?")]
        asking = asking or [sentence for sentence in self._sentences if _REQUEST.match(sentence)]
        return (asking or self._sentences or [""])[-1]

    @cached_property
    def vocabulary(self) -> str:
        """What is asked, in the question's words and the query's, for looking up a term without hyphens."""
        return f"{self.wording} {self.query.describe() if self.query else ''}".lower().replace("-", "")

    @cached_property
    def squeezed(self) -> str:
        """The question without spaces, for looking up a copied stretch."""
        return self.text.replace(" ", "")
