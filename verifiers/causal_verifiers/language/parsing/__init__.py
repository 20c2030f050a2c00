"""A small parser for grammars written as patterns. It knows nothing about causes."""
