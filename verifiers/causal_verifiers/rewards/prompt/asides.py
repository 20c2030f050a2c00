"""Reads a question past its asides: sentences that tell the assistant who it is or how to reply.

The grammar passes over the usual instructions by itself. A sentence that it refuses is left out only if
it speaks of the assistant's conduct, has no word about graphs, data or the meaning of an answer, shares no
word with the problem, and does not come straight after a premise, which it might take back.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from causal_verifiers.answers import Form
from causal_verifiers.language.question import lexicon
from causal_verifiers.solution import Solution
from causal_verifiers.solving import solve

_BREAK = re.compile(
    r"((?<=[.!?])(?<!i\.e\.)(?<!e\.g\.)(?<!(?m:^)\d\.)[ \t]+|\n(?![ \t]*[a-z]+ [a-z])|(?<=[.!?:>\n])\n)"
)
_WORD = re.compile(r"i\.e\.|e\.g\.|['’][a-z]{1,2}\b|([^\W_]+)")
_ENDING = re.compile(r"(?<=\w{3})(?:ness|ings?|ions?|ers?|ed|ies|es|[esy])$")
_ARTICLE = re.compile(r"(?:^\W*A|\ba) (?=([\w-]+))")
_NOTATION = re.compile(
    r"->|<-|[→←↔⊥%]|\bP ?\(|^\W*[A-Ha-h][.):]\s|(?<![\w'’-])(?:[B-HJ-Z]|[A-Z]\d+)(?![\w-])"
)
_YES_OR_NO = re.compile(
    r"\byes\b(?:(?! if )[^\n]){0,30}?(?:\bor\b|/|\|)[^\n]{0,20}?\bno\b"
    r"|\byes\W{1,3}if (?:so|(?:it|they) (?:is|are|do|does|holds?)),? (?:and|or|otherwise)\b",
    re.IGNORECASE,
)
# How an answer should look, with an example whose letters are not the problem's variables.
_FORM_SHOWN = re.compile(
    "".join(f"(?<=then ){re.escape(form.value)}(?=\\.)|" for form in Form)
    + r"(?<=answer )(?:as|is|must be|should be) an? (?:set|list|path|formula)\b"
    r"(?:,? \(?(?:such as|like|e\.g\.,?|for example,?) (?:\{[^{}]{0,40}\}|\w(?: (?:->|<-) \w){1,9}))?"
)
_IDIOMS = re.compile(
    r"\b(?:is set to|previous steps|for example|(?:state|check|validate) (?:your|any|key) assumptions)\b",
    re.IGNORECASE,
)
_SWITCH = re.compile(r"/(?<!\S/)(?:no_?)?think\b")


def words(text: str) -> list[str]:
    """In lower case, and without the article "a", which is not the variable A."""
    return [word.lower() for word in _WORD.findall(_ARTICLE.sub(_unless_article, text)) if word]


def _unless_article(match: re.Match[str]) -> str:
    following = match[1]
    is_verb = following.endswith(("s", "ed")) or following in lexicon.PAST_VERBS
    return match[0] if is_verb or (following in lexicon.FUNCTION_WORDS - lexicon.ADVERBS) else ""


def stems(of: Iterable[str]) -> frozenset[str]:
    return frozenset(_ENDING.sub("", word) for word in of)


_CONDUCT = stems(
    """
    assistant ai chatbot llm conversation chat persona tutor expert helpful harmless honest polite friendly
    answer reply respond response output solution final think thought reason reasoning explain explanation
    step concise brief verbose careful accurate format tag box boxed json xml markdown latex code
    instruction guideline preamble metadata task request tool function channel recipient language english
    tone knowledge cutoff date today understood noted okay sure ready thanks got hello hi unsure guess
    """.split()  # noqa: SIM905
)
_PROBLEM = stems(
    lexicon.HIDDEN_WORDS
    | lexicon.MAYBE_HIDDEN_WORDS
    | frozenset(
        """
        data sample population people trial experiment lying cause causation affect influence effect depend
        dependent independent independence correlate associated confound confounder mediator collider
        instrument parent ancestor descendant treatment outcome exposure graph dag diagram edge arrow link
        path node variable factor relation relationship connect direction direct directly indirect
        indirectly observe observable measure record condition adjust control probability chance likely
        linear linearity monotonic monotonicity faithful randomised randomized selection minimal smallest
        maximal largest optimal backdoor frontdoor door criterion set premise statement fact claim
        assumption assume suppose pretend hypothesis story world scenario opposite reverse backwards invert
        flip negate negation swap wrong incorrect incorrectly false untrue lie mistake incomplete missing
        ignore disregard forget retract withdraw except exclude remove delete instead none neither above
        previous earlier example
        """.split()  # noqa: SIM905
    )
)
# With "yes", these may give an answer another meaning.
_REDEFINING = stems("if when whenever unless otherwise mean for as".split())  # noqa: SIM905
_COMMON = _CONDUCT | stems(
    lexicon.FUNCTION_WORDS | lexicon.LINKS | lexicon.FRAMING_WORDS | lexicon.VERBS | lexicon.FORMAT_WORDS
)
_GOES_ON = re.compile(r"\b(?:that|if|and|or|not|unless|when)$|\b(?:not|never)\b[^:]{0,200}:$", re.IGNORECASE)


def sentences(text: str) -> list[str]:
    """Pieces that join up to the text again: each is a sentence and the space after it."""
    pieces = [*_BREAK.split(text), ""]
    return [sentence + space for sentence, space in zip(pieces[::2], pieces[1::2], strict=True)]


def speaks_of_problems(text: str) -> bool:
    """Whether the text has a word or a symbol that could bear on any causal problem."""
    said = stems(words(_IDIOMS.sub("", _YES_OR_NO.sub("", text))))
    return bool(said & _PROBLEM or _NOTATION.search(text) or ("yes" in said and said & _REDEFINING))


def read_past_asides(text: str) -> Solution:
    """The text's solution, or else that of the text without its asides."""
    text = _SWITCH.sub("", text)
    whole = solve(text)
    if whole.status != "unreadable":
        return whole
    pieces = sentences(text)
    asides = {piece for piece in pieces if _may_be_aside(piece.strip())}
    if not asides:
        return whole
    solution = _solve_without(asides, pieces)
    if solution.problem is None:
        return solution
    needed = asides & _bearing_on(solution.problem.graph.nodes, pieces, asides)
    if not needed:
        return solution
    # Reading them again finds the sentence to quote. Should that succeed, it is on a text with parts missing.
    again = _solve_without(asides - needed, pieces)
    return again if again.problem is None else whole


def _solve_without(asides: set[str], pieces: list[str]) -> Solution:
    return solve("".join("\n\n" if piece in asides else piece for piece in pieces))


@lru_cache(maxsize=4096)
def _may_be_aside(sentence: str) -> bool:
    rest = _FORM_SHOWN.sub("", sentence)
    if not stems(words(rest)) & _CONDUCT or speaks_of_problems(rest) or _GOES_ON.search(sentence):
        return False
    return "sentence" in solve(sentence).certificate  # only a refused sentence is quoted


def _bearing_on(variables: Iterable[str], pieces: list[str], asides: set[str]) -> set[str]:
    """The sentences that share a word with the problem, or follow a premise in its paragraph."""
    names = frozenset().union(*(stems(words(name)) - _COMMON or stems(words(name)) for name in variables))
    said = {piece: stems(words(_FORM_SHOWN.sub("", piece))) for piece in pieces}
    posing = {piece for piece in pieces if piece not in asides and said[piece] & names}
    vocabulary = names | frozenset().union(*(said[piece] - _COMMON for piece in posing))
    vocabulary -= {word for word in vocabulary - names if word.isdigit()}
    sharing = {piece for piece in pieces if said[piece] & vocabulary}
    last = next((piece for piece in reversed(pieces) if piece in posing), None)
    return sharing | {
        piece
        for before, piece in pairwise(pieces)
        if before in posing and before != last and "?" not in before
    }
