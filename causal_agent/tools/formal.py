"""A problem in formal terms, under a schema that is a tenth the size of the full one.

The schema spells out the common kinds of query and only names the others. A call that gets a kind's
fields wrong is answered with those fields.
"""

from __future__ import annotations

import inspect
from dataclasses import MISSING, fields
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from pydantic import Field, WithJsonSchema

from causal_agent.tools.edges import read_edges
from causal_agent.tools.tool import Arguments, ToolCallError
from causal_verifiers import Problem
from causal_verifiers.errors import Refusal
from causal_verifiers.queries.base import Query
from causal_verifiers.schema import problem_from_json, query_types

COMMON_KINDS = (
    "causes",
    "d_separated",
    "confounded",
    "has_role",
    "valid_adjustment",
    "find_adjustment",
    "front_door",
    "instrument",
    "estimand",
    "chance",
    "effect",
    "would_hold",
)

_SHAPES = {
    "Names": "[names]",
    "Assignment": "{name: value}",
    "Path": '{"nodes": [names], "arrows": ["->", "<-"]}',
    "Query": "{a query}",
    "CausalGraph": '{"edges": [[cause, effect]]}',
    "bool": "true|false",
    "tuple[Query, ...]": "[queries]",
    "tuple[Option, ...]": '[{"label", "query"}]',
    "tuple[World, ...]": '[{"do": {name: value}, "event": {name: value}}]',
    "tuple[str, ...]": "[texts]",
}


def signature(kind: str) -> str:
    """One line on a kind of query: its fields, with ? after the optional ones, and what it asks."""
    query_type = query_types()[kind]
    hints = get_type_hints(query_type, localns={"Query": Query})
    described = []
    for field in fields(query_type):
        optional = field.default is not MISSING or field.default_factory is not MISSING
        hint = hints[field.name]
        literals = [it for it in (hint, *get_args(hint)) if get_origin(it) is Literal]
        shape = "|".join(map(str, get_args(literals[0]))) if literals else _SHAPES.get(str(field.type))
        described.append(field.name + "?" * optional + (f": {shape}" if shape else ""))
    return f"{kind}({', '.join(described)}) {str(inspect.getdoc(query_type)).splitlines()[0]}"


_QUERY_SCHEMA = {
    "type": "object",
    "description": 'A kind and its fields, as in {"kind": "d_separated", "x": ["a"], "y": ["b"], '
    '"given": ["c"]}. x is the cause or treatment, y the outcome. ? marks an optional field.\n'
    + "\n".join(map(signature, COMMON_KINDS))
    + "\nTo learn the fields of another kind, send the kind alone.",
    "properties": {"kind": {"type": "string", "enum": list(query_types())}},
    "required": ["kind"],
    "additionalProperties": True,
}


class FormalProblem(Arguments):
    edges: list[str] = Field(
        description='Every edge: "a -> b" if a directly causes b, "a <-> b" for a hidden common cause, '
        'or "a" for a variable with no edge.'
    )
    query: Annotated[dict[str, Any], WithJsonSchema(_QUERY_SCHEMA)]
    unobserved: list[str] = Field([], description="Variables of the edges that are not measured.")
    probabilities: list[dict[str, Any]] = Field(
        [],
        description='P(y=1 | x=0) = 0.3 is {"event": {"y": "1"}, "given": {"x": "0"}, "value": 0.3}. '
        'Variables take the values "0" and "1".',
    )
    values: dict[str, list[str]] = Field({}, description='Other values, as in {"dose": ["low", "high"]}.')
    equations: list[dict[str, Any]] = Field(
        [],
        description='"c = a or (b and not d)" is '
        '{"variable": "c", "when": [{"a": "1"}, {"b": "1", "d": "0"}]}.',
    )

    def problem(self) -> Problem:
        """Raises `ToolCallError`."""
        graph = read_edges(self.edges).graph
        try:
            premises = self.model_dump(exclude={"edges", "unobserved"})
            return problem_from_json(
                {"graph": graph.to_json() | {"latent": [*sorted(graph.latent), *self.unobserved]}, **premises}
            )
        except Refusal as refusal:
            kind = self.query.get("kind")
            usage = f" Usage: {signature(kind)}" if isinstance(kind, str) and kind in query_types() else ""
            raise ToolCallError(f"{refusal}{usage}") from None
