"""How clauses, a question and harmless words make up a sentence."""

from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.statements import NewGraph, OpeningRemark, Statements, joined

grammar.phrase(
    "lead_in",
    "first/second/third/next , | firstly/secondly/thirdly [,]",
    "(and/also/but/additionally/moreover/furthermore/finally/lastly/meanwhile/however/then/plus/now"
    " | separately/similarly/likewise/here/unfortunately/basically/overall/well/oh/btw/fyi"
    " | in addition/turn/short/words | on top of that | by the way) [,]",
    "(suppose/assume/imagine/say/given/note/recall/remember/consider | let us say/assume/suppose"
    " | we/i assume/know/believe/think | it is known | we/you are told/given) [also] [that] [: | ,]",
    "(in/under/for | according to) this/our/my/a/the <topic_words>* <setting_noun> [above/below] [,]",
    "'(' <label> ')' | <numeral> ')'",
    "<pleasantry> ,/-/!/:",
    "<heading> :",
    "(what/all i/we know is | the thing is | the setup/idea/story is | it turns out) [that] [: | ,]",
    "<pleasantry> so",
    "in a/this/our randomized/randomised [controlled] trial/experiment/study ,",
    "our/my/the scm/model is [:]",
    "the author/authors/paper/model/study assume/assumes/posit/posits [that] [:]",
    "i forgot [to mention/say/add | one [more] [thing/edge] | something] [that | : | ,]"
    " | one more thing/edge/fact :/,"
    " | [only/just] <count> <edge_noun> :",
    "<someone_asks> [this | the following] :",
)
grammar.phrase(
    "joint",
    ", | . | ; | '+' | '|' | [, | ;] ['('] <numeral> ')' | , plus/also/then",
    "[,] and/but/while/whereas/although/though/yet [also/then/that/finally/separately [,]]",
)

grammar.phrase(
    "someone_asks",
    "([my/a/our/the] <topic_words>+ | someone/i/we) (wants/want to know | asks/asked/wonders/wonder [me/us])",
)
grammar.same("polar", "<someone_asks> whether/if {qualified_claim}", cost=3)
grammar.same("clauses", "{clause}")


@grammar.rule(
    "clauses",
    "{parts:clause} (<joint> {parts:clause})+",
    "{parts:clause} (<joint> {parts:clause})* '(' {parts:clause} ')' (<joint> {parts:clause})*",
    "{parts:clause} (<joint> {parts:clause})* [,] where/with {parts:clause} (<joint> {parts:clause})*",
)
def clauses(parts: list[Statements]) -> Statements:
    return joined(parts)


grammar.same("premise", "{clauses}")
# "If A causes B, B causes C, and C causes D." lists premises. A shorter one would be a conditional.
grammar.rule("premise", "if {parts:clause} (, {parts:clause})+ , and {parts:clause}")(clauses)
grammar.same("premises", "<lead_in>* {premise} [:]", "{bare_clause}", "'(' {premise} [.] ')'")
grammar.same("sentence", "{premises}")
grammar.same("lead_in_graph", "in/for/given/with/from/under {edge_list}", cost=9)
grammar.same("lead_in_graph", "with/given/from/for {listed_edges}")

grammar.phrase(
    "tail",
    ",/-/?/. (<pleasantry> | <instruction> | <chatter>) [?]",
    "(<pleasantry> | '(' (<harmless> | <chatter>) [. | ?] ')' | [answer] <yes_or_no> [only] [please]) [?]",
)
grammar.phrase(
    "question_lead_in",
    "<lead_in>",
    "so/ok [,]",
    "problem/question/exercise <label> :",
    "(<background> | <instruction> | <chatter>) ,/:/-",
)
grammar.same(
    "graph_phrase",
    "in/for/given/with/from [the/a/this] [following] ({described_graph} | {listed_edges})",
)
# Where its names are already known, "in A -> B -> C" is a path of the graph, not more edges.
grammar.same("graph_phrase", "in/given/of [:] {edge_list}", cost=8)
grammar.same("clause", "(in/given/consider/take | on/in/along the path) [:] {edge_list}", cost=8)


@grammar.rule(
    "sentence",
    "<question_lead_in>* {parts:question} [?] <tail>*",
    "<question_lead_in>* {parts:evidence} (<joint> {parts:evidence})* [:]",
    "<question_lead_in>* [if/when/since] {parts:clauses} ,/:/-/. [then/so/and/but] {parts:question} [?]"
    " <tail>*",
    "<question_lead_in>* {parts:question} [,] (if/when/where | given/assuming [that]) {parts:clauses} [?]"
    " <tail>*",
    "<question_lead_in>* {parts:question} [,] {parts:graph_phrase} [?] <tail>*",
    "<question_lead_in>* {parts:evidence} (<joint> {parts:evidence})* [, | -] [then/so] {parts:question}"
    " [?] <tail>*",
)
@grammar.rule(
    "sentence",
    "<question_lead_in>* [if] {parts:clauses} [then] {parts:question} [?] <tail>*",
    "<question_lead_in>* {parts:lead_in_graph} , {parts:question} [?] <tail>*",
    "{parts:bare_clause} {parts:question} [?] <tail>*",
    "<question_lead_in>* {parts:question} [<in_the_graph>] :/?/- <lead_in>* {parts:clauses} [?] <tail>*",
    "<question_lead_in>* {parts:premise} (,/-/. (<pleasantry> | <instruction>) | <pleasantry>)+",
    "<lead_in>* {parts:clauses} <joint> {parts:evidence} (<joint> {parts:evidence})*",
    "<lead_in>* {parts:graph_label} : {parts:premise}",
    cost=5,
)
def sentence(parts: list[Statements]) -> Statements:
    return joined(parts)


@grammar.rule(
    "sentence",
    "<question_lead_in>* (so [,] | (<background> | <instruction> | <chatter>) ,/:/-) <lead_in>* {premise}",
    cost=5,
)
def opening_premise(premise: Statements) -> Statements:
    """After other premises, "so" or "that is" leads to a conclusion or a restatement, not a new edge."""
    return [OpeningRemark(), *premise]


# A text may label one graph. A second label starts a graph that only an equivalence question can use.
grammar.phrase(
    "graph_label",
    "(graph/dag/model/problem/question/exercise <label> | [the] first/second graph/dag/model | g1/g2"
    " | [the/our/my] <topic_words>+ <setting_noun>)",
    means=[NewGraph()],
)
grammar.same("sentence", "{graph_label} [:]", cost=30)
grammar.phrase(
    "sentence",
    "<question_lead_in>* (<harmless> | <chatter>) <tail>* [? | : | ,]",
    "<question_lead_in>* <heading> [:]",
    "<numeral>",
    means=[],
    cost=2,
)
