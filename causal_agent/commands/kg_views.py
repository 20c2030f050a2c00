"""The `causal-agent kg` commands that write a graph for other eyes."""

import json
from pathlib import Path
from typing import Annotated

import typer

from causal_agent.commands.kg_options import Graph, Since, Until, loaded
from causal_agent.commands.options import AsJson, Overwrite
from causal_agent.commands.outputs import check_output
from causal_agent.commands.terminal import fail, show
from causal_agent.knowledge.defaults import DEPTH, MOST_STEPS, MOST_TOPICS, SIZE

Topics = Annotated[list[str], typer.Argument(metavar="TOPIC...", help="Each in any words, and in quotes.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="The file to write.")]
Depth = Annotated[int, typer.Option(min=1, max=MOST_STEPS, metavar="N", help="How many edges away to go.")]
Size = Annotated[int, typer.Option(min=2, max=MOST_TOPICS, metavar="N", help="The most topics to take.")]


def view(
    graph: Graph,
    topics: Topics,
    output: Output,
    depth: Depth = DEPTH,
    size: Size = SIZE,
    overwrite: Overwrite = False,
) -> None:
    """Write an interactive .html page of a neighbourhood."""
    from causal_agent.knowledge.views.neighbourhood import neighbourhood
    from causal_agent.knowledge.views.page import neighbourhood_page

    if output.suffix.lower() not in (".html", ".htm"):
        fail("The page's name must end in .html.")
    check_output(output, [graph], overwrite=overwrite)
    with loaded(graph) as knowledge:
        page = neighbourhood_page(knowledge, neighbourhood(knowledge, topics, depth, size))
        output.write_text(page, encoding="utf-8", newline="\n")
    show(f"Wrote {output}. Open it in a browser.")


def subgraph(
    graph: Graph,
    topics: Topics,
    output: Output,
    depth: Depth = DEPTH,
    size: Size = SIZE,
    since: Since = None,
    until: Until = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Write a neighbourhood for `ask --graph`, and report its cycles."""
    from causal_agent.knowledge.views.neighbourhood import neighbourhood
    from causal_agent.knowledge.views.subgraph import subgraph_of

    check_output(output, [graph], overwrite=overwrite)
    with loaded(graph, since, until) as knowledge:
        found = subgraph_of(knowledge, neighbourhood(knowledge, topics, depth, size))
        output.write_text(found.text(), encoding="utf-8")
    show(
        json.dumps(found.to_json())
        if as_json
        else "\n".join([f"Wrote {output}: {found.explanation}", *found.notes])
    )


def export(
    graph: Graph,
    output: Output,
    around: Annotated[
        list[str] | None, typer.Option(metavar="TOPIC", help="Only this neighbourhood. Repeatable.")
    ] = None,
    depth: Depth = DEPTH,
    size: Size = SIZE,
    since: Since = None,
    until: Until = None,
    overwrite: Overwrite = False,
) -> None:
    """Write .cyjs or .graphml for Cytoscape, or .json for networkx."""
    from causal_agent.knowledge.questions.answers import counted
    from causal_agent.knowledge.views.export import WRITERS, to_networkx
    from causal_agent.knowledge.views.neighbourhood import neighbourhood

    write = WRITERS.get(output.suffix.lower()) or fail(
        f"The export's name must end in {' or '.join(WRITERS)}."
    )
    check_output(output, [graph], overwrite=overwrite)
    with loaded(graph, since, until) as knowledge:
        network = to_networkx(knowledge, neighbourhood(knowledge, around, depth, size) if around else None)
        output.write_text(write(network), encoding="utf-8")
    show(f"Wrote {output}: {counted(len(network), 'topic')} and {counted(len(network.edges), 'edge')}.")
