"""How clauses, a question and harmless words make up a sentence."""

from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.statements import Statements, joined

grammar.phrase(
    "lead_in",
    "(and/also/but/additionally/moreover/furthermore/finally/lastly/meanwhile/however/next/then/plus/now"
    " | first/second/third/separately/similarly/likewise/here/unfortunately | in addition/turn) [,]",
    "(suppose/assume/imagine/say/given/note | let us say/assume/suppose | we/i assume/know/believe/think"
    " | it is known | we/you are told/given) [also] [that] [: | ,]",
    "(<in_the_graph> | in (this/our/my/a) study/setting/world/scenario/example/experiment) [,]",
    "'(' <label> ')' | <numeral> ')'",
    "<pleasantry> ,/-/!/:",
)
grammar.phrase("lead_in", "<heading> :")
grammar.phrase(
    "joint",
    ", | . | ; | [, | ;] ['('] <numeral> ')' | [,] and/but/while/whereas/although/though/yet"
    " [also/then/that] | , plus/also/then",
)

grammar.same("clauses", "{clause}")


@grammar.rule(
    "clauses", "{parts:clause} (<joint> {parts:clause})+", "{parts:clause} ('(' {parts:clause} ')')+"
)
@grammar.rule("clauses", "{parts:clause} (<joint> {parts:clause})* , where/with {parts:clause}")
def clauses(parts: list[Statements]) -> Statements:
    return joined(parts)


grammar.same("premise", "{clauses}")
# "If A causes B, B causes C, and C causes D." lists premises. A shorter one would be a conditional.
grammar.rule("premise", "if {parts:clause} (, {parts:clause})+ , and {parts:clause}", cost=1)(clauses)
grammar.same("premises", "<lead_in>* {premise} [:]", "{bare_clause}", "'(' {premise} [.] ')'")

grammar.phrase(
    "tail",
    ",/-/?/. (<pleasantry> | <instruction>) [?]",
    "(<pleasantry> | '(' <harmless> [. | ?] ')' | [answer] <yes_or_no> [only] [please]) [?]",
)
grammar.phrase("question_lead_in", "<lead_in>", "so [,]", "<background> ,/:/-", "<instruction> :/,/-")


@grammar.rule(
    "sentence",
    "<question_lead_in>* {parts:question} [?] <tail>*",
    "<question_lead_in>* {parts:evidence} (<joint> {parts:evidence})* [:]",
    "<question_lead_in>* [if/when/since] {parts:clauses} (, | : | - | .) [then/so/and/but]"
    " {parts:question} [?] <tail>*",
    "<question_lead_in>* {parts:question} [,] (if/when/where | given/assuming [that]) {parts:clauses} [?]"
    " <tail>*",
    "<question_lead_in>* {parts:question} [,] {parts:graph_phrase} [?] <tail>*",
    "<question_lead_in>* {parts:evidence} (<joint> {parts:evidence})* [,] [then/so] {parts:question} [?]"
    " <tail>*",
)
@grammar.rule(
    "sentence",
    "<lead_in>* [if] {parts:clauses} [then] {parts:question} [?] <tail>*",
    "{parts:bare_clause} {parts:question} [?] <tail>*",
    "<question_lead_in>* {parts:premise} <tail>+",
    "<question_lead_in>+ {parts:premise}",
    "<lead_in>* {parts:clauses} <joint> {parts:evidence} (<joint> {parts:evidence})*",
    cost=5,
)
def sentence(parts: list[Statements]) -> Statements:
    return joined(parts)


grammar.same("graph_phrase", "in/for/given [the/a/this] [following] {described_graph}", "in {edge_list}")
grammar.same("sentence", "{premises}")
grammar.phrase(
    "sentence",
    "<question_lead_in>* <harmless> <tail>* [? | : | ,]",
    "<question_lead_in>* <heading> [:]",
    "<numeral>",
    means=[],
    cost=2,
)
