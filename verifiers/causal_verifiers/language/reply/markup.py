"""Markdown, HTML and LaTeX, reduced to the plain text that they show."""

import re

_CHARACTERS = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-", "‑": "-", "：": ":", "，": ",", "。": "."}
    | {"→": "->", "⟶": "->", "⇒": "=>", "←": "<-", "⟵": "<-", "↔": "<->", "⟷": "<->", "⫫": "⊥", "∣": "|"}
    | {"\xa0": " ", "\u202f": " ", "\u2009": " ", "\u200b": "", "％": "%", "Ø": "∅", "ø": "∅"}
    | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
)
_COMMANDS = {
    **dict.fromkeys(["to", "rightarrow", "longrightarrow"], " -> "),
    **dict.fromkeys(["gets", "leftarrow", "longleftarrow"], " <- "),
    **dict.fromkeys(["leftrightarrow", "longleftrightarrow"], " <-> "),
    **dict.fromkeys(["Rightarrow", "implies", "therefore"], " => "),
    **dict.fromkeys(["emptyset", "varnothing"], "∅"),
    **dict.fromkeys(["perp", "bot", "indep", "independent", "Perp"], "⊥"),
    **dict.fromkeys(["mid", "vert"], "|"),
    **dict.fromkeys(["times", "cdot"], "×"),
    **dict.fromkeys(["approx", "simeq", "sim"], "≈"),
    **dict.fromkeys(["le", "leq"], "≤"),
    **dict.fromkeys(["ge", "geq"], "≥"),
    **dict.fromkeys(["ne", "neq"], "≠"),
    "lbrace": "{",
    "rbrace": "}",
    "{": "{",
    "}": "}",
    "%": "%",
    "_": "_",
    "\\": "\n",
    "!": "",
    "not": "not ",
    "neg": "not ",
    "lor": " or ",
    "vee": " or ",
    "pm": "±",
    "Pr": "P",
    "cup": "∪",
    "div": "/",
    "setminus": " minus ",
    **dict.fromkeys(["cap", "land", "wedge"], " and "),
}
# These keep their names, since leaving one out would leave another number or formula behind.
_FUNCTIONS = "sum prod sqrt log ln exp min max bar hat overline binom lvert rvert tilde prime"
_COMMANDS |= {name: f" {name}" for name in _FUNCTIONS.split()}
_STRUCK_OUT = re.compile(
    r"~~[^~\n]{1,200}+~~|<(del|strike)>[^<]{0,200}+</\1>|<!--[^<>]{0,200}+>"
    r"|^[-*] \[ \] .*|(?<=^[-*] )\[[xX]\] "
    r"|\\(?:[bx]?cancel|sout)\{(?:[^{}]|\{[^{}]{0,80}+\}){0,80}+\}",
    re.MULTILINE,
)
_WRAPPER = re.compile(
    r"\\(?:text[a-z]{0,6}|math[a-z]{2,4}|boxed|fbox|mbox|operatorname|boldsymbol|bm|emph|underline) ?"
    r"\{((?:\\[{}]|[^{}]){0,300}+)\}"
)
_SUBSCRIPT = re.compile(r"_\{(\w{1,20})\}")
_FRACTION = re.compile(r"\\[dtc]?frac ?(?:\{([^{}]{1,80})\} ?\{([^{}]{1,80})\}|(\d)(\d))")
_COMMAND = re.compile(r"\\(?:(?:begin|end)\{\w+\*?\}|([A-Za-z]+|.))")
_COMMAND_BEFORE_COMMAND = re.compile(r"(\\[A-Za-z]{1,20})(?=\\)")
_DECORATION = re.compile(
    r"\*\*++|`++(?:(?:json|text|latex|python)\b)?|\$++|(?<!\w)_++|(?<!_)_++(?!\w)"
    r"|(?<![\w)])\*(?=[^\s*])|(?<=[^\s*])\*(?![\w(])|^[ \t]*+[#>]++|[✅❌✔✓✗✘👉\ufe0f]"
    r"|</?(?:b|i|p|u|em|br|strong|code|answer|final_answer|solution|output|result|response)>",
    re.MULTILINE,
)
_NESTING = 4  # \boxed{\textbf{\text{...}}} and a little more


def plain_text(text: str) -> str:
    text = _STRUCK_OUT.sub("", text)
    if not text.isascii():
        text = text.translate(_CHARACTERS)
    if "\\" in text:
        text = _COMMAND_BEFORE_COMMAND.sub(r"\1 ", text)  # or unwrapping would fuse "\neg\text{X}"
        for _ in range(_NESTING):
            text = _FRACTION.sub(_as_division, _WRAPPER.sub(r"\1", _SUBSCRIPT.sub(r"_\1", text)))
        text = _COMMAND.sub(lambda command: _COMMANDS.get(command[1], " "), text)
    elif "_{" in text:
        text = _SUBSCRIPT.sub(r"_\1", text)
    return _DECORATION.sub("", text.replace("_||_", "⊥").replace("_|_", "⊥")).strip()


def _as_division(fraction: re.Match[str]) -> str:
    parts = [part.strip() for part in fraction.groups() if part]
    # The space keeps the whole part of a mixed number apart.
    return " " * fraction.string[fraction.start() - 1 : fraction.start()].isdigit() + "/".join(
        part if re.fullmatch(r"-?[\d.]+", part) else f"({part})" for part in parts
    )
