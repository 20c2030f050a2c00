"""Relations in texts of any length."""

from collections.abc import Sequence

from causal_agent.knowledge.extraction.relation import Extractor, Relation
from causal_agent.knowledge.extraction.sentences import sentence_spans


def relations_in(texts: Sequence[str], extractor: Extractor) -> list[list[Relation]]:
    """Each text's relations, with offsets into that text. A relation lies within one sentence."""
    places = [(number, span) for number, text in enumerate(texts) for span in sentence_spans(text)]
    found = extractor.extract([texts[number][start:end] for number, (start, end) in places])
    relations: list[list[Relation]] = [[] for _ in texts]
    for (number, (start, _)), in_sentence in zip(places, found, strict=True):
        relations[number] += [_shifted(it, start) for it in in_sentence]
    return relations


def _shifted(relation: Relation, by: int) -> Relation:
    return relation.with_spans(lambda span: (span[0] + by, span[1] + by))
