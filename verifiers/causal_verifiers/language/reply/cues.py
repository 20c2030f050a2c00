"""The English that shows how a statement is meant: as a conclusion, a doubt, an aside or a correction."""

import re


def phrases(pattern: str) -> re.Pattern[str]:
    """Alternatives, matched as whole words in any case."""
    return re.compile(rf"(?:\b|(?=n't))(?:{pattern})(?!\w)", re.IGNORECASE)


OR = phrases("or")
NEGATION = phrases(r"not|no|never|neither|nor|cannot|\w+n't")
CONCLUSION = phrases(
    r"so|therefore|thus|hence|consequently|accordingly|overall|finally|ultimately|it follows(?: that)?"
    r"|in (?:short|summary|conclusion|sum|brief|the end)|to (?:sum up|summari[sz]e|conclude)|as a result"
    r"|conclusion|verdict|(?:result|final)(?=:)|summary|bottom line|tl;?dr"
    r"|(?:we|i) (?:can )?conclude(?: that)?"
    r"|(?:this|that|which) (?:means|gives|leaves|yields|shows|implies)(?: that)?"
)
ANSWER_IS = phrases(
    r"(?:answer|verdict|conclusion|response|reply)(?: (?:here|to [^,.:]{1,80}?))? "
    r"(?:is|must be|would be|should be|has to be|will be|remains|stays|becomes)"
    r"|(?:i|we)(?:'d|'ll| would| will| must)?(?: have to)? (?:say|answer|go with|choose|pick|select)"
    r"|i'm going with"
    r"|i meant?|(?:chang|switch|revis)\w+ (?:my|the) answer to|make that|should read"
    r"|(?:that|it)(?:'s| is| should be| must be| has to be)(?: an?)?(?= (?:\w+ )?(?:yes|no)\W*$)"
)
REASON = phrases(r"because|since|as|given that|although|though|even though|albeit|while|whereas|where")
CONDITION = phrases(
    r"(?<!even )if(?! (?:you|we|one) (?:wants?|like|wish|prefer|look|follow|trace|draw|plug|work|ask)\b)"
    r"|unless|suppose|supposing|assum(?:ing|e)(?! (?:faithful|the (?:graph|dag|premises)))|otherwise"
    r"|provid(?:ed|ing) that|(?:^|(?<=, )|(?<=valid ))provid(?:ed|ing)|(?:as|so) long as|only when"
    r"|on condition that|(?:^|(?<=, )|(?<=but ))(?:had|were|should)(?= (?:you|we|there|the|it)\b)"
)
EXAMPLE = phrases(r"note(?! that the answer)|for (?:example|instance)")
# What is said in passing, of another case, or by somebody else.
ASIDE = phrases(
    r"by the way|incidentally|for (?:comparison|contrast|reference)|(?:in|by) contrast|conversely"
    r"|(?:reverse|opposite|other|different|another) (?:question|direction|graph|model|setting)"
    r"|(?:bonus|follow-up|related) question|(?:wrong|incorrect|invalid|marginal|student's) answer"
    r"|naive\w*|crude|unadjusted|at first(?: glance| sight)?|(?:first|initial) (?:thought|guess|instinct)"
    r"|initially|tempt\w+|with (?:the|that|this) (?:edge|arrow)s? (?:\w+ )?(?:reversed|removed|added|flipped)"
    r"|(?:some|many|most|others|one|you|people|critics|experts|someone|he|she|they)(?: (?!is|are)\w+){0,2}? "
    r"(?<!can )(?:say|said|think|guess|expect|argue|claim|believe|insist|suggest|maintain)s?"
    r"|(?:some|many|others|people)(?: \w+)? (?:would|might)|(?:one|you) (?:might|may|would|could) answer"
    r"|(?!(?:graph|dag|criterion|rule|theorem|formula|calculus|separation|this|that|which|i|we|you)\b)\w++"
    r" (?:says|claims|thinks|argues|insists|believes|got)"
    r"|(?:some|one) (?!another).{1,80}?(?:,|and) (?:others|another)"
    r"|according to (?:some|others|my|one)|(?:common|popular) (?:mistake|error|misconception|belief)"
)
# What follows repeats the question's premises.
GIVEN = phrases(
    r"(?<!once )(?<!when )(?<!after )we(?: also| already)? know"
    r"|(?:we|you|i)(?: are|'re| am|'m| were)(?: also)? (?:told|given)|recall that"
    r"|(?:problem|question|prompt|text|premises?|statement) (?:tells|says?|states?|gives)"
    r"|hypothesis (?:is|says|states) that|it(?: is|'s) (?:given|stated)|^given:"
)
ADDITION = phrases(
    r"also|too|another|as well|the other(?! hand)|the (?:second|third|last)|additionally|likewise"
)
# The clause raises a matter without settling it.
UNASSERTED = phrases(
    r"^(?:is|are|does|do|can|would|will)(?! not)|whether"
    r"|(?:check|see|determine|decide|test|verify|know|asks?|asked|asking|wonder) if|let me|let's|let us"
    r"|to (?:determine|decide|check|see|verify|show|prove)|(?:question|user|you) (?:asks?|asked)"
    r"|(?:reply|respond|answer|end) with|answer(?= \W?yes\W? or)|just say|need to (?:check|find|list|see)"
)
DOUBT = phrases(
    r"maybe|perhaps|(?<!not )(?<!n't )(?<!'t )possibly"
    r"|(?:might|may)(?! (?:simply |just )?(?:adjust|control|condition|use|conclude))|could (?:also )?be"
    r"|either(?! (?:in)?directly)|depending|or (?:it|they) (?:does|do|is|are)(?: not|n't)"
    r"|(?:not|n't) (?:sure|certain)|unsure|possible answers|for all i know"
)
# The reply declines to stand by anything that it has said so far.
DISCLAIMER = phrases(
    r"i (?:really |honestly |just )?(?:don't|do not) know(?! (?:how|why|what|the (?!answer)))"
    r"|i have no (?:idea|clue)|i(?:'m| am) (?:not sure|unsure)(?! (?:how|why|what))"
    r"|i(?: \w+ly)?(?: can't| cannot| can not| won't| am unable to|(?:'d| would) rather not)(?: \w+ly)? "
    r"(?:tell|pick|choose|decide|say|answer|give|commit)|(?:hard|difficult) to (?:say|tell)(?=[.!]|$)"
    r"|i(?:'m| am) (?:torn|undecided)|(?:opinions|experts|people) (?:differ|disagree)|who knows|toss-up"
    r"|whichever|take your pick|one of (?:these|them|those) (?:should|must|will|is)|could go either way"
    r"|(?:both|either)(?: answers?)? (?:are|is) possible|it depends|which (?:one )?do you mean|coin flip"
    r"|or (?:maybe |perhaps |possibly )?not(?=[.!]|$)(?<!whether or not)|yes (?:and|or) no(?=[.!]|$)"
)
RETRACTION = phrases(
    r"(?:that|this|(?<=yes, )which|(?<=no, )which)(?:'s| is| was) "
    r"(?:wrong|incorrect|not right|not correct|a mistake|an error)|scratch that"
    r"|i mis(?:read|spoke|calculated|counted)(?![^.]{0,40}\b(?:at first|earlier|initially|before)\b)"
    r"|i was wrong|my mistake|i take (?:that|it) back|i retract|(?:ignore|disregard) (?:that|the above)"
    r"|i made (?:a mistake|an error)|just kidding"
    r"|i (?:have|had|got) (?:\w+ ){1,3}(?:backwards?|reversed|wrong|mixed up)"
    r"(?! (?:at first|earlier|initially))"
)
CORRECTION = phrases(
    r"wait|actually|hold on|hmm+|oops|sorry|correct(?:ion|ed|ing)|let me (?:correct|re-?\w+)|revised|updated"
    r"|on (?:reflection|second thoughts?|closer \w+)|(?:looking|thinking|checking) (?:again|more|closer)"
    r"|apologies|(?:edit|update)(?=:)|(?:chang|switch)\w+ my (?:answer|mind)|make that|no(?=, -?\d)"
    r"|i (?:mis\w+|overlooked|forgot|confused|meant?)|re-?(?:consider|check|read|examin)\w*|"
    + RETRACTION.pattern
)
# What may stand between two answers that are offered side by side.
BETWEEN_ALTERNATIVES = re.compile(
    r"(?:[\W\d_]|\b(?:or|and|vs|versus|maybe|perhaps|possibly|else|also|alternatively|otherwise|equally|it"
    r"|is|could|might|may|can|be|the|an?|my|final|answer|option|possible|another|other|then|again|even"
    r"|but)\b)*+",
    re.IGNORECASE,
)
ALTERNATIVE = re.compile(
    r"\W*+(?:or|alternatively|but also|(?:but |though |and )?(?:maybe|perhaps|possibly"
    r"|it (?:could|might|may) (?:also )?be))\b",
    re.IGNORECASE,
)
_INFORMATION = r"(?:information|data|evidence|premises?|details)"
CANNOT_TELL = phrases(
    r"(?:cannot|can't|can not|could not|couldn't) be (?:\w+ly )?"
    r"(?:determined|decided|known|established|inferred|concluded|computed|calculated|answered|pinned down)"
    r"|un(?:der)?determined|indeterminate|undecidable|(?:^|(?<=answer is ))unknown(?=\W*$)"
    rf"|(?:not|n't) (?:\w+ly )?(?:determin(?:ed|able)|decidable)"
    rf"|(?:not|n't)(?: have| given)? (?:enough|sufficient) {_INFORMATION}"
    rf"|insufficient {_INFORMATION}|{_INFORMATION}(?: given| provided)? (?:is|are)"
    rf"(?: insufficient|(?: not|n't) (?:enough|sufficient))"
    r"|(?:impossible|not possible|no way) to (?:tell|say|know|determine|decide|compute|calculate)"
    r"|(?:we|one|you) (?:cannot|can't|can not) (?:tell|say|know|determine|decide|compute|calculate)"
    rf"|{_INFORMATION} (?:do|does)(?: not|n't) (?:determine|settle|decide|tell|say)"
    r"|(?:cannot|can't|unable to) (?:tell|say|determine|decide)[^.]{0,80}? "
    r"(?:from|with|given|based on|without)"
)
# A reply that ends on one of these was cut off.
DANGLING = re.compile(
    r"(?:\b(?:the|an|and|or|but|of|to|we|because|since|that|which|whether|if|for|with|from|by|on|then"
    r"|let me|be|(?<!it )(?<!there )is|(?<!they )(?<!there )are)|[,:=+(]|->|<-)\Z"
)
