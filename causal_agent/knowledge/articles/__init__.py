"""Dated articles, from folders and files of text and from tables."""

from causal_agent.knowledge.articles.article import Article
from causal_agent.knowledge.articles.dates import DateOrder
from causal_agent.knowledge.articles.reading import Reading, read_articles

__all__ = ["Article", "DateOrder", "Reading", "read_articles"]
