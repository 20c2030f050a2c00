"""A causal knowledge graph from news."""
