"""The text in which a question is put to a model."""

from causal_agent.display.premises import graph_lines, labelled, premise_lines, probability_line, value_lines
from causal_agent.prompts import render_prompt
from causal_verifiers import Solution
from causal_verifiers.answers import Form
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.queries.quantities import Compare
from causal_verifiers.solving import is_json


def pose_question(text: str, solution: Solution, graph_file: GraphFile | None = None) -> str:
    """The user's own words, after what the graph file says. A JSON problem is put into English."""
    problem = solution.problem
    if problem and is_json(text):
        return render_prompt("question", premises=premise_lines(problem), question=problem.query.describe())
    lines = []
    if graph_file:
        lines += graph_lines(graph_file.graph)
        lines += labelled("exposure", graph_file.exposures)
        lines += labelled("outcome", graph_file.outcomes)
        lines += labelled("adjusted for", graph_file.adjusted)
        lines += [f"{alias} stands for {name}" for alias, name in graph_file.aliases.items()]
        # A network's tables can fill a model's context, so they are left out where they cannot matter.
        if not problem or problem.query.form is Form.NUMBER or isinstance(problem.query, Compare):
            lines += value_lines(graph_file.values)
            lines += map(probability_line, graph_file.probabilities)
    return render_prompt("question", premises=lines, question=text)
