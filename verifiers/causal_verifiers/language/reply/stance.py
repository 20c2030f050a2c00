"""Whether a claim asserts what a yes/no question asks, denies it, or is about something else.

No claim counts unless its relation and its variables are the question's and each of its words is known,
since one strange word ("hardly", "disqualifies") can turn it round. In doubt, it does not count.
"""

from __future__ import annotations

from itertools import dropwhile, takewhile

from causal_verifiers.language.reply import lexicon
from causal_verifiers.language.reply.claims import Claim
from causal_verifiers.language.reply.names import ANY_VARIABLE


def stance(asked: Claim, said: Claim, *, strictly: bool = False) -> bool | None:
    """True if `said` asserts what was asked, False if it denies it, None if it does neither.

    `strictly` admits only the same claim or its plain negation, as when a reply repeats the question.
    """
    if _leaves_unchanged(asked, said):
        return None if strictly else asked.negated
    if asked.relation != said.relation:
        return None
    if not (_understood(asked, said) and _same_condition(asked, said)):
        return None
    if strictly and asked.route != said.route:
        return None
    if _names_a_rival_route(asked, said):
        return asked.negated if _same_pair(asked, said) else None
    if not asked.essential <= set(said.all_terms):
        return None
    if asked.sense is None or said.sense is None:
        needed = set(asked.terms) - set(_variables(asked.terms) if not _variables(said.terms) else ())
        covered = needed and needed <= set(said.terms) <= set(asked.all_terms) and _in_order(asked, said)
        return asked.negated == said.negated if covered else None
    relation = asked.sense.relation
    opposite = asked.sense.sign != said.sense.sign
    if relation == "more":
        swapped = _sides_swapped(asked, said)
        if swapped is None:
            return None
        if opposite != swapped:  # "less" denies "more", but "not less" does not assert it
            return None if said.negated or strictly else asked.negated
        return said.negated == asked.negated
    if not (_same_pair(asked, said) if relation == "cause" else _same_topic(asked, said, relation)):
        return None
    holds = said.negated == opposite
    if relation == "identifiable" and not holds and said.parts.get("manner") != asked.parts.get("manner"):
        return None  # "not identifiable by adjustment" leaves other ways
    if relation == "cause" and asked.route != said.route:
        if asked.route == "direct" and said.route == "only indirect" and holds:
            holds = False
        elif (asked.route if holds else said.route) and not (holds and said.route.endswith(asked.route)):
            return None  # an effect need not be direct, and no direct effect leaves an indirect one
    return holds != asked.negated


def _leaves_unchanged(asked: Claim, said: Claim) -> bool:
    """Whether "X has no effect on Y" meets "does X raise Y?"."""
    if not (asked.relation == "more" and said.sense == lexicon.Sense("cause")):
        return False
    unqualified = not (asked.parts or said.parts or asked.route or said.route or said.others)
    return unqualified and said.negated and bool(said.terms) and said.terms == asked.terms


def _names_a_rival_route(asked: Claim, said: Claim) -> bool:
    """Whether "directly" meets "only through B?", or "only through B" meets "other than through B?"."""
    if said.relation != "cause" or said.negated:
        return False
    if "other" in asked.terms and "manner" in asked.parts:
        return said.route == "only indirect" and said.parts.get("manner") == asked.parts["manner"]
    return asked.route == "only indirect" and said.route == "direct"


def _understood(asked: Claim, said: Claim) -> bool:
    """Whether the main clause and its condition say nothing that the question does not."""
    known = {*asked.all_terms, "pearl", "it"}
    known |= set() if "frontdoor" in known else {"backdoor"}
    known |= set() if said.negated else {"sole"}
    condition = [term for term in said.parts.get("condition", []) if term != "not"]
    strange = [term for term in said.terms + condition if term not in known and not term[0].isdigit()]
    return said.others <= asked.others and set(strange) <= set(_variables(strange))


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
    if not set(_variables(said.terms + said.parts.get("antecedent", []))) - {"∅"} <= known:
        return False
    if "∅" in said.terms and "∅" not in known and relation != "independent":
        return False
    if relation in (*lexicon.ROLES, "necessary") and not _in_order(asked, said):
        return False
    if relation == "necessary" and not said_variables:  # "adjustment is needed" does not say for what
        return said.negated
    if not set(said_variables) - {"∅"} or not asked_variables:  # "they are independent"
        return True
    if relation in ("independent", "adjacent"):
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
    if asked.relation == "independent":
        given = set(_variables(ours)) - {"∅"}
        theirs = theirs + _variables(said.parts.get("setting", []))
        if "∅" in said.all_terms or (theirs and "not" in theirs):
            return not given
        return not _variables(theirs) or set(_variables(theirs)) == given or not ours
    return set(_variables(theirs)) <= {*asked.all_terms, "∅"}


def _sides_swapped(asked: Claim, said: Claim) -> bool | None:
    """For "more" and "less": whether the sentence is about what follows "than". None: about neither side.

    One changed word turns a comparison round, so every term of the question has to be repeated.
    """
    if all(term[0].isdigit() for term in said.terms):
        return False if _speaks_of_the_effect(asked, said) else None
    if not set(_variables(said.all_terms)) <= set(asked.all_terms) or not _in_order(asked, said):
        return None
    if not set(said.parts.get("setting", [])) <= set(asked.all_terms):  # "Among the old, ..."
        return None
    if _numbers(said.parts.get("comparison", [])) != _numbers(asked.parts.get("comparison", [])):
        return None
    condition = set(asked.parts.get("condition", []))
    own, rival = set(asked.terms) | condition, set(asked.parts.get("comparison", [])) | condition
    stated = (set(said.terms) | set(said.parts.get("condition", []))) & (own | rival | {"not"})
    return False if stated == own else True if stated == rival and rival != condition else None


def _numbers(terms: list[str]) -> list[str]:
    return [term for term in terms if term[0].isdigit()]


def _speaks_of_the_effect(asked: Claim, said: Claim) -> bool:
    """Whether "it is negative" or "there is no increase" can only be about what was asked."""
    bound = asked.parts.get("comparison", [])
    plain = set(asked.parts) <= {"comparison"} and "not" not in asked.terms and bound == _numbers(bound)
    same_bound = said.parts.get("comparison", []) in (bound, ["threshold"])
    return plain and same_bound and set(said.parts) <= {"comparison", "reason"} and asked.route == said.route
