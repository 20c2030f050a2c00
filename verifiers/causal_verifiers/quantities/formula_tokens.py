"""Plain text or LaTeX, cut into the few tokens that formulas are made of."""

import re
import unicodedata

from causal_verifiers.errors import Unreadable

MAX_FORMULA_CHARACTERS = 100_000
CLOSERS = {"(": ")", "[": "]", "{": "}"}

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:begin|end|label|tag|hspace|color)\*?\{[^{}]{0,30}\}|\\\\(?:\[\d{1,2}[a-z]{2}\])?", " "),
        (r"\\[,;:! ()\[\]]|[$&`]|\*\*", " "),
        (r"\\([_{}|])", r"\1"),
        (r"_\{-\\infty\}\^(?:\{\+?\\infty\}|\\infty)", " "),
        (r"[Σ∑]", " sum "),
        ("∫", " int "),
        (r"(?<=[^\W\d])\*", "^*"),  # x* is a copy of x, not a product
        (r"(?<=_\w)(?=Pr?\()", " "),  # sum_zP(z)
    )
]
_TOKEN = re.compile(r"\\[A-Za-z]+|\d*\.\d+|[^\W_]+|\S")
_SPELLINGS = {
    "|": r"\mid \vert ∣",
    "*": r"\cdot \times \ast \star · ⋅ × ∗ ∙",
    "/": r"\div ÷ ∕ ⁄",
    "-": "− –",
    "'": r"\prime ′ ’",
    "=": r"\equiv ≡",
    "~": r"\sim ∼",
    "∈": r"\in",
    ",": ";",
    "sum": r"\sum \Sigma",
    "int": r"\int \iint",
    "P": r"\Pr \P",
    "E": r"\E",
    "do": r"\do",
    "(": r"\lparen",
    ")": r"\rparen",
    "[": r"\lbrack",
    "]": r"\rbrack",
    r"\frac": r"\dfrac \tfrac \cfrac",
}
_STANDARD = {spelling: token for token, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_LAYOUT = re.compile(r"\\(?:left|right|middle|[bB]igg?[lrm]?|q?quad|(?:display|text)style|(?:no)?limits|rm)")
_STYLE = re.compile(r"\\(?:text[a-z]{0,6}|math[a-z]{2,6}|operatorname|boxed|fbox|mbox|boldsymbol|bm)")


def tokenize(text: str) -> list[str]:
    """Words, numbers and signs in one spelling each, without layout or type styles."""
    if len(text) > MAX_FORMULA_CHARACTERS:
        raise Unreadable(f"A formula may have at most {MAX_FORMULA_CHARACTERS:,} characters.")
    text = unicodedata.normalize("NFKC", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    tokens: list[str] = []
    kept_braces: list[bool] = []
    styled = False
    for token in _TOKEN.findall(text):
        after_style, styled = styled, bool(_STYLE.fullmatch(token))
        if token == "{":
            kept_braces.append(not after_style)
            keep = not after_style
        elif token == "}" and kept_braces:
            keep = kept_braces.pop()
        else:
            keep = not styled and not _LAYOUT.fullmatch(token)
        if keep:
            tokens.append(_STANDARD.get(token, token))
    return tokens


def members_of_chain(tokens: list[str]) -> list[list[str]]:
    """The sides of `a = b = c`, without a label before them or a remark and punctuation after them."""
    members: list[list[str]] = [[]]
    depth = 0
    begun = False  # whether this member has mathematics yet, or only words that lead up to it
    for index, token in enumerate(tokens):
        depth += (token in CLOSERS) - (token in CLOSERS.values())
        begun |= token in ("sum", "int", *CLOSERS)
        if depth:
            members[-1].append(token)
        elif token == "=":
            members.append([])
            begun = False
        elif token == "or":
            raise Unreadable("Give one formula, not alternatives.")
        elif token in ":," and not begun:
            members[-1].clear()
        elif _starts_remark(tokens, index) and begun:
            break
        else:
            members[-1].append(token)
    for member in members:
        while member and member[-1] in ".,":
            member.pop()
    return members


def _starts_remark(tokens: list[str], index: int) -> bool:
    word, following = tokens[index], "".join(tokens[index + 1 : index + 2])
    return word in ("where", r"\forall") or (word == "for" and following in ("all", "any", "each", "every"))
