"""Premises that add no edge, checked against the graph that the others give."""

import re
from collections.abc import Iterable
from dataclasses import replace

from causal_verifiers.answers import YES, Form
from causal_verifiers.axioms.separation import separated
from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.choices import Choices
from causal_verifiers.language.question.refusals import quoting
from causal_verifiers.language.question.structure import Structure
from causal_verifiers.language.question.values.phrases import Phrases
from causal_verifiers.premises import Doubt, Equation, Independence
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.equivalence import FindEquivalenceClass, InEveryFit
from causal_verifiers.queries.structure import Causes

MAX_CHECKED_PREMISES = 2000
_DOWN = "less|fewer|lower|smaller|shorter|weaker|worse|decreas|reduc|fall|drop"
_UP = r"more|higher|greater|larger|longer|stronger|better|increas|ris(?:e|ing)\b|elevated|improved"
_DIRECTED = re.compile(rf"(?i)(?:an? )?(?:{_DOWN}|{_UP})")
_DOWNWARD = re.compile(
    rf"(?i)\b(?:{_DOWN}|{'|'.join(verb.split()[0] for verb in lexicon.LOWERING + lexicon.HARMING)})"
)


def check_requirements(problem: Problem, requirements: list[tuple[Query, str]]) -> None:
    _check_count(len(requirements))
    for claim, sentence in requirements:
        if any(name not in problem.graph for name in claim.variables()):
            raise quoting(sentence, "It is not clear what the pronoun stands for.")
        if claim.solve(problem).answer != YES:
            raise Invalid(f'The other premises contradict "{sentence}".')


def check_denied_causes(problem: Problem, structure: Structure) -> None:
    """A denial is about an edge. Beside a path, it conflicts only with a question that asks the same."""
    for edge in structure.denied_causes:
        asked = problem.query == Causes(*edge[:2]) and structure.edges.get(edge) is False
        if asked and problem.query.solve(problem).answer == YES:
            raise Invalid(f"The text says that {edge[0]} does not cause {edge[1]}, but gives a path.")


def check_hidden_are_known(problem: Problem, structure: Structure, declared: set[str]) -> None:
    """A hidden variable with no edge is most likely a misnamed one that has some."""
    graph = problem.graph
    for name in structure.hidden:
        joined = graph.parents[name] or graph.children[name] or graph.siblings[name]
        in_doubt = any(name in (doubt.source, doubt.target) for doubt in problem.doubts)
        if name in graph.latent and not joined and not in_doubt and name not in declared:
            raise Invalid(f'"{name}" is said to be unobserved, but no other premise names it.')
        stray = " " in name and not joined and not in_doubt and name not in declared
        if stray and name not in set(problem.query.variables()):
            raise Unreadable(f'"{name}" is said to be measured, but no other premise names it.')


def check_equations_are_whole(graph: CausalGraph, equations: tuple[Equation, ...]) -> None:
    for equation in equations:
        if graph.siblings[equation.variable]:
            raise Unreadable(f"It does not say what the hidden cause of {equation.variable} does to it.")


def check_called_hidden(problem: Problem, names: set[str]) -> None:
    for name in sorted(names):
        if name not in problem.graph.latent:
            raise Unreadable(
                f'{name} is called hidden only in passing. If it is, add "{name} is unobserved."'
            )


def with_independences(problem: Problem, independences: list[Independence], choices: Choices) -> Problem:
    _check_count(len(independences))
    for stated in independences:
        x, y = stated.x, stated.y
        if separated(problem.graph, [x], [y], stated.given) == stated.holds:
            continue
        if stated.holds:
            raise Invalid(
                f"The graph has an open path between {x} and {y}, which are said to be independent."
            )
        if choices.suspect(f"the graph does not explain why {x} and {y} are correlated"):
            return replace(problem, doubts=(*problem.doubts, Doubt(x, y, "<->")))
    return problem


def about_fitting_graphs(
    problem: Problem, independences: list[Independence], complete: bool, hypothesis: bool
) -> Problem:
    """With no edge stated, the question is about every graph that fits the independences."""
    query = problem.query
    if query.form is Form.YES_NO:
        query = InEveryFit(query, hypothesis)
    elif not isinstance(query, FindEquivalenceClass):
        raise Unreadable("From independences alone, ask a yes-or-no question or for the equivalence class.")
    if problem.graph.latent or problem.probabilities:
        raise Unreadable("Independences without edges cannot be combined with other premises.")
    return replace(problem, query=query, independences=tuple(independences), all_independences=complete)


def _check_count(count: int) -> None:
    if count > MAX_CHECKED_PREMISES:
        raise Invalid(
            f"More than {MAX_CHECKED_PREMISES:,} premises, the limit, are claims to check against the graph."
        )


def check_no_role_is_a_name(problem: Problem) -> None:
    """In a question on a drug, "the treatment" is that drug, not one more variable with no effect."""
    graph = problem.graph
    for name in ("relationship", "association", *(("treatment", "exposure") if "outcome" in graph else ())):
        if name in graph and not graph.children[name]:
            asked = set(problem.query.variables())
            if asked and asked.isdisjoint((name, "outcome")):
                raise Unreadable(f'It is not clear what "the {name}" is. Name the variables.')


def check_no_direction_is_asked(problem: Problem, mention: str, sentences: Iterable[str]) -> None:
    """After "Vaccines prevent flu", a path does not answer "Do vaccines cause more flu?"."""
    query = problem.query
    signed = isinstance(query, Causes) and _DIRECTED.match(mention) and any(map(_DOWNWARD.search, sentences))
    if signed and query.solve(problem).answer == YES:
        raise Unreadable(f'Edges have no sign, so they cannot show "{mention}". Ask whether it is affected.')


def check_without_is_a_condition(phrases: Phrases, graph: CausalGraph) -> None:
    """The chance of rain without delay, its effect, is more likely that of both than a conditional one."""
    for event, lacking in phrases.said_without:
        if lacking.variable in graph.descendants(event.variable):
            raise Unreadable(f'For "{event} without {lacking}", write "and no" or "given no".')
