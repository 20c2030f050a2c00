"""The syntax that dagitty and DOT share: nodes, chains of edges, groups and attribute lists."""

from abc import ABC, abstractmethod
from collections import ChainMap, Counter

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.formats.graph_file import (
    MARKS,
    GraphBuilder,
    GraphFile,
    line_at,
    plain_arrow,
    undirected,
)
from causal_verifiers.graph.formats.tokens import Tokens, check_nesting
from causal_verifiers.graph.path import Arrow

# One list can apply to every node or edge.
MAX_ATTRIBUTES = 50
MAX_ATTRIBUTE_CHARACTERS = 10_000

Attributes = dict[str, str]


class StatementReader(ABC):
    """Reads `header { statements }`. A subclass says what names and attributes mean."""

    def __init__(self, text: str, start: int) -> None:
        self.tokens = Tokens(text, start)
        self.builder = GraphBuilder()
        self.defaults: ChainMap[str, Attributes] = ChainMap({"node": {}, "edge": {}})
        self._mentions: Counter[str] = Counter()
        self._abutting: list[tuple[str, str]] = []  # the words on each side of a space between two edges

    def read(self) -> tuple[GraphFile, int]:
        """The graph, and where its text ends."""
        self.read_header()
        self.read_group()
        return self.build(), self.tokens.end

    @abstractmethod
    def read_header(self) -> None: ...

    @abstractmethod
    def read_operand(self) -> list[str] | None:
        """The nodes at one end of an edge. None if a setting stood there, and has been read."""

    @abstractmethod
    def add_node(self, node: str, attributes: Attributes) -> None: ...

    @abstractmethod
    def add_edges(self, left: list[str], arrow: Arrow, right: list[str], attributes: Attributes) -> None: ...

    def build(self) -> GraphFile:
        for first, second in self._abutting:
            if all(len(name) > 2 and self._mentions[name] == 1 for name in (first, second)):
                raise Unreadable(
                    f"{first} {second} may be one name, or the end of one edge and the start of another. Put "
                    "it in double quotes, or ; between the two."
                )
        return self.builder.build()

    def read_group(self) -> list[str]:
        """The nodes named between a pair of braces."""
        tokens = self.tokens
        tokens.expect("{")
        self.defaults = self.defaults.new_child()
        check_nesting(len(self.defaults.parents.maps))
        members: dict[str, None] = {}
        run: set[str] = set()  # the kinds of statement since the last line break or semicolon
        while not tokens.take_if("}"):
            if not tokens.on_same_line or tokens.next == ";":
                run.clear()
            if tokens.take_if(";", ","):
                continue
            if "edges" in run and tokens.text[tokens.end : tokens.start] == " ":
                self._abutting.append((tokens.last, tokens.next))
            run.add(self._read_statement(members))
            if run >= {"bare name", "edges"}:
                raise Unreadable(
                    f"{line_at(tokens.text, tokens.end)} has a lone name beside an edge. Put a name of "
                    "several words in double quotes, several names in braces, and ; between statements."
                )
        self.defaults = self.defaults.parents
        return list(members)

    def read_attributes(self, defaults: Attributes | None = None) -> Attributes:
        tokens = self.tokens
        attributes = dict(defaults or {})
        while tokens.take_if("["):
            while not tokens.take_if("]"):
                key = tokens.take_name().lower()
                attributes[key] = tokens.take_name() if tokens.take_if("=") else ""
                tokens.take_if(",", ";")
                if len(attributes) > MAX_ATTRIBUTES or len(key + attributes[key]) > MAX_ATTRIBUTE_CHARACTERS:
                    raise Invalid(
                        f"{line_at(tokens.text, tokens.end)} passes the limit of {MAX_ATTRIBUTES} "
                        f"attributes, each of {MAX_ATTRIBUTE_CHARACTERS:,} characters."
                    )
        return attributes

    def _read_statement(self, members: dict[str, None]) -> str:
        tokens = self.tokens
        unquoted = tokens.kind == "word" and tokens.next.lower() != "subgraph"
        left = self.read_operand()
        if left is None:
            return "setting"
        attributes = self.read_attributes()
        for node in left:
            self.add_node(node, attributes)
        members.update(dict.fromkeys(left))
        self._mentions.update(left)
        steps: list[tuple[list[str], Arrow, list[str]]] = []
        while tokens.kind == "arrow":
            arrow = plain_arrow(tokens.take())
            right = self.read_operand() or []
            for node in right:
                self.add_node(node, {})
            members.update(dict.fromkeys(right))
            self._mentions.update(right)
            steps.append((left, arrow, right))
            left = right
        if tokens.kind == "line":
            raise undirected(f"{line_at(tokens.text, tokens.start)}: the edge {tokens.next}")
        if not steps:
            return "bare name" if unquoted and not attributes else "nodes"
        attributes = self.read_attributes(self.defaults["edge"])
        if marks := [key for key in attributes if key in MARKS]:
            raise Unreadable(
                f"{line_at(tokens.text, tokens.end)} marks an edge as {marks[0]}. Mark the variable in a "
                f"statement of its own: {left[0] if left else 'X'} [{marks[0]}]"
            )
        for step in steps:
            self.add_edges(*step, attributes)
        return "edges"
