"""Cuts a sentence into tokens, with one spelling for each arrow, contraction and piece of LaTeX."""

import re
from functools import lru_cache
from itertools import chain

_TOKEN = re.compile(
    r"""\ ?+(
      [A-Za-z0-9]++(?=[ )}?:%=]|,\D|->|$) | [,(){}]  # the commonest tokens come first, to save time
    | "[^"\n.?]{1,100}(?:\.\w[^"\n.?]{0,40})?" | “[^”\n.?]{1,100}” | `[^`\n]{1,100}`
    | (?<!\w)['‘][^'’\n.?]{1,100}['’](?!\w)
    | <-{1,3}> | <=> | -{1,3}> | <-{1,3} | ={1,2}> | _\|\|_ | ⊥⊥ | ⊥̸ | [<>!:=]= | &&
    | (?:i\.e|e\.g|w\.r\.t)\.
    | (?<![\w.])\.\d+
    | (?:sum|Σ)(?=_) | \\[A-Za-z]+ | \\.
    | \w+(?:(?:[-‑/&]|['’](?=\w{3})|\.(?=\d)|,(?=\d{3}\b)(?<=\d,))\w+)*
      (?:n?['’](?:t|s|m|d|re|ve|ll)\b|(?<=s)['’](?=\ \w))?
    | \S
    )""",
    re.VERBOSE,
)
_QUOTES = "\"“`'‘"
QUOTED = '"'  # the first character of a token that was in quotation marks

_SPELLINGS = {
    "->": r"--> ---> => ==> → ⟶ ⇒ ➔ ➜ ➝ ➞ ➡ \to \rightarrow \longrightarrow \Rightarrow",
    "<-": r"<-- <--- ← ⟵ ⇐ \leftarrow \gets \longleftarrow",
    "<->": r"<--> <---> <=> ↔ ⟷ ⇔ \leftrightarrow \longleftrightarrow",
    "⊥": r"_||_ ⊥⊥ ⫫ ⟂ \perp \indep",
    "|": r"\mid \vert ∣",
    "{": r"\{",
    "}": r"\}",
    "∅": r"Ø \emptyset \varnothing",
    "-": "– — −",
    "=": "== :=",
    "not": r"¬ ~ \neg \lnot",
    "and": r"& && ∧ \land \wedge",
    "or": r"∨ \lor \vee",
    "%": r"\% percent",
    ">=": r"≥ \geq \ge",
    "<=": r"≤ \leq \le",
    "!=": r"≠ \neq \ne",
    "sum": r"Σ ∑ \sum",
    "P": r"\Pr",
    "back-door": "backdoor Backdoor",
    "front-door": "frontdoor Frontdoor",
    "can not": "cannot Cannot can't Can't",
    "will not": "won't",
    "let us": "let's Let's",
    "": r"""* $ \( \) \[ \] \, \; \! \left \right " “ ” ` # """ + "\ufe0f \ufeff \u200b",
}
_RESPELLED = {old: tuple(new.split()) for new, olds in _SPELLINGS.items() for old in olds.split()}
_ENDINGS = {"n't": "not", "'m": "am", "'d": "would", "'re": "are", "'ve": "have", "'ll": "will", "'s": "'s"}
_TAKES_IS = frozenset(["it", "that", "there", "here", "what", "who"])
_NUMBER = re.compile(r"[0-9]{1,15}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,20}|/[1-9][0-9]{0,14})?|\.[0-9]{1,20}")
_TEX_TEXT = re.compile(r"\\(?:text|textit|textbf|mathrm|mathit|operatorname)\{([^{}]{0,100})\}")


def tokenize(sentence: str) -> list[str]:
    if "\\" in sentence:
        sentence = _TEX_TEXT.sub(r"\1", sentence)
    return list(chain.from_iterable(map(_respell, _TOKEN.findall(sentence))))


@lru_cache(maxsize=1 << 16)
def _respell(piece: str) -> tuple[str, ...]:
    if piece[0] in _QUOTES and len(piece) > 2:
        return (QUOTED + piece[1:-1].strip(),) if piece[1:-1].strip() else ()
    piece = piece.replace("’", "'").replace("‑", "-")
    if piece in _RESPELLED:
        return _RESPELLED[piece]
    if piece.endswith("s'"):
        return piece[:-1], "'s"
    for ending, word in _ENDINGS.items():
        if piece.endswith(ending):
            stem = piece.removesuffix(ending)
            return stem, "is" if word == "'s" and stem.lower() in _TAKES_IS else word
    return (piece,)


def spell(tokens: list[str]) -> str:
    """The tokens as text again."""
    if len(tokens) == 1:
        return tokens[0].removeprefix(QUOTED)
    text = " ".join(token.removeprefix(QUOTED) for token in tokens)
    return text.replace("s 's", "s'").replace(" 's", "'s")


def is_number(token: str) -> bool:
    return _NUMBER.fullmatch(token) is not None


def source_of(sentence: str, start: int, end: int) -> str:
    """The characters that the tokens from `start` up to `end` were read from."""
    sentence = _TEX_TEXT.sub(r"\1", sentence)
    spans = [match.span(1) for match in _TOKEN.finditer(sentence) for _ in _respell(match[1])]
    return sentence[spans[start][0] : spans[end - 1][1]]


def is_one_token(piece: str) -> bool:
    """Whether what stands between two spaces is a token as it is, whatever stands around it."""
    if piece.isalnum():
        return piece not in _RESPELLED
    return tokenize(piece) == [piece] and piece not in _QUOTES
