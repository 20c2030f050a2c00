"""What a graph file holds, and the rules on names and marks that all formats share."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph, Edge
from causal_verifiers.graph.path import Arrow
from causal_verifiers.premises import Probability

MAX_EDGES = 200_000
MAX_NESTING = 30
MAX_NAME_CHARACTERS = 500

# Each word that marks a variable, and the mark that it stands for.
MARKS = {
    **dict.fromkeys(("latent", "unobserved", "unmeasured", "hidden"), "latent"),
    **dict.fromkeys(("exposure", "treatment"), "exposure"),
    **{word: word for word in ("outcome", "adjusted", "selected", "observed")},
}
HINT_OF_HIDING = re.compile("latent|unobserved|unmeasured|hidden", re.IGNORECASE)
# Attributes that are read, or that only affect the drawing.
_ACCOUNTED_FOR = re.compile(
    rf"{'|'.join(MARKS)}|name|dir|bidirected|pos|bb|x|y|graphics|shape|style|width|height|margin|penwidth|rank"
    r"|constraint|minlen|len|lp|fixedsize|peripheries|tooltip|group|label\w*|arrow\w+|font\w+|\w*color|\w+port"
)
_TRUTH = {"": True, "true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_MARKED_NAME = re.compile(rf"(.*\S) ?[(\[]({'|'.join(MARKS)})[)\]]", re.IGNORECASE)
_NOT_PLAIN_TEXT = re.compile(r"[\x00-\x1f\x7f]|</\w+>")
_DOUBTFUL = re.compile(
    r"\?|n't\b|\b(?:no|not|never|none|maybe|may|might|perhaps|possibl[ey]|uncertain|unknown|absent|removed"
    r"|spurious|(?:correlat|associat|confound)\w*)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class GraphFile:
    """A graph, and what else its file says.

    `aliases` maps an id to the label that names its variable. `notes` tell the user of anything in the
    file that could matter but is not used.
    """

    graph: CausalGraph
    exposures: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()
    adjusted: tuple[str, ...] = ()
    aliases: dict[str, str] = field(default_factory=dict)
    values: dict[str, tuple[str, ...]] = field(default_factory=dict)
    probabilities: tuple[Probability, ...] = ()
    notes: tuple[str, ...] = ()

    def marks_of(self, name: str) -> list[str]:
        marked = {
            "latent": self.graph.latent,
            "exposure": self.exposures,
            "outcome": self.outcomes,
            "adjusted": self.adjusted,
        }
        return [mark for mark, names in marked.items() if name in names]


class GraphBuilder:
    """Collects the nodes, edges, labels and marks of a file. Nodes are known by id until `build`."""

    def __init__(self) -> None:
        self.marks: dict[str, dict[str, bool]] = {}
        self.notes: list[str] = []
        self.perhaps_latent: dict[str, str] = {}  # a node, and what suggests it
        self._attributes_seen: set[str] = set()
        self._labels: dict[str, str] = {}
        self._edges: list[Edge] = []
        self._bidirected: list[Edge] = []

    def add_node(self, node: str) -> None:
        self.marks.setdefault(node, {})

    def add_edges(self, left: Sequence[str], arrow: Arrow, right: Sequence[str], text: str = "") -> None:
        """Joins each node on the left to each on the right. `text` is what is written on the edges."""
        if len(self._edges) + len(self._bidirected) + len(left) * len(right) > MAX_EDGES:
            raise Invalid(f"The graph has more than {MAX_EDGES:,} edges, which is the limit.")
        if not left or not right:
            raise Unreadable(f"An edge has nothing at one end, next to {', '.join((*left, *right)) or '{}'}.")
        if text and arrow != "<->" and _is_doubtful(text):
            raise Unreadable(
                f'The edge {left[0]} {arrow} {right[0]} is labelled "{text}", so it may not be a causal '
                "edge. Remove the label or the edge."
            )
        for node in (*left, *right):
            self.add_node(node)
        edges = self._bidirected if arrow == "<->" else self._edges
        edges += ((b, a) if arrow == "<-" else (a, b) for a in left for b in right)

    def mark(self, node: str, word: str, value: str = "") -> None:
        """Records a word of `MARKS`, with its yes or no."""
        if value.lower() not in _TRUTH:
            raise Unreadable(f'{node} has {word}="{value}". Write true or false.')
        mark, holds = MARKS[word.lower()], _TRUTH[value.lower()]
        if mark == "observed":
            mark, holds = "latent", not holds
        if self.marks.setdefault(node, {}).setdefault(mark, holds) != holds:
            raise Invalid(f"{node} is marked both as {mark} and as not {mark}.")

    def mark_from(self, node: str, attributes: Mapping[str, str]) -> None:
        """Records the marks and the label among a node's attributes."""
        self.add_node(node)
        for key, value in attributes.items():
            if key.lower() in MARKS:
                self.mark(node, key, value)
            elif key.lower() in ("type", "role", "kind", "class", "status") and value.lower() in MARKS:
                self.mark(node, value)
            else:
                self.note_unused([key])
        self.label(node, attributes.get("label", ""))

    def note_unused(self, attributes: Iterable[str]) -> None:
        new = [key for key in attributes if key not in self._attributes_seen]
        self._attributes_seen.update(new)
        unused = (key for key in new if not _ACCOUNTED_FOR.fullmatch(key.lower()))
        self.notes += (f"The attribute {key} is not used." for key in unused)

    def label(self, node: str, text: str) -> None:
        """Names a node by its label, which may itself carry a mark: "Ability (unobserved)"."""
        name, word = split_mark(_within_limit(text))
        if word:
            self.mark(node, word)
        if name.lower().startswith(("unobserved ", "unmeasured ")):
            self.marks.setdefault(node, {}).setdefault("latent", True)
        if name and self._labels.setdefault(node, name) != name:
            raise Unreadable(f'{node} has two labels, "{self._labels[node]}" and "{name}". Keep one.')

    def build(self) -> GraphFile:
        if not self.marks:
            raise Unreadable("The graph has no variables. Write one edge a line, such as: smoking -> cancer")
        if unsure := [node for node in self.perhaps_latent if "latent" not in self.marks[node]]:
            raise Unreadable(
                f"{unsure[0]} {self.perhaps_latent[unsure[0]]}, so it may be unobserved. Mark it as "
                "latent or as observed."
            )
        names = {node: self._labels.get(node) or tidy(_within_limit(node)) for node in self.marks}
        owners: dict[str, str] = {}
        for node, name in names.items():
            if not name or _NOT_PLAIN_TEXT.search(name):
                raise Unreadable(f"The name {name!r} is empty, or holds control characters or HTML.")
            if owners.setdefault(name, node) != node:
                raise Invalid(f'The nodes "{owners[name]}" and "{node}" are both named "{name}". Rename one.')

        def marked(mark: str) -> tuple[str, ...]:
            return tuple(names[node] for node, marks in self.marks.items() if marks.get(mark))

        selection = [
            f"{name} is marked as selected, but is not conditioned on." for name in marked("selected")
        ]
        return GraphFile(
            CausalGraph(
                ((names[a], names[b]) for a, b in self._edges),
                nodes=names.values(),
                bidirected=((names[a], names[b]) for a, b in self._bidirected),
                latent=marked("latent"),
            ),
            marked("exposure"),
            marked("outcome"),
            marked("adjusted"),
            aliases={node: name for node, name in names.items() if node not in owners},
            notes=tuple(dict.fromkeys(self.notes + selection)),
        )


def _within_limit(name: str) -> str:
    if len(name) > MAX_NAME_CHARACTERS:
        raise Invalid(f'"{name[:40]}..." passes the limit of {MAX_NAME_CHARACTERS} characters in a name.')
    return name


@lru_cache(maxsize=1)  # a chain's edges share one label
def _is_doubtful(label: str) -> bool:
    return _DOUBTFUL.search(label) is not None


def tidy(name: str) -> str:
    """The name with single spaces, and accents in their composed form."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def split_mark(text: str) -> tuple[str, str]:
    """The name and the mark in "U (latent)" or "U [latent]". The mark is empty if there is none."""
    name = tidy(text)
    marked = name.endswith((")", "]")) and _MARKED_NAME.fullmatch(name)
    return (marked[1], marked[2]) if marked else (name, "")


def is_bidirected(attributes: Mapping[str, object]) -> bool:
    flagged = _TRUTH.get(str(attributes.get("bidirected")).lower(), False)
    return flagged or str(attributes.get("dir")).lower() == "both"


def undirected(where: str) -> Unreadable:
    return Unreadable(
        f"{where} has no single causal direction. Only directed edges, and bidirected edges for hidden "
        "common causes, can be read."
    )


def line_at(text: str, position: int) -> str:
    """The line that holds `position`, numbered and quoted for a message."""
    start = text.rfind("\n", 0, position) + 1
    excerpt = text[max(start, position - 60) : position + 60].partition("\n")[0]
    return numbered(text.count("\n", 0, position) + 1, excerpt)


def numbered(number: int, line: str) -> str:
    return f'Line {number} ("{line.strip()[:120]}")'


def plain_arrow(written: str) -> Arrow:
    """The arrow that has the same heads as `written`, whatever its shaft."""
    if written[0] not in "<←⟵⇐↔⟷⇔":
        return "->"
    return "<->" if written[-1] in ">↔⟷⇔" else "<-"
