"""Finding the graph's variables among the tokens of a formula."""

from collections.abc import Iterable, Sequence

from causal_verifiers.graph.formats.graph_file import MAX_NAME_CHARACTERS
from causal_verifiers.quantities.formula_tokens import tokenize

_MAX_NAME_TOKENS = 40
_MOST_NAMES_TOKENIZED = 1000


class NameTable:
    """Matches a name whatever its spacing, and whatever its case where that leaves one variable.

    So `x_{1}` is X1 and `blood_pressure` is "Blood pressure", yet `k` and `K` can be two variables.
    """

    def __init__(self, variables: Iterable[str], formula: Sequence[str]) -> None:
        variables = list(variables)
        if len(variables) > _MOST_NAMES_TOKENIZED:
            # A name of plain letters and digits can match only a formula that spells it.
            spelt = _squeezed(formula).casefold()
            variables = [
                it for it in variables if not (it.isascii() and it.isalnum()) or it.casefold() in spelt
            ]
        self._spellings: dict[str, list[tuple[str, list[str]]]] = {}
        self._prefixes: set[str] = set()
        for name in variables:
            tokens = tokenize(name)
            key = _squeezed(tokens).casefold()
            self._spellings.setdefault(key, []).append((name, tokens))
            self._prefixes.update(key[:end] for end in range(min(len(key), MAX_NAME_CHARACTERS) + 1))

    def match(self, tokens: Sequence[str], start: int) -> tuple[str, int] | None:
        """The variable with the longest name that begins at `start`, and where that name ends."""
        found, depth = None, 0
        for end in range(start + 1, min(len(tokens), start + _MAX_NAME_TOKENS) + 1):
            last = tokens[end - 1]
            depth += (last == "{") - (last == "}")
            key = _squeezed(tokens[start:end]).casefold()
            if depth < 0 or not key or key not in self._prefixes:
                break
            if not depth and last not in "_-" and (name := self._only(key, list(tokens[start:end]))):
                found = name, end
        return found

    def _only(self, key: str, written: list[str]) -> str | None:
        fits = self._spellings.get(key, [])
        exact = [name for name, tokens in fits if tokens == written]
        same_case = [name for name, tokens in fits if _squeezed(tokens) == _squeezed(written)]
        names = exact or same_case or [name for name, _ in fits]
        return names[0] if len(names) == 1 else None


def _squeezed(tokens: Sequence[str]) -> str:
    return "".join(token for token in tokens if token not in "_-{}")
