"""dagitty's text format: `dag { x [exposure]  x -> {m y}  m <-> y }`."""

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats.graph_file import MARKS, GraphFile
from causal_verifiers.graph.formats.statements import Attributes, StatementReader
from causal_verifiers.graph.formats.tokens import quoted
from causal_verifiers.graph.path import Arrow

_OTHER_SPELLINGS = {
    "e": "exposure",
    "source": "exposure",
    "o": "outcome",
    "target": "outcome",
    "a": "adjusted",
    "u": "latent",
    "l": "latent",
}


def read_dagitty(text: str, start: int) -> tuple[GraphFile, int]:
    """The graph that begins at `start`, and where it ends."""
    return _DagittyReader(text, start).read()


def write_dagitty(file: GraphFile) -> str:
    graph = file.graph
    lines = [
        quoted(name) + (f" [{','.join(marks)}]" if (marks := file.marks_of(name)) else "")
        for name in graph.nodes
    ]
    lines += (f"{quoted(a)} -> {quoted(b)}" for a, b in graph.edges)
    lines += (f"{quoted(a)} <-> {quoted(b)}" for a, b in graph.bidirected)
    return "\n".join(["dag {", *lines, "}\n"])


class _DagittyReader(StatementReader):
    def read_header(self) -> None:
        kind = self.tokens.take().lower()
        if kind != "dag":
            raise Unreadable(
                f"This is a {kind}, which stands for a whole class of graphs. Only a dag can be read: give "
                "one member of the class."
            )
        if self.tokens.at_name:
            self.tokens.take()

    def read_operand(self) -> list[str] | None:
        if self.tokens.next == "{":
            return self.read_group()
        name = self.tokens.take_name()
        if self.tokens.take_if("="):
            self.tokens.take_name()
            self.builder.note_unused([name])
            return None
        return [name]

    def add_node(self, node: str, attributes: Attributes) -> None:
        self.builder.add_node(node)
        for key, value in attributes.items():
            word = _OTHER_SPELLINGS.get(key, key)
            if word in MARKS:
                self.builder.mark(node, word, value)
            elif value:
                self.builder.note_unused([key])
            else:
                raise Unreadable(f"{node} has the unknown mark {key}. The marks are {', '.join(MARKS)}.")

    def add_edges(self, left: list[str], arrow: Arrow, right: list[str], attributes: Attributes) -> None:
        self.builder.note_unused(attributes)
        self.builder.add_edges(left, arrow, right, attributes.get("label", ""))
