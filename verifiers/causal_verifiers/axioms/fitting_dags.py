"""The DAGs that fit stated independences and dependences.

A DAG fits when it has no hidden variables and is faithful: each stated independence is a d-separation in
it, and no stated dependence is.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.equivalence import equivalent_dags, independences
from causal_verifiers.axioms.separation import separated
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph, Edge
from causal_verifiers.premises import Independence

MAX_SEARCH_VARIABLES = 12
MAX_SEARCH_STEPS = 200_000  # partial graphs visited, and d-separations tested in them

Statements = tuple[Independence, ...]


def fitting_dags(
    known: CausalGraph, stated: Statements, complete: bool, focus: Collection[str] = ()
) -> Iterator[CausalGraph]:
    """Every DAG over the variables of `known` that has its edges and fits, lazily.

    `complete` says that no other independence holds. The edges at the variables in `focus` vary first.
    Raises `Invalid` if no DAG fits, and past the limits.
    """
    known.require_acyclic()
    if complete:
        required = set(known.edges)
        members = equivalent_dags(perfect_map(known.nodes, stated))
        fits = (member for member in members if required.issubset(member.edges)) if required else members
    else:
        fits = _search(known, _normalised(known.nodes, stated), focus)
    first = next(fits, None)
    if first is None:
        raise _no_fit("they contradict each other" + (" or the stated edges" if known.edges else ""))
    yield first
    yield from fits


@lru_cache(maxsize=256)
def perfect_map(names: tuple[str, ...], stated: Statements) -> CausalGraph:
    """A DAG whose independences are exactly the stated ones. Raises `Invalid` if there is none."""
    statements = _normalised(names, stated)
    separators = {(it.x, it.y): it.given for it in statements if it.holds}
    dag = _orient(names, separators)
    implied = dict.fromkeys(independences(dag, names))
    for it in statements:
        if (Independence(it.x, it.y, it.given) in implied) != it.holds:
            raise _no_fit(f"the others rule out that {in_words(it)}")
    listed = set(statements)
    if missing := next((it for it in implied if it not in listed), None):
        raise _no_fit(f"they are said to be complete, yet imply that {in_words(missing)}")
    return dag


def in_words(statement: Independence) -> str:
    relation = "independent" if statement.holds else "dependent"
    given = f" given {', '.join(statement.given)}" if statement.given else ""
    return f"{statement.x} and {statement.y} are {relation}{given}"


def _no_fit(reason: str) -> Invalid:
    return Invalid(f"No DAG without hidden variables fits the stated relations: {reason}.")


def _normalised(names: tuple[str, ...], stated: Statements) -> Statements:
    """The statements, checked, without repeats and with their variables in alphabetical order."""
    for it in stated:
        if unknown := [name for name in (it.x, it.y, *it.given) if name not in names]:
            raise Invalid(f'{unknown[0]} is not one of the variables, but appears in "{in_words(it)}".')
        if it.x == it.y or it.x in it.given or it.y in it.given:
            raise Invalid(f'A variable appears twice in "{in_words(it)}".')
    return tuple(
        dict.fromkeys(
            Independence(min(it.x, it.y), max(it.x, it.y), tuple(sorted(set(it.given))), it.holds)
            for it in stated
        )
    )


def _orient(names: tuple[str, ...], separators: dict[Edge, tuple[str, ...]]) -> CausalGraph:
    """Joins the pairs with no separator, and orients them by removing one sink at a time.

    A variable can be a sink if it separates no two of its remaining neighbours, and is not one end of a
    v-structure whose collider remains (Dor and Tarsi 1992).
    """
    left = {
        a: [b for b in sorted(names) if a != b and (min(a, b), max(a, b)) not in separators] for a in names
    }
    into_collider = {
        (end, middle)
        for pair, given in separators.items()
        for middle in left[pair[0]]
        if middle in left[pair[1]] and middle not in given
        for end in pair
    }

    def can_be_sink(name: str) -> bool:
        return not any((name, other) in into_collider for other in left[name]) and not any(
            name in separators.get(pair, ()) for pair in combinations(left[name], 2)
        )

    edges: list[Edge] = []
    while left:
        sink = next(filter(can_be_sink, reversed(left)), None)
        if sink is None:
            raise _no_fit(f"the edges among {', '.join(left)} cannot be oriented as they require")
        for parent in left.pop(sink):
            left[parent].remove(sink)
            edges.append((parent, sink))
    return CausalGraph(sorted(edges), nodes=names)


def _search(known: CausalGraph, stated: Statements, focus: Collection[str]) -> Iterator[CausalGraph]:
    """Decides one pair of variables at a time, depth first.

    An edge can only open paths. So a branch ends once its edges break an independence, or once a
    dependence fails even with every undecided pair joined both ways.
    """
    names = known.nodes
    if len(names) > MAX_SEARCH_VARIABLES:
        raise PastLimit(
            f"A partial list of independences is searched for up to {MAX_SEARCH_VARIABLES} variables."
        )
    independent = [it for it in stated if it.holds]
    dependent = [it for it in stated if not it.holds]
    decided = {(it.x, it.y) for it in independent} | {(min(edge), max(edge)) for edge in known.edges}
    pairs = [pair for pair in combinations(sorted(names), 2) if pair not in decided]
    pairs.sort(key=lambda pair: (pair[0] in focus) + (pair[1] in focus))
    steps = 0

    def all_hold(statements: list[Independence], graph: CausalGraph) -> bool:
        nonlocal steps
        steps += len(statements)
        return all(separated(graph, (it.x,), (it.y,), it.given) == it.holds for it in statements)

    pending = [(known, 0)] if all_hold(independent, known) else []
    while pending:
        steps += 1
        if steps > MAX_SEARCH_STEPS:
            raise PastLimit(
                f"The DAGs that fit cannot all be searched in {MAX_SEARCH_STEPS:,} steps. State more "
                "independences, or say that the list is complete."
            )
        graph, depth = pending.pop()
        possible = {*graph.edges, *pairs[depth:], *(pair[::-1] for pair in pairs[depth:])}
        at_risk = [it for it in dependent if possible.isdisjoint(((it.x, it.y), (it.y, it.x)))]
        if at_risk and not all_hold(at_risk, CausalGraph(sorted(possible), nodes=names)):
            continue
        if depth == len(pairs):
            yield graph
            continue
        pending.append((graph, depth + 1))
        for a, b in (pairs[depth][::-1], pairs[depth]):
            if a not in graph.descendants((b,)):
                larger = CausalGraph((*graph.edges, (a, b)), nodes=names)
                if all_hold(independent, larger):
                    pending.append((larger, depth + 1))
