"""The answer to each kind of generated problem, from the definitions and with none of the solvers."""

import re
from itertools import combinations, product
from math import prod

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.quantities.formula_reading import read_formula
from tests.support import brute_force as brute
from tests.support.enumerated_model import EnumeratedModel


def leads(graph, start, end, avoided=None):
    return any(brute.is_directed(path) and avoided not in path[0] for path in brute.paths(graph, start, end))


def open_back_door(graph, sources, ends, given):
    paths = brute.proper_paths(graph, sources, ends)
    return any(brute.is_backdoor(path) and brute.is_open(graph, path, given) for path in paths)


def relatives(graph, of, relation):
    others = set(graph.nodes) - {of}
    belongs = {
        "parents": lambda name: (name, of) in graph.edges,
        "children": lambda name: (of, name) in graph.edges,
        "ancestors": lambda name: leads(graph, name, of),
        "descendants": lambda name: leads(graph, of, name),
        "markov_blanket": lambda name: not brute.separated(graph, [of], [name], others - {name}),
    }[relation]
    return set(filter(belongs, others))


def independences(graph):
    return {
        (frozenset(pair), given)
        for pair in combinations(graph.nodes, 2)
        for given in brute.subsets(set(graph.nodes) - set(pair))
        if brute.separated(graph, pair[:1], pair[1:], given)
    }


def fitting_dags(problem):
    stated = {(frozenset((it.x, it.y)), frozenset(it.given)) for it in problem.independences}
    apart = {pair for pair, _ in stated}
    joined = [pair for pair in combinations(problem.graph.nodes, 2) if frozenset(pair) not in apart]
    for edges in product(*((pair, pair[::-1]) for pair in joined)):
        dag = CausalGraph(edges, nodes=problem.graph.nodes)
        if not any(a in brute.below(dag, b) for a, b in edges) and independences(dag) == stated:
            yield dag


def identifiable(graph, x, y):
    """No subset of the variables is a hedge (Shpitser and Pearl 2006)."""

    def closure(start, links, within):
        found = set(start)
        while more := {a for a, b in links if b in found and a in within} - found:
            found |= more
        return found

    both_ways = [*graph.bidirected, *(pair[::-1] for pair in graph.bidirected)]
    needed = closure({y}, graph.edges, set(graph.nodes) - {x})
    districts = [closure({name}, both_ways, needed) for name in needed]
    return not any(
        closure(district, graph.edges, forest) == forest == closure({x}, both_ways, forest)
        for district in districts
        for extra in brute.subsets(set(graph.nodes) - district - {x})
        for forest in [district | extra | {x}]
    )


def rule_holds(graph, query):
    y, *changed = re.findall(r"\w+", query.before.replace("do(", "(").removeprefix("P"))
    done = [set(re.findall(r"do\((\w+)\)", side)) for side in (query.before, query.after)]
    if query.rule == 1:
        (x,), kept = set(changed) - done[0], done[0]
    else:
        (x,), kept = done[0] - done[1], done[1]
    given = set(changed) - {x}
    cut = graph.cut(into=kept)
    if query.rule == 2:
        cut = cut.cut(out_of=[x])
    elif query.rule == 3 and not brute.below(cut, x) & (given - kept):
        cut = cut.cut(into=[x])
    return brute.separated(cut, [x], [y], given)


def would_hold(problem):
    query, graph = problem.query, problem.graph
    equations = {it.variable: it.when for it in problem.equations}
    roots = [name for name in graph.nodes if name not in equations]

    def run(inputs, do):
        state = dict(zip(roots, inputs, strict=True)) | do
        for name in graph.topological_order:
            if name not in state:
                state[name] = str(int(any(case.items() <= state.items() for case in equations[name])))
        return state.items()

    fitting = [each for each in product("01", repeat=len(roots)) if query.observed.items() <= run(each, {})]
    (outcome,) = {query.event.items() <= run(inputs, query.do) for inputs in fitting}
    return outcome


def holds(problem, query=None, graph=None):
    query, graph = query or problem.query, graph or problem.graph
    x, y = getattr(query, "x", None), getattr(query, "y", None)
    match query.kind:
        case "causes":
            direct, reached = (x, y) in graph.edges, leads(graph, x, y)
            return {"any": reached, "direct": direct, "only_indirect": reached and not direct}[query.route]
        case "includes":
            return set(query.members) <= relatives(graph, query.query.of, query.query.relation)
        case "has_role":
            name, between = query.variable, brute.paths(graph, x, y)
            return {
                "confounder": leads(graph, name, x, y) and leads(graph, name, y, x),
                "common_effect": leads(graph, x, name, y) and leads(graph, y, name, x),
                "mediator": any(brute.is_directed(path) and name in path[0] for path in between),
                "collider": any(name in brute.colliders(path) for path in between),
            }[query.role]
        case "path_blocked":
            path = (query.path.nodes, query.path.arrows)
            assert path in brute.paths(graph, path[0][0], path[0][-1])
            return not brute.is_open(graph, path, query.given)
        case "d_separated":
            return brute.separated(graph, x, y, query.given)
        case "valid_adjustment":
            sets = brute.subsets(query.adjust) if query.minimal else [frozenset(query.adjust)]
            valid = [each for each in sets if brute.valid_adjustment(graph, x, y, each, query.criterion)]
            return valid == [frozenset(query.adjust)]
        case "exists":
            return open_back_door(graph, [query.query.x], [query.query.y], query.query.given)
        case "front_door":
            directed = filter(brute.is_directed, brute.proper_paths(graph, x, y))
            return (
                all(set(query.mediators) & set(path[0]) for path in directed)
                and not open_back_door(graph, x, query.mediators, ())
                and not open_back_door(graph, query.mediators, y, x)
            )
        case "instrument":
            z, given = [query.instrument], query.given
            return not brute.separated(graph, z, [x], given) and brute.separated(
                graph.cut(out_of=[x]), z, [y], given
            )
        case "identifiable":
            return identifiable(graph, *x, *y)
        case "do_calculus_step":
            return rule_holds(graph, query)
        case "markov_equivalent":
            return independences(graph) == independences(query.other)
        case "in_every_fit":
            verdicts = [holds(problem, query.claim, dag) for dag in fitting_dags(problem)]
            assert verdicts
            return all(verdicts)
        case "compare":
            return number(problem, query.quantity) > 0
    return would_hold(problem)


def is_right(problem, answer):
    """Whether the text of a generated answer is right."""
    query, graph = problem.query, problem.graph
    members = frozenset(re.findall(r"\w+", answer))
    match query.kind:
        case "relatives":
            return members == relatives(graph, query.of, query.relation)
        case "find_path":
            found = [" -> ".join(p[0]) for p in brute.paths(graph, query.x, query.y) if brute.is_directed(p)]
            return answer in (found or ["none"])
        case "find_separator" | "find_adjustment":
            works = brute.separated if query.kind == "find_separator" else brute.valid_adjustment
            candidates = brute.subsets(set(graph.nodes) - {*query.x, *query.y})
            sets = [each for each in candidates if works(graph, query.x, query.y, each)]
            return members in brute.minimal(sets) if sets else answer == "none"
        case "estimand":
            return _is_estimand(graph, *query.x, *query.y, answer)
        case "chance" | "effect" | "probability_of_causation":
            return abs(number(problem, query) - float(answer)) < 1e-5
    return answer == ("yes" if holds(problem) else "no")


def _is_estimand(graph, x, y, answer):
    if answer == "none":
        return not identifiable(graph, x, y)
    formulas = (read_formula(text, graph.nodes) for text in (answer, f"P({y} | do({x}))"))
    return "do(" not in answer and EnumeratedModel.random(graph, 0).gap(*formulas, graph.nodes) < 1e-9


def number(problem, query):
    """By summing the joint table. `seen_by` gives the value that a variable's mechanism sees for x."""
    graph, x, y = problem.graph, getattr(query, "x", None), getattr(query, "y", None)

    def total(event, do=None, seen_by=lambda name: {}):
        def factor(name, state):
            if name in (do or {}):
                return state[name] == do[name]
            state = state | seen_by(name)
            (row,) = [
                p for p in problem.probabilities if name in p.event and p.given.items() <= state.items()
            ]
            return row.value if state[name] == "1" else 1 - row.value

        levels = product("01", repeat=len(graph.nodes))
        states = (dict(zip(graph.nodes, each, strict=True)) for each in levels)
        return sum(prod(factor(n, s) for n in graph.nodes) for s in states if event.items() <= s.items())

    if query.kind == "chance":
        return total(query.event | query.given, query.do) / total(query.given, query.do)

    def outcome(mediators_see, y_sees, among=None):
        """P(y) with x left as it is, but shown to its children as another value."""

        def seen_by(name):
            level = y_sees if name == y else mediators_see
            return {x: level} if name in graph.children[x] else {}

        return total({y: "1"} | (among or {}), seen_by=seen_by) / total(among or {})

    treated, control = outcome("1", "1"), outcome("0", "0")
    if query.kind == "effect":
        return {
            "ate": treated - control,
            "ett": outcome("1", "1", {x: "1"}) - outcome("0", "0", {x: "1"}),
            "nde": outcome("0", "1") - control,
            "nie": outcome("1", "0") - control,
        }[query.effect]
    both, neither, p_y = total({x: "1", y: "1"}), total({x: "0", y: "0"}), total({y: "1"})
    lower, upper = {  # Tian and Pearl 2000
        "necessity": (max(0, (p_y - control) / both), min(1, (1 - control - neither) / both)),
        "sufficiency": (max(0, (treated - p_y) / neither), min(1, (treated - both) / neither)),
        "both": (
            max(0, treated - control, p_y - control, treated - p_y),
            min(treated, 1 - control, both + neither, treated - control + 1 - both - neither),
        ),
    }[query.measure]
    return lower if query.bound == "lower" else upper
