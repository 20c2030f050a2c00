"""The causal graph, and its file formats."""
