"""English in: a question to a Problem, a completion to an answer."""
