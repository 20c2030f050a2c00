"""The words of a phrase that say what it is about, each reduced to a term that its synonyms share."""

import re
from functools import lru_cache

import snowballstemmer

from causal_verifiers.language.question.lexicon import ADVERBS, NOT_ADVERBS, PRONOUNS, word_set

TOKEN = re.compile(r"[^\W_]+(?:(?:[-'’&]|(?<=\d)[.,:](?=\d)|\.(?=[A-Z]\b))[^\W_]+)*|[^\w\s]")

PREPOSITIONS = word_set("""
    of in on to for at from with by per about over among within during against under before after into onto
    upon through throughout across along around near since until till between toward towards without via
    amid behind beyond off out up down above below regarding including following despite like as than
""")
_GRAMMAR = word_set("""
    a an the is are was were be been being am do does did doing done have has had having can cannot could may
    might must shall should will would and or nor but not no if unless when whenever while whereas although
    though because whether how why where my our your its their his hers every yes myself yourself himself
    herself ourselves themselves anyone anybody somebody everybody other others own same more most less least
    many much few several lot lots ago away back well yeah okay oh etc
""")
# These name nothing, however they are used.
_LIGHT = word_set("""
    get gets got gotten getting make makes made making take takes took taken taking go goes went gone going
    come comes came coming put puts let lets become becomes became happen happens happened occur occurs
    occurred begin begins began begun continue continues continued say says said saying tell tells told thing
    things way ways kind sort stuff bit something able due result results part case fact time times
    want wants wanted try tries tried trying know knows knew known think thinks thought see sees saw seen
    place issue situation reason reasons seem seems seemed look looks looked keep keeps kept mean means meant
""")
# These say how much or when, and leave the thing the same.
_DEGREES = word_set("""
    heavy severe serious major massive huge big large great widespread extensive intense extreme torrential
    prolonged persistent sustained sharp steep sudden rapid significant substantial considerable mass acute
    chronic powerful violent devastating deadly strong long lengthy new recent fresh further ongoing current
    subsequent resulting ensuing latest first second third last next earlier later late overnight nationwide
    various multiple numerous certain entire whole total local
""")
_EMPTY = PREPOSITIONS | _GRAMMAR | PRONOUNS | ADVERBS | _LIGHT | _DEGREES
_CLITIC = re.compile(r"(?:['’](?:s|re|ve|ll|d|m)|^\w+n['’]t)$")
# Words of the news that a stemmer, and often a small encoder too, fails to bring together.
_SYNONYMS = """
    death die died dies dying dead fatality kill | protest demonstration | rain rainfall downpour |
    layoff redundancy | unemployment joblessness | earthquake quake | strike walkout |
    close closure shut shutdown | fail failure | cancel cancellation | injury injure wound | fire blaze |
    explosion explode blast | shortage scarcity | landslide mudslide | harvest crop | price cost |
    road highway motorway | illness ill sickness sick | destroy destruction | suspend suspension |
    lose loss lost | win won victory | flee fled | withdraw withdrew withdrawn withdrawal | decide decision |
    postpone postponement | criticism criticise criticize | coronavirus covid covid-19 sars-cov-2 |
    child children | woman women | man men | buy bought purchase | sell sold sale | pay paid payment
"""
_IDIOMS = {
    "power cut": "power outage",
    "blackout": "power outage",
    "job loss": "layoffs",
    "job cut": "layoffs",
    "forest fire": "wildfires",
    "heat wave": "heatwave",
    "in order to": "to",
    "stepped down": "resigned",
    "step down": "resign",
    "dropped out": "withdrew",
    "pulled out": "withdrew",
    "called off": "cancelled",
    "laid off": "sacked",
    "passed away": "died",
    "tested positive": "was infected",
    "reached out": "contacted",
    "set free": "released",
}
_IDIOM = re.compile(rf"\b({'|'.join(_IDIOMS)})(?:e?s)?\b", re.IGNORECASE | re.ASCII)


def tokens_in(text: str) -> list[str]:
    return TOKEN.findall(text)


@lru_cache(1 << 16)
def is_content(token: str) -> bool:
    word = _CLITIC.sub("", token.lower())
    is_adverb = word.endswith("ly") and word not in NOT_ADVERBS
    return word[:1].isalpha() and word not in _EMPTY and not is_adverb


@lru_cache(1 << 16)
def term_of(token: str) -> str:
    stem = _stem(_CLITIC.sub("", token.lower()))
    return _SYNONYM_OF.get(stem, stem)


def terms_in(text: str) -> list[str]:
    return [term_of(token) for token in tokens_in(without_idioms(text)) if is_content(token)]


def without_idioms(text: str) -> str:
    """A "power cut" is no fall in power."""
    return _IDIOM.sub(lambda idiom: _IDIOMS[idiom[1].lower()], text)


def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))  # a stemmer cannot be shared by threads


_SYNONYM_OF = {
    _stem(word): _stem(group.split()[0]) for group in _SYNONYMS.split("|") for word in group.split()
}
