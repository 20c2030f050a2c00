"""Whether a reply's true claims give the reason for the answer.

Restating the conclusion is no reason, nor is reciting every premise, and claims that the reason does
not need count for nothing. Each kind of question has its own test; a kind without one is never decided.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from causal_verifiers.answers import NO, NONE_EXISTS, YES, Answer
from causal_verifiers.axioms.do_calculus import RuleCheck
from causal_verifiers.axioms.equivalence import v_structures
from causal_verifiers.axioms.paths import is_kind
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.language.claims.claim import InGraph, Likeness, Reading
from causal_verifiers.language.claims.topic import Topic, separation_of
from causal_verifiers.queries.adjustment import BetterAdjustment, FindAdjustment, ValidAdjustment
from causal_verifiers.queries.avoiding import CausesAvoiding, MustAdjust
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.composite import AllOf, AnyOf, Choice, Count, Exists, Includes, IsAnswer, Not
from causal_verifiers.queries.do_calculus import DoCalculusStep
from causal_verifiers.queries.equivalence import MarkovEquivalent
from causal_verifiers.queries.finding import find
from causal_verifiers.queries.front_door import FrontDoor
from causal_verifiers.queries.identification import Estimand, Identifiable
from causal_verifiers.queries.instruments import Instrument
from causal_verifiers.queries.paths import FindPath, PathBlocked, Paths, RoleOnPath
from causal_verifiers.queries.quantities import Compare, Quantity
from causal_verifiers.queries.roles import Confounded, HasRole, WithRole
from causal_verifiers.queries.separation import DSeparated, FindSeparator
from causal_verifiers.queries.sets import as_set
from causal_verifiers.queries.structure import Causes, Joined, Relatives
from causal_verifiers.steps import graph_reasons as reasons
from causal_verifiers.steps.shown import Shown
from causal_verifiers.steps.truth import is_true
from causal_verifiers.steps.working import derives, evaluates


def decides(topic: Topic, facts: Sequence[Reading], given_answer: Answer) -> bool:
    """`given_answer` is a right answer; where it is a set, the reason must be about that set."""
    query, problem = topic.query, topic.problem
    try:
        answer = find(replace(problem, query=query)).answer
    except Refusal:
        return False
    shown, yes = Shown(problem.graph, facts), answer != NO
    if topic.what_if:
        return evaluates(problem, facts, topic.what_if)
    match query:
        case AllOf() | AnyOf() | Choice():
            return _parts_decided(topic, facts, yes)
        case Relatives() | WithRole() | Paths() | FindPath():
            return _listing_shown(topic, shown, answer)
        case DoCalculusStep():
            needed = [rule for rule in topic.rules if rule.holds == yes]
            return bool(needed) and (all if yes else any)(_rule_shown(topic, facts, rule) for rule in needed)
        case MarkovEquivalent():
            return _comparison_shown(topic, facts, query.other, yes)
        case Quantity() if isinstance(answer, float):
            is_a_gap = isinstance(problem.query, Compare) and not problem.query.threshold
            return derives(problem, facts, answer, is_a_gap)
    return _graph_reason_shown(topic, shown, answer, as_set(given_answer))


def _graph_reason_shown(topic: Topic, shown: Shown, answer: Answer, chosen: Collection[str] | None) -> bool:
    query, yes = topic.query, answer != NO
    match query:
        case Causes():
            return reasons.reach_shown(topic, shown, query, yes)
        case CausesAvoiding():
            return reasons.bypass_shown(topic, shown, query, yes)
        case MustAdjust():
            return reasons.need_shown(topic, shown, query, yes)
        case DSeparated():
            return reasons.separation_shown(topic, shown, query.given, yes)
        case FindSeparator() | FindAdjustment() if answer == NONE_EXISTS:
            return reasons.obstacle_shown(topic, shown, non_causal=isinstance(query, FindAdjustment))
        case FindSeparator() if chosen is not None:
            return reasons.separation_shown(topic, shown, tuple(chosen), True)
        case ValidAdjustment(minimal=True) if not yes and reasons.smaller_set_shown(shown, query):
            return True
        case ValidAdjustment():
            return reasons.adjustment_shown(topic, shown, query.adjust, yes)
        case FindAdjustment() if chosen is not None:
            return reasons.adjustment_shown(topic, shown, tuple(chosen), True)
        case Confounded():
            return reasons.adjustment_shown(topic, shown, (), not yes)
        case BetterAdjustment():
            return not shown.with_role.isdisjoint(set(query.first) ^ set(query.second))
        case PathBlocked():
            return not shown.with_role.isdisjoint(query.path.nodes[1:-1])
        case HasRole():
            return reasons.role_shown(topic, shown, query, yes)
        case FrontDoor():
            return reasons.front_door_shown(topic, shown, query.mediators, yes)
        case Instrument():
            return reasons.instrument_shown(topic, shown, query, yes)
        case Identifiable() | Estimand():
            return reasons.identification_shown(topic, shown, yes and answer != NONE_EXISTS)
    return False


def _parts_decided(topic: Topic, facts: Sequence[Reading], yes: bool) -> bool:
    """Every part where the answer takes them all, and otherwise one part that settles it."""
    settling = [part for part in topic.parts if is_true(part.problem.query, part.problem) == yes]
    takes_all = isinstance(topic.query, AllOf if yes else AnyOf)
    return (all if takes_all else any)(decides(part, facts, YES) for part in settling)


def _listing_shown(topic: Topic, shown: Shown, answer: Answer) -> bool:
    """The list itself is a reason only where the question asks something about it."""
    query, asked = topic.query, topic.problem.query
    asked = asked.query if isinstance(asked, Not) else asked
    is_about_list = isinstance(asked, Count | Includes)
    if is_about_list and any(isinstance(q, IsAnswer) and q.query == query for q in shown.affirmed):
        return True
    members = as_set(answer) or ()
    if isinstance(query, Relatives):
        return reasons.relatives_shown(topic, shown, query, members)
    if isinstance(query, WithRole):
        roles = [HasRole(name, query.role, query.x, query.y) for name in members]
        return bool(roles) and all(reasons.role_shown(topic, shown, role, True) for role in roles)
    assert isinstance(query, Paths | FindPath)
    exists = is_true(Exists(query), topic.problem)
    if isinstance(asked, Exists) or not exists:
        return reasons.path_search_shown(topic, shown, query, exists)
    if query.which.startswith(("open", "blocked")) and isinstance(query, Paths):
        return bool(topic.paths) and all(shown.has_status(path, query.given) for path in topic.paths or ())
    paths = [path for path in topic.paths or () if is_kind(path, query.which, (), ())]
    long_paths = {path for path in paths if len(path.arrows) > 1}
    return is_about_list and bool(long_paths) and long_paths <= shown.paths


def _rule_shown(topic: Topic, facts: Sequence[Reading], rule: RuleCheck) -> bool:
    """The rule's separation, or its failure, by claims that are true once the rule's arrows are cut."""
    graph = topic.problem.graph.cut(into=rule.cut_into, out_of=rule.cut_out_of)
    separation = Topic(replace(topic.problem, graph=graph, query=separation_of(rule)))
    queries = (fact.query if isinstance(fact, InGraph) else fact for fact in facts)
    in_cut_graph = [
        query
        for query in queries
        if isinstance(query, Query)
        and not isinstance(query, DoCalculusStep)
        and is_true(query, separation.problem)
    ]
    shown = Shown(graph, in_cut_graph)
    return reasons.separation_shown(separation, shown, separation.given, rule.holds) or any(
        isinstance(q, DSeparated)
        and {*q.x, *q.y} == {*rule.changed, *rule.outcome}
        and set(q.given) - set(rule.cut_into) == set(rule.given) - set(rule.cut_into)
        for q in (shown.affirmed if rule.holds else shown.denied)
    )


def _comparison_shown(topic: Topic, facts: Sequence[Reading], second: CausalGraph, yes: bool) -> bool:
    """Both conditions of equivalence, or something that tells the graphs apart."""
    compared = {kind for f in facts if isinstance(f, Likeness) and f.same == yes for kind in f.features}
    if yes or compared:
        return len(compared) == 2 or not yes
    unshared = v_structures(topic.problem.graph) ^ v_structures(second)
    for fact in facts:
        if not isinstance(fact, InGraph):
            continue
        shown = Shown(second if fact.second else topic.problem.graph, [fact.query])
        for query in shown.affirmed + shown.denied:
            if isinstance(query, Causes) and query.route == "direct":
                query = Joined(query.x, query.y)
            if isinstance(query, RoleOnPath) and {query.path.nodes, query.path.nodes[::-1]} & unshared:
                return True
            in_each = (is_true(InGraph(query, second=which), topic.problem) for which in (False, True))
            if isinstance(query, Joined | DSeparated) and len(set(in_each)) == 2:
                return True
    return False
