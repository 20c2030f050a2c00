"""Sets of variables, in brackets or in words. An unknown name is kept, so that it counts as wrong."""

from __future__ import annotations

import re
from collections.abc import Iterator

from causal_verifiers.answers import NONE_EXISTS, Answer
from causal_verifiers.language.reply import cues, lexicon
from causal_verifiers.language.reply.clauses import Clause
from causal_verifiers.language.reply.forms.listing import (
    REJECTED_AFTER,
    REJECTED_BEFORE,
    ListingReader,
    is_put_forward,
)
from causal_verifiers.language.reply.names import ANY_VARIABLE, VARIABLE
from causal_verifiers.language.reply.reader import HEDGE, Statement, Weight

_V = VARIABLE
_EMPTY = r"∅|\bset\(\)|\b(?:the |an )?(?:empty|null) (?:adjustment |conditioning )?set\b"
_BRACKETED = r"\{[^{}\[\]]{0,5000}+\}|(?<!\w)\[(?!\s*\()[^{}\[\]|=<>]{0,5000}+\]"
_TUPLE = rf"(?<![\w])\( ?['\"]?{_V}['\"]?(?:, ?['\"]?{_V}['\"]?)++ ?\)"
_TRIPLE = rf"{_V} ?(?:->|<-) ?{_V} ?(?:->|<-) ?{_V}(?! ?(?:->|<-))"
_NOT_A_NAME = (
    r"(?:and|or|not|no|nothing|none|only|alone|both|just|the|an?|it|its|this|that|these|those|which|is|are"
    r"|to|as|so|in|on|of|for|by|with|then|thus|too|also|we|i|you|they|there|here|all|any|respectively"
    r"|together|instead|etc|directly|indirectly|done|yes|maybe|unknown|undetermined|cannot|answer|however"
    r"|therefore|because)\b"
)
_UNKNOWN = (
    rf"(?!{_NOT_A_NAME})\w[\w-]{{0,40}}+(?: (?!{_NOT_A_NAME})\w{{1,40}}+)?(?= ?(?:$|[.,;]| and\b| or\b))"
)
_KNOWN = rf"(?:the )?(?:variables? |nodes? )?[\"']?{_V}[\"']?(?: \([^()]{{0,80}}\))?"
_JOINT = r"(?:,? (?:and|or|&|\+|plus|as well as|(?:together|along) with)(?: also)?(?: for| on)? |, ?)"
_NAMES = rf"(?:(?:{_UNKNOWN}){_JOINT}){{0,5}}?{_KNOWN}(?:{_JOINT}(?:{_KNOWN}|{_UNKNOWN}))*+"
_PLAIN_SET = re.compile(r"\\?\{([A-Z]\d{0,3}(?:, [A-Z]\d{0,3}){0,20})\\?\}")
_ONLY = r"(?:(?:both|just|only|simply|either|exactly|therefore|thus) ){0,3}+"
_BARE_NAMES = re.compile(rf"{_ONLY}(?P<names>{_NAMES})(?: only| alone)?[.!,]?", re.IGNORECASE)
_BARE_UNKNOWN = re.compile(rf"(?P<names>{_UNKNOWN}(?:{_JOINT}{_UNKNOWN})*+)\.?", re.IGNORECASE)
_LISTED = re.compile(rf"{_KNOWN}|{_UNKNOWN}|[A-Za-z]\w{{0,30}}(?= \(|: | - )", re.IGNORECASE)
_NOUN = (
    r"(?:set|separator|blanket|parent|child|children|ancestor|descendant|neighbou?r|mediator|confounder"
    r"|collider|instrument|cause|effect|variable)s?"
)
# "the confounder Z", "the two root nodes, P and Q"
_DESCRIPTION = (
    r"(?:the |its |their )?(?:[\w-]+ ){0,2}?(?:confounder|cause|parent|node|variable|covariate)s?[,:]? "
    rf"(?={_V})"
)
_POINTS_BACK = cues.phrases(
    r"(?:adjust|control|condition|stratify) (?:for|on|by) (?:it|that|them|those|both)(?=\W*$)"
)
# Each finds names that a sentence puts forward as the set.
_IN_WORDS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:(?:adjust|control|condition|stratify|match|account)\w* {_ONLY}(?:for|on|by):?|fix(?:ing)?"
        rf"|observing|use|include:?|choose|pick"
        rf"|go with|(?:[dm]-)?separated by|independent given|(?:you|we) (?:only |just )?need(?: is| are)?"
        rf"|^(?:those|these|they) (?:are|would be)) {_ONLY}"
        rf"(?:{_DESCRIPTION})?(?P<names>{_NAMES})",
        rf"\btake {_ONLY}(?P<names>{_NAMES})\.?$",
        rf"\b(?:hold|keep)(?:ing)? {_ONLY}(?P<names>{_NAMES}) (?:constant|fixed)\b",
        rf"\b(?:put|add|enter) (?P<names>{_NAMES}) (?:in|into|to) the (?:regression|model)\b",
        rf"(?:\b(?:qualif(?:y|ies)|there are \w+(?: of them)?|works?|suffices?|will do|need)"
        rf"|^everything\b[^:]{{0,40}}): "
        rf"(?P<names>{_NAMES})\.?$",
        rf"\b(?<!non-)(?P<noun>{_NOUN})\b[^:{{}}]{{0,80}}?"
        rf"(?: (?:is|are|consists of|contains|comprises|includes?|would be):?|:| containing) "
        rf"{_ONLY}(?P<names>{_NAMES})(?= ?(?:$|[.,;(]|only|alone))",
        rf"(?:^|\b(?:so|therefore|thus|hence),? ){_ONLY}(?P<names>{_NAMES}) (?:alone |together )?"
        rf"(?:(?:is|are) (?:enough"
        rf"|sufficient|(?:also )?(?:the|an?|its) (?:[\w-]+ ){{0,3}}?(?P<noun>{_NOUN})\b)|suffices?"
        rf"|(?:must|should|needs? to) be (?:adjusted|controlled|conditioned)"
        rf"|d-separates?|screens? (?:them )?off"
        rf"|forms? (?:an?|the) |(?:does|do|will do) the (?:job|trick)|will do\b"
        rf"|(?:is|are) all (?:you|we) need)",
    )
]
_AFTERTHOUGHT = re.compile(
    rf"(?:oh,? )?(?:and|plus) (?P<names>{_NAMES}),? (?:too|as well)[.!]?", re.IGNORECASE
)
_ADDS_MEMBERS = re.compile(
    rf"{_AFTERTHOUGHT.pattern}"
    rf"|(?:(?:we|you) )?(?:(?:must|should|need to) )?also,? (?:adjust|control|condition)"
    r"|(?:then|next|second|third),? (?:adjust|control|condition) (?!.*\binstead)"
    rf"|{_V} is also an? (?!valid|minimal)",
    re.IGNORECASE,
)
_UNION = re.compile(rf"\}} ?∪ ?\{{| \(and ({_V})\)")
_RELATIVES_OF = re.compile(
    rf"\b(?P<kind>parent|child|ancestor|descendant|neighbou?r|candidate|forbidden)\w*(?: set| variables)?"
    rf"(?: of (?P<of>{_V}))?(?: is| are|:) ?$",
    re.IGNORECASE,
)
_APPROVING = cues.phrases(r"valid|suffic\w+|enough|works?|blocks?|adjust\w*|\S*separat\w+")
_ADJUSTING = re.compile("adjust|control|condition|required|needed")
_NOTHING = cues.phrases(
    r"(?:set|blanket)\b[^.:]{0,60}? is (?:\w+ )?empty"
    r"|no (?:adjustment|conditioning|controls?|variables?|covariates?)(?: at all)? "
    r"(?:(?:is|are) (?:needed|necessary|required)|needed|necessary|required|needs? to)"
    r"|(?:n't|not|no) (?:need to |have to )?(?:adjust|control|condition)"
    r"(?: at all|(?= ?\.|$)| (?:for|on) any(?:thing| variables?)(?! else))"
    r"|(?:adjust|control|condition)\w* (?:for|on) nothing(?! else)"
    r"|no need (?:to (?:adjust|control|condition)(?: (?:for|on) anything)?|for (?:any )?adjustment)(?=\W*$)"
    r"|nothing (?:needs to be|(?:(?:you|we) need )?to) (?:adjust|control|condition)\w*|already d-separated"
)
_IMPOSSIBLE = cues.phrases(
    r"(?:cannot|can't|can never) be (?:d-)?separated"
    r"|(?:impossible|not possible|no way) to (?:d-separate|separate|find|adjust)"
    r"|nothing (?:can )?(?:d-)?separates?|(?:cannot|can't|not) (?:be )?identifi\w+ (?:by|via|through|with) "
    r"(?:\w+ )?adjust\w+"
)
_MEMBER_JOINT = re.compile(
    r"[,;&+\n]|\b(?:and(?: also)?(?: for| on)?|plus|as well as|(?:together|along) with)\b", re.I
)
_TRIMMINGS = re.compile(r"\([^()]*\)|\b(?:the|variables?|nodes?) |[\"'{}\[\]]", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\.\.\.|…|[<>:=|]")


def _prescribes(lead_in: str) -> bool:
    """Whether the word before "adjust for ..." is known to ask for it, as "harmful to" is not."""
    word = re.search(r"(?<![a-z])([a-z]*) $", lead_in[-40:].lower().removesuffix("to "))
    return not (word and word[1]) or word[1].endswith("ly") or lexicon.stem(word[1]) in lexicon.OFFERING


class SetReader(ListingReader):
    ITEM = re.compile(rf"{_BRACKETED}|{_EMPTY}", re.IGNORECASE)

    def answer(self, items: list[str]) -> Answer | None:
        sets = [self._members(item) for item in items]
        return sets[0] if all(members == sets[0] for members in sets) else HEDGE

    def at_a_glance(self, raw: str) -> Answer | None:
        braces = None if self.lists else _PLAIN_SET.fullmatch(raw)
        members = set(braces[1].split(", ")) if braces else set()
        return sorted(members) if members and all(name in self.asked.variables for name in members) else None

    def tidy(self, raw: str) -> str:
        return _UNION.sub(r", \1", super().tidy(raw))

    def continues_list(self, clause: Clause) -> bool:
        return super().continues_list(clause) or bool(_ADDS_MEMBERS.match(clause.text))

    def leading_item(self, line: str) -> str | None:
        name = None if self.ITEM.match(line) else _LISTED.match(line)
        if name and re.match(r" ?(?:$|[(:,.-]|—)", line[name.end() :]):
            remark = line[len(name[0].partition(" (")[0]) :]
            return "" if REJECTED_AFTER.match(remark) else name[0].partition(" (")[0]
        return super().leading_item(line)

    def bare(self, text: str, *, marked: bool) -> Answer | None:
        if text.strip(" .").lower() in ("empty", "nothing", "no variables"):
            return self._from_names("")
        if (answer := super().bare(text, marked=marked)) is not None:
            return answer
        text = text.strip("() ") if text.startswith("(") else text
        names = _BARE_NAMES.fullmatch(text) or (marked and _BARE_UNKNOWN.fullmatch(text))
        if not names or (not ANY_VARIABLE.search(text) and next(self._in_phrases(text), None)):
            return None
        return self._from_names(names["names"])

    def statements(self, clause: Clause) -> Iterator[Statement]:
        text = clause.text
        found = [
            it
            for it in super().statements(clause)
            if it.weight > Weight.IMPLIED or is_put_forward(text, it.start, it.end)
        ]
        found = [it for it in found if it.answer != NONE_EXISTS] or [*self._in_phrases(text)] or found
        if not self.ITEM.search(text):
            found += [*self._in_words(clause)] or self._pointed_to(clause)
        yield from sorted(found, key=lambda statement: statement.start) or self._all_mentioned(clause)

    def _lists_something_else(self, before: str, after: str, clause: Clause) -> bool:
        relatives = _RELATIVES_OF.search(before)
        if not relatives or not self.asked.query or _APPROVING.search(clause.sentence):
            return False
        owners = map(self.asked.names.unmask, relatives["of"] or "")
        is_asked = relatives["kind"].lower() in self.asked.vocabulary
        return not (is_asked and set(owners) <= set(self.asked.query.variables()))

    def _in_phrases(self, text: str) -> Iterator[Statement]:
        if nothing := _NOTHING.search(text):
            yield Statement.at(nothing, self._from_names(""), Weight.STATED)
        elif impossible := _IMPOSSIBLE.search(text):
            yield Statement.at(impossible, NONE_EXISTS, Weight.STATED)

    def _in_words(self, clause: Clause) -> Iterator[Statement]:
        text = clause.text
        if names := _BARE_NAMES.fullmatch(text) or _AFTERTHOUGHT.fullmatch(text):
            yield Statement.at(names, self._from_names(names["names"]), Weight.IMPLIED)
            return
        for pattern in _IN_WORDS:
            for match in pattern.finditer(text):
                noun = (match.groupdict().get("noun") or "set").lower().rstrip("s")
                to_adjust = noun == "variable" and _ADJUSTING.search(match[0])
                if noun != "set" and not to_adjust and noun not in self.asked.vocabulary:
                    continue
                lead_in = text[max(match.start() - 40, 0) : match.start("names")].rpartition(",")[2]
                if REJECTED_BEFORE.search(lead_in) or REJECTED_AFTER.match(text, match.end("names")):
                    continue
                if self._lists_something_else(lead_in, "", clause):
                    continue
                # "Conditioning on Z blocks it" describes, where "condition on Z" prescribes.
                describes = match[0].partition(" ")[0].endswith("ing")
                if describes and not is_put_forward(text, *match.span()):
                    continue
                if pattern is _IN_WORDS[0] and not describes and not _prescribes(text[: match.start()]):
                    continue
                weight = Weight.IMPLIED if describes else Weight.STATED
                yield Statement(self._from_names(match["names"]), weight, *match.span("names"))
                return

    def _pointed_to(self, clause: Clause) -> Iterator[Statement]:
        """Reads "Z is the confounder, so adjust for it", where the pronoun can mean nothing else."""
        pointer = _POINTS_BACK.search(clause.text)
        if not (pointer and self.asked.query) or REJECTED_BEFORE.search(clause.text):
            return
        named = set(map(self.asked.names.unmask, ANY_VARIABLE.findall(clause.previous)))
        others = named.difference(self.asked.query.variables())
        if others and (len(others) == 1) == pointer[0].endswith(("it", "that")):
            yield Statement.at(pointer, sorted(others), Weight.STATED)

    def _all_mentioned(self, clause: Clause) -> Iterator[Statement]:
        """Reads "X affects A directly, and B indirectly" where the descendants of X were asked for."""
        query = self.asked.query
        if query is None or query.kind != "relatives" or self.ITEM.search(clause.text):
            return
        named = set(map(self.asked.names.unmask, set(ANY_VARIABLE.findall(clause.sentence))))
        others = named.difference(query.variables())
        if others and others != named and not cues.NEGATION.search(clause.sentence):
            yield Statement(sorted(others), Weight.MENTIONED, 0, len(clause.text))

    def _from_names(self, names: str) -> Answer:
        return HEDGE if cues.OR.search(_TRIMMINGS.sub("", names)) else self._members(names)

    def _members(self, item: str) -> list[str]:
        if re.fullmatch(_EMPTY, item.strip("{} "), re.IGNORECASE):
            return []
        if "->" in item or "<-" in item or item.startswith("("):
            item = ",".join(ANY_VARIABLE.findall(item))
        written = (part.strip(" .") for part in _MEMBER_JOINT.split(_TRIMMINGS.sub("", item)))
        return sorted({self.asked.names.resolve(name) for name in written if name})

    def _offered(self, run: list[re.Match[str]], text: str) -> Answer | None:
        if any(item[0][0] in "{[" and _PLACEHOLDER.search(item[0]) for item in run):
            return None
        if any(cues.OR.search(item[0]) for item in run):
            return HEDGE
        return super()._offered(run, text)


class SetsReader(SetReader):
    """Several sets, or the triples of a graph. The empty set alone is a listing of one set."""

    ITEM = re.compile(rf"{_BRACKETED}|{_EMPTY}|{_TUPLE}|{_TRIPLE}", re.IGNORECASE)
    lists = True

    def answer(self, items: list[str]) -> Answer | None:
        return sorted(map(list, {tuple(self._members(item)) for item in items}))

    def leading_item(self, line: str) -> str | None:
        if names := _BARE_NAMES.fullmatch(line.strip()):
            return f"{{{names['names']}}}"
        return ListingReader.leading_item(self, line)

    def bare(self, text: str, *, marked: bool) -> Answer | None:
        triples = self.asked.query is not None and self.asked.query.kind == "triples"
        if not triples and text.strip(" .").replace(" ", "") in ("{}", "∅"):
            return self._from_names("")
        return super().bare(text, marked=marked)

    def _from_names(self, names: str) -> Answer:
        return [self._members(names)]
