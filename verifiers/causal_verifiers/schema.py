"""The JSON form of a problem, derived from the query types and the other dataclasses.

Writing needs no pydantic; reading and the JSON Schema import it on first use.
"""

import inspect
import json
from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import DEFINED, Query

VERSION = 1
MAX_NESTING = 64  # objects and lists inside one another

_TOO_DEEP = f"The problem is nested more than {MAX_NESTING} levels deep, which is the limit."


def query_types() -> dict[str, type[Query]]:
    """Each kind of query, in alphabetical order. Defining a subclass of `Query` with a `kind` adds one."""
    return {it.kind: it for it in _kinds_among(len(DEFINED))}


@cache
def _kinds_among(defined: int) -> tuple[type[Query], ...]:
    by_kind = {it.kind: it for it in DEFINED[:defined] if "kind" in vars(it) and not inspect.isabstract(it)}
    return tuple(by_kind[kind] for kind in sorted(by_kind))


def problem_to_json(problem: Problem) -> dict[str, Any]:
    """The problem as JSON data, without the fields that have their default."""
    return {"version": VERSION, **_fields_to_json(problem, 1)}


def problem_from_json(data: Mapping[str, object] | str) -> Problem:
    """The problem in JSON data or text. Raises `Invalid`, naming each field that is wrong."""
    from causal_verifiers.schema_models import validate

    content = _parse(data) if isinstance(data, str) else data
    if not isinstance(content, Mapping):
        raise Invalid('A problem is a JSON object with the fields "graph" and "query".')
    version = content.get("version", VERSION)
    if version != VERSION:
        raise Invalid(f'The problem has "version": {version!r}, but only version {VERSION} can be read.')
    if not isinstance(data, str) or data.count("[") + data.count("{") > MAX_NESTING:
        _check_nesting(content)
    return validate(content, _kinds_among(len(DEFINED)), VERSION)


def problem_json_schema() -> dict[str, Any]:
    """The JSON Schema of what `problem_from_json` reads."""
    from causal_verifiers.schema_models import problem_adapter

    return problem_adapter(_kinds_among(len(DEFINED)), VERSION).json_schema()


def _parse(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except ValueError as error:
        raise Invalid(f"The problem is not valid JSON: {error}.") from error
    except RecursionError as error:
        raise Invalid(_TOO_DEEP) from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    content: dict[str, object] = {}
    for key, value in pairs:
        if key in content:
            raise ValueError(f'the field "{key}" appears twice in one object')
        content[key] = value
    return content


def _check_nesting(content: Mapping[str, object]) -> None:
    pending: list[tuple[object, int]] = [(content, 1)]
    while pending:
        value, depth = pending.pop()
        if isinstance(value, Mapping | list | tuple):
            if depth > MAX_NESTING:
                raise Invalid(_TOO_DEEP)
            pending += (
                (item, depth + 1) for item in (value.values() if isinstance(value, Mapping) else value)
            )


def _to_json(value: object, depth: int) -> object:
    match value:
        case str() | int() | float() | None:
            return value
        case _ if depth > MAX_NESTING:
            raise Invalid(_TOO_DEEP)
        case tuple() | list():
            return [_to_json(item, depth + 1) for item in value]
        case dict():
            return {key: _to_json(item, depth + 1) for key, item in value.items()}
        case CausalGraph():
            return {key: items for key, items in value.to_json().items() if items}
        case Fraction():
            return str(value)
        case Query():
            return {"kind": value.kind, **_fields_to_json(value, depth)}
    return _fields_to_json(value, depth)


def _fields_to_json(value: object, depth: int) -> dict[str, object]:
    if not is_dataclass(value):
        raise TypeError(f"A {type(value).__name__} has no JSON form.")
    return {
        field.name: _to_json(getattr(value, field.name), depth + 1)
        for field in fields(value)
        if getattr(value, field.name) != _default(field)
    }


def _default(field: Field[object]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()
