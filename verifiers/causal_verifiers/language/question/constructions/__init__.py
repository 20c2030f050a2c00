"""The constructions of the question grammar, one family to a file. Importing a file adds its rules."""

from causal_verifiers.language.question.constructions import (  # noqa: F401
    adjusting,
    arrows,
    causing,
    corrections,
    counterfactuals,
    declarations,
    details,
    effects,
    events,
    graph_predicates,
    harmless,
    identifying,
    independence,
    names,
    noun_phrases,
    probabilities,
    questions,
    sentences,
    visibility,
)
