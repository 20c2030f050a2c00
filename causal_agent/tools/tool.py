"""What a tool is, whatever protocol carries it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic.json_schema import GenerateJsonSchema

from causal_agent.tools.reports import Report

MAX_FAULTS_SHOWN = 5


class ToolCallError(ValueError):
    """A malformed call. The message is written for the model, and says how to mend the call."""


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, arguments: object) -> object:
        """Models write null for an argument that they do not use."""
        if isinstance(arguments, Mapping):
            return {name: value for name, value in arguments.items() if value is not None}
        return arguments


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    returns: type[Report]
    run: Callable[[Any], Report]

    @property
    def parameters(self) -> dict[str, Any]:
        """The JSON Schema of the arguments. It has no references, which some model APIs refuse."""
        schema = self.arguments.model_json_schema(schema_generator=_Untitled)
        del schema["title"]
        return schema

    def call(self, arguments: Mapping[str, object] | str | bytes) -> Report:
        """Runs the tool on arguments given as a mapping or as JSON text. Raises `ToolCallError`."""
        model = self.arguments
        try:
            valid = (
                model.model_validate_json(arguments)
                if isinstance(arguments, str | bytes)
                else model.model_validate(arguments)
            )
        except ValidationError as error:
            names = [
                it if field.is_required() else f"{it} (optional)" for it, field in model.model_fields.items()
            ]
            raise ToolCallError(
                f"{faults_in_words(error.errors())} Call {self.name} again with: {', '.join(names)}."
            ) from None
        return self.run(valid)


def faults_in_words(faults: Any) -> str:
    """Pydantic's errors as sentences, without the input, which may be long."""
    return " ".join(
        f"{'.'.join(map(str, fault['loc']))[:80] or 'The input'}: {fault['msg']}."
        for fault in faults[:MAX_FAULTS_SHOWN]
    )


class _Untitled(GenerateJsonSchema):
    """Titles only repeat the fields' names, at the cost of the model's tokens."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False
