"""Words that may mean more than the main reading takes them to. Each is tried, to see if it matters."""

from collections.abc import Sequence
from dataclasses import replace

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.causal_graph import reach
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.choices import Choices
from causal_verifiers.language.question.spelling import fold
from causal_verifiers.premises import BINARY
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.composite import Not
from causal_verifiers.queries.quantities import Chance, Compare, Difference, Effect
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Causes

_HIDING = lexicon.HIDDEN_WORDS | lexicon.MAYBE_HIDDEN_WORDS | {"measure", "measured", "observed"}


def with_observed_conditioned_on(problem: Problem, observed: Sequence[str], choices: Choices) -> Problem:
    """In a question on independence, "B is observed" may mean "given B"."""
    query = problem.query
    inner = query.query if isinstance(query, Not) else query
    chance = query.quantity if isinstance(query, Compare) else query
    if isinstance(chance, Chance) and len(observed) == 1 and observed[0] not in set(chance.variables()):
        raise Unreadable(f'If {observed[0]} was seen to occur, add "given {observed[0]}" to the question.')
    if isinstance(inner, DSeparated):
        extra = [name for name in observed if name not in inner.x + inner.y + inner.given]
        if extra and choices.suspect(f"it is not clear whether {extra[0]} is conditioned on"):
            conditioned = replace(inner, given=(*inner.given, *extra))
            return replace(problem, query=conditioned if inner is query else Not(conditioned))
    return problem


def with_unsaid_hidden(problem: Problem, unsaid: Sequence[str], listed: bool, choices: Choices) -> Problem:
    """A variable may be hidden if it is called "hidden ...", or if others are `listed` as measured."""
    graph = problem.graph
    if not listed or graph.latent:
        unsaid = [name for name in unsaid if _sounds_hidden(name)]
    if unsaid:
        asked = set(problem.query.variables())
        unsaid = [name for name in unsaid if name not in asked]
    if unsaid and choices.suspect(f"it is not clear whether {unsaid[0]} is measured"):
        return replace(problem, graph=graph.amended(latent=unsaid))
    return problem


def with_broken_chain_joined(problem: Problem, name: str, choices: Choices) -> Problem:
    """After "Drought shrinks the harvest", "the crop" may be the harvest again."""
    graph = problem.graph
    if name not in graph or graph.parents[name] or name in set(problem.query.variables()):
        return problem
    joined = {node: graph.parents[node] + graph.children[node] + graph.siblings[node] for node in graph.nodes}
    own = reach(joined, name)
    ends = [
        node
        for node in graph.nodes[: graph.nodes.index(name)]
        if node not in own and not graph.children[node]
    ]
    if ends and choices.suspect(f'"the {name}" may be another name for {ends[-1]}'):
        return replace(problem, graph=graph.amended(edges=[(end, name) for end in ends]))
    return problem


def with_noise_apart(problem: Problem, choices: Choices) -> Problem:
    """Where two variables each depend on "an error term", they need not share it."""
    graph = problem.graph
    for name in graph.nodes:
        shared = " " in name and len(graph.children[name]) > 1 and not graph.parents[name]
        generic = shared and lexicon.NOISE_WORDS.issuperset(fold(name).split(" "))
        if (
            generic
            and name not in set(problem.query.variables())
            and choices.suspect(f'"{name}" may be a different one for each variable')
        ):
            return replace(
                problem, graph=graph.amended(without=[(name, child) for child in graph.children[name]])
            )
    return problem


def _sounds_hidden(name: str) -> bool:
    words = fold(name).split(" ")
    said = not _HIDING.isdisjoint(words) or words[-1] in ("variable", "factor", "confounder")
    return len(words) > 1 and (said or words[0].startswith(lexicon.HIDDEN_STEMS))


def with_numbers_deciding(problem: Problem, choices: Choices) -> Problem:
    """Stated probabilities may show no dependence, or no effect, where the graph allows one."""
    query = problem.query
    inner = query.query if isinstance(query, Not) else query
    numeric: Query
    if isinstance(inner, Causes) and inner.route == "any" and inner.y in problem.graph.descendants(inner.x):
        numeric = Compare(Effect(inner.x, inner.y), "!=")
    elif isinstance(inner, DSeparated) and len(inner.x + inner.y) == 2 and not inner.given:
        (x,), (y,) = inner.x, inner.y
        event = {y: problem.values.get(y, BINARY)[-1]}
        first, last = (Chance(event, {x: problem.values.get(x, BINARY)[end]}) for end in (0, -1))
        numeric = Compare(Difference(first, last), "=")
    else:
        return problem
    reading = replace(problem, query=numeric if inner is query else Not(numeric))
    return choices.pick((problem, reading), "the graph allows a dependence that the numbers do not show")
