"""Reduces a clause or a question to a claim: a relation, whether it is negated, and the terms it relates."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from causal_verifiers.language.reply import lexicon
from causal_verifiers.language.reply.names import ANY_VARIABLE, VARIABLE
from causal_verifiers.language.reply.paraphrases import in_plain_words

LONGEST_CLAIM = 400  # characters
_V = VARIABLE
_TOKEN = re.compile(rf"{_V}|\d+\.\d+|[^\W_]+|[⊥|∅,]")
_CONJUNCTION = re.compile(r",? and (?:that )?|: ")
_NEW_SUBJECT = re.compile(rf"(?<=[a-z]), and (?={_V} (?:does|is)\b)")
_ELLIPSIS = re.compile(
    rf"(?:but|while|whereas) \{{?(?P<subject>{_V}(?:(?:,| and) {_V})*+)\}}? "
    r"(?:is|are|does|do)(?P<negated> not|n't)?\W*+"
)
_PARTICIPLE = re.compile(r"(?!according|depending|barring|ignoring|excepting)\w+ing")
_PRONOUN = re.compile(r"\b(?:it|they)\b", re.IGNORECASE)
_LEANS_BACK = re.compile(r"\bit\b|^(?:not|rather than|which|but not)\b", re.IGNORECASE)
_SUBJECT = re.compile(
    rf"\W*?(?:(?:since|because|as|while|although|(?:adjusting|controlling) for) )?\{{?"
    rf"({_V}(?:(?:,| and) {_V})*+)(?! ?[<-])",
    re.IGNORECASE,
)


@dataclass
class Claim:
    sense: lexicon.Sense | None = None
    negated: bool = False
    others: set[lexicon.Sense] = field(default_factory=set)  # further relations that it names
    route: str = ""  # "direct", "indirect", "only indirect", or "" for any
    before: list[str] = field(default_factory=list)  # the terms to the left of the relation
    after: list[str] = field(default_factory=list)
    parts: dict[str, list[str]] = field(default_factory=dict)  # the terms after "if", "through" and "than"
    essential: set[str] = field(default_factory=set)  # of a question: terms that a reply may not leave out

    @property
    def relation(self) -> str:
        return self.sense.relation if self.sense else ""

    @property
    def terms(self) -> list[str]:
        return self.before + self.after

    @property
    def all_terms(self) -> list[str]:
        return self.terms + [term for part in self.parts.values() for term in part]


def claims_in(clause: str, sentence: str) -> Iterator[tuple[int, int, Claim]]:
    """The claims of a clause with their spans: two in "A causes B and B causes C"."""
    if len(clause) > LONGEST_CLAIM:
        return
    offset = max(sentence.find(clause), 0)
    if ellipsis := _ELLIPSIS.fullmatch(clause):
        yield 0, len(clause), _completed(ellipsis, sentence[:offset])
        return
    start = 0
    spans = []
    for joint in _CONJUNCTION.finditer(clause):
        ends_a_claim = _NEW_SUBJECT.match(clause, joint.start()) or _has_relation(
            clause[start : joint.start()]
        )
        if ends_a_claim and _has_relation(clause[joint.end() :]):
            spans.append((start, joint.start()))
            start = joint.end()
    for begin, end in [*spans, (start, len(clause))]:
        claim = read_claim(clause[begin:end])
        _resolve_pronouns(claim, clause[begin:end], sentence[: offset + begin])
        yield begin, end, claim


def _completed(ellipsis: re.Match[str], earlier: str) -> Claim:
    """What "..., but A does not" leaves unsaid: the earlier claim, of another subject and turned round."""
    claim = read_claim(earlier)
    if not _SUBJECT.match(earlier) or claim.negated == bool(ellipsis["negated"]):
        return Claim()
    return replace(claim, before=ANY_VARIABLE.findall(ellipsis["subject"]), negated=not claim.negated)


def _resolve_pronouns(claim: Claim, text: str, earlier: str) -> None:
    """Fills in what "it" and "does so" stand for, from the earlier part of the sentence."""
    if claim.sense is None or ANY_VARIABLE.search("".join(claim.before)):
        return
    named = [name for name in ANY_VARIABLE.findall(earlier) if name not in claim.parts.get("manner", [])]
    opening = _SUBJECT.match(earlier)
    subject = ANY_VARIABLE.findall(opening[1]) if opening else []
    if claim.sense.relation == "cause":
        if not claim.before and _PRONOUN.search(in_plain_words(text)):  # "which causes C" has no subject
            claim.before = named[:1] or ["it"]
            claim.after = claim.after or named[1:][-1:]
    elif claim.sense.relation in lexicon.OF_A_SUBJECT and _LEANS_BACK.search(text):
        claim.before += subject
    elif claim.sense.relation == "independent" and len(subject) > 1:  # "they" may be these
        claim.parts["antecedent"] = subject


def _has_relation(text: str) -> bool:
    return any(lexicon.stem(word) in lexicon.SENSES for word in _words(text))


def _words(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().replace("-", ""))


def _main_and_parts(words: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    """The words of the main clause, and the terms of each part such as "given B"."""
    main: list[str] = []
    parts: dict[str, list[str]] = {}
    part = main
    for index, word in enumerate(words):
        opens_main = set(main) <= {"but", "so"} and "," not in words[index:]
        if word == ",":
            if not _has_relation(" ".join(main)):  # "If X is set, Y occurs"
                part = main
            elif _PARTICIPLE.fullmatch("".join(words[index + 1 : index + 2])):  # "..., blocking every path"
                part = parts.setdefault("reason", [])
        elif word in lexicon.PARTS and not (word == "conditioning" and opens_main):
            part = parts.setdefault(lexicon.PARTS[word], [])
        elif part is main or (word in ("it", "they") and opens_main):
            part = main
            main.append(word)
        elif word in lexicon.NEGATORS or lexicon.stem(word) not in lexicon.FUNCTION_WORDS:
            part.append("not" if word in lexicon.NEGATORS else lexicon.stem(word))
    return main, parts


def read_claim(text: str) -> Claim:
    """The claim of a masked clause, or the one that a question puts up.

    Every word is accounted for: what is neither a function word, a negation nor a relation is a term.
    """
    main, parts = _main_and_parts(_words(in_plain_words(text[-LONGEST_CLAIM:])))
    stems = [lexicon.stem(word) for word in main]
    senses = {index: lexicon.SENSES[stem] for index, stem in enumerate(stems) if stem in lexicon.SENSES}
    pivot = min(senses, key=lambda index: lexicon.RANKS[senses[index].relation], default=len(main))
    claim = Claim(senses.get(pivot), parts=parts)
    relation = claim.relation
    for index, (word, stem) in enumerate(zip(main, stems, strict=True)):
        terms = claim.before if index < pivot else claim.after
        if word in lexicon.NEGATORS:
            if _negates_relation(stems, index, pivot, relation):
                claim.negated = not claim.negated
            elif relation == "cause" and word == "not":  # "A causes B, not C"
                break
            else:
                terms.append("not")
        elif word in lexicon.DIRECT or word in lexicon.INDIRECT:
            route = "direct" if word in lexicon.DIRECT else "only indirect" if "only" in main else "indirect"
            claim.route = route if claim.route in ("", route) else "either"
        elif (sense := senses.get(index)) is None:
            terms += [] if stem in lexicon.FUNCTION_WORDS else [stem]
        elif sense.relation == "valid" != relation:  # "an invalid instrument", "independence fails"
            claim.negated ^= sense.sign < 0
        elif sense != claim.sense and sense.relation != "cause":
            if sense.relation == relation:  # "a higher dose lowers the risk", "valid or invalid"
                return Claim()
            claim.others.add(sense)
    claim.route = "" if claim.route == "either" else claim.route
    return claim


def _negates_relation(stems: list[str], index: int, pivot: int, relation: str) -> bool:
    """False where the negation belongs to a term: "not smoking is more likely", "valid without Z"."""
    if index < pivot:
        return relation != "more" or lexicon.FUNCTION_WORDS.issuperset(stems[index + 1 : pivot])
    if relation == "more" or stems[index] == "without":
        return False
    return index == pivot + 1 or lexicon.FUNCTION_WORDS.issuperset(stems[index + 1 :])
