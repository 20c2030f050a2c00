"""The words that link a cause to its effect, as regular expressions over a `Wording`'s text."""

BE = r"(?:is|are|was|were|be|been|being)"
MODAL = r"(?:may|might|could|can|would|will|should|must)"
AUXILIARY = rf"(?:{BE}|{MODAL}|has|have|had|having|do|does|did)"
NOT = r"(?:not|never|cannot|no longer|in no way|\w+n't|(?:fail(?:s|ed)?|unlikely) to)"
_ADVERB = (
    r"(?:also|often|then|still|already|now|soon|later|always|sometimes|thus|all|both|only|just|even|well|"
    r"in (?:part|turn|fact)|perhaps|(?!(?:supp|fami|ral|assemb|ita|ju|al|anoma|monopo|rep)ly\b)[a-z]{2,20}ly)"
)
_RAISING = (
    r"(?:(?:expected|believed|thought|said|known|found|shown|proven|feared|suspected|alleged|reported|likely|"
    r"appears?|appeared|seems?|seemed|tends?|threatens?|threatened|going|set) to|help(?:s|ed)?(?: to)?)"
)
# What stands between a subject and its verb, as in "may not have directly".
VERB_HELPER = rf"(?:{NOT}|{_RAISING}|{AUXILIARY}|{_ADVERB})"

_PRODUCED = r"(?:caused|triggered|sparked|prompted|provoked|induced|fuell?ed|worsened|exacerbated|aggravated)"
BRINGS_ABOUT = (
    rf"(?:{_PRODUCED}|(?:caus|provok|induc|exacerbat|aggravat)(?:es?|ing)|"
    r"(?:trigger|spark|prompt|worsen)(?:s|ing)?|fuel(?:s|l?ing)|(?:leads?|leading|led) to|"
    r"result(?:s|ed|ing)? in|contribut(?:es?|ed|ing) to|(?:brings?|bringing|brought) about|"
    r"(?:gives?|giving|given|gave) rise to|precipitat(?:es?|ed|ing))"
)
PREVENTS = r"(?:(?:prevent|avert|inhibit|hinder|hamper|deter)(?:s|r?ed|r?ing)?)"
_UP_OR_DOWN = r"(?:(?:push(?:es|ed|ing)?|driv(?:es?|en|ing)|drove) )"
RAISES = (
    r"(?:(?:increas|rais|improv|enhanc|accelerat|elevat)(?:es?|ed|ing)|"
    rf"(?:boost|heighten|strengthen|deepen)(?:s|ed|ing)?|{_UP_OR_DOWN}up|(?:speeds?|sped) up)"
)
LOWERS = (
    r"(?:(?:reduc|decreas|alleviat|reliev|mitigat|undermin|erod)(?:es?|ed|ing)|"
    rf"(?:lower|curb|lessen|weaken|impair|suppress|diminish|depress|shorten|dampen)(?:e?s|ed|ing)?|"
    rf"{_UP_OR_DOWN}down|(?:brings?|brought) down)"
)

# These tell of a cause if their subject is a thing or an event, and otherwise of an act.
PRODUCES = (
    r"(?:(?:produc|creat|generat|promot|encourag|stimulat|enabl|influenc|determin|ignit)(?:es?|ed)|"
    r"(?:affect|spread|foster|spawn|unleash)(?:e?s|ed)?|spur(?:s|red)?|breeds?|drives?|"
    r"(?:sets?|touch(?:es|ed)) off|"
    r"(?:brings?|brought) on|(?:has|have|had) (?:an?|no) (?:[a-z]+ )?(?:effect|impact|influence) on|"
    rf"{BE} (?:not |[a-z]+ly )?responsible for|(?:plays?|played) (?:an?|no) (?:[a-z]+ )?(?:role|part) in)"
)
HOLDS_BACK = (
    r"(?:(?:slow(?:s|ed)?)(?: down)?|(?:limit|block|halt|restrict)(?:s|ed)?|stop(?:s|ped)?|cuts?|"
    r"(?:cur|eas|discourag|eliminat)(?:es?|ed)|protect(?:s|ed)?(?: [a-z]+){0,2} (?:against|from)|"
    r"(?:keeps?|kept)(?=(?: [a-z]+){1,3} from [a-z]+ing\b))"
)
COMPELS = (
    r"(?:(?:forc(?:es?|ed)|allow(?:s|ed)?)(?=(?: [\w'-]+){1,5} to [a-z]| the [a-z]+ of\b)|"
    r"(?:makes?|made)(?= (?:the )?(?!(?:an?|the|up|no|its|their|his|her|some|good)\b)[a-z]+ "
    r"(?:more |less )?[a-z]*[a-rt-z](?:ss|ous)?(?:[.,;]|$)))"
)
DEPENDS_ON = r"(?:depend(?:s|ed)? (?:up)?on|(?:has|have|had) nothing to do with)"
# The verb belongs to the effect: what comes about is "damaged homes", and not "homes".
HARMS = r"(?:(?:damag|injur|displac)(?:es?|ed)|(?:harm|destroy|kill|disrupt|delay|ruin|melt)(?:s|ed)?|hurts?)"
IS_THE_CAUSE = (
    rf"(?:{BE} (?:not )?(?:the|an?|one) (?:[a-z]+ ){{0,2}}"
    rf"(?:causes? of|reasons? for|trigger for)|to blame for|{BE} (?:not |[a-z]+ly )?blamed for)"
)

COMES_FROM = (
    rf"(?:(?:{_PRODUCED}|brought (?:about|on)|set off|driven|explained) (?:in part |{_ADVERB} )?by|"
    r"(?:result(?:s|ed|ing)?|stem(?:s|med|ming)?|aris(?:es?|ing|en)|arose) from|blamed on|attributable to|"
    r"(?:attributed|ascribed|traced(?: back)?) to(?! (?:the )?(?-i:[A-Z]))|"
    rf"{BE} (?:not )?(?:the|an?) (?:direct )?(?:result|consequence) of)"
)
PREVENTED_BY = r"(?:(?:prevented|averted|inhibited|hindered|hampered|deterred|alleviated|curbed) by)"
BECAUSE_OF = (
    r"(?:because of|due to|owing to|thanks to|on account of|as a (?:direct )?(?:result|consequence) of|"
    r"in (?:response|reaction) to|in retaliation (?:for|to)|in the wake of)(?! which\b)"
)
DIES_OF = r"(?:(?:(?<=\bdied )|(?<=\bdies )|(?<=\bdie )|(?<=\bdying ))(?:of|from))"
BECAUSE = r"(?:because|on the grounds? that)"
THEREFORE = (
    r"(?:as a (?:result|consequence)(?! of)|therefore|consequently|(?<=and )(?:thus|hence)|"
    r"(?:which|that|this) is why|(?:as a result of|because of|due to|owing to) which|"
    r"(?<=, )so(?! (?:that|far|much|many|long|called|too|to|as)\b|-))"
)
IN_ORDER_TO = (
    r"(?:in order to|so as to|so that(?! (?:\w+ly )?(?:is|was)\b)|"
    r"in an? (?:bid|effort|attempt) to|with the aim of)"
)

SAYS = (
    r"(?:said|says?|saying|told \w+|reported|stated|added|announced|believes?|believed|thinks?|claim(?:s|ed)|"
    r"warn(?:s|ed)?|argue[sd]?|den(?:y|ies|ied)|suggest(?:s|ed)?|confirm(?:s|ed)|explained|noted|wrote|"
    r"concluded|admitted|alleged?|insisted|suspects?)"
)
