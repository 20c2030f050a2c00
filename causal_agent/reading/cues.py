"""Words that say when to ask the model something, and when not to trust it."""

import re
from collections.abc import Iterable

from causal_verifiers.language.question import lexicon


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


def _verbs(phrases: Iterable[str]) -> re.Pattern[str]:
    """The verb phrases, in the present tense."""
    parts = (phrase.partition(" ") for phrase in phrases)
    return _any("|".join(f"(?:{verb}|{lexicon.third_person(verb)}){gap}{rest}" for verb, gap, rest in parts))


_NOT = r"not|no|never|none|nobody|neither|nor|cannot|\w+n['’]t"
NEGATION = _any(_NOT)
HIDING = _any(r"unobserv\w+|unmeasur\w+|unrecorded|unknown|hidden|latent|invisible")
MAY_HIDE = _any(rf"{_NOT}|{HIDING.pattern}|missing|lack\w*|impossible|without|unavailable")
UNMEASURED = _any(
    rf"{HIDING.pattern}|missing from|(?:{_NOT}|impossible|lack\w*|without)(?: \w+){{0,3}} "
    r"(?:measur\w+|observ\w+|record\w*|quantif\w+|survey\w*|data\w*|questionnaire|files|see|seen|track\w*|collect\w*|log\w*)"
)
UNCONNECTED = _any("unconnected|unrelated|irrelevant|nothing to do with")
_LIKEWISE = "(?:so|as) (?:do|does|can|did|is|are)"
# The effect may come before its cause.
REVERSING = _any(
    r"by|because|since|due to|from|depend\w*|respon\w+|behind|result of|work of|after|when|if|follow\w*|with"
    rf"|through|via|off|reflect\w*|based on|according to|thanks to|on the \w+ of|{_LIKEWISE}"
)
# Ends the words that lead up to a cause.
BEFORE_A_CAUSE = re.compile(
    rf"\b(?:because(?: of)?|due to|thanks to|(?:result|work) of|depends? on|{_LIKEWISE}) (?:\w+ ){{0,2}}$"
)
SOLE_ROUTE = _any("(?:only|solely|entirely|purely|exclusively) (?:through|via|by)")
CLAUSE_BREAK = re.compile(r"[,;:]|\b(?:and|but|while|or)\b")
SAME_SUBJECT = _any(
    r"(?<!, )and(?! (?:so|that|this|those|these|the|in turn|thereby|thus|hence)\b)|and (?:it|they|also)"
)
# A link in such a sentence may be denied, doubted, someone else's, or no more than a correlation.
UNSURE = _any(
    r"might|may|maybe|perhaps|possibly|unsure|unclear|claim\w*|says|said|read that|heard|thinks|believes"
    r"|correlat\w+|associat\w+|predict\w*|coincid\w+|go(?:es)? (?:together|with)|linked"
    rf"|(?:{_NOT})(?! (?:other|further) \w+(?:[.,;]|$))(?: \w+){{0,2}} "
    r"(?:caus|affect|effect|influenc|chang|matter|impact|depend|lead|bearing)\w*"
)
# Such a sentence changes what others mean, so it cannot be restated alone.
REVISING = _any(
    r"mistaken?|wrong|false|untrue|revers\w+|backwards?|opposite|other way (?:a?round)|correction|scratch"
    r"|ignore|forget|disregard|vice versa|each other's|take that back|i meant|no longer|used to"
)
SEVERAL = _any("two|three|four|both|all|jointly|together|factors|variables")
CONDITIONING = _any(r"condition\w*|given|control\w*|adjust\w*|holding|hold|stratif\w+|within|among")
# Restricting the sample is conditioning too.
SELECTING = _any(
    rf"{CONDITIONING.pattern}|covariates?|regression|only (?:have|look|see|keep)|know that|fix\w*"
)
NO_CONTROLS = _any(r"(?:with no|without(?: any)?) (?:controls?|covariates|conditioning|adjust\w+)")
UNNAMED_CAUSE = _any(
    r"shares? (?:\w+ ){0,3}(?:cause|factor|confounder)s?|in common"
    r"|some \w+ (?:factor|cause|variable|confounder)|something (?:hidden|un\w+)"
)
METHOD = _any(r"confounder|mediator|collider|instrument|covariates?")
RAISING = _verbs(lexicon.RAISING)
LOWERING = _verbs(lexicon.LOWERING)
CAUSING = _any(rf"effects?|causal\w*|{_verbs(lexicon.CAUSAL_VERBS + lexicon.DEPENDING).pattern}")
AFFECTING = _verbs(lexicon.AFFECTING)
LEAVING_OUT = _any(r"without|ignor\w+|leav\w+ out|omit\w*|but not|except|marginal\w*|instead of|rather than")
# Words that add nothing to a question of a known kind.
PLAIN = _any(
    r"do|does|did|can|could|would|will|have|has|any|all|one|so|then|here|really|actually|still|under|model"
    r"|story|causal\w*|direct\w*|effects?|valid|total|average|overall|satisf\w+|meet|criterion|if|as|use|between"
    r"|there|some|ever|ultimately|eventually|way|get|give|just|alone|only|enough|own|itself|good|unbiased"
    r"|estimate|data|set|variable|count|work|serve|qualify|expect|should|from|we|me|you|am|was|were|being|each"
    r"|other|once|know|given|setup|picture|graph|account|according"
)
