"""Whether a sentence asserts what a yes/no question asks, denies it, or is about something else.

Question and sentence are both reduced to a `Claim`: a relation, whether it is negated, and the terms
that it relates. No sentence counts unless its relation and its variables are the question's.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile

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
            r"\b(?:(?:effect|influence|impact) on|results? in|responsible for|brings? about|gives? rise to)\b",
            "causes",
        ),
        (r"\b(?:caused|affected|influenced|driven|produced) by|(?:effect|result) of\b", "descendant"),
        (r"\b(?:be|is) (?:\w+ly )?(?:estimated|recovered)\b", "identified"),
        (r"\bsame (?:markov )?equivalence class\b", "equivalent"),
        (r"\bfails? to\b", "not"),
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
    for index, (word, stem) in enumerate(zip(main, stems, strict=True)):
        if word in lexicon.NEGATORS:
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


def stance(asked: Claim, said: Claim, *, strictly: bool = False) -> bool | None:
    """True if `said` asserts what was asked, False if it denies it, None if it does neither.

    `strictly` admits only the same claim or its plain negation, as when a reply repeats the question.
    """
    if (asked.sense and asked.sense.relation) != (said.sense and said.sense.relation):
        return None
    if not _same_condition(asked, said) or (strictly and asked.route != said.route):
        return None
    if asked.sense is None or said.sense is None:
        needed = set(asked.terms) - set(_variables(asked.terms) if not _variables(said.terms) else ())
        covered = needed and needed <= set(said.terms) <= set(asked.all_terms) and _in_order(asked, said)
        return asked.negated == said.negated if covered else None
    relation = asked.sense.relation
    if not (_same_pair(asked, said) if relation == "cause" else _same_topic(asked, said, relation)):
        return None
    opposite = (asked.sense.sign != said.sense.sign) != _compares_the_other_way(asked, said)
    if relation in lexicon.CONTRARIES and opposite:
        return None if said.negated != asked.negated or strictly else False
    holds = said.negated == opposite
    if relation == "cause" and asked.route != said.route:
        if asked.route == "direct" and said.route == "only indirect" and holds:
            holds = False
        elif (asked.route if holds else said.route) and not (holds and said.route.endswith(asked.route)):
            return None  # an effect need not be direct, and no direct effect leaves an indirect one
    return holds != asked.negated


def _variables(terms: list[str]) -> list[str]:
    return list(dict.fromkeys(term for term in terms if term == "∅" or ANY_VARIABLE.match(term)))


def _ends(claim: Claim) -> tuple[list[str], list[str]]:
    before, after = claim.before, claim.after
    if not before and len(_variables(after)) == 2:  # "the cause of B is A"
        before, after = _variables(after)[1:], _variables(after)[:1]
    return (after, before) if claim.sense and claim.sense.reverses else (before, after)


def _same_pair(asked: Claim, said: Claim) -> bool:
    (cause, effect), (said_cause, said_effect) = _ends(asked), _ends(said)
    if _variables(cause) and _variables(effect):
        cause, effect = _variables(cause)[-1:], _variables(effect)[:1]
        said_cause = _variables(said_cause)[-1:] or said_cause
    if said_cause == ["it"]:
        said_cause, said_effect = cause, said_effect or effect
    through = _variables(asked.parts.get("manner", []))
    if through and said.parts.get("manner") and _variables(said.parts["manner"]) != through:
        return False
    if said.negated and not through and _variables(said.parts.get("manner", [])):
        return False  # "A does not affect C through B" leaves other routes
    return bool(cause and effect) and set(cause) <= set(said_cause) and set(effect) <= set(said_effect)


def _same_topic(asked: Claim, said: Claim, relation: str) -> bool:
    known = set(asked.all_terms)
    asked_variables, said_variables = _variables(asked.terms), _variables(said.terms)
    if not set(_variables(said.terms + said.parts.get("condition", []))) - {"∅"} <= known:
        return False
    if "∅" in said.terms and "∅" not in known and relation != "independent":
        return False
    if relation not in lexicon.UNORDERED and not _in_order(asked, said):
        return False
    if not set(said_variables) - {"∅"} or not asked_variables:  # "they are independent"
        shared = known.intersection(said.terms)
        return len(shared) == len(set(said.terms) - {"∅"}) or len(shared) >= max(
            0.6 * len(set(asked.terms)), 2
        )
    if relation in ("independent", "adjacent", "more"):
        return set(asked_variables) <= set(said.all_terms)
    named = dropwhile(lambda term: term not in asked_variables, asked.terms)
    subject = _variables(asked.before) or takewhile(asked_variables.__contains__, named)
    return set(subject) <= set(said_variables) or relation in ("identifiable", "equivalent", "acyclic")


def _in_order(asked: Claim, said: Claim) -> bool:
    ours, theirs = _variables(asked.terms), _variables(said.terms)
    if asked.sense and asked.sense.relation != "more":  # a role: only who plays it matters
        return not theirs or not ours or theirs[0] == ours[0] or not asked.before
    return [name for name in ours if name in theirs] == [name for name in theirs if name in ours]


def _same_condition(asked: Claim, said: Claim) -> bool:
    """False where the sentence is about another case: "if X" against "if not X", or given more or less."""
    ours, theirs = asked.parts.get("condition", []), said.parts.get("condition", [])
    if set(ours) & set(theirs) - {"not"} and ours.count("not") % 2 != theirs.count("not") % 2:
        return False
    if asked.sense and asked.sense.relation == "independent":
        given = set(_variables(ours)) - {"∅"}
        if "∅" in said.all_terms or (theirs and "not" in theirs):
            return not given
        return not _variables(theirs) or set(_variables(theirs)) == given or not ours
    return True


def _compares_the_other_way(asked: Claim, said: Claim) -> bool:
    """ "B is more likely" against "Is A more likely than B?"."""
    rival = set(asked.parts.get("comparison", []))
    own = set(asked.terms) - rival
    return bool((rival - set(asked.terms)) & set(said.terms)) and not own & set(said.terms)
