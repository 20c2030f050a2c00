"""Finds the causes and effects that sentences state. Importing this loads no model."""

from causal_agent.knowledge.extraction.methods import Method, load_extractor
from causal_agent.knowledge.extraction.relation import CannotExtract, Extractor, Relation, Span
from causal_agent.knowledge.extraction.sentences import sentence_spans

__all__ = ["CannotExtract", "Extractor", "Method", "Relation", "Span", "load_extractor", "sentence_spans"]
