"""What the readers of sets, paths and independences share: runs of items, rejections and "there is none"."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from causal_verifiers.answers import NONE_EXISTS, Answer
from causal_verifiers.language.reply import cues, lexicon
from causal_verifiers.language.reply.clauses import Clause, fold_lists, stretch_start
from causal_verifiers.language.reply.reader import HEDGE, Reader, Statement, Weight

_REMARK = r"(?: ?\([^()]{0,120}\))?"
_SPACES = re.compile(r"[ \t]+")
_SEPARATOR = re.compile(rf"{_REMARK}(?:[\s,;\"'&]|\b(?:and|or|as well as|plus)\b|\(?\d[.)])*+", re.IGNORECASE)
_AROUND = re.compile(r"(?:[\s\"'.,;()\[\]{}-]|\w{1,3} ?=|\b(?:just|only)\b)*+")
REJECTED_BEFORE = cues.phrases(
    r"not|never|neither|nor|cannot|\w+n't|rather than|instead of|without|avoid\w*|exclud\w+"
    r"|wrong|mistake|bad|worst|invalid|incorrect|fails?|reject\w*|rul(?:es?|ed|ing) out"
    r"|eliminat(?:e|ing)|forget|no need|minus|except"
)
REJECTED_AFTER = re.compile(
    r"[\s,(:-]*+(?:(?:alone|by itself|on its own|which|this|it|however)\b[ ,]*+){0,4}+"
    r"(?:(?:is|are|would|will|does|do|can|must|should)(?: ?not|n't|'t) (?:be )?(?:an? )?"
    r"(?!contain|include|open|a descendant|descendant|affected|caused|a collider|collider|on the causal"
    r"|introduce)|not (?!a descendant|a collider)|fails?\b|minus\b"
    r"|(?:is |are |would be )?(?:invalid|insufficient|incorrect|wrong|ruled out|excluded|unobserved"
    r"|unmeasured)\b|(?:(?:would|will) open|opens|(?:would |will )?"
    r"(?:introduces?|creates?|induces?|leaves? [^.]{0,40}open))\b|would [^.]{0,30}\bif\b)",
    re.IGNORECASE,
)
_APPROVED_AFTER = re.compile(
    r"[\"']?(?: ?\([^()]{0,120}\))?(?: (?:alone|together|by itself|on its own|also|both|each|jointly|already"
    r"|therefore|would|will|should|must|then|here|\w+ly(?<!hardly)(?<!barely)(?<!partly)(?<!partially))\b)*+"
    r"(?: ?(?:$|[.,;:!)(|-])| (?:and|or|as|to|for|in|it is)\b"
    r"| (?P<verb>works?|suffices?|blocks?|closes?|do|does|satisf\w+|fulfil\w*|cuts?|meets?"
    r"|(?:[dm]-)?separates?|screens?|removes?|eliminates?|identif\w+|qualif\w+|forms?|holds?|remains?"
    r"|(?:makes?|renders?) [^.]{0,40}independent"
    r"|(?:gives?|yields?) (?:you |us )?(?:an unbiased|the (?:causal )?effect)"
    r"|(?:is|are|be)(?: (?:an?|the|one(?= \w)|my|our|only|also|both|\w+ly|unique|such|natural)\b)*+"
    r" (?:valid|enough|sufficient"
    r"|minimal|smallest|optimal|correct|right|best|fine|good|all|what|needed|required|necessary|answer|one"
    r"|set|choice|solution|adjustment|admissible|back-?door|separat\w+))\b)",
    re.IGNORECASE,
)
_OFFERS = re.compile(
    r"(?:\b(?:is|are|be|use|choose|take|pick|namely|get|gives?|by|for|on)|[:=])(?: \w+)?\W*$", re.I
)
_NAMES_THE_ANSWER = re.compile(
    r"\b(?:valid|minimal|smallest|optimal|adjustment|separating|final) sets?\b[^,]{0,50}(?:\bis|\bare|:)\W*$",
    re.I,
)
_BARE_NONE = re.compile(
    r"\W*(?:none|no|nothing|n/a|impossible|not possible|does not exist|there (?:is|are) none)\W*",
    re.IGNORECASE,
)
_NONE = cues.phrases(
    r"none (?:exists?|works?|is valid|of (?:them|these|the (?:\w+ ){0,2}(?:sets|options)))"
    r"|there (?:is|are) none|there (?:is|are)(?:n't| not) (?:any|one)(?=\.|$)|(?:does|do)(?: not|n't) exist"
)
_NO_SUCH = re.compile(
    r"(?:\bno|(?:\bnot|n't) (?:(?:have|contain|exist|find) an?y?|any)"
    r"|\bthere is(?: not|n't) an?) ((?:[\w-]++ ?){1,5})",
    re.IGNORECASE,
)
_KINDS = re.compile(
    r"set|subset|path|parent|child|ancestor|descendant|neighbou?r|mediator|confounder|collider|instrument"
    r"|cause|effect(?=s)|chain|fork|vstructure|triple|graph|dag|independenc|implication|separator"
    r"|expression|formula|estimand"
)
_ALWAYS_ASKED = frozenset(["set", "subset", "separator", "formula", "expression"])
_ANY_KIND = re.compile(
    r"such|valid|possible|suitable|sufficient|admissible|observ(?:ed|able)|measured|conditioning|adjustment"
    r"|d?separating|conditional|testable|equivalent|markov"
)


def is_put_forward(text: str, start: int, end: int) -> bool:
    """Whether the words around a set or an option are known to offer it; "discard {M}" does not."""
    after = _APPROVED_AFTER.match(text, end)
    if not after or after["verb"]:
        return bool(after)
    before = text[max(start - 80, 0) : start]
    words = re.findall("[a-z]+", before[stretch_start(before, len(before)) :].lower())
    return words[-1:] in (["by"], ["requires"]) or all(
        lexicon.stem(word) in lexicon.OFFERING for word in words
    )


def says_none_exists(text: str, vocabulary: str) -> re.Match[str] | None:
    """Finds "no such set", or "no parents" if parents were asked for; "no smaller set" is neither."""
    for denial in _NO_SUCH.finditer(text):
        for word in denial[1].lower().replace("-", "").replace("common effect", "effects").split():
            kind = _KINDS.match(word)
            if kind and (kind[0] in vocabulary or kind[0] in _ALWAYS_ASKED):
                return denial
            if not _ANY_KIND.fullmatch(word) and (
                word not in vocabulary or word in ("a", "the", "of", "for", "on")
            ):
                break
    return _NONE.search(text)


class ListingReader(Reader):
    """Reads answers made of items that `ITEM` matches, such as {A, B} or A -> B."""

    ITEM: ClassVar[re.Pattern[str]]

    @abstractmethod
    def answer(self, items: list[str]) -> Answer | None:
        """The answer that a run of items gives."""

    def tidy(self, raw: str) -> str:
        text = super().tidy(raw)
        return _SPACES.sub(" ", fold_lists(text, self.leading_item) if "\n" in text else text)

    def leading_item(self, line: str) -> str | None:
        item = self.ITEM.match(line)
        if not item:
            return None
        if self.ITEM.search(line, item.end()) and (run := next(self._runs(line)))[1:]:
            return line[: run[-1].end()]
        return "" if REJECTED_AFTER.match(line, item.end()) else item[0]

    def bare(self, text: str, *, marked: bool) -> Answer | None:
        if _BARE_NONE.fullmatch(text) and (marked or "none" in text.lower()):
            return NONE_EXISTS
        if self.lists and re.fullmatch(r"\W*(?:\[\s*\]|\{\s*\}|∅)\.?", text):
            return self.answer([])
        run = next(self._runs(text), None)
        if run and _AROUND.fullmatch(text, 0, run[0].start()) and _AROUND.fullmatch(text, run[-1].end()):
            return self._offered(run, text)
        return None

    def statements(self, clause: Clause) -> Iterator[Statement]:
        text = clause.text
        previous_end, found = 0, False
        for run in self._runs(text):
            start, end = run[0].start(), run[-1].end()
            lead_in = text[max(previous_end, start - 80) : start]
            previous_end = end
            if REJECTED_BEFORE.search(re.split("[,:]", lead_in)[-1]) or REJECTED_AFTER.match(text, end):
                continue
            if self._lists_something_else(lead_in, text[end : end + 40], clause):
                continue
            if (answer := self._offered(run, text)) is not None:
                found = True
                weight = Weight.STATED if _OFFERS.search(lead_in) else Weight.IMPLIED
                if answer != HEDGE and _NAMES_THE_ANSWER.search(lead_in):
                    weight = Weight.CONCLUDED
                yield Statement(answer, weight, start, end)
        none = says_none_exists(text, self.asked.vocabulary)
        if none and not found:
            yield Statement.at(none, NONE_EXISTS, Weight.STATED)
        elif none and cues.OR.search(text, previous_end, none.start()):
            yield Statement.at(none, HEDGE, Weight.STATED)

    def _lists_something_else(self, before: str, after: str, clause: Clause) -> bool:
        """Whether the words around a run of items call them other than what was asked for."""
        return False

    def _offered(self, run: list[re.Match[str]], text: str) -> Answer | None:
        choices = cues.OR.search(text, run[0].end(), run[-1].start()) and not self.lists
        return HEDGE if choices else self.answer([item[0] for item in run])

    def _runs(self, text: str) -> Iterator[list[re.Match[str]]]:
        """The items, grouped where only commas and the like stand between them."""
        run: list[re.Match[str]] = []
        for item in self.ITEM.finditer(text):
            if run and not _SEPARATOR.fullmatch(text, run[-1].end(), item.start()):
                yield run
                run = []
            run.append(item)
        if run:
            yield run
