"""Questions about Markov equivalence. The second graph is over the same variables, and is no premise."""

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.constructions.questions import asking, asking_for
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.statements import (
    Ask,
    Statements,
)
from causal_verifiers.queries.base import Names
from causal_verifiers.queries.equivalence import (
    CountEquivalent,
    FindEquivalenceClass,
    FindEquivalentGraph,
    Implications,
    MarkovEquivalent,
)


@grammar.rule("second_graph", "{paths:path} ((, | ; | [,] and) {paths:path})*")
@grammar.rule(
    "second_graph",
    "[<article> | another] [second/other] <graph_noun> [with [the] [directed] edges] [:] {paths:path}"
    " ((, | [,] and) {paths:path})*",
    "[<article> | another] [second/other] <graph_noun> with nodes {nodes:mentions} [,] and [directed]"
    " edges {paths:path} ((, | [,] and) {paths:path})*",
)
def second_graph(paths: list[Path], nodes: Names = ()) -> Details:
    steps = [step for path in paths for step in zip(path.nodes, path.arrows, path.nodes[1:], strict=False)]
    graph = CausalGraph(
        ((a, b) if arrow == "->" else (b, a) for a, arrow, b in steps if arrow != "<->"),
        nodes=nodes,
        bidirected=((a, b) for a, arrow, b in steps if arrow == "<->"),
    )
    return fixed("other_graph", graph)


grammar.same("detail", "given another {second_graph}", cost=-50)

grammar.phrase(
    "equivalent", "[markov/observationally] equivalent | markov-equivalent | in the same <equivalence_class>"
)
grammar.phrase("equivalence_class", "[markov] equivalence/equivalent class")
grammar.phrase(
    "both_graphs",
    "g1 and g2 | graph/graphs/dag/dags <label> and [graph/dag] <label> | these/the [two] graphs/dags/models",
)
grammar.phrase(
    "this_graph", "this/it | this/that one | (this/the/that) [given/first/above/original] <graph_noun>"
)


@grammar.rule(
    "polar",
    "is <this_graph> <equivalent> to/as/with {second_graph}",
    "is {second_graph} <equivalent> [to/as/with <this_graph>]",
    "(are (these/the [two] graphs/dags | they) <equivalent> | do these/the [two] graphs/dags belong to the"
    " same <equivalence_class>)",
)
@grammar.rule(
    "polar",
    "(are <both_graphs> <equivalent> | do <both_graphs> (imply/encode/entail | have) the same"
    " [conditional] independences/independencies)",
)
def equivalent(second_graph: Details | None = None) -> Ask:
    return asking(lambda setting: MarkovEquivalent(setting.need("other_graph")), second_graph)


@grammar.rule(
    "question",
    "are {edge_list} and {second_graph} <equivalent>",
    "is {edge_list} <equivalent> to {second_graph}",
)
def equivalent_chains(edge_list: Statements, second_graph: Details) -> Statements:
    return [*edge_list, equivalent(second_graph)]


for _query, _pattern in (
    (
        FindEquivalentGraph(),
        "<give> (another | a different | a/an/one)"
        " (<graph_noun> [that is] <equivalent> [to/as <this_graph>] | <equivalent> <graph_noun>"
        " | <graph_noun> that belongs to the same <equivalence_class> [of/as <this_graph>])",
    ),
    (
        CountEquivalent(),
        "how many dags/graphs are (<equivalent> to/as <this_graph> | [there] in its/the <equivalence_class>)",
    ),
    (FindEquivalenceClass(), "(<give> | what is) the/its (<equivalence_class> | cpdag)"),
    (
        Implications(),
        "(<give> [all] | what are) [the/its]"
        " (testable implications | [implied] conditional independences/independencies)"
        " [implied by <this_graph>]",
    ),
    (Implications(), "which/what [conditional] independences/independencies does <this_graph> imply"),
):
    grammar.phrase("open_question", _pattern, means=asking_for(_query))
