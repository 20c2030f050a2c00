"""Edge lists: one `a -> b` a line."""

import re

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats.graph_file import (
    MARKS,
    GraphBuilder,
    GraphFile,
    numbered,
    plain_arrow,
    split_mark,
    tidy,
    undirected,
)
from causal_verifiers.graph.formats.tokens import QUOTED, quoted, unquoted

_ARROW = r"<[-=–—−]{1,4}>?|[-=–—−]{1,4}>|[→⟶⇒➔➜←⟵⇐↔⟷⇔]"
_TOKEN = re.compile(
    rf"(?P<comment>(?<!\S)(?:#|//).*)|(?P<quoted>{QUOTED}|“[^“”]*+”)|(?P<arrow>{_ARROW})"
    r'|(?P<symbol>[,;])|["“].*|\w+|.'
)
_PLAIN_EDGE = re.compile(r"(\w++) ?-> ?(\w++)")  # most lines of a large file, which need no tokens
_BULLET = re.compile(r"\s*+(?:[-*•+]|\d+[.)])\s+")
_EMPHASISED = re.compile(r"(\*\*|`)(.+)\1")
_DIRECTIVE = re.compile(rf"\s*({'|'.join(MARKS)})s?(?: variables?)?\s*:", re.IGNORECASE)
_LINE_WITHOUT_HEAD = re.compile(r"--|(?:^| )[-–—](?: |$)")
_NOT_IN_A_NAME = re.compile(r'[<>=:|{}\[\]"“”?&\t↛↚]|^[-/!~]|[-/!~]$| (?:and|or) ')

Token = tuple[str, str]  # its kind, and its text


class NameList:
    """A graph written as plain names, in which a slip would otherwise pass for a new variable."""

    def __init__(self) -> None:
        self.builder = GraphBuilder()
        self._spellings: dict[str, str] = {}
        self._lone: dict[str, str] = {}
        self._joined: set[str] = set()

    def add(self, text: str, where: str, alone: bool = False) -> str:
        """Adds the variable that `text` names, with its mark. `alone` says that no edge is on its line."""
        if text in self._joined and text.isalnum():
            return text
        name, mark = split_mark(text)
        if emphasised := _EMPHASISED.fullmatch(name):
            name = emphasised[2]
        if not name:
            raise Unreadable(f"{where} lacks a name.")
        # k and K may be two variables; "Heart rate" and "heart_rate" hardly are.
        spelling = name.casefold().replace("_", " ")
        if len(name) > 2 and (first := self._spellings.setdefault(spelling, name)) != name:
            raise Unreadable(f'{where} has "{name}", but "{first}" came earlier. Spell each name one way.')
        self.builder.add_node(name)
        if mark:
            self.builder.mark(name, mark)
        if alone and not mark:
            self._lone.setdefault(name, where)
        else:
            self._joined.add(name)
        return name

    def build(self) -> GraphFile:
        for name, where in self._lone.items():
            if name in self._joined:
                continue
            if " " in name:
                raise Unreadable(
                    f'{where} is not an edge. Write "a -> b" or "a,b", start a comment with #, or mark a '
                    'variable that has no edges: "name [observed]" or "name [latent]".'
                )
            self.builder.notes.append(f"{name} is read as a variable with no edges.")
        return self.builder.build()


def is_edge_list(text: str) -> bool:
    """Whether a line, other than a comment, has an arrow or marks variables."""
    lines = (line for line in text.splitlines() if not line.lstrip().startswith("#"))
    return any(re.search(_ARROW, line) or _DIRECTIVE.match(line) for line in lines)


def read_edge_list(text: str) -> GraphFile:
    names = NameList()
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        where = numbered(number, line)
        if edge := _PLAIN_EDGE.fullmatch(line):
            names.builder.add_edges([names.add(edge[1], where)], "->", [names.add(edge[2], where)])
            continue
        prefix = _DIRECTIVE.match(line) or _BULLET.match(line)
        tokens = [
            (match.lastgroup or "text", match[0])
            for match in _TOKEN.finditer(line, prefix.end() if prefix else 0)
            if match.lastgroup != "comment"
        ]
        if prefix and prefix.groups():
            for name in _read_names(tokens, names, where):
                names.builder.mark(name, prefix[1])
            continue
        for statement in _split(tokens, ";"):
            # "a -> b, b -> c" is two chains; in "a -> b, c" the comma makes a list.
            pieces = _split(statement, ",")
            for chain in pieces if all(map(_arrows, pieces)) else [statement]:
                _read_chain(chain, names, where)
    return names.build()


def write_edge_list(file: GraphFile) -> str:
    graph = file.graph

    def written(name: str) -> str:
        return (
            name if re.fullmatch(r"\w+(?: \w+)*", name) and not _NOT_IN_A_NAME.search(name) else quoted(name)
        )

    lines = [f"{written(a)} -> {written(b)}" for a, b in graph.edges]
    lines += (f"{written(a)} <-> {written(b)}" for a, b in graph.bidirected)
    for name in graph.nodes:
        lines += (f"{mark}: {written(name)}" for mark in file.marks_of(name))
        if not (graph.parents[name] or graph.children[name] or graph.siblings[name] or name in graph.latent):
            lines.append(f"observed: {written(name)}")
    return "".join(f"{line}\n" for line in lines)


def _arrows(tokens: list[Token]) -> list[str]:
    return [text for kind, text in tokens if kind == "arrow"]


def _split(tokens: list[Token], separator: str) -> list[list[Token]]:
    """The parts between separators, without those that are blank."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token == ("symbol", separator):
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if any(text.strip() for _, text in part)]


def _read_chain(tokens: list[Token], names: NameList, where: str) -> None:
    operands: list[list[Token]] = [[]]
    for token in tokens:
        if token[0] == "arrow":
            operands.append([])
        else:
            operands[-1].append(token)
    groups = [_read_names(operand, names, where, alone=len(operands) == 1) for operand in operands]
    if len(groups) == 1 and len(groups[0]) > 1:
        raise Unreadable(f"{where} has no arrow, unlike other lines. Write it as: a -> b")
    if any(len(group) > 1 for group in groups[1:-1]):
        raise Unreadable(f"{where} can be read in more than one way. Write one edge a line.")
    if any(len(group) > 1 for group in groups):
        names.builder.notes.append(f"{where} is read with its commas between names.")
    for left, arrow, right in zip(groups, _arrows(tokens), groups[1:], strict=False):
        names.builder.add_edges(left, plain_arrow(arrow), right)


def _read_names(tokens: list[Token], names: NameList, where: str, alone: bool = False) -> list[str]:
    found = []
    for part in _split(tokens, ",") or [[]]:
        name, mark = split_mark("".join(text for _, text in part).strip().removesuffix("."))
        if is_quoted := any(kind == "quoted" and tidy(text) == name for kind, text in part):
            name = unquoted(name)
        elif _LINE_WITHOUT_HEAD.search(name):
            raise undirected(f"{where}: the edge")
        elif slip := _NOT_IN_A_NAME.search(name):
            raise Unreadable(
                f'{where} has "{slip[0].strip()}" in a name. Write one edge a line, as a -> b, with an '
                "unusual name in double quotes."
            )
        elif name.count("(") != name.count(")"):
            raise Unreadable(f"{where} has a name with an open bracket. Put the name in double quotes.")
        found.append(names.add(f"{name} [{mark}]" if mark else name, where, alone and not is_quoted))
    return found
