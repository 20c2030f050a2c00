"""The three ways in which a question can lack an answer. `solve` turns each into a status."""

from collections.abc import Mapping
from typing import ClassVar, Literal

Status = Literal["solved", "undetermined", "invalid", "unreadable"]


class Refusal(ValueError):
    """No answer can be given. The message is written for the person who asked."""

    status: ClassVar[Status]

    def __init__(self, message: str, certificate: Mapping[str, object] | None = None) -> None:
        super().__init__(message)
        self.certificate = dict(certificate or {})


class Undetermined(Refusal):
    """The premises allow more than one answer."""

    status = "undetermined"


class Invalid(Refusal):
    """The premises contradict each other or the question, or pass a stated limit."""

    status = "invalid"


class Unreadable(Refusal):
    """Some of the text was not understood."""

    status = "unreadable"
