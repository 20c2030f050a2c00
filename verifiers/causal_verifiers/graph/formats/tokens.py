"""The tokens of the formats that use braces or brackets: dagitty, DOT, GML and BIF."""

import re

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.formats.graph_file import MAX_NESTING, line_at

# White space and comments.
GAP = re.compile(r"(?:\s++|(?://|#)[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/)*+")
QUOTED = r'"(?:[^"\\]|\\.)*+"'
_TOKEN = re.compile(
    rf"(?P<quoted>{QUOTED}|“[^”]*+”)|(?P<arrow><-+>|<-+|-+>|[→←↔])|(?P<line>[<@]?-[-@]|@-[>]?)"
    r"|(?P<word>(?:(?<!\w)-)?[\w.\u0300-\u036f]++)|(?P<unclosed>[\"“]|/\*)|(?P<symbol>.)",
    re.DOTALL,
)


class Tokens:
    """A cursor that never looks past the next token, so that prose may follow a block."""

    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.last = ""
        self.end = start  # of the last token taken
        self._look()

    def _look(self) -> None:
        self.start = skip_gap(self.text, self.end)
        match = _TOKEN.match(self.text, self.start)
        self.kind, self.next = (match.lastgroup, match[0]) if match else ("end", "")

    @property
    def at_name(self) -> bool:
        return self.kind in ("word", "quoted")

    @property
    def on_same_line(self) -> bool:
        return self.text.find("\n", self.end, self.start) < 0

    def take(self) -> str:
        if self.kind in ("end", "unclosed"):
            raise self.unexpected("a closing quote, comment mark or bracket")
        self.last, self.end = self.next, self.start + len(self.next)
        self._look()
        return self.last

    def take_if(self, *symbols: str) -> bool:
        return self.next in symbols and bool(self.take())

    def expect(self, symbol: str) -> None:
        if not self.take_if(symbol):
            raise self.unexpected(symbol)

    def take_name(self) -> str:
        if not self.at_name:
            raise self.unexpected("a name (in double quotes, unless it is one plain word)")
        return self.take() if self.kind == "word" else unquoted(self.take())

    def take_block(self, opening: str, closing: str) -> str:
        """Everything up to the close of the next bracket, on one line and without comments."""
        parts: list[str] = []
        depth = 0
        while True:
            if self.start > self.end:
                parts.append(" ")
            token = self.take()
            parts.append(token)
            depth += (token == opening) - (token == closing)
            check_nesting(depth)
            if token == closing and depth <= 0:
                return "".join(parts).strip()

    def unexpected(self, wanted: str) -> Unreadable:
        if self.kind == "end":
            return Unreadable(f"The graph is cut off: it ends where {wanted} was expected.")
        return Unreadable(f"{line_at(self.text, self.start)} has {self.next} where {wanted} was expected.")


def skip_gap(text: str, start: int) -> int:
    gap = GAP.match(text, start)
    return gap.end() if gap else start


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise Invalid(f"The graph's brackets are nested more than {MAX_NESTING} deep, which is the limit.")


def quoted(name: str) -> str:
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def unquoted(token: str) -> str:
    return re.sub(r'\\(["\\])|\\\r?\n', lambda match: match[1] or "", token[1:-1])
