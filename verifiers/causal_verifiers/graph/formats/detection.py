"""Which format a text is in, and where a graph sits inside a question."""

import os
import re
from collections.abc import Callable, Iterator
from typing import Literal

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.formats.bif import read_bif
from causal_verifiers.graph.formats.dagitty import read_dagitty, write_dagitty
from causal_verifiers.graph.formats.dot import read_dot, write_dot
from causal_verifiers.graph.formats.edge_list import is_edge_list, read_edge_list, write_edge_list
from causal_verifiers.graph.formats.gml import read_gml, write_gml
from causal_verifiers.graph.formats.graph_file import GraphFile, line_at
from causal_verifiers.graph.formats.mermaid import read_mermaid, write_mermaid
from causal_verifiers.graph.formats.table import read_table
from causal_verifiers.graph.formats.tokens import GAP

MAX_CHARACTERS = 5_000_000

Format = Literal["edges", "dagitty", "dot", "mermaid", "gml"]

_READERS: dict[str, Callable[[str, int], tuple[GraphFile, int]]] = {
    "dagitty": read_dagitty,
    "dot": read_dot,
    "mermaid": read_mermaid,
    "gml": read_gml,
    "bif": read_bif,
}
_WRITERS: dict[Format, Callable[[GraphFile], str]] = {
    "edges": write_edge_list,
    "dagitty": write_dagitty,
    "dot": write_dot,
    "mermaid": write_mermaid,
    "gml": write_gml,
}

_TITLE = r'(?:\s++(?:[\w.-]++|"[^"\n]{0,200}+"))?\s*+'
# How each format begins at the top of a file.
_FILE_START = (
    rf"(?i:(?P<dagitty>(?:dag|pdag|mag|pag){_TITLE}\{{)|(?P<dot>(?:strict\s++)?(?:di)?graph{_TITLE}\{{)"
    r"|(?P<mermaid>(?:graph|flowchart)(?:[ \t]++(?:TD|TB|LR|RL|BT)\b|[ \t]*+[\n;]))|(?P<gml>graph\s*+\[)"
    rf"|(?P<bif>(?:network|variable){_TITLE}\{{))"
)
_JSON_START = r'(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:|\[\s*+\[\s*+"'
# Stricter, for prose: "in the graph {A, B} separates ..." begins no block.
_BLOCK_START = (
    r"\b(?:(?P<dagitty>(?:dag|pdag|mag|pag)\s*+\{(?=[^{}]{0,2000}?(?:[-<>\[{→←↔;\n])))"
    rf"|(?P<dot>(?:strict\s++)?(?:[dD]igraph{_TITLE}\{{|graph{_TITLE}\{{(?=[^{{}}]{{0,2000}}?--[^->])))"
    r"|(?P<mermaid>(?:graph|flowchart)(?:[ \t]++(?:TD|TB|LR|RL|BT)\b(?=[ \t\r]*+[\n;]|[ \t]++\w++ ?[-\[(])"
    r"|(?:(?<=mermaid\ngraph)|(?<=mermaid\nflowchart))(?=[ \t]*+\n)))"
    r"|(?P<gml>graph\s*+\[\s*+(?:directed|multigraph|node|name|label|comment|id)\b)"
    rf"|(?P<bif>network{_TITLE}\{{[^{{}}]{{0,2000}}+\}}\s*+variable\b|variable{_TITLE}\{{\s*+type\s++discrete))"
)
# What may stand before a file's graph: comments, Mermaid's front matter, GML's credits.
_PREAMBLE = (
    rf"(?:{GAP.pattern}(?:%%[^\n]*+|(?:Creator|Version) [\"\d][^\n]*+|---\n(?:(?!---)[^\n]*+\n)*+---))*+"
    + GAP.pattern
)
# What may enclose a graph, innermost first: a call in R, a code fence, inline code.
_WRAPPERS = (
    (r"""(?:[\w.]+ ?(?:<-|=) ?)?(?:dagitty::)?dagitty\(\s*['"]\s*\Z""", r"""\s*+['"]\s*+\)"""),
    (r"(?:```|~~~)\w*\s*(?:%%[^\n]*+\s*+)*\Z", r"(?:[\s;]|%%[^\n]*+)*+(?:```|~~~)"),
    (r"`\Z", r"`"),
)


def read_graph(text: str) -> GraphFile:
    """The graph that `text` holds, in whichever format. Raises `Unreadable` or `Invalid`."""
    _check_size(text)
    if "\0" in text:
        raise Unreadable("The graph is not UTF-8 text. Save it as UTF-8; from a spreadsheet, as CSV UTF-8.")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if fenced := re.fullmatch(r"\s*+```\w*+(.*)```\s*+", text, re.DOTALL):
        text = fenced[1]
    start = _past_comments(text, 0)
    if header := re.compile(_FILE_START).match(text, start):
        file, end = _READERS[str(header.lastgroup)](text, start)
    elif block := next(embedded_graphs(text), None):
        block_start, end, file = block
        if block_start > start:
            raise Unreadable(
                f"{line_at(text, start)} comes before the graph. Remove it or make it a comment."
            )
    elif re.compile(_JSON_START).match(text, start):
        raise Unreadable(
            "A graph file cannot be JSON. Write one a -> b a line, or give a whole JSON problem as the "
            "question."
        )
    elif is_edge_list(text):
        return read_edge_list(text)
    else:
        return read_table(text)
    rest = _past_comments(text, end + text.startswith(";", end))
    if rest < len(text):
        raise Unreadable(f"{line_at(text, rest)} cannot be read as part of the graph. Mend it or remove it.")
    return file


def load_graph(path: str | os.PathLike[str]) -> GraphFile:
    """The graph in a UTF-8 file. Raises `Unreadable` or `Invalid`."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError as error:
        raise Unreadable(
            f"{path} is not UTF-8 text. Save it as UTF-8; from a spreadsheet, as CSV UTF-8."
        ) from error
    except OSError as error:
        raise Unreadable(f"The graph file {path} cannot be opened: {error.strerror}.") from error
    return read_graph(text)


def write_graph(graph: GraphFile | CausalGraph, format: Format = "edges") -> str:
    """The graph and its marks, as text that `read_graph` reads back. Tables are not written."""
    if format not in _WRITERS:
        raise Invalid(f"The format {format} cannot be written. Choose from {', '.join(_WRITERS)}.")
    return _WRITERS[format](graph if isinstance(graph, GraphFile) else GraphFile(graph))


def embedded_graphs(text: str) -> Iterator[tuple[int, int, GraphFile]]:
    """The start, end and content of each dagitty, DOT, Mermaid, GML or BIF block, with its code fence."""
    if "{" not in text and "graph" not in text and "flowchart" not in text:
        return
    _check_size(text)
    end = 0
    while header := re.compile(_BLOCK_START).search(text, end):
        start, previous_end = header.start(), end
        file, end = _READERS[str(header.lastgroup)](text, start)
        for opening, closing in _WRAPPERS:
            before = re.compile(opening).search(text, max(previous_end, start - 200), start)
            if before and (after := re.compile(closing).match(text, end)):
                start, end = before.start(), after.end()
            elif before and "```" in before[0] and text.count("```", 0, start) % 2 and header["mermaid"]:
                where = line_at(text, _past_comments(text, end))
                raise Unreadable(f"{where} is not Mermaid that can be read, such as A[Tar] --> B[Cancer].")
        yield start, end, file


def _past_comments(text: str, start: int) -> int:
    comments = re.compile(_PREAMBLE).match(text, start)
    return comments.end() if comments else start


def _check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Invalid(f"The graph is longer than {MAX_CHARACTERS:,} characters, which is the limit.")
