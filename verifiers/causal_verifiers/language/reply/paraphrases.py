"""Other ways of putting a relation, rewritten to the words of the lexicon."""

import re
from functools import lru_cache

from causal_verifiers.language.reply.names import VARIABLE as _V

_THING = rf"(?:the )?(?:variable |node )?({_V}|[\w ]{{1,40}}?\w\b)"
_SEVERAL = rf"{_V}(?:(?:,| and|, and) {_V})*+"
_WHOLLY = r"(?:only|solely|exclusively|entirely|fully|completely|wholly)"
_RECOVER = r"(?:identify|estimat|recover|comput|calculat|get|obtain)\w*"

# Words that add nothing, and phrases that open a part of the clause: "owing" a reason, "regarding" a setting.
_FRAMES = [
    (
        rf"^\W*(?:(?:but|so),? )?(?:(?:it|the effect) is )?not {_WHOLLY}(?= (?:through|via) )",
        "it not causes only",
    ),
    (rf"(?<={_V}), (?:an?|the) [^,]{{1,60}},(?= [a-z]+s\b)", ""),  # "D, a descendant of C, makes ..."
    (r"\bwithout (?:assuming )?(?:linearity|(?:further|additional|extra|parametric) assumptions),?", ""),
    (
        r"\b(?:no|without a|without any) (?:doubt|question)(?: about it)?\b|(?<=not )possibly\b"
        r"|\bcould(?= ?not|n't)|\bnot only\b|\bor not\b|\bno reason to doubt\b|^\W*no matter [^,]*,",
        "",
    ),
    (r"\b(?:wrong|false|incorrect|a mistake) to (?:say|claim|conclude) that\b|\bfar from\b", "not"),
    (r"^(?:that )?(.*⊥.*|(?<=that ).*) (?:does not hold|doesn't hold|is false)\W*$", r"not \1"),
    (
        r"^\W*(?:yes|no)(?:,| -)|^ ?\||\bon (?:the whole|balance|reflection|second thoughts?)\b"
        r"|\b(?:turns?|comes?) out\b",
        "",
    ),
    (r"\b(?:can't|won't)|n't\b|\bfails? to\b|\bimpossible to\b|\bno (?:way to|longer)\b", " not"),
    # Failing to show a claim denies it only where the question puts it up as a hypothesis.
    (
        r"\b(?:can)?not (?:\w+ly )?(?:conclude|infer|deduce|say|show|confirm|establish|prove"
        r"|tell|clear|evident|obvious)\b",
        " not hypothesis",
    ),
    (r"\b(?:each other|one another)\b|\b(?:in|from) (?:this|the)(?: given)? DAG\b|(?<=the )given\b", ""),
    (r"\bpossible to\b|\bfrom (?:the )?(?:observ\w+ )?(?:data|distribution)(?: alone)?\b", ""),
    (r"\bP ?\((?:[^()]|\([^()]*\))*+\)(?= is| can| identifiable)", "it"),
    (r" \((?!(?:not?|or|but|only|in|given|when|if)\b)(?![a-z]+\))[^()]*\)(?=\W*$)", ""),
    (r"\b(?:without|before|in the absence of) (?:any )?(?:conditioning|adjusting|adjustment)\b", " ∅ "),
    (r"\{\s*\}|∅|\bempty set\b|\bmarginally\b|\bunconditionally\b", " ∅ "),
    (r"^\W*without\b", "if not"),
    (r"^\W*rather than\b", "not"),
    (rf"\b(?:averag|standardi[sz])\w+ over {_V}(?: and {_V})?", ""),
    (rf"\b(?:with|holding|keeping|fixing) ({_SEVERAL}) (?:held )?(?:fixed|constant|known)\b", r"given \1"),
    (
        r"\bconditional (?=(?:in)?dependence)|(?<=identification )is possible|\bbut(?= only (?:through|via))",
        "",
    ),
    (rf"\b{_WHOLLY} (?=(?:through|via) )", "only indirectly "),
    (r"\bthe only (?=(?:direct )?(?:cause|parent|child|ancestor|descendant|mediator|confounder)\b)", "sole "),
    (r"\bby (?:way|means) of\b", "via"),
    (rf"\bgiven (?:the|this|these)\b(?! (?:{_V}|values?|variables?|set))", "owing"),
    (
        r"^\W*(?:(?:so|therefore|thus|hence|even),? )?(?:for|to|among|with|in|by|from|using|under|based on"
        r"|looking at|if (?:you|we) (?:follow|trace|look)|following|tracing|according to the)\b(?=[^,]*,)",
        "regarding",
    ),
]
_RELATIONS = [
    # identifiable
    (
        rf"\b(enough|sufficient|suffices?|valid) (?:to|for) (?={_RECOVER}|remov"
        rf"|(?:block|clos)\w* (?:all|every|the))",
        r"\1 owing ",
    ),
    (r"\b(?:be|is) (?:\w+ly )?(?:estimated|recovered|computed|calculated)\b", "identified"),
    (r"\b(?:estimate|recover|compute) (?=(?:the|this|that) (?:causal )?effect\W*$|it\b)", "identify "),
    (r"\b(identifi\w+|identify (?:it|the effect)) (?:by|with|using|from)\b", r"\1 via"),
    # valid
    (
        r"\b(?:does|do) the (?:job|trick)\b|\ball (?:you need|we need|it takes)\b|\bgets the job done\b",
        "works",
    ),
    (r"(\bwill|\bwould| not) (?:do|cut it)(?=\W*$)", r"\1 work"),
    (r"\b(?:remove|eliminate)s? (?:all )?(?:of )?(?:the )?(?:confounding|bias)(?=\W*$)", "works"),
    (
        r"\bfalls? short\b|\bbreaks? down\b"
        r"|\bleaves? (?:an?|the|one) (?:back-?door|confounding)(?: path)? open\b",
        "fails",
    ),
    (r"\b(?:introduce|induce|create)s? (?:\w+[- ])?bias\b", "fails"),
    # necessary
    (r"\b(?:must|should|ha(?:ve|s) to)(?=(?: (?:i|we|you|one|not|be))* (?:adjust|control))", "need"),
    (r"^\W*do not (?=adjust|control)", "not need "),
    # independent
    (
        r"\b(?:carr|giv|provid|tell|say|reveal)\w+ (?:you |us )?(?:no information|nothing) about\b",
        "independent",
    ),
    (r"\b(?:carr|giv|provid)\w+ information about\b|\binformative about\b", "dependent"),
    (rf"\bscreens? (?:off\b|({_V}) off\b)", r"separates \1"),
    (r"\bsame (?:markov )?equivalence class\b", "equivalent"),
    # cause
    (r"\bcommon (cause|effect|parent|child)\b", r"common\1"),
    (rf"\b(?:changing|intervening on|manipulating|(?:a )?changes? (?:in|to)) (?={_V})", ""),
    (r"\bnothing (?:you|we|one) (?:do|does) to\b", "not"),
    (
        rf"\b(?:(?:directed|causal) (?:path|chain|route)s?(?: \w+)?) from {_THING} (?:\w+ )??to\b",
        r"\1 causes",
    ),
    (
        rf"\b(?:edge|arrow|direct (?:link|connection))(?: runs| goes| points"
        rf"| leads)? from {_THING} (?:\w+ )??to\b",
        r"\1 directly causes",
    ),
    (rf"\b(?:effect|influence|impact) of {_THING} on\b", r"\1 causes"),
    (
        r"\b(?:(?:effect|influence|impact|bearing) on|results? in"
        r"|responsible for|brings? about"
        r"|gives? rise to|feeds? into|do(?:es)? so(?= (?:only )?(?:in)?directly))\b",
        "causes",
    ),
    (r"\b(?:depends? causally|causally depends?) on\b", "descendant"),
    (r"\bun(?=(?:affected|influenced) by)", "not "),
    (r"\b(?:caused|affected|influenced|driven|produced) by|(?:effect|result) of\b", "descendant"),
    (r"^\W*((?:only|not) (?:in)?directly)(?=\W*$|,? (?:via|through))", r"it causes \1"),
    (
        r"\b(?:its|the) (?:effect|influence) is (?:(?:only|entirely|purely) )?indirect\b",
        "it causes only indirectly",
    ),
    # roles
    (r"\b(?:there is|is there) an? (?=instrument|confounder|mediator|collider)", "some "),
    (
        rf"({_V}) (?:does )?(not )?{_WHOLLY} mediates? (?:the )?({_V}) causes ({_V})",
        r"\3 \2 causes \4 only indirectly through \1",
    ),
    (rf"^(.*?)\b(not )?{_WHOLLY} mediated (?:by|through)\b", r"\2 \1 only indirectly through"),
    (
        rf"({_V}) only part(?:ial)?ly mediates (?:the )?({_V}) causes ({_V})",
        r"\2 not causes \3 only indirectly through \1",
    ),
    (rf"^(.*) is( not)? mediated by ({_V})", r"\3 \2 mediates \1"),
    # more
    (r"\bcompared (?:to|with)\b", "than"),
    (r"\b(?:exceeds?|above)(?= -?\d| zero| (?:the|that) threshold)", "more than"),
    (r"\bbelow(?= -?\d| zero| (?:the|that) threshold)", "less than"),
    (r"\bthan (?:0|zero)(?=\W*$)", ""),
    (r"\b(?:goes|go) up\b", "rises"),
    (r"\b(?:goes|go) down\b", "falls"),
    (r"\b(?:associated with|leads? to)(?= (?:an? )?(?:higher|lower|increase|decrease))", ""),
    (r"\bmore likely than not(?= overall|\W*$)", "more"),
]
_REWRITES = [(re.compile(pattern, re.IGNORECASE), words) for pattern, words in _FRAMES + _RELATIONS]


@lru_cache(maxsize=1024)  # a clause is read more than once, and a stuck model repeats it
def in_plain_words(text: str) -> str:
    """A masked clause of bounded length, in the lexicon's words."""
    for pattern, words in _REWRITES:
        text = pattern.sub(words, text)
    return text
