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
    r"(?:gives?|giving|given|gave) rise to)"
)
PREVENTS = r"(?:(?:prevent|avert|inhibit|hinder|hamper|deter)(?:s|r?ed|r?ing)?)"
RAISES = r"(?:(?:increas|rais|improv)(?:es?|ed|ing)|(?:boost|heighten)(?:s|ed|ing)?)"
LOWERS = r"(?:(?:reduc|decreas|alleviat|reliev)(?:es?|ed|ing)|(?:lower|curb|lessen|weaken)(?:s|ed|ing)?)"
IS_THE_CAUSE = (
    rf"(?:{BE} (?:not )?(?:the|an?|one) (?:[a-z]+ ){{0,2}}"
    r"(?:causes? of|reasons? for|trigger for)|to blame for)"
)

COMES_FROM = (
    rf"(?:(?:{_PRODUCED}|brought (?:about|on)|set off) (?:in part |{_ADVERB} )?by|"
    r"(?:result(?:s|ed|ing)?|stem(?:s|med|ming)?|aris(?:es?|ing|en)|arose) from|blamed on|attributable to|"
    rf"{BE} (?:not )?(?:the|an?) (?:direct )?(?:result|consequence) of)"
)
PREVENTED_BY = r"(?:(?:prevented|averted|inhibited|hindered|hampered|deterred|alleviated|curbed) by)"
BECAUSE_OF = (
    r"(?:because of|due to|owing to|thanks to|on account of|as a (?:direct )?(?:result|consequence) of|"
    r"in (?:response|reaction) to|in retaliation (?:for|to)|in the wake of)"
)
BECAUSE = r"(?:because|on the grounds? that)"
THEREFORE = (
    r"(?:as a (?:result|consequence)(?! of)|therefore|consequently|(?<=and )(?:thus|hence)|"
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
