"""Mermaid flowcharts: `graph LR; A[Smoking] --> B[Tar] & C; B <--> C`."""

import html
import re
from dataclasses import dataclass, field

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats.graph_file import (
    HINT_OF_HIDING,
    MARKS,
    GraphBuilder,
    GraphFile,
    line_at,
    plain_arrow,
    undirected,
)

_ID = r"\w++(?:[-.]\w++)*+"
_SHAPES = (
    *(("(((", ")))"), ("((", "))"), ("([", "])"), ("[[", "]]"), ("[(", ")]"), ("{{", "}}")),
    *(("[", "]"), ("(", ")"), ("{", "}"), (">", "]")),
)
_SHAPE = "|".join(
    re.escape(opening)
    + rf'( *+"[^"]{{0,500}}+" *+|[^\n{re.escape(closing[0])}]{{0,500}}+)'
    + re.escape(closing)
    for opening, closing in _SHAPES
)
_HEADER = re.compile(r"\w+(?:[ \t]+(?:TD|TB|LR|RL|BT)\b)?", re.IGNORECASE)
_GAP = re.compile(r"(?:[\s;]++|%%[^\n]*+)*+")
_NODE = re.compile(rf"[^\S\n]*+(?P<id>{_ID})(?: ?(?:{_SHAPE}))?(?::::(?P<style>{_ID}))?")
_AND = re.compile(r"[^\S\n]*+&")
_LINK = re.compile(
    r"\s*+(?P<tail><|[ox](?=[-=]))?"
    r"(?:(?:--|==|-\.)(?![-=.>]|[ox]\s)(?P<text>(?:(?!--|==|\.-)[^\n;]){1,500}+)(?:--++|==++|\.-)"
    r"|--++|==++|-\.++-|~~~++|-(?=>))"
    r"(?P<head>>)?(?: *+\|(?P<piped>[^|\n]{0,500}+)\|)?"
)
_END = re.compile(r"[^\S\n]*+(?=[;\n`]|%%|\Z)|\.(?=\s|\Z)")
_SUBGRAPH = re.compile(rf"subgraph[ \t]++(?P<id>{_ID})?[^\n;]*+")
_SUBGRAPH_END = re.compile(r"end\b")
_CLASS = re.compile(rf"class +(?P<ids>{_ID}(?:, *{_ID})*+) +(?P<style>{_ID})")
_STYLE = re.compile(r"(?P<word>style|classDef|linkStyle) +(?P<ids>[\w,-]++) +(?P<css>[\w-]++ ?:[^\n;]*+)")
_DRAWING = re.compile(
    rf'direction +(?:TD|TB|LR|RL|BT)|acc(?:Title|Descr) ?:[^\n]*+|click +{_ID} +(?:href +)?"[^\n]*+'
)


@dataclass
class _Chain:
    """Groups of nodes, and the links between them."""

    groups: list[list[re.Match[str]]] = field(default_factory=lambda: [[]])
    links: list[re.Match[str]] = field(default_factory=list)
    end: int = 0


def read_mermaid(text: str, start: int) -> tuple[GraphFile, int]:
    """The graph that begins at `start`, and where it ends: before the first text that is no statement."""
    return _MermaidReader(text).read(start)


def write_mermaid(file: GraphFile) -> str:
    graph = file.graph
    ids = {name: f"n{index}" for index, name in enumerate(graph.nodes)}
    lines = [f'{ids[name]}["{_escaped(name)}"]' for name in graph.nodes]
    lines += (f"{ids[a]} --> {ids[b]}" for a, b in graph.edges)
    lines += (f"{ids[a]} <-.-> {ids[b]}" for a, b in graph.bidirected)
    lines += (f"class {ids[name]} {mark}" for name in graph.nodes for mark in file.marks_of(name))
    return "flowchart LR\n" + "".join(f"  {line}\n" for line in lines)


class _MermaidReader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._builder = GraphBuilder()
        self._subgraphs: list[str] = []
        self._hints: list[str] = []  # for each open subgraph, any word in its title for unobserved
        self._styles: list[tuple[str, str]] = []  # a node, and its class or its own id
        self._dashed_styles: set[str] = set()

    def read(self, start: int) -> tuple[GraphFile, int]:
        position = end = self._past(_HEADER, start)
        waiting: list[_Chain] = []  # these are part of the graph only if it goes on after them
        while (position := self._past(_GAP, position)) < len(self._text):
            chain = None if (after := self._read_setting(position)) else self._parse_chain(position)
            if chain:
                waiting.append(chain)
            elif not after:
                break
            position = after or waiting[-1].end
            if not (chain and self._may_be_prose(chain)):
                for chain in waiting:
                    self._add(chain)
                waiting, end = [], position
        if not self._builder.marks and position < len(self._text):
            raise Unreadable(f"{line_at(self._text, position)} is not Mermaid, such as A[Tar] --> B[Cancer].")
        return self._finish(), end + self._text.startswith(";", end)

    def _past(self, pattern: re.Pattern[str], position: int) -> int:
        match = pattern.match(self._text, position)
        return match.end() if match else position

    def _may_be_prose(self, chain: _Chain) -> bool:
        """Whether the statement is like "Thanks" or "P(Y | X)", and is not the last of a fence or a file."""
        node = chain.groups[0][0]
        if chain.links or self._hints or node["style"] or "[" in node[0]:
            return False
        if self._text[chain.end - 1] == ".":
            return True
        after = self._past(_GAP, chain.end)
        return node["id"] not in self._builder.marks and self._text[after : after + 3] not in ("", "```")

    def _whole(self, pattern: re.Pattern[str], position: int) -> re.Match[str] | None:
        match = pattern.match(self._text, position)
        return match if match and _END.match(self._text, match.end()) else None

    def _read_setting(self, position: int) -> int | None:
        """Reads a statement that is no node or edge, and returns its end."""
        if match := self._whole(_SUBGRAPH, position):
            self._subgraphs.append(match["id"])
            hint = HINT_OF_HIDING.search(match[0])
            self._hints.append(hint[0] if hint else "".join(self._hints[-1:]))
        elif self._hints and (match := self._whole(_SUBGRAPH_END, position)):
            self._hints.pop()
        elif match := self._whole(_CLASS, position):
            nodes = [node.strip() for node in match["ids"].split(",")]
            if not all(node in self._builder.marks for node in nodes):
                return None
            self._styles += ((node, match["style"]) for node in nodes)
        elif match := self._whole(_STYLE, position):
            names = match["ids"].split(",")
            if match["word"] != "linkStyle" and "dasharray" in match["css"]:
                self._dashed_styles.update(names)
            if match["word"] == "style":
                self._styles += ((name, name) for name in names if name in self._builder.marks)
        else:
            match = self._whole(_DRAWING, position)
        return match.end() if match else None

    def _parse_chain(self, position: int) -> _Chain | None:
        chain = _Chain()
        while node := _NODE.match(self._text, position):
            chain.groups[-1].append(node)
            if joiner := _AND.match(self._text, node.end()):
                position = joiner.end()
            elif end := _END.match(self._text, node.end()):
                chain.end = end.end()
                return chain
            elif link := _LINK.match(self._text, node.end()):
                if not link["head"] or link["tail"] not in (None, "<"):
                    raise undirected(f"{line_at(self._text, link.end())}: the link {link[0].strip()}")
                chain.links.append(link)
                chain.groups.append([])
                position = link.end()
            else:
                break
        return None

    def _add(self, chain: _Chain) -> None:
        for node in (node for group in chain.groups for node in group):
            self._builder.add_node(node["id"])
            if hint := "".join(self._hints[-1:]):
                self._builder.perhaps_latent[node["id"]] = f'is in a subgraph called "{hint}"'
            self._builder.label(node["id"], _unescaped("".join(filter(None, node.groups()[1:-1]))))
            if node["style"]:
                self._styles.append((node["id"], node["style"]))
        ids = [[node["id"] for node in group] for group in chain.groups]
        for left, link, right in zip(ids, chain.links, ids[1:], strict=False):
            text = (link["text"] or link["piped"] or "").strip()
            self._builder.add_edges(left, plain_arrow((link["tail"] or "") + "->"), right, text)

    def _finish(self) -> GraphFile:
        if joined := [name for name in self._subgraphs if name in self._builder.marks]:
            raise Unreadable(f"{joined[0]} is a subgraph, yet is used as a node. Join its variables instead.")
        for node, style in self._styles:
            if style != node and style.lower() in MARKS:
                self._builder.mark(node, style)
            if style in self._dashed_styles:
                self._builder.perhaps_latent[node] = "is drawn dashed"
        return self._builder.build()


def _escaped(name: str) -> str:
    return re.sub(r'["#<>&`]', lambda match: f"#{ord(match[0])};", name)


def _unescaped(label: str) -> str:
    text = label.strip()
    text = text[1:-1].strip("`") if text.startswith('"') and text.endswith('"') else text.strip("/\\")
    text = re.sub(r"<br ?/?>", " ", text, flags=re.IGNORECASE)
    return re.sub(
        r"#(\d{1,7});|[#&]([a-zA-Z]+);", lambda it: html.unescape(f"&{it[2] or '#' + it[1]};"), text
    )
