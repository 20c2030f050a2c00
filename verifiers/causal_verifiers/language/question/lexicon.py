"""The word classes of the question grammar. To teach it a verb, add the verb here."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in text.split(","))


# Verbs whose subject is the cause. The first group is silent on the direction of the effect.
AFFECTING = _phrases("""
    cause, affect, influence, determine, drive, impact, shape, govern, alter, change, modify, modulate,
    regulate, control, dictate, decide, sway, shift, move, set, trigger, produce, generate, create, induce,
    provoke, spark, prompt, yield, feed, activate, enable, lead to, result in, contribute to, give rise to,
    bring about, bring on, act on, act upon, feed into, flow into, flow to, point to, point into, point at,
    set off, impact on, bear on, factor into, matter for, matter to, precipitate, elicit, underlie,
    engender, necessitate, steer, motivate, spawn, initiate, predispose to, translate into, spill over into
""")
RAISING = _phrases("""
    increase, raise, boost, improve, promote, elevate, enhance, amplify, strengthen, stimulate, encourage,
    foster, fuel, accelerate, heighten, intensify, lift, lengthen, extend, prolong, spur, facilitate, help,
    upregulate, inflate, drive up, push up, speed up, add to,
    reinforce, deepen, widen, expand, attract, build, incentivize, incentivise, magnify, enlarge
""")
LOWERING = _phrases("""
    decrease, reduce, lower, prevent, inhibit, suppress, diminish, lessen, weaken, dampen, depress, curb,
    cut, limit, shorten, shrink, slow, deter, discourage, hinder, downregulate, slow down, drive down,
    push down, bring down, cut down on, protect against, guard against, protect from,
    hamper, impede, obstruct, attenuate, undercut, slash
""")
# These state an edge too, but whether they raise or lower depends on how the effect is measured.
HARMING = _phrases("""
    worsen, harm, hurt, damage, impair, disrupt, aggravate, exacerbate, undermine, erode, degrade, relieve,
    alleviate, ease, mitigate, cure, delay, deplete, constrain, restrict, interfere with,
    disturb, destabilize, destabilise, stabilize, stabilise, contaminate, pollute, irritate, inflame, destroy,
    ruin, spoil, kill, melt, clog, tighten, loosen, dilate, constrict, distort, protect, overwhelm
""")
CAUSAL_VERBS = AFFECTING + RAISING + LOWERING + HARMING

# Verbs whose subject is the effect.
DEPENDING = _phrases("""
    depend on, depend upon, result from, stem from, arise from, come from, follow from, derive from,
    respond to, react to, hinge on, rely on, originate from, flow from
""")

_IRREGULAR = {
    "lead": ("led", "led"),
    "drive": ("drove", "driven"),
    "give": ("gave", "given"),
    "bring": ("brought", "brought"),
    "feed": ("fed", "fed"),
    "set": ("set", "set"),
    "cut": ("cut", "cut"),
    "build": ("built", "built"),
    "hurt": ("hurt", "hurt"),
    "undercut": ("undercut", "undercut"),
    "bear": ("bore", "borne"),
    "shrink": ("shrank", "shrunk"),
    "speed": ("sped", "sped"),
    "arise": ("arose", "arisen"),
    "come": ("came", "come"),
    "underlie": ("underlay", "underlain"),
}
_DOUBLING = word_set("control spur deter stem clog")


def third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x")) else "s")


def past_forms(verb: str) -> tuple[str, str]:
    """The past tense and the past participle."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    stem = verb + verb[-1] if verb in _DOUBLING else third_person(verb).removesuffix("s").removesuffix("e")
    return stem + "ed", stem + "ed"


def gerund(verb: str) -> str:
    doubles = verb in _DOUBLING or verb in ("set", "cut")
    return (verb + verb[-1] if doubles else verb.removesuffix("e")) + "ing"


def finite(verbs: tuple[str, ...]) -> str:
    """A pattern for these verbs in the present or past tense."""
    split = (verb.partition(" ") for verb in verbs)
    return " | ".join(f"{v}/{third_person(v)}/{past_forms(v)[0]} {particle}" for v, _, particle in split)


def participles(verbs: tuple[str, ...]) -> str:
    split = (verb.partition(" ") for verb in verbs)
    return " | ".join(f"{past_forms(verb)[1]} {particle}" for verb, _, particle in split)


def gerunds(verbs: tuple[str, ...]) -> str:
    split = (verb.partition(" ") for verb in verbs)
    return " | ".join(f"{gerund(verb)} {particle}" for verb, _, particle in split)


_HEADS = frozenset(verb.split()[0] for verb in CAUSAL_VERBS + DEPENDING) | word_set("mediate confound")
PLURAL_VERBS = _HEADS | word_set("are have do share")
SINGULAR_VERBS = frozenset(map(third_person, _HEADS)) | word_set("is has does shares")
PAST_VERBS = frozenset(form for verb in _HEADS for form in past_forms(verb)) - _HEADS
VERBS = _HEADS | frozenset(map(third_person, _HEADS)) | PAST_VERBS

# Verbs that are also common nouns or adjectives, and so may be part of a name: "price change".
_NOUNS_TOO = word_set("""
    drive impact shape change control shift move set trigger produce spark prompt yield feed lead result act
    flow point bear factor matter increase raise boost fuel lift help push speed add decrease lower curb cut
    limit slow guard harm damage ease cure delay stem hinge foster sway build spill melt kill
""")
NOUN_LIKE_VERBS = _NOUNS_TOO | frozenset(map(third_person, _NOUNS_TOO))
FINAL_NOUN_VERBS = word_set("cause causes influence influences affect")  # "good causes", "peer influence"

DETERMINERS = word_set("the a an")
# These may stand inside a name, but neither begin nor end one: "time on social media".
LINKS = word_set(
    "of in on to for at from with per about over among within during against under before after 's"
)

PRONOUNS = word_set("""
    i me we us you he him she her it they them this that these those which who whom whose what itself
    themselves both each either neither all any some none nothing something anything everything everyone
    nobody someone one another former latter such so there here
""")
ADVERBS = word_set("""
    also then too only just even still again already always never often sometimes seldom ever once now thus
    hence therefore however moreover furthermore besides meanwhile otherwise instead rather very quite
    somewhat almost maybe perhaps indeed together alone else anyway yet regardless whatsoever
""")
# Alone these name nothing, though they can be part of a name: "overall survival".
NO_NAME_ALONE = word_set("""
    later soon overall afterwards afterward thereafter nevertheless nonetheless downstream long-term
    above below null n/a
""")
HIDDEN_WORDS = word_set("unobserved unmeasured unobservable unmeasurable latent unrecorded")
MAYBE_HIDDEN_WORDS = word_set("hidden unknown unseen invisible lurking omitted missing unaccounted")
HIDDEN_STEMS = ("unobs", "unmeas", "untrack", "unreport", "unrecord", "unlog", "uncollect")
# Words that are never part of a name, unless it is quoted or listed in a graph.
FUNCTION_WORDS = (
    PRONOUNS
    | ADVERBS
    | word_set("""
    is are was were be been am do does did have has had can could may might must shall should will would and
    or xor nor but not no if unless when whenever while whereas although though because since as than until
    whether how why where given through via by except without despite versus vs between into upon my our
    your its their his every please yes let suppose assume assuming plus like including excluding meaning
    namely implying causing affecting influencing determining resulting triggering contributing sorry oops
    say says said think thinks thought believe believes believed suspect suspects argue argues argued
    suggest suggests suggested deny denies denied doubt doubts seem seems seemed appear appears tend tends
    fail fails failed supposed alleged correlate correlates correlated associated predict predicts precede
    precedes means implies imply make makes made thereby
    """)
)
# Words in -ly that are not adverbs, or that often describe a noun.
NOT_ADVERBS = word_set("""
    family supply assembly anomaly monopoly oligopoly rally ally belly fly butterfly reply italy july daily
    weekly monthly quarterly yearly hourly nightly early elderly friendly lonely timely costly deadly ugly
    oily curly bodily orderly disorderly jelly melancholy sicily poly apply
""")
# Words that the grammar uses for its own purposes, so a parse that takes them as a name is dearer.
TERMS = HIDDEN_WORDS | word_set("""
    effect effects path paths edge edges arrow arrows node nodes variable variables graph dag confounder
    confounders mediator mediators collider colliders instrument independent dependent valid criterion
    direct indirect causal common observed measured hidden adjusting controlling conditioning probability
    chance relationship association correlation empty question answer premise hypothesis correction directed
    bi-directed bidirected true false wrong reverse backwards opposite
""")
# Leading words that name a change in a variable, not another variable: "higher prices".
DEGREES = (
    *_phrases("more, less, fewer, higher, lower, greater, larger, smaller, increased, decreased, reduced"),
    *_phrases("being, having, increasing, decreasing"),
    *_phrases("better, worse, rising, falling, longer, shorter, stronger, weaker, elevated, improved"),
    *_phrases("risk of, chance of, probability of, likelihood of, odds of, level of, amount of, value of"),
    *_phrases("change in, increase in, decrease in, rise in, drop in, fall in, variation in, reduction in"),
)

# An instruction or a remark is harmless only if it has none of these: each can change the problem.
LOADED_WORDS = (
    word_set(
        "odds ratio log logit whenever regardless mean means unavailable unlogged untracked uncollected proxy"
    )
    | HIDDEN_WORDS
    | MAYBE_HIDDEN_WORDS
    | word_set("""
    cause causes caused affect affects affected influence influences depend depends edge edges arrow arrows
    link links direct directly indirect indirectly reverse reversed backwards opposite invert inverted flip
    flipped negate negation swap swapped ignore disregard forget pretend assume assuming suppose treat
    except unless if otherwise given condition conditioning conditioned adjust adjusting adjusted control
    controlling controlled confounder confounders confounding confounded mediator collider independent
    dependent minimal smallest maximal largest optimal observed measured measure missing back-door backdoor
    front-door frontdoor wrong mistake incomplete randomised randomized randomly random selection selected
    falsely incorrectly wrongly untrue lie variable variables factor factors relationship relationships
    partial different another complement linear linearity monotonic monotonicity instead exclude excluding
    remove delete -> <- <-> ⊥
    """)
)
# A heading or a lead-in, such as "Consider the following causal graph", is made of these alone.
FRAMING_WORDS = word_set("""
    a an the this these my our your following below above here is are was as follows of in with about on for
    and only some simple small little short given consider imagine suppose assume take look at use using we
    i you have has know known will be presented shown described describes defined provided drawn told causal
    directed acyclic structural graph dag admg diagram model network structure equations system world
    scenario event setup set-up setting situation story context background problem question questions query
    puzzle exercise task input info information data facts fact premise premises statements relationships
    relations links relationship edges arrows variables conditions assumptions rules probabilities numbers
    table form format self-contained hypothetical note instruction instructions q list dagitty dot mermaid
    syntax notation lists shows gives contains homework study it that what holds hold true options choices
    answer output user check conditional
""")
# Words of a format instruction that may also be the names of variables.
FORMAT_WORDS = word_set("answer question a step reasoning format output response result set number word line")
# Nouns for "everyone that the question is about", which say nothing of any variable.
POPULATIONS = word_set("""
    people those individuals persons patients users customers students subjects units cases participants
    respondents adults ones situations days households everyone population areas fields regions learners
    staff accounts plants visitors pupils employees workers
""")
# Talk about the asking itself. A stretch made of these alone says nothing about any variable.
CHATTER_WORDS = FRAMING_WORDS - word_set("true assume suppose given") | word_set("""
    me us am been to from at by or so just really very quite bit some any all one two first last next again
    now then also can could would should must do does did get got go want need like try trying make sure
    help hint thanks thank please pls sorry hi hello quick basic easy hard tricky dumb silly stupid sanity
    confused confusing curious stuck new newbie beginner student learning studying practice practising class
    course exam quiz lecture textbook book chapter section part assignment thesis paper project inference
    causality causation reasoning reason think step steps carefully briefly brief concise short explanation
    justification proof final only word words single sentence line lines letter name names comma commas
    separated comma-separated sorted alphabetical alphabetically order braces brackets curly boxed box json
    tags tag plain text set sets lowercase uppercase number decimal decimals places rounded percent
    percentage fraction digits far sake fun today tomorrow tonight them formatted due lol idk ideas thoughts
    how what why much many lot advance appreciate appreciated great good fine enough
""")
# What a label such as "Napkin graph:" or a lead-in such as "In our model" may not say.
DISTANCING_WORDS = word_set("""
    old previous earlier former original initial rejected discarded outdated obsolete wrong false incorrect
    flawed bad naive alternative rival competing other second another opposite reversed inverse disputed
    claimed alleged supposed possible candidate proposed forbidden absent excluded undirected partial
    incomplete counterfactual mutilated imaginary fictional correlation correlational association new
""")
# No name begins with these: they count variables, point at them, edit the graph or go on from a verb.
VAGUE_STARTS = word_set("""
    due owing depending based according thanks following pair whole entire reflect reflects follow follows
    require requires indicate indicates accompany accompanies two three four five six seven eight nine ten
    several many various multiple few rest others same etc remove delete replace flip insert ignore reverse
""")
# With one of these, "other", "first" and the like point at variables: "the other two".
POINTERS = word_set("other first last remaining above previous preceding following earlier")
POINTED_AT = word_set("two three four five ones variables nodes")
# Used only once, such a name stands for a variable that the text has called something else.
ROLE_NAMES = word_set("mediator instrument collider change result data dataset sample")
# Said of two variables, each of these is two things.
NOISE_WORDS = word_set("error noise term random independent other factor disturbance residual")
# What a remark in brackets may say of an edge or a variable.
REMARK_WORDS = word_set(
    "spurious uncertain doubtful unsure unobs unmeas unclear questionable dubious optional"
)
PERIODS = word_set("year month week night time summer winter quarter")
# Names that differ only in these may be one variable: "alcohol use" and "alcohol consumption".
LIGHT_NAME_WORDS = word_set("""
    use usage consumption intake level count number amount risk getting feeling being having poor
    bad good lack loss high low higher lower more less rising growing falling rise losing severe heavy
    chronic excess excessive frequent
""")
