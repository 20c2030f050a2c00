"""The pydantic models behind the JSON form, made by reflection, and their errors in plain words."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, ForwardRef, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    Strict,
    TypeAdapter,
    ValidationError,
    create_model,
    model_validator,
)
from pydantic_core import ErrorDetails
from typing_extensions import TypeAliasType

from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph, Edge
from causal_verifiers.graph.path import Path
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Query

MAX_ERRORS_SHOWN = 5

_FRACTION = r"^-?\d{1,400}(\.\d{1,400}|/[1-9]\d{0,400})?$"
_ONE_OR_MANY = BeforeValidator(
    lambda value: [value] if isinstance(value, str) else value, json_schema_input_type=list[str] | str
)
_ADVICE = {
    "missing": "is missing",
    "tuple_type": "should be a list",
    "model_type": "should be an object",
    "model_attributes_type": "should be an object",
    "dict_type": "should be an object",
    "union_tag_not_found": 'needs a "kind", such as "d_separated"',
}


@dataclass(frozen=True)
class Graph:
    """A causal graph. Each edge is [cause, effect]; `nodes` is needed only for variables with no edge."""

    nodes: tuple[str, ...] = ()
    edges: tuple[Edge, ...] = ()
    bidirected: tuple[Edge, ...] = ()
    latent: tuple[str, ...] = ()


class _Closed(BaseModel):
    """An object that has no fields but those declared."""

    model_config = ConfigDict(
        extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_fields(cls, data: object) -> object:
        # Runs before pydantic's own check, whose message does not say which fields would do.
        known = cls.model_fields
        if isinstance(data, (dict, Mapping)) and (unknown := [key for key in data if key not in known]):
            raise ValueError(f'has no field "{unknown[0]}". {_choices(str(unknown[0]), list(known))}')
        return data


def validate(content: Mapping[str, object], query_types: tuple[type[Query], ...], version: int) -> Problem:
    try:
        return problem_adapter(query_types, version).validate_python(content)
    except ValidationError as error:
        kinds = [query_type.kind for query_type in query_types]
        faults = list(dict.fromkeys(_in_words(details, content, kinds) for details in error.errors()))
        more = f" There are {len(faults) - MAX_ERRORS_SHOWN} more." if len(faults) > MAX_ERRORS_SHOWN else ""
        raise Invalid(f"The problem is not valid. {' '.join(faults[:MAX_ERRORS_SHOWN])}{more}") from error


@cache
def problem_adapter(query_types: tuple[type[Query], ...], version: int) -> TypeAdapter[Problem]:
    """Validates JSON data, and turns it into a `Problem`."""
    models = _Models()
    one_of = reduce(or_, map(models.annotation_of, query_types))
    any_query = TypeAliasType("AnyQuery", Annotated[one_of, Field(discriminator="kind")])  # type: ignore[misc]
    problem = models.annotation_of(Problem, version=(Literal[version], version))
    get_args(problem)[0].model_rebuild(_types_namespace={"AnyQuery": any_query})
    return TypeAdapter(problem)


class _Models:
    """Makes one model for each dataclass. A field that holds a query refers forward to `AnyQuery`."""

    def __init__(self) -> None:
        self._made: dict[type, Any] = {}

    def annotation_of(self, source: Any, **definitions: Any) -> Any:
        """Validates an object with the fields of the dataclass and any others defined, then builds it."""
        if source in self._made:
            return self._made[source]
        if issubclass(source, Query):
            definitions["kind"] = (Literal[source.kind], ...)
        hints = get_type_hints(source, localns={"Query": Query})
        for field in fields(source):
            annotation = self._translate(hints[field.name])
            if hints[field.name] == tuple[str, ...]:
                annotation = Annotated[annotation, _ONE_OR_MANY]
            if field.default_factory is not MISSING:
                definitions[field.name] = (annotation, Field(default_factory=field.default_factory))
            else:
                definitions[field.name] = (annotation, ... if field.default is MISSING else field.default)
        model = create_model(source.__name__, __base__=_Closed, __doc__=inspect.getdoc(source), **definitions)
        names = [field.name for field in fields(source)]
        build = _BUILDERS.get(source, source)
        builder = AfterValidator(lambda it: build(**{name: getattr(it, name) for name in names}))
        return self._made.setdefault(source, Annotated[model, builder])

    def _translate(self, hint: Any) -> Any:
        """The type hint, with each of this project's types replaced by its model."""
        if hint is Query:
            return ForwardRef("AnyQuery")
        if hint is CausalGraph:
            return self.annotation_of(Graph)
        if hint is Fraction:
            return Annotated[str, Field(pattern=_FRACTION), AfterValidator(Fraction)]
        if hint is float:
            return Annotated[float, Strict()]
        if is_dataclass(hint):
            return self.annotation_of(hint)
        origin = get_origin(hint)
        if origin in (tuple, list, dict, Union, UnionType):
            generic: Any = Union if origin is UnionType else origin
            return generic[tuple(map(self._translate, get_args(hint)))]
        return hint


def _build_graph(
    nodes: tuple[str, ...], edges: tuple[Edge, ...], bidirected: tuple[Edge, ...], latent: tuple[str, ...]
) -> CausalGraph:
    named = set(nodes).union(*edges, *bidirected)
    if unknown := [name for name in latent if name not in named]:
        raise ValueError(f'lists "{unknown[0]}" as latent, but not among its nodes or edges')
    if not all(map(str.strip, named)):
        raise ValueError("has a variable with an empty name")
    return CausalGraph(edges, nodes=nodes, bidirected=bidirected, latent=latent)


def _build_path(nodes: tuple[str, ...], arrows: Any) -> Path:
    if len(nodes) != len(arrows) + 1:
        raise ValueError("needs one arrow between each node and the next")
    return Path(nodes, arrows)


_BUILDERS: dict[type, Callable[..., object]] = {Graph: _build_graph, Path: _build_path}


def _choices(written: str, choices: list[str]) -> str:
    close = get_close_matches(written[:100].lower(), choices, n=1)
    return (f'Did you mean "{close[0]}"? ' if close else "") + f"Choose from: {', '.join(choices)}"


def _in_words(details: ErrorDetails, content: object, kinds: list[str]) -> str:
    if details["type"] == "union_tag_invalid":
        tag = details["ctx"]["tag"]
        fault = f'has the unknown kind "{tag}". {_choices(tag, kinds)}'
    elif details["type"] == "value_error" and not isinstance(details["ctx"]["error"], Invalid):
        fault = str(details["ctx"]["error"])
    elif details["msg"].startswith("Input "):
        advice = _ADVICE.get(details["type"], details["msg"].removeprefix("Input "))
        fault = f"{advice}, not {details['input']!r:.60}"
    elif details["type"] == "too_long":
        fault = f"should have {details['ctx']['max_length']} items"
    else:
        fault = _ADVICE.get(details["type"], f"is wrong: {details['msg'].removeprefix('Value error, ')}")
    return f"{_place(details, content)} {fault.rstrip('.')}."


def _place(details: ErrorDetails, content: Any) -> str:
    """Where the error is, as in query.options[0].label, without the names pydantic gives to alternatives."""
    place, steps = "", details["loc"]
    tag_is_next = False
    for index, step in enumerate(steps):
        if tag_is_next:
            tag_is_next = False
            continue
        keys = range(len(content)) if isinstance(content, list | tuple) else content
        if isinstance(keys, Mapping | range) and step in keys:
            content = content[step]
        elif not (details["type"] == "missing" and index == len(steps) - 1):
            continue
        place += f"[{step}]" if isinstance(step, int) else f".{step}"
        tag_is_next = isinstance(content, Mapping) and steps[index + 1 : index + 2] == (content.get("kind"),)
    return place.removeprefix(".") or "It"
