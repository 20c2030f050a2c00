"""One of the listed options, by its label or by its content."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from causal_verifiers.answers import NONE_EXISTS, Answer
from causal_verifiers.language.reply import cues
from causal_verifiers.language.reply.clauses import Clause, fingerprint
from causal_verifiers.language.reply.forms.listing import REJECTED_AFTER, REJECTED_BEFORE, is_put_forward
from causal_verifiers.language.reply.forms.sets import SetReader
from causal_verifiers.language.reply.markup import plain_text
from causal_verifiers.language.reply.reader import HEDGE, Reader, Statement, Weight
from causal_verifiers.queries.composite import Choice

_USUAL_LABELS = "ABCDEFGH"  # for a question whose options could not be read
_LABEL = r"\b(?:[A-Za-z]|\d{1,2}|[ivx]{2,4})\b"
_LABELS = (
    rf"\(?{_LABEL}\)?(?:(?:,? (?:and|or) |, ?| ?/ ?)(?:option )?\(?{_LABEL}\)?"
    rf"(?= ?(?:$|[.,;/(]|and|or|are|is))){{0,8}}+"
)
_LEADING = re.compile(
    rf"[\"'\[]*(?i:(?:option|choice)s? )?(?P<labels>{_LABELS})[\"'\]]*"
    rf"(?:$|(?:[.:)]|(?<=\))| -| (?=[({{]))(?P<rest>.*))",
    re.S,
)
_IN_PROSE = re.compile(
    rf"(?i:\b(?:option|choice|answer)s?(?: is| are)?:? )(?P<labels>{_LABELS})"
    rf"|(?<![\w)])(?P<bracketed>\({_LABEL}\))"
    rf"|(?P<subject>{_LABELS}) (?:is|are) (?:the |both )?(?:only )?(?:correct|right|answer|best|valid|one)\b"
)
# What is left when the others have been ruled out.
_REMAINDER = re.compile(
    rf"(?i:\b(?:leav(?:es|ing)(?: us with)?|left with|by elimination,?(?: it's| it is)?"
    rf"|(?:must|has to) be|go (?:for|with)|^it(?:'s| is)"
    rf"|^(?:so|therefore|thus|hence),?(?: it's| it is)?) (?:only |just )?(?:option )?)(?P<labels>{_LABELS})"
    rf"(?=\.?$| as the| it is\b)|(?i:\bonly (?:option )?)(?P<subject>{_LABELS}) (?:remains"
    rf"|is left|works|survives|avoids)"
)
_REJECTS = re.compile(rf"\b{REJECTED_AFTER.pattern}", re.IGNORECASE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_BY_POSITION = cues.phrases(rf"the ({'|'.join(_ORDINALS)}|last) (?:option|choice|one)")
_APPROVES = cues.phrases(r"correct|right|valid|answer|best|works|only|choose|select|pick|holds|satisfies")
_NO_OPTION = cues.phrases(
    r"none of (?:these|them|the (?:(?!other|remaining)\w+ )?(?:above|options|choices|answers|sets))|no option"
    r"|^none(?=\.?$)"
)
_BY_ROLE = re.compile(
    r"(?:(?:so|therefore|thus|hence),? )?(?:the (?P<role>[\w-]+) (?:here )?is (?P<named>[^,]{1,60}?)"
    r"|(?P<subject>[^,]{1,60}?) is the (?P<its_role>[\w-]+))\.?",
    re.IGNORECASE,
)
_CROSSED_OUT = re.compile(r"^.*[❌✗✘]\ufe0f?[ *]*$", re.MULTILINE)
_TICKED = re.compile(r": ?[✅✓✔]\ufe0f?$", re.MULTILINE)


class ChoiceReader(Reader):
    @cached_property
    def _labels(self) -> dict[str, str]:
        query = self.asked.query
        labels = [option.label for option in query.options] if isinstance(query, Choice) else _USUAL_LABELS
        return {label.lower(): label for label in labels}

    @cached_property
    def _sets(self) -> SetReader:
        return SetReader(self.asked)

    def tidy(self, raw: str) -> str:
        """Not masked: a label can also be a variable."""
        return plain_text(_TICKED.sub(" is correct", _CROSSED_OUT.sub("", raw)))

    def bare(self, text: str, *, marked: bool) -> Answer | None:
        leading = _LEADING.fullmatch(text)
        label = leading and self._label(leading["labels"])
        if not (leading and label):
            return self._by_content(text)
        rest = (leading["rest"] or "").strip()
        if not rest.strip(". "):
            return label
        if named := self._by_content(rest) or self._by_content(rest.strip("().")):
            return label if named == label else HEDGE
        listed = re.search(rf"(?:^|\s)\(?{_LABEL}[.)](?:\s|$)", rest) and "\n" in rest
        if marked and not listed and not cues.ALTERNATIVE.match(rest) and not cues.CORRECTION.search(rest):
            return label
        return None

    def statements(self, clause: Clause) -> Iterator[Statement]:
        text = clause.text
        if (left := _REMAINDER.search(text)) and (label := self._label(left["labels"] or left["subject"])):
            if not (cues.NEGATION.search(text) or REJECTED_AFTER.match(text, left.end())):
                yield Statement.at(left, label, Weight.STATED)
            return
        found, approves = False, bool(_APPROVES.search(text))
        for match in _IN_PROSE.finditer(text):
            label = self._label(match["labels"] or match["bracketed"] or match["subject"])
            found = found or label is not None
            if label and not self._is_rejected(text, match):
                weight = Weight.STATED if approves else Weight.MENTIONED
                yield Statement.at(match, label, weight)
        if found:
            return
        leading = _LEADING.fullmatch(text) if clause.opens_sentence else None
        if leading and (label := self._label(leading["labels"])):
            if not cues.NEGATION.search(clause.sentence) and not _REJECTS.search(clause.sentence):
                is_firm = approves or self._by_content((leading["rest"] or "").strip()) == label
                yield Statement.at(leading, label, Weight.IMPLIED if is_firm else Weight.MENTIONED)
        elif (role := _BY_ROLE.fullmatch(text)) and (named := self._by_role(role)):
            yield Statement.at(role, named, Weight.IMPLIED)
        elif none := _NO_OPTION.search(text):
            yield Statement.at(none, self._by_content(none[0]) or NONE_EXISTS, Weight.STATED)
        elif (place := _BY_POSITION.search(text)) and not self._sets.ITEM.search(text):
            labels = list(self._labels.values())
            by_position = dict(zip(_ORDINALS, labels, strict=False), last=labels[-1])
            if self.asked.query and place[1].lower() in by_position and not self._is_rejected(text, place):
                yield Statement.at(place, by_position[place[1].lower()], Weight.MENTIONED)
        else:
            for item in self._sets.ITEM.finditer(text):
                if (named := self._by_content(item[0])) and not self._is_rejected(text, item):
                    yield Statement.at(item, named, Weight.IMPLIED if approves else Weight.MENTIONED)

    def _by_role(self, said: re.Match[str]) -> str | None:
        """ "The mediator is M", where a mediator was asked for."""
        role = (said["role"] or said["its_role"]).lower().replace("-", "")
        is_asked = f" {role}" in self.asked.wording.lower().replace("-", "")
        return self._by_content(said["named"] or said["subject"]) if is_asked else None

    def _is_rejected(self, text: str, match: re.Match[str]) -> bool:
        content = re.match(r"[ ,:]*(?:\([^()]*\)|\{[^{}]*\})?", text[match.end() : match.end() + 200])
        after = match.end() + (content.end() if content else 0)
        if REJECTED_BEFORE.search(text, max(match.start() - 30, 0), match.start()):
            return True
        approved = match.groupdict().get("subject") or is_put_forward(
            text, match.start(), after - text.endswith(" ", 0, after)
        )
        return bool(REJECTED_AFTER.match(text, after)) or not approved

    def _label(self, written: str) -> str | None:
        labels = {self._labels.get(label.lower()) for label in re.findall(_LABEL, written)}
        return None if None in labels else labels.pop() if len(labels) == 1 else HEDGE

    def _by_content(self, text: str) -> str | None:
        """The label of the option that the text repeats."""
        if not isinstance(self.asked.query, Choice) or not text:
            return None
        options = self.asked.query.options
        wording = _wording(text)
        for option in options:
            if option.text and wording == _wording(plain_text(option.text)):
                return option.label
        members = self._sets.bare(self.asked.names.mask(text), marked=False)
        for option in options:
            is_set = option.members or not option.text or self._sets.ITEM.fullmatch(option.text)
            if is_set and members == sorted(option.members):
                return option.label
        return HEDGE if members == HEDGE else None


def _wording(text: str) -> str:
    return fingerprint(text.replace("<-", " from ").replace("->", " to ")) or text
