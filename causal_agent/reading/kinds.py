"""The kinds of question that a model may restate, and the words that mark each."""

import re
from dataclasses import dataclass

from causal_agent.reading import cues
from causal_verifiers.language.question.refusals import quoting

UNKNOWN_KIND = "It is not a kind of question that a model may restate."


@dataclass(frozen=True)
class Kind:
    """`wording` has the fields {x}, {y}, and {one} or {rest} for the other variables."""

    name: str
    cue: str
    wording: str
    about_an_effect: bool = True  # the question makes sense only if x affects y


_EFFECT = "the effect of {x} on {y}"
INSTRUMENT = Kind(
    "instrument", r"instrument|\bIV\b", f"Is {{one}} an instrument for {_EFFECT} given {{rest}}?"
)
FRONT_DOOR = Kind(
    "front door", r"front.?door", f"Does {{rest}} satisfy the front-door criterion for {_EFFECT}?"
)
_TECHNICAL = (
    INSTRUMENT,
    FRONT_DOOR,
    Kind(
        "back door",
        r"back.?door (?:criteri|condition|set|test)",
        f"Does {{rest}} satisfy the back-door criterion for {_EFFECT}?",
    ),
    Kind("identifiable", r"identif", f"Is {_EFFECT} identifiable?"),
    Kind(
        "independent",
        r"independent\b|d-separated|unrelated|uncorrelated|unassociated",
        "Are {x} and {y} independent given {rest}?",
        False,
    ),
    Kind("collider", r"collider|common effect", "Is {one} a collider between {x} and {y}?", False),
    Kind("mediator", r"mediat", "Is {one} a mediator between {x} and {y}?", False),
    Kind(
        "confounder",
        r"confounder\b|confounds?\b|common cause",
        "Is {one} a confounder of {x} and {y}?",
        False,
    ),
)
_DEPENDENT = Kind(
    "dependent",
    r"\b(?:dependent|d-connected|associated|correlated|informative|tell (?:me|us|you) anything)\b",
    "Are {x} and {y} dependent given {rest}?",
    False,
)
_ADJUSTMENT = Kind(
    "adjustment",
    r"adjust|control(?:l|s? for)|covariate|regress|condition(?:ing)? on|back.?door|stratif|match(?:ing)? on",
    f"Is {{rest}} a valid adjustment set for {_EFFECT}?",
)
_ESTIMABLE = Kind(
    "identifiable",
    r"estimable|(?:can|could|possible to)\b.{0,60}\b(?:estimat|recover|comput"
    r"|work(?:ed)? out|pin(?:ned)? down)",
    f"Is {_EFFECT} identifiable?",
)
METHODS = (*_TECHNICAL, _DEPENDENT, _ADJUSTMENT, _ESTIMABLE)
DIRECT = Kind(
    "direct cause",
    r"\b(?:direct|immediate|straight|arrow|edge\b|parent of)",
    "Does {x} directly cause {y}?",
    False,
)
CAUSES = Kind(
    "causes",
    rf"{cues.AFFECTING.pattern}|(?:ha(?:ve|s)|there)\b.{{0,40}}\b(?:effect|bearing)"
    r"|upstream|ancestor|to blame|responsible|difference to|anything (?:to|for)|causal (?:path|chain|route)",
    "Does {x} cause {y}?",
    False,
)
SIGNS = (
    Kind("raises", cues.RAISING.pattern, "Is the average effect of {x} on {y} positive?"),
    Kind("lowers", cues.LOWERING.pattern, "Is the average effect of {x} on {y} negative?"),
)

_BEFORE_MAIN_CLAUSE = re.compile(
    r"[.,:;] (?=(?:so )?(?:is|are|do|does|did|can|could|would|should|will|have|has|am)\b)", re.IGNORECASE
)
_BY_ANY_ROUTE = re.compile(
    r",? (?:(?:whether |either )?directly or (?:indirectly|not|otherwise)|(?:even"
    r"|if only) indirectly|or not),?",
    re.IGNORECASE,
)
# These ask for more than yes or no, or narrow the question in a way that a restatement would lose.
_OTHER_QUESTION = re.compile(
    r"^(?:so |and |then )?(?:what|which|how|why|who|list|name)\b"
    r"|\b(?:indirect\w*|than|minimal|necessary|need|must|or|always|false|wrong|mistake|invalid|bad|biased|bias"
    r"|fail|violat\w+|unidentif\w+|strong\w*|large|big|small|weak|positive|negative|linear|significant"
    r"|harm\w*|break|ruin|spoil|open|the only|sole\w*"
    r"|only (?:an?|the|one|through|via|by|when|if))\b",
    re.IGNORECASE,
)


def main_clause(text: str) -> str:
    return _BY_ANY_ROUTE.sub("", _BEFORE_MAIN_CLAUSE.split(text)[-1])


def kind_of(question: str, context: str, has_numbers: bool) -> Kind:
    """Raises `Unreadable` unless this is a plain yes-or-no question of a known kind."""
    asked = main_clause(question)
    tries = [
        (_TECHNICAL, question),
        ((_DEPENDENT,), asked),
        ((_ADJUSTMENT,), question),
        ((*_TECHNICAL, _ADJUSTMENT), context),
        ((_ESTIMABLE, DIRECT, *(SIGNS if has_numbers else (CAUSES,))), asked),
    ]
    kind = next((it for kinds, text in tries for it in kinds if re.search(it.cue, text, re.IGNORECASE)), None)
    if not kind or _OTHER_QUESTION.search(asked) or cues.NEGATION.search(cues.NO_CONTROLS.sub("", asked)):
        raise quoting(question, UNKNOWN_KIND)
    return kind
