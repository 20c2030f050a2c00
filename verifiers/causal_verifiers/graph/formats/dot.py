"""Graphviz DOT: `digraph { u [latent=true]; u -> x -> y; x -> z [dir=both] }`."""

import re

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats.graph_file import (
    HINT_OF_HIDING,
    GraphFile,
    is_bidirected,
    line_at,
    undirected,
)
from causal_verifiers.graph.formats.statements import Attributes, StatementReader
from causal_verifiers.graph.formats.tokens import quoted
from causal_verifiers.graph.path import MIRRORED, Arrow

_LINE_BREAK = re.compile(r"\\[nlr]")


def read_dot(text: str, start: int) -> tuple[GraphFile, int]:
    """The graph that begins at `start`, and where it ends."""
    return _DotReader(text, start).read()


def write_dot(file: GraphFile) -> str:
    graph = file.graph
    lines = [
        quoted(name) + "".join(f" [{mark}=true]" for mark in file.marks_of(name)) for name in graph.nodes
    ]
    lines += (f"{quoted(a)} -> {quoted(b)}" for a, b in graph.edges)
    lines += (f"{quoted(a)} -> {quoted(b)} [dir=both, style=dashed]" for a, b in graph.bidirected)
    return "digraph {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


class _DotReader(StatementReader):
    def __init__(self, text: str, start: int) -> None:
        super().__init__(text, start)
        self._attributes: dict[str, Attributes] = {}
        self._subgraphs: set[str] = set()
        self._titles: list[list[str]] = [[]]  # the name and labels of each open subgraph

    def read_header(self) -> None:
        word = self.tokens.take().lower()
        if word == "strict":
            word = self.tokens.take().lower()
        if word != "digraph":
            raise undirected("A DOT graph that is not a digraph")
        if self.tokens.at_name:
            self.tokens.take()

    def read_operand(self) -> list[str] | None:
        tokens = self.tokens
        keyword = tokens.next.lower()
        if keyword == "{":
            return self.read_group()
        if keyword == "subgraph":
            return self._read_subgraph()
        if keyword in ("graph", "node", "edge"):
            tokens.take()
            if tokens.next != "[":
                raise tokens.unexpected(f"[ (put a variable named {keyword} in double quotes)")
            self.defaults[keyword] = self.read_attributes(self.defaults.get(keyword))
            self._titles[-1].append(self.defaults[keyword].get("label", "") if keyword == "graph" else "")
            return None
        nodes = [self._read_node()]
        if tokens.take_if("="):
            self._titles[-1].append(tokens.take_name())
            return None
        while tokens.take_if(","):
            nodes.append(self._read_node())
        if len(nodes) > 1 and tokens.kind == "arrow":
            # Graphviz reads "a -> b, c -> d" as four edges; its writer most often meant two.
            raise Unreadable(
                f"{line_at(tokens.text, tokens.start)} has a comma before an edge. Put ; between edges, "
                "and several names in braces."
            )
        return nodes

    def _read_subgraph(self) -> list[str]:
        self.tokens.take()
        name = self.tokens.take_name() if self.tokens.at_name else ""
        if name and name in self._subgraphs:
            raise Unreadable(f"The subgraph {name} is opened twice. Put its statements in one block.")
        self._subgraphs.add(name)
        self._titles.append([name])
        members = self.read_group()
        if hint := HINT_OF_HIDING.search(" ".join(self._titles.pop())):
            self.builder.perhaps_latent |= dict.fromkeys(members, f'is in a subgraph called "{hint[0]}"')
        return members

    def _read_node(self) -> str:
        node = self.tokens.take_name()
        while self.tokens.take_if(":"):  # a port: where on the node the edge is drawn
            self.tokens.take_name()
        return node

    def add_node(self, node: str, attributes: Attributes) -> None:
        self.builder.add_node(node)
        self._attributes.setdefault(node, dict(self.defaults["node"])).update(attributes)

    def add_edges(self, left: list[str], arrow: Arrow, right: list[str], attributes: Attributes) -> None:
        if _is_unsure(attributes):
            raise undirected(f"{line_at(self.tokens.text, self.tokens.end)}: the edge, as it is drawn,")
        if is_bidirected(attributes):
            arrow = "<->"
        elif attributes.get("dir", "").lower() == "back":
            arrow = MIRRORED[arrow]
        self.builder.note_unused(attributes)
        self.builder.add_edges(left, arrow, right, attributes.get("label", ""))

    def build(self) -> GraphFile:
        for node, attributes in self._attributes.items():
            label = _LINE_BREAK.sub(" ", attributes.get("label", "")).replace("\\N", node)
            self.builder.mark_from(node, attributes | {"label": label})
            if re.search("dashed|dotted|invis", attributes.get("style", "")):
                self.builder.perhaps_latent[node] = "is drawn dashed or invisible"
        return super().build()


def _is_unsure(attributes: Attributes) -> bool:
    """Whether an edge is drawn invisible, or without a plain arrowhead where its `dir` calls for one."""
    ends = {"forward": ["arrowhead"], "back": ["arrowtail"], "both": ["arrowhead", "arrowtail"]}
    direction = attributes.get("dir", "forward").lower()
    return (
        direction not in ends
        or "invis" in attributes.get("style", "")
        or any(attributes.get(end, "").lower() in ("none", "dot", "odot") for end in ends[direction])
    )
