"""The one error of the knowledge graph."""


class KnowledgeError(ValueError):
    """Articles, a graph's file or a question cannot be used. The message says what to mend."""
