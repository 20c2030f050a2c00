"""Whether a phrase is about a rise, a fall or a lack of its subject. Encoders can hardly tell these apart."""

import re
from enum import StrEnum

from causal_agent.knowledge.topics.grammar import OPENS_A_CLAUSE, main_verb
from causal_agent.knowledge.topics.words import PREPOSITIONS, is_content, terms_in

LOOSE = "something about"  # opens the name of a topic whose members only mention one thing


class Change(StrEnum):
    NONE = "none"
    RISE = "rise"
    FALL = "fall"
    LACK = "lack"

    @property
    def sign(self) -> int:
        return {Change.NONE: 0, Change.RISE: 1}.get(self, -1)

    def of(self, subject: str) -> str:
        opening = {Change.RISE: "rising ", Change.FALL: "falling ", Change.LACK: "lack of "}
        return opening.get(self, "") + subject


SHORTAGE = re.compile(r"(?:shortages?|scarcity)(?: of)?")
_LACK = re.compile(
    r"(?<!\S)(?:not(?! (?:only|just|to)\b)|no longer|no(?! (?:fewer|less|more) than)|never|nobody|cannot|"
    r"\w+n['’]t|^without|"
    rf"(?:lack|absence|want) of|lack(?:s|ed|ing)?|insufficient|inadequate|{SHORTAGE.pattern}|"
    r"(?:fail(?:s|ed|ing|ure)?|unable|inability|refus(?:es?|ed|ing|al)|declined) to(?= [a-z]))(?!\S)"
)
# After "fell" or "jumped", these show that a quantity moved and not a body.
_OF_A_QUANTITY = (
    r"(?=$| (?:[,;]|\w+ly|by|in|again|further|fast|last|this|across|at|and|as|after|for|above|below|"
    r"to (?:a |an |the |their |its )?(?:record|new|low|high|all-time)\w*)(?!\S))"
)
_NOT_A_DEGREE = r"(?! (?:than|school|schools|court|courts|house|street|seas?|tide|commissioner|or)\b)"
_MOVING = r"(?:go(?:es|ing)?|went|gone|sh[o]+t|(?:push|forc|driv|send|bring)\w*|drove|sent|brought)"


def _wordings(
    nouns: str, nouns_with_in: str, adjectives: str, verbs: str, motions: str, way: str
) -> re.Pattern[str]:
    return re.compile(
        rf"(?<!\S)(?:(?:{nouns})s? (?:in|of|to(?= \w))|(?:{nouns_with_in})s? in|"
        rf"(?P<early>(?:{adjectives}){_NOT_A_DEGREE}(?= \w)|{_MOVING} {way}|(?<!storm )(?:{nouns})s?)|"
        rf"{verbs}|(?<!storm )(?:{motions}){_OF_A_QUANTITY}|(?<=\w )(?:{way}|{adjectives})$)(?!\S)"
    )


_CHANGES = {
    Change.RISE: _wordings(
        "increase|rise|surge|spike|hike|uptick|upsurge",
        "growth|jump|boom|gain|boost",
        "rising|higher|high|growing|soaring|surging|mounting|skyrocketing|climbing|elevated|greater|"
        "stronger|dearer|more expensive|more|expensive",
        r"(?:increas|rais)(?:es?|ed|ing)|(?:soar|skyrocket|boost)(?:s|ed|ing)?|surged|spiked|hiked|"
        r"doubled|tripled",
        r"rose|risen|rising|grew|grown|grows?|growing|(?:climb|jump)(?:s|ed|ing)?",
        "up",
    ),
    Change.FALL: _wordings(
        "decrease|decline|reduction|slump|cut|cutback",
        "fall|drop|dip|plunge|slowdown|downturn|collapse",
        "falling|lower|low|declining|dwindling|shrinking|plunging|dropping|fewer|weaker|weak|"
        "cheaper|cheap|less expensive|less",
        r"(?:decreas|reduc|halv|dwindl)(?:es?|ed|ing)|(?:plummet|slash)(?:e?s|ed|ing)?|lower(?:s|ed|ing)|"
        r"slumped|shrank|shrunk|shrinks?|cutting",
        r"fell|fallen|falls?|falling|drop(?:s|ped|ping)?|declin(?:ed|ing)|"
        r"(?:plung|tumbl)(?:es?|ed|ing)|sank|slid",
        "down",
    ),
}
_TRANSITIVE = re.compile(
    r"(?:rais|increas|boost|hik|doubl|tripl|decreas|reduc|halv|slash|lower|cut)\w*|\w+ (?:up|down)"
)
_OF_A_PRICE = re.compile(r"cheap(?:er)?|dearer|(?:more |less )?expensive")
_NEW_CLAUSE = re.compile(rf"(?<=\S) (?:{'|'.join(map(re.escape, sorted(OPENS_A_CLAUSE)))})(?!\S)")
_PHRASAL = re.compile(
    r"\b(?:f[ae]ll\w* (?:ill|sick|asleep)|"
    r"cut(?:s|ting)? (?:off|through|short)|(?:rain|snow) (?:fell|falls?|fallen)|"
    r"(?:break|broke|shut|clos|step|set|end|burn|give|gave|pick|sign|show|blow|blew|turn|stand|stood|lock|"
    r"tak|took|slow|clean|back|com|cam|lin|mak|mad)\w* (?:up|down))\b"
)


def split_change(text: str) -> tuple[Change, str]:
    """The change that a masked phrase states, and the phrase without the words that state it.

    Only the main clause counts, and "protests over rising prices" are not rising.
    """
    clause = _NEW_CLAUSE.search(text)
    end = clause.start() if clause else len(text)
    lack = _LACK.search(text, 0, end)
    if lack and (lack[0].endswith(("not", "n't", "n’t")) or not _follows_a_preposition(text, lack.start())):
        return _without(Change.LACK, lack)
    found = [(match, change) for change, it in _CHANGES.items() if (match := it.search(text, 0, end))]
    for match, change in sorted(found, key=lambda it: it[0].start()):
        is_verb = not match["early"] and not match[0].endswith((" in", " of", " to", "ing"))
        is_phrasal = _PHRASAL.search(text, max(match.start() - 12, 0), match.end() + 8)
        if not is_phrasal and (is_verb or not _follows_a_preposition(text, match.start())):
            return _without(change, match)
    return Change.NONE, text


def _follows_a_preposition(text: str, position: int) -> bool:
    before = text[:position].split()
    first = next((n for n, word in enumerate(before) if is_content(word)), len(before))
    return any(word in PREPOSITIONS and word not in ("of", "to") for word in before[first:])


def _without(change: Change, match: re.Match[str]) -> tuple[Change, str]:
    before, after = match.string[: match.start()].split(), match.string[match.end() :].split()
    has_object = after and after[0] not in PREPOSITIONS and any(map(is_content, after[:3]))
    if (
        has_object
        and change is not Change.LACK
        and (_TRANSITIVE.fullmatch(match[0]) or main_verb(before) is not None)
    ):
        before = []  # in "the bank raised rates" or "banks set higher rates", no bank rises
    rest = " ".join(before + after)
    if not any(map(is_content, before + after)):
        return Change.NONE, match.string
    is_price = _OF_A_PRICE.fullmatch(match[0]) and "price" not in terms_in(rest)
    return change, f"price of {rest}" if is_price else rest
