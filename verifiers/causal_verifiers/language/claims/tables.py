"""Turns a row of a Markdown table into the sentences that it stands for."""

import re
from collections.abc import Callable

_SEPARATOR = re.compile(r"(?<!\\)\|(?![^()|]{0,80}\))")
_KIN = re.compile(r"(?:parent|child|children|ancestor|descendant)(?:s|\(s\))?")
_STATUS = re.compile(r"\b(?:blocked|open|closed|active|unblocked)\b")
_CONDITION = re.compile(r"\b(?:given|by|conditioning on|adjusting for) [^?]*")
_NOTHING = frozenset(["none", "∅", "{}"])
_EDGE_HEADERS = (["cause", "effect"], ["from", "to"], ["parent", "child"], ["source", "target"])
_DENIAL = re.compile(r"(?:no|not|absent|false|missing|invalid)\b|$", re.IGNORECASE)


def cells_of(line: str, plain: Callable[[str], str]) -> list[str]:
    return [plain(cell) for cell in _SEPARATOR.split(line.strip().removeprefix("|").removesuffix("|"))]


def row_as_text(header: list[str], cells: list[str]) -> str:
    if len(header) != len(cells):
        return ""
    if [title.lower() for title in header[:2]] in _EDGE_HEADERS:
        return f"{cells[0]} -> {cells[1]}"
    subject = next((cell for cell in cells if "->" in cell or "<-" in cell), cells[0])
    clauses = []
    for title, cell in zip(header, cells, strict=True):
        lowered, said = title.lower(), cell.lower()
        condition = _CONDITION.search(title[:1].lower() + title[1:])
        under = f" {condition[0]}" if condition else ""
        if _KIN.fullmatch(lowered):
            kin = lowered.replace("(s)", "s")
            clauses.append(f"{subject} has no {kin}" if said in _NOTHING else f"{kin} of {subject}: {cell}")
        elif (status := _STATUS.search(lowered)) and said in ("yes", "no"):
            clauses.append(f"{subject} is {'not ' * (said == 'no')}{status[0]}{under}")
        elif _STATUS.match(said):
            clauses.append(f"{subject} is {cell}{under}")
        elif _DENIAL.match(cell) and not any(map(_STATUS.search, map(str.lower, header + cells))):
            return ""  # the row may say that its path does not exist
        elif "=" in cell or cell == subject:
            clauses.append(cell)
    if len(cells) == 2 and cells[0].startswith("P(") and cells[1][:1].isdigit():
        return f"{cells[0]} = {cells[1]}"
    return "; ".join(clauses)
