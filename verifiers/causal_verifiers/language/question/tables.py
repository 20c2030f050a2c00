"""Rewrites Markdown tables and adjacency lists as the sentences that their rows stand for."""

import re
from itertools import groupby

from causal_verifiers.errors import Unreadable

_CELL = re.compile(r"(?:\([^()]*(?:\([^()]*\)[^()]*)*\)|[^|])+")
_RULER = re.compile(r"[\s|:-]+")
_PROBABILITY = re.compile(r"(?:P|Pr)\s*\((.*)\)")
_EDGE_HEADINGS = (("cause", "effect"), ("from", "to"), ("source", "target"), ("parent", "child"))
_ADJACENCY_HEADING = re.compile(
    r"(?:adjacency list|graph|dag)? ?\(?(?:parent|node|cause|child|variable) ?(?::|->) ?(?:its )?(?:direct )?"
    r"(?:children|effects|parents)\)?:?",
    re.IGNORECASE,
)
_ADJACENCY_ROW = re.compile(r"(?:[-*] )?(?!Question\b|Q:)([^:?]{1,80}):([^:?]*)")
MAX_ROW_LENGTH = 2000


def tables_as_sentences(lines: list[str]) -> list[str]:
    rewritten: list[str] = []
    for in_table, group in groupby(lines, lambda line: len(line) <= MAX_ROW_LENGTH and _is_row(line)):
        if in_table:
            heading, *rows = [_cells(line) for line in group if not _RULER.fullmatch(line)] or [[]]
            rewritten += (sentence for row in rows for sentence in _row_sentences(heading, row))
        else:
            rewritten += group
    return rewritten


def _is_row(line: str) -> bool:
    return line.lstrip().startswith("|") or (
        line.count(" | ") >= 2 and len(_cells(line)) >= 3 and "->" not in line
    )


def _cells(line: str) -> list[str]:
    return [cell.strip(" *") for cell in _CELL.findall(line.strip().replace("\\|", "|"))]


def _row_sentences(heading: list[str], row: list[str]) -> list[str]:
    if len(row) == len(heading):
        names = tuple(cell.lower() for cell in heading)
        if names in _EDGE_HEADINGS or names[::-1] in _EDGE_HEADINGS:
            return [f"{row[0]} {'->' if names in _EDGE_HEADINGS else '<-'} {row[1]}."]
        cells = list(zip(heading, row, strict=True))
        figures = [(name, cell) for name, cell in cells if _is_figure(name)]
        values = {name: f"{name} = {cell}" for name, cell in cells if not _is_figure(name)}
        if figures and values:
            return [f"P({_arguments(name, values)}) = {cell}." for name, cell in figures]
    raise Unreadable(
        f'Could not read the table row "| {" | ".join(row)} |". A table has the columns cause and effect, '
        "or a column for each variable and one such as P(Y=1 | X)."
    )


def _is_figure(heading: str) -> bool:
    return heading.lower() in ("probability", "prob") or _PROBABILITY.fullmatch(heading) is not None


def _arguments(heading: str, values: dict[str, str]) -> str:
    """What goes inside P(...): the heading's variables at the row's values. Other columns are conditions."""
    probability = _PROBABILITY.fullmatch(heading)
    if not probability:
        return ", ".join(values.values())
    event, _, given = probability[1].replace(" given ", "|").partition("|")
    events, conditions = (
        [part.strip() for part in side.split(",") if part.strip()] for side in (event, given)
    )
    conditions += (name for name in values if name not in events + conditions)
    sides = (", ".join(values.get(part, part) for part in side) for side in (events, conditions))
    return " | ".join(filter(None, sides))


def adjacency_lists_as_sentences(lines: list[str]) -> list[str]:
    """Under a heading that says which way it runs, "A: B, C" stands for edges."""
    rewritten, arrow = [], ""
    for line in lines:
        if _ADJACENCY_HEADING.fullmatch(line.strip()):
            arrow = "<-" if "parents" in line.lower() else "->"
        elif arrow and (row := _ADJACENCY_ROW.fullmatch(line.strip())):
            others = row[2].strip(" .[]{}")
            isolated = others.lower() in ("", "none", "(none)", "-")
            rewritten.append(f"Nodes: {row[1]}." if isolated else f"{row[1]} {arrow} {{{others}}}.")
        else:
            rewritten.append(line)
            arrow = ""
    return rewritten
