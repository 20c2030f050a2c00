"""Tells which of the graph's questions a sentence in English asks."""

import re
from typing import NamedTuple, cast

from causal_agent.knowledge.questions.answers import Kind
from causal_agent.knowledge.questions.search import LONGEST_QUERY
from causal_verifiers.language.question import lexicon

EXAMPLES = (
    '"What causes floods?", "What does drought lead to?", "What may follow a strike?", '
    '"How does drought lead to protests?", "Summarise inflation" or "Show the trend of wildfires"'
)


class Route(NamedTuple):
    kind: Kind
    about: tuple[str, ...]
    since: str | None = None
    until: str | None = None


def _any_form(verbs: tuple[str, ...]) -> str:
    forms = (
        f"{form} {particle}".strip()
        for verb, _, particle in (it.partition(" ") for it in verbs)
        for form in (verb, lexicon.third_person(verb), lexicon.gerund(verb), *lexicon.past_forms(verb))
    )
    return "|".join(sorted(set(forms), key=lambda form: (-len(form), form)))


_RAISES, _LOWERS = _any_form(lexicon.RAISING), _any_form(lexicon.LOWERING)
_ACTS = _any_form(lexicon.CAUSAL_VERBS)
# These are seldom nouns, so they are the first choice in "Does climate change cause floods?".
_SURELY_ACTS = _any_form(("cause", "lead to", "affect", "result in", "contribute to", "influence", "trigger"))
_AUXILIARY = "(?:does|do|did|can|could|may|might|will|would|has|have|is|are|was|were)"
_WHAT = r"(?:what|which)(?: (?:things|factors|events|else))?"
_LIST = (
    rf"(?:(?:what {_AUXILIARY}|what's|list|show|find|give|plot)(?: me)? )?"
    r"(?:(?:the|an?|some|any|main|reported|likely|possible) )*"
)
_CAUSES_OF = "(?:(?:causes?|drivers?|reasons?) (?:of|for|behind)|behind)"
# In "What is causing the delays?", the last word is no verb.
_ASKS_FOR_CAUSES = rf"(?:\w+ ){{0,2}}{_CAUSES_OF} |(?:been )?(?:{_SURELY_ACTS}|driving|driven) "
_ROUTES: list[tuple[Kind, re.Pattern[str]]] = [
    (cast(Kind, kind), re.compile(pattern, re.IGNORECASE))
    for kind, patterns in {
        "trend": [
            rf"{_LIST}(?:trends?|timeline|history) (?:of|in|for|on) (?P<a>.+?)(?: over time)?",
            r"how (?:has|have|did) (?:(?:the )?(?:coverage|reporting) (?:of|on) )?(?P<a>.+) "
            r"(?:changed?|developed|evolved?)(?: over time)?",
            rf"{_LIST}(?P<a>.+) (?:over time|trends?)",
        ],
        "follow": [
            rf"what (?:{_AUXILIARY} )?(?:likely to )?(?:follows?|comes? (?:next )?after)(?: from)? (?P<a>.+)",
            rf"what (?:{_AUXILIARY} )?happens?(?: next)? (?:after|if|when) (?P<a>.+)",
            r"what (?:may|might|could|will|would) (?P<a>.+) (?:lead to|cause|bring)(?: next)?",
        ],
        "chains": [
            rf"(?:{_LIST}|is there an? )(?:causal )?(?:chains?|paths?|links?|connections?) "
            r"(?:from|between) (?P<a>.+?) (?:to|and) (?P<b>.+)",
            rf"{_LIST}(?:effects?|impacts?) (?:of|does|did) (?P<a>.+?)(?: have)? on (?P<b>.+)",
            rf"(?:how )?{_AUXILIARY} (?P<b>.+?) (?:caused by|due to|a result of) (?P<a>.+)",
            rf"(?:how )?{_AUXILIARY} (?P<a>.+?) (?:(?:linked|connected|related) to|{_SURELY_ACTS}) (?P<b>.+)",
            rf"(?:how )?{_AUXILIARY} (?P<a>.+?) (?:{_ACTS}) (?P<b>.+)",
        ],
        "effects": [
            rf"{_LIST}(?:effects?|consequences?|impacts?|results?|outcomes?) of (?P<a>.+)",
            rf"{_WHAT} (?:{_AUXILIARY} (?:be |been )?(?:{_ACTS}) by|result(?:s|ed)? from|"
            r"happened (?:after|because of)) (?P<a>.+)",
            rf"what (?:effects?|impacts?) {_AUXILIARY} (?P<a>.+) (?:have|had)",
            rf"{_WHAT} {_AUXILIARY} (?!{_ASKS_FOR_CAUSES})(?P<a>.+?) (?:{_ACTS})",
        ],
        "causes": [
            rf"{_LIST}{_CAUSES_OF} (?P<a>.+)",
            rf"what {_AUXILIARY} (?P<a>.+) (?:caused by|due to|blamed on)",
            rf"{_WHAT} (?:{_AUXILIARY} (?:been )?)?"
            rf"(?:(?P<up>{_RAISES})|(?P<down>{_LOWERS})|{_ACTS}|makes?|made|explains?) (?P<a>.+)",
            rf"why (?:{_AUXILIARY} )?(?P<a>.+)",
        ],
        "summary": [
            rf"(?:summari[sz]e|describe|{_LIST}(?:summary|overview) (?:of|on)|tell me about) (?P<a>.+)",
            r"what (?:do|does|is) (?:\w+ ){0,2}"
            r"(?:say|said|know|known|report|reported) (?:about|on) (?P<a>.+)",
        ],
    }.items()
    for pattern in patterns
]
_FRAME = re.compile(
    r"^(?:(?:please|can you|could you|according to the (?:news|articles)),? )+|"
    r"(?:,? (?:please|(?:according to|in) the (?:news|articles)))?[ .?!]{0,5}$",
    re.IGNORECASE,
)
_YEAR = re.compile(r",? (in|during|since|after|before) ((?:19|20)\d\d)$", re.IGNORECASE)
_SEVERAL_SENTENCES = re.compile(r"[a-z]{3}[.?!] [A-Z]")


def route(question: str) -> Route | None:
    """None if it is none of them."""
    text = " ".join(question.replace("’", "'").split())
    if len(text) > LONGEST_QUERY or _SEVERAL_SENTENCES.search(text):
        return None
    text, years = _FRAME.sub("", text), tuple[str | None, ...]()
    if dated := _YEAR.search(text):
        text, year = text[: dated.start()], dated[2]
        bounds = {
            "since": (year, None),
            "after": (str(int(year) + 1), None),
            "before": (None, str(int(year) - 1)),
        }
        years = bounds.get(dated[1].lower(), (year, year))
    for kind, pattern in _ROUTES:
        if match := pattern.fullmatch(text):
            parts = match.groupdict()
            change = "rising " if parts.get("up") else "falling " if parts.get("down") else ""
            return Route(kind, (change + parts["a"], *filter(None, [parts.get("b")])), *years)
    return None
