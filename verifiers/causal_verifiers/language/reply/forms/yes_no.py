"""Yes or no: the word itself, a verdict on the claim, or a sentence that asserts or denies it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from causal_verifiers.answers import CANNOT_TELL, NO, YES, Answer, yes_no
from causal_verifiers.language.reply import cues, lexicon
from causal_verifiers.language.reply.claims import Claim, claims_in, read_claim
from causal_verifiers.language.reply.clauses import BULLET, Clause
from causal_verifiers.language.reply.forms.numbers import NumberReader
from causal_verifiers.language.reply.names import ANY_VARIABLE, VARIABLE
from causal_verifiers.language.reply.reader import HEDGE, Reader, Statement, Weight
from causal_verifiers.language.reply.stance import stance
from causal_verifiers.queries.avoiding import MustAdjust
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.composite import AllOf, AnyOf, Not
from causal_verifiers.queries.equivalence import InEveryFit
from causal_verifiers.queries.roles import HasRole
from causal_verifiers.queries.structure import Causes

_PLAINEST = {"yes": YES, "no": NO, "true": YES, "false": NO}
_AT_A_GLANCE = re.compile(r"[\s*]*(?:\\(?:text|textbf|mathrm)\{)?([A-Za-z]{2,5})[\s*.!}]*")
_YES = (
    r"yes|yeah|yep|yup|true|affirmative|that's (?:right|correct)|absolutely|definitely"
    r"|(?:i (?:would |'d )?(?:think|believe|say)|i'd say|it (?:seems|appears)|very much|i'm afraid) so"
    r"|that is (?:right|correct)|in the affirmative"
)
_NO = (
    r"(?:absolutely|definitely|certainly|of course|probably|clearly|obviously|unfortunately"
    r"|sadly|regrettably|apparently"
    r"|evidently|surely|(?:i'm |i am )?afraid|(?:it )?(?:seems|appears)|i (?:think|believe)|i'd say),? not"
    r"|not (?:at all|really|true|so|quite|exactly|here|a chance"
    r"|in the (?:least|slightest)|in this (?:case|graph))"
    r"|i (?:don't|do not|wouldn't) (?:think|believe|say) so"
    r"|quite the (?:opposite|contrary|reverse)|far from it"
    r"|i (?:\w+ly )?doubt it|by no means|(?:in the )?negative(?=\W*$|:)|no way|nope|nah|no|false"
)
# As a first sentence these only take up the request.
_ALONE = dict.fromkeys(["certainly", "of course", "indeed", "correct"], YES)
# These are verdicts only where the reply marks them as its answer.
_MARKED = {
    **dict.fromkeys(
        ["y", "t", "correct", "valid", "entailment", "entailed", "indeed", "是", "sí", "oui", "ja"], YES
    ),
    **dict.fromkeys(
        ["n", "f", "incorrect", "invalid", "contradiction", "not entailed", "否", "non", "nein"], NO
    ),
    **dict.fromkeys(["maybe", "perhaps", "both", "either", "neither"], HEDGE),
}
_FILLER = (
    r"(?:(?:and|but|or|maybe|perhaps|possibly|also|equally|(?:unfortunately|sadly)(?!,? not)|otherwise"
    r"|well|okay|ok|oh|hmm|wait|actually|then|clearly|probably|likely"
    r"|(?:i'm|i am) afraid(?! not| so)|i think(?! not| so)|i believe(?! not| so))\b[,:]? )"
)
_WORD = re.compile(
    rf"(?:(?P<yes>{_YES})|(?P<no>{_NO})|(?P<name>{VARIABLE}))"
    rf"(?!\":)(?=[\"')\]]*(?:$|[.!,;:?/]| [-(/|]| (?:or|and|because|since|as|it|they|indeed|sir|in this)\b"
    rf"| (?:yes|no)\b))",
    re.IGNORECASE,
)
_CLAUSE_OPENING = re.compile(
    rf"[-\"'(\[=| ]*(?:[ab][.)] )?{_FILLER}*(?P<cue>(?:{cues.CONCLUSION.pattern})[,:]? )*{_FILLER}*[\"'(]?",
    re.I,
)
_AFTER_PAUSE = re.compile(r"(?:[,:]| -|->) [\"'(]?")
_BOTH = re.compile(
    r"\b(?:yes|true|no|false)(?:[\s\"',/|-]|\b(?:or|and)\b){1,8}"
    r"(?:yes|true|false|no(?! (?!yes|no|or|and)\w))\b",
    re.IGNORECASE,
)
_NEXT_WORD = re.compile(
    r"(?: \([^()]{0,80}\))?\W*?(?:or|and/or|/)(?: \w+){0,3}? (?:yes|no|not|true|false)\b", re.IGNORECASE
)
_ON_THE_CLAIM = re.compile(
    r"\b(?:the|this|that|your) (?:\w+ )?(?:hypothesis|statement|claim|assertion)"
    r"(?P<content> that [^,]{1,80}?| \"[^\"]{1,80}\")? (?:is|does|can|must|(?=holds|follows|fails))"
    r"(?P<negated>n't|not)?(?P<rest>(?: ?[a-z]+){1,4})",
    re.IGNORECASE,
)
_UPHELD = cues.phrases(
    r"true|correct|valid|right|supported|entailed|implied|holds?|follows?|inferred|deduced"
)
_REJECTED = cues.phrases(r"false|incorrect|invalid|wrong|unsupported|untrue|fails|rejected|refuted")
_PLAIN_LEAD = re.compile(
    r"(?: ?(?:not|be|indeed|therefore|thus|still|in fact|always|necessarily|logically|clearly|definitely"
    r"|certainly|actually|fully|entirely|directly|strictly|well)\b)*+ ?",
    re.IGNORECASE,
)
_QUALIFIED = cues.phrases(r"in (?:some|certain|part)|sometimes|only")
_SHORT_FORM = re.compile(
    r"(?:(?:indeed|of course|sure),? )?(?:it|they|there|that|sure)"
    r"(?: (?:certainly|indeed|really|sure|clearly|definitely|absolutely|most certainly))?"
    r"(?: (?:does|do|is|are|would|will|can|wo(?=n't))|'(?:s|re)(?= not))(?P<negated> ?not|n't|'t)?"
    r"(?: indeed| at all| here)?(?=[.!]?$"
    r"|, (?:via|through|there|by|thanks|owing|due|in fact|actually)\b|: | - | \()",
    re.IGNORECASE,
)
_COURTESY = re.compile(
    r"[,!] (?:I can help|I(?:'d| will|'ll) (?:be (?:happy|glad)|help)"
    r"|let's|let us|let me|(?:good|great) question)",
    re.IGNORECASE,
)
_CASE = re.compile(
    rf"\W*(?:(?P<direct>directly|for (?:a )?direct \w+)"
    rf"|(?P<nothing>marginally|unconditionally|given nothing|(?:without|before) conditioning[^,:]{{0,40}})"
    rf"|(?:given|condition(?:al|ed|ing) on) (?P<given>{VARIABLE}(?:(?:,| and) {VARIABLE})*+))[,:]",
    re.IGNORECASE,
)
_ASKS_WHAT_FOLLOWS = cues.phrases(r"^can|possible|enough|sufficient|identif\w+|hypothesis|follows?|conclude")
_OPEN_QUESTION = cues.phrases(
    r"what|verdict|answer|conclusion|^true or false|(?:is|does) (?:it|that|this)(?: true| hold| so)?(?=\?)"
)


class YesNoReader(Reader):
    @cached_property
    def _asked_claims(self) -> list[Claim]:
        """What a yes asserts, in the question's own words and in the query's."""
        claims = [read_claim(self.tidy(self.asked.wording))]
        query, negated = self.asked.query, False
        while isinstance(query, Not | InEveryFit):
            query, negated = (query.query, not negated) if isinstance(query, Not) else (query.claim, negated)
        if query is None:
            return claims
        if described := _as_one_question(query):
            claims.append(read_claim(self.tidy(described)))
            claims[-1].negated ^= negated
        meant = claims[-1].relation if described else ""
        if meant in lexicon.CRITERIA and claims[0].relation == "cause":
            del claims[0]
        for claim in claims:
            claim.essential = _essential_terms(claim, query, meant)
        return claims

    def at_a_glance(self, raw: str) -> Answer | None:
        word = _AT_A_GLANCE.fullmatch(raw)
        return _PLAINEST.get(word[1].lower()) if word else None

    def bare(self, text: str, *, marked: bool) -> Answer | None:
        words = self.asked.names.unmask(text).strip(" \n\"'.!,;()[]{}<>").lower()
        if words in _PLAINEST or not marked:
            return _PLAINEST.get(words) or _ALONE.get(words)
        if not ANY_VARIABLE.search(text) and self._stance(words) is None:
            return _MARKED.get(words)
        return None

    def statements(self, clause: Clause) -> Iterator[Statement]:
        text = clause.text
        for both in _BOTH.finditer(text):
            words = {_PLAINEST.get(word) for word in re.findall(r"\w+", both[0].lower())}
            if {YES, NO} <= words and not re.match(r"\W*(?:question|answer)", text[both.end() :]):
                yield Statement.at(both, HEDGE, Weight.STATED)
                return
        if word := self._word(clause):
            yield word
        elif verdict := _ON_THE_CLAIM.search(text):
            yield from self._on_a_claim(verdict, text)
        elif not (
            " would be " in text and ", but " in clause.sentence and "would" not in self.asked.vocabulary
        ):
            for start, end, claim in claims_in(text, clause.sentence):
                holds = self._stance_of(claim)
                if holds is not None:
                    yield Statement(yes_no(holds), Weight.IMPLIED, start, end)

    def is_about_another_case(self, clause: Clause) -> bool:
        case, asked = _CASE.match(clause.text), self._asked_claims[-1]
        if not case or asked.relation != ("cause" if case["direct"] else "independent"):
            return False
        if case["direct"]:
            return asked.route != "direct"
        given = ANY_VARIABLE.findall("".join(asked.parts.get("condition", [])))
        return set(ANY_VARIABLE.findall(case["given"] or "")) != set(given)

    def _on_a_claim(self, verdict: re.Match[str], text: str) -> Iterator[Statement]:
        """A claim that is spelt out may be the question's, its opposite, or some other."""
        statement, content = _on_the_claim(verdict, text), verdict["content"]
        agrees = self._stance(content.removeprefix(" that ")) if content else True
        if agrees is None and "hypothesis" in verdict[0].lower():
            agrees = True
        if statement and agrees is not None:
            is_as_said = agrees or statement.answer == HEDGE
            yield statement if is_as_said else statement._replace(answer=yes_no(statement.answer == NO))

    def _word(self, clause: Clause) -> Statement | None:
        """A yes or no that stands alone: "No, ..." but not "no edge" or a variable called No."""
        text = clause.text
        bullet = BULLET.match(text)
        opening = _CLAUSE_OPENING.match(text, bullet.end() if bullet else 0)
        start = opening.end() if opening else 0
        answer, weight = None, Weight.STATED
        if word := _WORD.match(text, start):
            answer = self._meaning(word, text)
        elif not text.lower().startswith(("but", "and")) and (word := _SHORT_FORM.match(text, start)):
            answer, weight = yes_no(not word["negated"]), Weight.MENTIONED
        if word is None or answer is None:
            return self._later_word(clause, start)
        if clause.follows and not (opening and opening["cue"]):
            if self.asked.asks(clause.follows) or _OPEN_QUESTION.search(clause.follows):
                weight = Weight.CONCLUDED
            elif (same_question := self._stance_of(read_claim(clause.follows), strictly=True)) is None:
                return None  # it answers a question of the reply's own
            else:
                answer, weight = yes_no((answer == YES) == same_question), Weight.CONCLUDED
        if self._is_taken_back(answer, clause):
            return None
        return Statement.at(word, self._with_sequel(answer, text[word.end() :]), weight)

    def _with_sequel(self, answer: str, rest: str) -> str:
        """What the rest of its clause makes of a yes or no."""
        if _NEXT_WORD.match(rest):
            return HEDGE
        if cues.CANNOT_TELL.search(rest.partition(" and ")[0]) and not _ASKS_WHAT_FOLLOWS.search(
            self.asked.wording
        ):
            return CANNOT_TELL if answer == NO else HEDGE  # "No, it cannot be determined"
        return HEDGE if self._stance(rest.lstrip(", ")) == (answer == NO) else answer

    def _later_word(self, clause: Clause, start: int) -> Statement | None:
        """ "With B fixed, yes." After a comma or colon the word may answer something smaller."""
        text = clause.text
        for pause in [*_AFTER_PAUSE.finditer(text, start), *cues.ANSWER_IS.finditer(text)]:
            word = _WORD.match(text, pause.end() + text.startswith(" ", pause.end()))
            if word and not word["name"] and (answer := self._meaning(word, text)):
                if word[0].lower() in ("true", "false") and pause[0][0] in ",:-":
                    continue  # the value of a variable
                answer = self._with_sequel(answer, text[word.end() :])
                is_a_value = pause[0].startswith(":") and not cues.CORRECTION.search(text, 0, pause.end())
                weight = Weight.MENTIONED if is_a_value else Weight.IMPLIED
                return Statement.at(word, answer, weight)
        return None

    def _meaning(self, word: re.Match[str], text: str) -> str | None:
        if word["name"]:
            in_a_list = re.match(rf"(?:,| and| or) {VARIABLE}(?:,| and |$|\.)|:", text[word.end() :])
            return None if in_a_list else _PLAINEST.get(self.asked.names.unmask(word[0]).lower())
        if word[0].lower() in ("absolutely", "definitely", "true") and text[word.end() :].strip("."):
            return None  # "Absolutely! Let us see", "True, they are correlated"
        if word["yes"] and _COURTESY.match(text, word.end()):
            return None
        if word[0].lower() == "negative" and self._stance("negative") is not None:
            return None  # the sign of the effect
        return YES if word["yes"] else NO

    def _is_taken_back(self, answer: str, clause: Clause) -> bool:
        """ "Yes, they are correlated, but X does not cause Y" only concedes."""
        _, but, rest = clause.sentence.partition(" but ")
        conceded = but and clause.opens_sentence and self._stance(clause.text) is None
        return bool(conceded) and self._stance(rest) == (answer == NO)

    def _stance(self, text: str) -> bool | None:
        stances = (self._stance_of(claim) for _, _, claim in claims_in(text, text))
        return next((holds for holds in stances if holds is not None), None)

    def _stance_of(self, said: Claim, *, strictly: bool = False) -> bool | None:
        stances = (stance(asked, said, strictly=strictly) for asked in self._asked_claims)
        return next((holds for holds in stances if holds is not None), None)


def _as_one_question(query: Query) -> str:
    """The query in words; empty for a question about other questions."""
    if isinstance(query, MustAdjust):  # its own words would make "Z is valid" a yes
        return f"Is {query.variable} necessary?"
    described = "" if any(isinstance(value, Query) for value in vars(query).values()) else query.describe()
    return described if described.count("?") == 1 else ""


def _essential_terms(claim: Claim, query: Query, meant: str) -> set[str]:
    """The terms by which a question asks more than its relation: "A causes C" leaves "other than B" open."""
    is_plain = isinstance(query, Causes) if claim.relation == "cause" else claim.relation == meant
    if is_plain or claim.relation not in ("cause", "mediator", "confounder", "independent"):
        return set()
    terms = {term for term in claim.terms if not ANY_VARIABLE.match(term)} | {*claim.parts.get("manner", [])}
    needs_every_name = isinstance(query, AllOf | AnyOf | HasRole) and not claim.route.startswith("only")
    return set(claim.all_terms) if needs_every_name else terms


def _on_the_claim(verdict: re.Match[str], text: str) -> Statement | None:
    """ "The hypothesis does not follow"."""
    rest = verdict["rest"]
    negated = bool(verdict["negated"] or cues.NEGATION.search(rest))
    if upheld := _UPHELD.search(rest):
        if _REJECTED.search(text, verdict.start("rest")):
            return Statement.at(verdict, HEDGE, Weight.STATED)
        plain = _PLAIN_LEAD.fullmatch(rest, 0, upheld.start())
        if not plain or (not negated and _QUALIFIED.search(text, verdict.start("rest"))):
            return None
        return Statement.at(verdict, yes_no(not negated), Weight.STATED)
    return Statement.at(verdict, NO, Weight.STATED) if _REJECTED.search(rest) and not negated else None


class YesNoOrValueReader(YesNoReader):
    """For a yes/no question about an effect, which the effect's value also answers."""

    @cached_property
    def _numbers(self) -> NumberReader:
        return NumberReader(self.asked)

    def bare(self, text: str, *, marked: bool) -> Answer | None:
        return super().bare(text, marked=marked) or self._numbers.bare(text, marked=marked)

    def statements(self, clause: Clause) -> Iterator[Statement]:
        words = list(super().statements(clause))
        yield from words
        if not words:  # a value counts for less than any yes or no
            for value in self._numbers.statements(clause):
                if value.weight > Weight.MENTIONED and value.answer not in (HEDGE, CANNOT_TELL):
                    yield value._replace(weight=Weight.TENTATIVE)
