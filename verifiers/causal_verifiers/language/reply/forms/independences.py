"""Lists of independences, in symbols or in words. Each becomes [x, y, *given]."""

from __future__ import annotations

import re

from causal_verifiers.answers import Answer
from causal_verifiers.language.reply.forms.listing import ListingReader
from causal_verifiers.language.reply.names import ANY_VARIABLE, VARIABLE

_V = VARIABLE
_SYMBOL = r" ?(?:⊥ ?)++"
_INDEPENDENT = r"(?:conditionally |marginally )?(?:independent|d-separated)"
_GROUP = rf"(?:{_V}|[{{(] ?{_V}(?:, ?{_V})*+ ?[}})])"
# A variable in a condition ends it if it starts the next statement: "A ⊥ C | B, B ⊥ D".
_STARTS_NEXT = rf"(?: ?⊥| is | and {_V} are )"
_CONDITION = rf"(?:\{{[^{{}}]{{0,500}}\}}|∅|{_GROUP}(?:(?:, ?|,? and ){_V}(?!{_STARTS_NEXT}))*+)"
_STATEMENT = re.compile(
    rf"\(?(?:(?P<x>{_GROUP})(?:{_SYMBOL}| is {_INDEPENDENT} (?:of|from) )(?P<y>{_GROUP})"
    rf"|(?P<first>{_V}) and (?P<second>{_V}) are {_INDEPENDENT})"
    rf"(?:(?: ?\| ?|,? (?:given|conditional on|conditioned on) )(?P<given>{_CONDITION}))?\)?"
    rf"|\[(?P<row> ?['\"]?{_V}['\"]?(?:, ?['\"]?{_V}['\"]?)++) ?\]"
)


class IndependencesReader(ListingReader):
    ITEM = _STATEMENT
    lists = True

    def answer(self, items: list[str]) -> Answer | None:
        rows: list[list[str]] = []
        for statement in filter(None, map(_STATEMENT.match, items)):
            if statement["row"]:
                rows.append(self._variables(statement["row"]))
                continue
            written = re.findall(rf"{_V}|\w+", statement["given"] or "")
            given = sorted({self.asked.names.resolve(name) for name in written if name != "and"})
            for x in self._variables(statement["x"] or statement["first"]):
                rows += ([x, y, *given] for y in self._variables(statement["y"] or statement["second"]))
        return rows

    def _variables(self, text: str) -> list[str]:
        return list(dict.fromkeys(map(self.asked.names.unmask, ANY_VARIABLE.findall(text))))
