"""Reduces a clause or a question to a claim: a relation, whether it is negated, and the terms it relates."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from causal_verifiers.language.reply import lexicon
from causal_verifiers.language.reply.names import ANY_VARIABLE, VARIABLE

LONGEST_CLAIM = 400  # characters
_V = VARIABLE
_THING = rf"(?:the )?(?:variable |node )?({_V}|[\w ]{{1,40}}?\w\b)"
# Other ways of putting a relation, rewritten to the words of the lexicon.
_PARAPHRASES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\b(?:no|without a|without any) (?:doubt|question)\b|\bnot only\b|\bor not\b|^\W*(?:yes|no),", ""),
        (r"\b(?:can't|won't)|n't\b", " not"),
        (r"\bP ?\((?:[^()]|\([^()]*\))*+\)(?= is| can)", "it"),
        (r"\bwithout (?:any )?(?:conditioning|adjusting|adjustment)\b", " ∅ "),
        (r"^\W*without\b", "if not"),
        (r"\binvalid(?= instrument)", "not"),
        (r"\{\s*\}|∅|\bempty set\b|\bmarginally\b|\bunconditionally\b", " ∅ "),
        (r"\bcommon (cause|effect|parent|child)\b", r"common\1"),
        (
            rf"\b(?:(?:directed|causal) (?:path|chain|route)s?(?: \w+)?) from {_THING} (?:\w+ )??to\b",
            r"\1 causes",
        ),
        (rf"\b(?:edge|arrow) from {_THING} (?:\w+ )??to\b", r"\1 directly causes"),
        (rf"\b(?:effect|influence|impact) of {_THING} on\b", r"\1 causes"),
        (
            r"\b(?:(?:effect|influence|impact) on|results? in|responsible for|brings? about"
            r"|gives? rise to)\b",
            "causes",
        ),
        (r"\b(?:caused|affected|influenced|driven|produced) by|(?:effect|result) of\b", "descendant"),
        (r"\b(?:be|is) (?:\w+ly )?(?:estimated|recovered)\b", "identified"),
        (r"\bsame (?:markov )?equivalence class\b", "equivalent"),
        (r"\bfails? to\b", "not"),
        (r"\bcompared (?:to|with)\b", "than"),
        (r"\b(?:associated with|leads? to)(?= (?:an? )?(?:higher|lower|increase|decrease))", ""),
        (r"^\W*(?:for|to|among)\b(?=[^,]*,)", "regarding"),
        (r"\bmore likely than not(?= overall|\W*$)", "more"),
    ]
]
_TOKEN = re.compile(rf"{_V}|[^\W_]+|[⊥|∅,]")
_CONJUNCTION = re.compile(r",? and (?:that )?|: ")
_PRONOUN = re.compile(r"\b(?:it|they)\b", re.IGNORECASE)


@dataclass
class Claim:
    sense: lexicon.Sense | None = None
    negated: bool = False
    route: str = ""  # "direct", "indirect", "only indirect", or "" for any
    before: list[str] = field(default_factory=list)  # the terms to the left of the relation
    after: list[str] = field(default_factory=list)
    parts: dict[str, list[str]] = field(default_factory=dict)  # the terms after "if", "through" and "than"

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
    start = 0
    spans = []
    for joint in _CONJUNCTION.finditer(clause):
        if _has_relation(clause[start : joint.start()]) and _has_relation(clause[joint.end() :]):
            spans.append((start, joint.start()))
            start = joint.end()
    for begin, end in [*spans, (start, len(clause))]:
        claim = read_claim(clause[begin:end])
        if claim.sense and claim.sense.relation == "cause" and not claim.before:
            # "It" is the sentence's first variable, if one came earlier; "which causes C" has no subject.
            topic = ANY_VARIABLE.search(sentence, 0, max(sentence.find(clause), 0) + begin)
            if _PRONOUN.search(clause, begin, end):
                claim.before = [topic[0]] if topic else ["it"]
        yield begin, end, claim


def _has_relation(text: str) -> bool:
    return any(lexicon.stem(word) in lexicon.SENSES for word in text.lower().replace("-", "").split())


def _only_function_words(stems: list[str], start: int, end: int) -> bool:
    return start < end and lexicon.FUNCTION_WORDS.issuperset(stems[start + 1 : end])


def read_claim(text: str) -> Claim:
    """The claim of a masked clause, or the one that a question puts up."""
    text = text[-LONGEST_CLAIM:]
    for pattern, replacement in _PARAPHRASES:
        text = pattern.sub(replacement, text)
    claim = Claim()
    main: list[str] = []
    part = main
    words = _TOKEN.findall(text.lower().replace("-", ""))
    for index, word in enumerate(words):
        if word == ",":
            part = main if not _has_relation(" ".join(main)) else part  # "If X is set, Y occurs"
        elif word in lexicon.PARTS and not (word == "conditioning" and not main and "," not in words[index:]):
            part = claim.parts.setdefault(lexicon.PARTS[word], [])
        elif part is main or (
            word in ("it", "they") and set(main) <= {"but", "so"} and "," not in words[index:]
        ):
            part = main
            main.append(word)
        elif word in lexicon.NEGATORS or lexicon.stem(word) not in lexicon.FUNCTION_WORDS:
            part.append("not" if word in lexicon.NEGATORS else lexicon.stem(word))
    stems = [lexicon.stem(word) for word in main]
    relations = [
        (lexicon.RANKS[lexicon.SENSES[s].relation], i) for i, s in enumerate(stems) if s in lexicon.SENSES
    ]
    pivot = min(relations)[1] if relations else len(main)
    claim.sense = lexicon.SENSES[stems[pivot]] if relations else None
    compares = claim.sense is not None and claim.sense.relation == "more"
    if compares and {lexicon.Sense("more"), lexicon.Sense("more", -1)} <= set(map(lexicon.SENSES.get, stems)):
        return Claim()  # "a higher dose lowers the risk"
    for index, (word, stem) in enumerate(zip(main, stems, strict=True)):
        if word in lexicon.NEGATORS and compares and not _only_function_words(stems, index, pivot):
            (claim.before if index < pivot else claim.after).append("not")  # "not smoking is more likely"
        elif word in lexicon.NEGATORS:
            # In "A causes B, not C" the negation is not the relation's.
            if index > pivot + 1 and claim.sense and claim.sense.relation == "cause":
                break
            claim.negated = not claim.negated
        elif word in lexicon.DIRECT or word in lexicon.INDIRECT:
            route = "direct" if word in lexicon.DIRECT else "only indirect" if "only" in main else "indirect"
            claim.route = route if claim.route in ("", route) else "either"
        elif stem not in lexicon.FUNCTION_WORDS and stem not in lexicon.SENSES:
            (claim.before if index < pivot else claim.after).append(stem)
    claim.route = "" if claim.route == "either" else claim.route
    return claim
