"""The packages that only some commands need."""

from importlib.util import find_spec


class MissingExtra(ImportError):
    """The message says how to install what is missing."""


def require_extra(extra: str, module: str, purpose: str) -> None:
    """Raise `MissingExtra` unless `module`, which comes with `extra`, is installed."""
    if find_spec(module) is None:
        raise MissingExtra(
            f"{purpose} needs {module}, from the extra '{extra}'. In this project's folder, run "
            f"`uv sync --extra {extra}`, or from anywhere `pip install 'PATH/TO/THE/FOLDER[{extra}]'`."
        )
