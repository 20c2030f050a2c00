"""Premises that list the variables, abbreviate them, or say which are treatment and outcome."""

from fractions import Fraction

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question.constructions.noun_phrases import Group, Predication
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.statements import Declaration, Detail, Statements, joined
from causal_verifiers.language.question.tokens import is_number

grammar.phrase(
    "graph_noun",
    "[causal/directed/acyclic/mixed/simple/small/structural/graphical/bayesian/closed]*"
    " graph/dag/admg/diagram/model/network/system/structure/scm [g/d | <symbolic_title>]"
    " ['(' [a/an] [causal/directed/acyclic/mixed]* graph/dag/admg ')']",
)
grammar.phrase("symbolic_title", "<label>", cost=10)  # "Graph 2" more likely labels one graph among several
grammar.same("listed_group", "{group}", "'[' {group} ']'", "'(' {group} ')'")


@grammar.rule(
    "variable_list",
    "[the] [following/these] [{count}] [binary/random] variables/nodes/vertices [<label> =]"
    " [: | , | = | are [:]] {listed_group}",
)
def variable_list(listed_group: Group, count: Fraction | None = None) -> Statements:
    return [Declaration(listed_group.names, None if count is None else int(count)), *listed_group.asides]


grammar.same("clause", "[there are | we have | consider] {variable_list}", cost=-1)
grammar.same("graph_part", "{variable_list}", "{listed_edges}", cost=-1)


@grammar.rule(
    "described_graph",
    "<graph_noun> (with/has/of/over/on/contains/containing | consists/consisting of) {parts:graph_part}"
    " ((, | [,] and [with] | with) {parts:graph_part})*",
)
def described_graph(parts: list[Statements]) -> Statements:
    return joined(parts)


grammar.same(
    "described_graph", "(<graph_noun> | chain/fork/collider/path) [is | given by | with] [:] {edge_list}"
)
grammar.same("described_graph", "(<topic_words>* <graph_noun> | <topic_words>) '(' {edge_list} ')'", cost=2)
grammar.same("clause", "let <label> [= '(' v , e ')'] be a/an/the {described_graph}", cost=-1)
grammar.phrase("clause", "let <label> [= '(' v , e ')'] be a/an/the <graph_noun>", means=[], cost=-1)
grammar.rule("variable_list", "v = '{' {listed_group:group} '}'", cost=-1)(variable_list)
grammar.same("listed_edges", "let the [directed] edges/arrows be {edge_list}")
grammar.same("graph_part", "{edge_clause}")
grammar.same("listed_edges", "e = {edge_list}", cost=-1)
grammar.same("described_graph", "<graph_noun> (where | in which | such that) {clauses}")
grammar.same(
    "clause",
    "[given/consider/take/in/for/with/under | there is | we/i/you have | you are given | here is]"
    " [a/an/the/this/my/our] [following] {described_graph}",
    cost=-1,
)


@grammar.rule(
    "clause",
    "let {alias:letter_alias} (be | = | denote | stand for | represent) {name:introduced}",
    "{alias:letter_alias} (= | : | denotes | stands for | represents) {name:introduced}",
    cost=8,
)
def abbreviation(alias: str, name: str) -> Statements:
    if len(name) <= 2 or is_number(name) or name.lower() in ("true", "false", "yes", "high", "low"):
        raise Unreadable('To condition on a variable, say "given X" in the question.')
    return [Declaration((name,))]


grammar.table(
    "part",
    {"x": "treatment/treatments/exposure/exposures [<thing>]", "y": "outcome/outcomes [<thing>]"},
)


@grammar.rule("predicate", "<be> the/our/my {part} [of interest]")
def plays_part(part: str) -> Predication:
    return lambda subject: [Detail(part, subject)]


@grammar.rule("clause", "[the/our/my] {part} [of interest] (<be> | : | =) {group}", cost=1)
def part_is(part: str, group: Group) -> Statements:
    return [Detail(part, group.bare)]


@grammar.rule(
    "predicate",
    "<be> [all/both/each] (binary/boolean/discrete/continuous | [a] binary/random <thing> | <zero_or_one>)",
    "take/takes [the] [values] <zero_or_one>",
)
def is_binary() -> Predication:
    return lambda subject: [Declaration(subject)]


grammar.phrase("zero_or_one", "[either] (<numeral> or/and <numeral> | true or false | on or off | yes or no)")
grammar.phrase(
    "clause",
    "(<everything> | each/both | they) <be> [all] (binary/boolean/discrete | <zero_or_one>)"
    " ['(' <zero_or_one> ')']",
    "all/both binary/boolean",
    "(<everything> | each/both) take/takes [the] [values] <zero_or_one>",
    means=[],
)
