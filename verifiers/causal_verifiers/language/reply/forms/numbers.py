"""Numbers: decimals, fractions, percentages and points, with the sign in symbols or in words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from causal_verifiers.answers import CANNOT_TELL, Answer, WrittenNumber
from causal_verifiers.language.reply import cues
from causal_verifiers.language.reply.clauses import Clause
from causal_verifiers.language.reply.names import VARIABLE
from causal_verifiers.language.reply.reader import HEDGE, Reader, Statement, Weight
from causal_verifiers.queries.quantities import Chance, Compare, Ratio

_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_DECIMAL = r"(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,30})(?:\.\d{1,30})?|\.\d{1,30}"
_NUMBER = re.compile(
    rf"(?<![\w.^/])(?<!{VARIABLE})(?P<sign>(?<![\d)%] )(?<![)%])[-+]|minus |negative )?"
    rf"(?:(?P<digits>{_DECIMAL})(?: ?/ ?(?P<denominator>-?\d{{1,30}}(?:\.\d{{1,30}})?))?"
    rf"(?:(?:e| ?[×x*] ?10\^[{{(]?)(?P<exponent>[-+]?\d{{1,2}})[}})]?)?"
    rf"|(?P<word>(?a:{'|'.join(_WORDS)}))\b(?!-))"
    r"(?P<percent> ?(?:%(?: points?)?|(?:percentage|percent)[ -]points?|per ?cent\b|pp\b|points?\b))?"
    r"(?![\w‰]|\.\d)",
    re.IGNORECASE,
)
_PLAIN_DECIMAL = re.compile(r"-?0\.[0-9]{1,30}")
_ROUGHLY = r"(?:(?:about|approximately|approx\.|roughly|around|exactly|just|only|nearly)\s|[≈~=] ?)*+"
_BARE_LEAD = re.compile(rf"[\s\"'(\[]*+(?:[A-Za-z]{{1,5}} ?[=≈] ?)?{_ROUGHLY}", re.IGNORECASE)
# Numbers that are not results: list numbers, values of variables, arguments, ends of a change, remarks.
_NOT_RESULTS = re.compile(
    rf"^\W*\d{{1,2}}[.)] |{VARIABLE} ?= ?\d+(?![\d.]*\d)|\[\d{{1,2}}\]"
    r"|\b(?:step|rule|method|case|stratum|path|option|table|figure|equation|section) \d+"
    r"|(?:\bnot|n't|≠|\brather than|\binstead of) (?:be |about |equal(?: to)? )?-?[\d./]*\d ?%?"
    r"|, (?:and )?\w+ of (?:which|them)\b.*|\bof length\b[^,.=]{0,20}\d"
    r"|(?<=\b[PE])[(\[](?:[^()\[\]]|\([^()]{0,80}\)){0,200}+[)\]]"
    r"|\bfrom (?:about )?[-\d.]+ ?%? to (?:about )?[-\d.]*\d ?%?"
    r"|\b(?:to |with )?(?:\d|two|three|four) (?:decimal|significant|d\.p)"
    r"|(?<=[\d%]),? (?:with|of which|unlike|versus|vs|against|(?:up|down) from"
    r"|give or take|out of)\b[^=]{0,200}+$"
    r"|(?<=[\d%]), (?:(?:much|far|well) )?(?:\w+ than|above|below)\b[^=]{0,200}+$"
    r"|(?<=[\d%]), (?:with|of which)\b.*|^compared\b[^,]*+|\bcontribut\w+ (?:about )?[-\d.]++"
    r"|\d[\d.]{0,5} ?% (?:sure|certain|confiden)|\bconfidence(?: is|:| of) [\d.]++"
    r"|(?<=[\w%] )\((?!or\b)[^()]{0,120}\)(?! ?[-+×*/=(])",
    re.IGNORECASE,
)
_COUNTS_THINGS = re.compile(
    r"(?<![\w.,/])\d{1,9} (?:[a-z-]+ )?(?:strata|people"
    r"|(?:group|path|variable|node|step|case|value|level|term"
    r"|edge|confounder|patient|sample|way|part)s?)\b"
)
_OPERATOR_BEFORE = re.compile(
    r"(?:[\d)%] ?[-+]|[×*·/^±<≤≥]|(?<!-)>|\bthan|\b(?:above|below|exceeds?)"
    r"|\bat (?:least|most)|\bup to|\d\(|\)\("
    r"|\b(?:over|under|twice|half(?: of)?|sqrt|ln|log|exp)) ?[({]?$"
)
_OPERATOR_AFTER = re.compile(r"\)? ?(?:[-+×*·/^] ?[\d(.P-]|[-+×*·/^]$)|\)?\(")
_EXPLANATION = re.compile(r"(?:, | \()(?:the|an?|from)\b(?:(?!\bor\b).)*+")
_DECIMAL_COMMA = re.compile(r"(?<![\w.,=({])0(?:,|\{,\})(?=\d\d)")
# What follows the value of a named quantity only comments on it: "The ATE is 0.26 on a scale of 1".
_COMMENT = re.compile(r"(?<=[\d%])(?::| and (?=[a-z])| (?:on|for|when|among|in|versus|with|at|as|by|per) )")
_DETACHED_SIGN = re.compile(r"(?:\A|(?<=[=≈{])|(?<=\bis))([ $]{0,3})[-−–] (?=\.?\d)")
_ABOVE = re.compile(r"(?:\A|(?<=\{))[ $]*+>(?= ?[-.\d])")  # Markdown would take it for a quotation mark
_RECURRING = re.compile(r"(?<=[\d.])\\(?:overline|bar|dot)\{(\d{1,6})\}")
_ONE_IN = re.compile(r"(?<![\w.=])(?<!= )(\d{1,9}) (?:out of|in) (?=\d{1,9}(?!\w|[.,]\d))")
_KIND_OF_THING = re.compile(
    r"(?<![\w.])\w{1,9} (?:(?:are|is)(?: an?)? )?"
    r"(?P<kind>directed|causal|back-?door|open|blocked|minimal)\b",
    re.IGNORECASE,
)
_ABBREVIATIONS = {"ETT": "ett", "ATT": "ett", "NDE": "nde", "NIE": "nie", "CDE": "cde", "ATE": "ate"}
_NAMES_THE_EFFECT = cues.phrases(r"ATE|ACE|ETT|ATT|NDE|NIE|CDE|CATE|(?:average|overall) (?:\w+ )?effect")
_MEASURES = {
    "risk difference": r"risk difference|(?-i:RD)",
    "risk ratio": r"risk ratio|relative risk|(?-i:RR)",
    "odds ratio": r"odds ratio|(?-i:OR)(?= ?[=≈])",
}
_NAMES_A_MEASURE = {measure: cues.phrases(names) for measure, names in _MEASURES.items()}
_WITH_ITS_VALUE = re.compile(rf"\b(?:{'|'.join(_MEASURES.values())})\b(?:(?! and |, ).)*+", re.IGNORECASE)
_TIMES = re.compile(r"(?<=\d)(?: ?[x×](?! ?[\d(.]|\w)|[x×](?=\.?$)|-fold)")
_TO_ONE = re.compile(r"(?<=\d)(?::| to )1(?!\.?\d)")
_RELATIVE_CHANGE = re.compile(
    r"\bby (?:about )?[\d.]{1,30}+ ?%|(?<![\d.])[\d.]{1,30}+ ?% (?:increase|rise|higher|more|greater"
    r"|lower|less|decrease|reduction|drop)"
)
_RANGE = re.compile(r" ?(?:or|to|-|±|,|,? or(?: maybe| perhaps)?|/) ?(?:about )?", re.IGNORECASE)
_FALLS_BEFORE = re.compile(
    r"\b(?:(?:lower|reduc|decreas|drop|fall|declin|cut)\w*\b[^,=]{0,80}?\bby"
    r"|(?:reduction|decrease|drop|decline) of) "
    rf"{_ROUGHLY}$",
    re.IGNORECASE,
)
_FALLS_AFTER = re.compile(r" (?:lower|less|fewer|decrease|reduction|drop|decline)\b", re.IGNORECASE)
_NAMES_AN_EFFECT = cues.phrases(rf"{_NAMES_THE_EFFECT.pattern}|effect|result")
_NAMES_A_VALUE = cues.phrases(
    r"probability|chance|P|PN|PS|PNS|bound|difference|number|total|count|there (?:are|is)"
)
_INTERVENES = cues.phrases(r"do(?= ?\()|interven\w+|forc\w+|setting")
_EVENT = re.compile(rf"({VARIABLE})(?: ?= ?(0)(?!\.\d))?")
_PROBABILITY = re.compile(r"\bP ?\(((?:[^()]|\([^()]{0,80}\)){1,200}+)\)")
_BETWEEN_PREMISES = re.compile(r"(?:[,;]|,? and) (?=P ?\()")
_NO_EFFECT = cues.phrases(r"(?:has|have|there is) no (?:causal |average )?effect")
_NOT_ANY = cues.phrases(r"there (?:are|is) (?:none|no)|^none")
_NOT_IDENTIFIED = cues.phrases(
    r"(?:not|n't|cannot be|can't be) (?:point[- ])?identifi(?:ed|able)|unidentifi(?:ed|able)"
)


class NumberReader(Reader):
    shows_working = True

    @cached_property
    def _kind(self) -> str:
        query = self.asked.query
        return query.quantity.kind if isinstance(query, Compare) else query.kind if query else ""

    @cached_property
    def _measure(self) -> str:
        """Which of `_MEASURES` the answer would be, if it is one."""
        if isinstance(query := self.asked.query, Ratio):
            return "odds ratio" if isinstance(query.left, Ratio) else "risk ratio"
        named = (name for name, names in _NAMES_A_MEASURE.items() if names.search(self.asked.wording))
        return next(named, "risk difference")

    @cached_property
    def _is_a_count(self) -> bool:
        return "count" in self._kind.split("_") or "how many" in self.asked.vocabulary

    def at_a_glance(self, raw: str) -> Answer | None:
        if not _PLAIN_DECIMAL.fullmatch(raw) or raw in self.asked.variables:
            return None
        places = len(raw.partition(".")[2])
        return WrittenNumber(Fraction(int(raw.replace(".", "")), 10**places), places)

    def tidy(self, raw: str) -> str:
        raw = _RECURRING.sub(lambda digits: (digits[1] * 12)[:12], raw)
        text = _DECIMAL_COMMA.sub("0.", super().tidy(_DETACHED_SIGN.sub(r"\1-", _ABOVE.sub("above", raw))))
        if self._measure.endswith("ratio"):
            text = _TO_ONE.sub("", _TIMES.sub("", text))
        return text if self._is_a_count else _ONE_IN.sub(r"\1/", text)

    def bare(self, text: str, *, marked: bool) -> Answer | None:
        lead = _BARE_LEAD.match(text)
        number = _NUMBER.match(text, lead.end() if lead else 0)
        if not number:
            return None
        rest = text[number.end() :]
        explained = marked and _EXPLANATION.fullmatch(rest) and not cues.CORRECTION.search(rest)
        return _written(number) if explained or not rest.strip(" \n.,!\"')]") else None

    def same(self, first: Answer, second: Answer) -> bool:
        if isinstance(first, WrittenNumber) and isinstance(second, WrittenNumber):
            return _rounds_to(first, second) or _rounds_to(second, first)
        return first == second

    def statements(self, clause: Clause) -> Iterator[Statement]:
        text, counting = _NOT_RESULTS.sub(_blank, clause.text), self._is_a_count
        text = _KIND_OF_THING.sub(self._unless_asked, text) if counting else _COUNTS_THINGS.sub(_blank, text)
        text = _without_comment(self._without_other_measures(text))
        numbers = [
            number
            for number in _NUMBER.finditer(text)
            if counting or not number["word"] or number["word"].lower() == "zero" or number["percent"]
        ]
        if not numbers:
            if unknown := _NOT_IDENTIFIED.search(text):
                yield Statement.at(unknown, CANNOT_TELL, Weight.STATED)
            elif nothing := (_NOT_ANY if counting else _NO_EFFECT).search(text):
                yield Statement.at(nothing, WrittenNumber(Fraction(0)), Weight.MENTIONED)
            return
        last = numbers[-1]
        answer = self._result(numbers, text)
        if answer is not None:
            named = _NAMES_AN_EFFECT.search(text) or (self._kind != "effect" and _NAMES_A_VALUE.search(text))
            weight = Weight.STATED if named and not self._is_another_chance(clause.text) else Weight.MENTIONED
            if self._kind == "effect" and (names := _NAMES_THE_EFFECT.findall(text)):
                asked = getattr(self.asked.query, "effect", None)
                is_asked = not asked or any(_ABBREVIATIONS.get(name, asked) == asked for name in names)
                weight = Weight.CONCLUDED if is_asked else Weight.STATED
            elif _NAMES_A_MEASURE[self._measure].search(text) and self._kind in ("ratio", "difference"):
                weight = Weight.CONCLUDED
            yield Statement.at(last, answer, weight)

    def _without_other_measures(self, text: str) -> str:
        """Blanks "the risk difference is 0.15" and "300% higher" where a ratio was asked for."""
        own = _NAMES_A_MEASURE[self._measure]
        text = _WITH_ITS_VALUE.sub(lambda said: said[0] if own.search(said[0]) else _blank(said), text)
        return _RELATIVE_CHANGE.sub(_blank, text) if self._measure.endswith("ratio") else text

    def _is_another_chance(self, text: str) -> bool:
        """Whether the clause gives a probability in the question's names, but not the one asked for."""
        query, term = self.asked.query, _PROBABILITY.search(text)
        if not isinstance(query, Chance) or not term or not _EVENT.search(term[1]):
            return False
        sides = (_EVENT.findall(side) for side in term[1].partition("|")[::2])
        written = [{self.asked.names.unmask(name): bool(zero) for name, zero in side} for side in sides]
        asked = (query.event, query.given | query.do)
        return written != [{name: value == "0" for name, value in side.items()} for side in asked]

    def _unless_asked(self, counted: re.Match[str]) -> str:
        """Blanks "2 directed" where all paths are to be counted."""
        kind = counted["kind"].lower().replace("-", "").replace("causal", "directed")
        return counted[0] if kind in self.asked.vocabulary else _blank(counted)

    @cached_property
    def _given(self) -> set[tuple[Fraction, tuple[tuple[str, str], ...]]]:
        """Each number of the question, with the events of its statement."""
        return {
            (value.value, tuple(_EVENT.findall(statement)))
            for premise in self.asked.premises
            for statement in _BETWEEN_PREMISES.split(premise)
            for value in map(_written, _NUMBER.finditer(statement))
            if value
        }

    def is_given(self, answer: Answer, clause: Clause) -> bool:
        text = clause.text
        if self.asked.says(clause.sentence):
            return True
        if not isinstance(answer, WrittenNumber) or _NAMES_AN_EFFECT.search(text) or _INTERVENES.search(text):
            return False
        events = tuple(_EVENT.findall(_BETWEEN_PREMISES.split(text)[-1]))
        return bool(events) and (answer.value, events) in self._given

    def _result(self, numbers: list[re.Match[str]], text: str) -> Answer | None:
        """The value that a clause arrives at: its last number, unless an operand or one of several."""
        last = numbers[-1]
        before = text[max(last.start() - 120, 0) : last.start()]
        value = _written(last)
        if value is None:
            return None
        if len(numbers) > 1 and (previous := _written(numbers[-2])):
            gap = text[numbers[-2].end() : last.start()]
            if _rounds_to(previous, value) and not _OPERATOR_BEFORE.search(before[-12:]):
                value = value if value.matches(float(previous.value)) else previous  # "2/15 ≈ 0.1"
            elif gap != " - " and (_RANGE.fullmatch(gap) or gap.strip() in ("", "and", "(or", ", and")):
                return HEDGE
        if _OPERATOR_BEFORE.search(before[-12:]) or _OPERATOR_AFTER.match(text, last.end()):
            return None
        falls = _FALLS_BEFORE.search(before) or _FALLS_AFTER.match(text, last.end())
        return WrittenNumber(-value.value, value.decimals) if falls and not last["sign"] else value


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _without_comment(text: str) -> str:
    comment = _COMMENT.search(text)
    if not comment or "=" in text[comment.end() :] or _NAMES_AN_EFFECT.search(text, comment.end()):
        return text
    return text[: comment.start()] if _NAMES_AN_EFFECT.search(text, 0, comment.start()) else text


def _written(number: re.Match[str]) -> WrittenNumber | None:
    digits = (
        str(_WORDS.index(number["word"].lower())) if number["word"] else number["digits"].replace(",", "")
    )
    divisor = Fraction(number["denominator"] or 1)
    if not divisor:
        return None
    shift = int(number["exponent"] or 0) - (2 if number["percent"] else 0)
    sign = -1 if number["sign"] and number["sign"] != "+" else 1
    decimals = None if number["denominator"] else max(len(digits.partition(".")[2]) - shift, 0)
    return WrittenNumber(sign * Fraction(digits) / divisor * Fraction(10) ** shift, decimals)


def _rounds_to(precise: WrittenNumber, rough: WrittenNumber) -> bool:
    slack = Fraction(1, 2 * 10**rough.decimals) if rough.decimals else 0
    return abs(precise.value - rough.value) <= slack
