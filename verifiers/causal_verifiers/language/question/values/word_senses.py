"""What ordinary words say about a value: negation, opposites, and the things that they are values of."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from causal_verifiers.language.question import lexicon

# Each scale has words for its upper end and for its lower end. On a general scale the upper end is
# having more of whatever the variable names; on any other, the ends are only opposites.
_GENERAL_SCALES = (
    (
        """high higher large big great many much more lot abundant abundance ample plentiful heavy strong
        severe long tall thick fast rapid deep rich excessive sufficient enough adequate full
        frequent elevated active present on yes true positive good excellent better prevalent fierce
        intense wide major hard increased raised""",
        """low lower small little few less limited scarce light weak mild short thin slow shallow poor
        rare inactive off false negative bad worse narrow minor reduced decreased""",
    ),
)
_OTHER_SCALES = (
    ("live alive survive survival recover recovery heal cure", "die dying dead death mortality fatal"),
    ("old older elderly senior", "young younger junior"),
    ("male man men boy", "female woman women girl"),
    ("wet rainy rain raining moist humid", "dry drought sunny arid"),
    ("hot warm", "cold cool"),
    ("happy happiness glad cheerful joy", "sad sadness depressed gloomy"),
    ("healthy well fit", "sick ill diseased attack"),
    ("clean pure fresh", "dirty polluted contaminated"),
    ("bright lit", "dark dim"),
    ("loud noisy ring ringing sounding", "silent quiet"),
    ("close near nearby", "far distant remote"),
    (
        "admit admitted admission accept accepted acceptance approve approved approval",
        "reject rejected rejection denied denial",
    ),
    ("fire fired dismiss dismissed sack sacked burn burned burnt", "retain retained"),
    ("pass passed passing succeed success successful win won", "fail failed failure lose lost"),
    ("hard-working hardworking diligent industrious", "lazy idle"),
    ("easy simple", "difficult tough"),
    ("global international foreign", "local domestic"),
    ("urban city", "rural countryside"),
    ("public", "private"),
    ("open opened", "closed shut"),
    ("early", "late"),
    ("expensive costly", "cheap affordable"),
    ("safe", "risky dangerous"),
    ("curly wavy", "straight"),
    ("tanned tan", "pale"),
    ("awake", "asleep"),
    ("smart intelligent clever", "stupid dull"),
    ("wealthy affluent", "impoverished"),
    ("encourage encouraged encouragement", "discourage discouraged discouragement"),
    ("include included inclusion", "exclude excluded exclusion"),
    ("guilty", "innocent"),
    ("married", "single"),
    ("day daytime", "night nighttime"),
    ("summer", "winter"),
    ("in-state", "out-of-state"),
)
# Two different words of this set name different values.
_COLOURS = "black white blue red green yellow brown blond blonde grey gray"

_NEGATIONS = lexicon.word_set("""
    rest others
    not no never without non cannot lack lacking lacks absence absent refuse refuses refused refusing
    refusal avoid avoids avoided avoiding avoidance prevention deficiency deficient free skip skips
    skipped
""")
_NEGATING_PHRASE = re.compile(r"\b(?:out of|(?:fail|fails|failed|failing|failure|unable) to|no longer)\b")
_NEGATING_PREFIX = re.compile(r"(?:non-?|un|dis|in|im|ir)(?=[a-z]{4})")

# Words that carry no meaning of their own in a value phrase.
_LIGHT_WORDS = lexicon.word_set("""
    have has had having get gets got getting receive receives received receiving take takes took taken
    taking use uses used using consume consumes consumed consuming consumption intake eat eats ate eating
    go goes went going do does did be being been is are was were can could able ability choose
    chooses chose chosen decide decides decided decision pay pays paid paying served considered access
    contraction contract person individual patient student group level status condition amount situation
    region type case living lives next morning up down
""")

# A kind of thing, and words that point to it.
_KINDS = {
    "gender sex": "male female man men woman women boy girl",
    "age": "old older elderly young younger senior",
    "weather rainfall": "rain rainy raining sunny cloudy snow storm",
    "season": "summer winter spring autumn",
    "mood emotion": "happy happiness sad sadness cheerful depressed",
    "education schooling": "degree college diploma graduate university school",
    "occupation employment": "job worker collar employed profession career",
    "income salary wage earnings pay": "income salary wage earn earnings",
    "cost price expense": "bill fee expensive cheap cost price",
    "survival mortality": "live alive survive die dying dead death",
    "effort diligence": "hard-working hardworking lazy diligent",
    "appearance look": "attractive beautiful handsome ugly",
    "fame": "famous celebrity",
    "maternal": "mother",
    "paternal": "father",
    "quality": "clean polluted dirty",
    "proximity distance": "close near far",
    "health": "healthy sick ill",
    "temperature": "hot cold warm cool",
    "wealth poverty": "rich poor wealthy",
    "size": "large small big",
    "weight": "heavy overweight obese",
    "obesity": "weight overweight",
    "height": "tall short",
    "factor confounder": "confounder factor",
    "relationship marital": "single married",
    "residency": "resident",
}
_IRREGULAR_PLURALS = {"wives": "wife", "feet": "foot", "teeth": "tooth", "children": "child", "mice": "mouse"}
_SUFFIX = re.compile(r"(?<=\w{3})(?:ing|ed|ers?|ies|es|s|e|(?<![aeiou])y)$")


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    word = _SUFFIX.sub("", _IRREGULAR_PLURALS.get(word, word))
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def akin(first: str, second: str) -> bool:
    """Whether two stems are forms of one word, as in "vaccin" and "vaccination"."""
    if first == second:
        return True
    shared = next((i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    if shared is None:
        return min(len(first), len(second)) >= 4
    return shared >= 6 or (len(first) > 5 and sorted(first) == sorted(second))


_END_OF_SCALE = {
    word: (scale, sign)
    for scale, ends in enumerate(_GENERAL_SCALES + _OTHER_SCALES)
    for sign, words in zip((1, -1), ends, strict=True)
    for word in words.split()
}
GENERAL_SCALE, LIFE_SCALE = 0, 1
_AFTER_A_SUBJECT = frozenset(
    ["is", "are", "was", "were", "has", "have", "had", "gets", "does", "did", "could", "who", "with"]
)
_EMPTY = (
    _LIGHT_WORDS | lexicon.FUNCTION_WORDS | lexicon.LINKS | lexicon.DETERMINERS | lexicon.POPULATIONS
) - {"employees", "workers", "fail", "fails", "failed"}
COLOURS = frozenset(map(stem, _COLOURS.split()))
_POINTS_TO: dict[str, set[str]] = {}
for _kinds, _words in _KINDS.items():
    for _word in _words.split():
        _POINTS_TO.setdefault(stem(_word), set()).update(map(stem, _kinds.split()))
for _ends in _OTHER_SCALES:
    for _word in " ".join(_ends).split():
        _POINTS_TO.setdefault(stem(_word), set()).update(map(stem, " ".join(_ends).split()))


class Sense(NamedTuple):
    """A phrase, taken apart."""

    sign: int  # -1 under an odd number of negations
    scales: tuple[tuple[int, int], ...]  # the end of each scale that it names
    stems: frozenset[str]  # every meaningful word
    plain: frozenset[str]  # those on no scale, other than the subject
    subject: frozenset[str] = frozenset()  # in "the infant has freckles", who it is about

    def points_to(self, name_stem: str) -> frozenset[str]:
        """The words that are values, or opposites, of what `name_stem` names."""
        return frozenset(word for word in self.stems if name_stem in _POINTS_TO.get(word, ()))


def _end_of_scale(word: str) -> tuple[int, int] | None:
    forms = (
        word,
        word.removesuffix("s"),
        word.removesuffix("ing"),
        re.sub(r"(.)\1(?=ness)", r"\1", word).removesuffix("ness"),
    )
    return next((_END_OF_SCALE[form] for form in forms if form in _END_OF_SCALE), None)


def words_of(phrase: str) -> list[str]:
    text = _NEGATING_PHRASE.sub("not", phrase.lower()).replace("'s", "").replace("_", " ")
    words = re.findall(r"[\w-]+", text)
    return [part for word in words for part in ([word] if word in _END_OF_SCALE else word.split("-")) if part]


@lru_cache(maxsize=1 << 14)
def sense_of(phrase: str, others: frozenset[str] = frozenset()) -> Sense:
    """`others` are the stems in the rest of the text: "unfit" is a negation only where "fit" occurs."""
    sign, scales, stems, plain = 1, dict[int, int](), set[str](), set[str]()
    words, subject = words_of(phrase), set[str]()
    for index, word in enumerate(words):
        prefix = _NEGATING_PREFIX.match(word)
        if prefix and word not in _END_OF_SCALE:
            rest = word[prefix.end() :]
            if (
                prefix[0] == "non"
                or rest in _END_OF_SCALE
                or any(akin(stem(rest), other) for other in others)
            ):
                sign, word = -sign, rest
        if word.endswith("less") and len(word) > 6:
            sign, word = -sign, word.removesuffix("less")
        end, last = _end_of_scale(word), index == len(words) - 1
        if word in _NEGATIONS:
            sign = -sign
        elif end and (last or not (word in _EMPTY or word in ("true", "false"))):
            scales[end[0]] = end[1] if end[0] not in scales or scales[end[0]] == end[1] else -1
            stems.add(stem(word.removesuffix("ness")))
        elif word not in _EMPTY:
            stems.add(stem(word.removesuffix("ness")))
            is_subject = len(stems) == 1 and not last and words[index + 1] in _AFTER_A_SUBJECT
            (subject if is_subject else plain).add(stem(word.removesuffix("ness")))
    return Sense(sign, tuple(scales.items()), frozenset(stems), frozenset(plain), frozenset(subject))
