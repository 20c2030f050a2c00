"""Ties phrases such as "people who do not smoke" to a variable and one of its values."""
