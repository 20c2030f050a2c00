"""Premises in notation: chains of arrows, and lists of pairs."""

from dataclasses import replace

from causal_verifiers.graph.path import MIRRORED, Arrow, Path
from causal_verifiers.language.parsing.grammar import Shape
from causal_verifiers.language.question.constructions.noun_phrases import Group
from causal_verifiers.language.question.sentence import grammar, is_symbol
from causal_verifiers.language.question.statements import Link, Statements, joined


def _per_arrow(shape: Shape, start: int, end: int) -> int:
    """A list of edges takes as many as it can."""
    return -sum(map(shape.words[start:end].count, MIRRORED))


grammar.table("arrow", {"->": "'->'", "<-": "'<-'", "<->": "'<->'"})
grammar.same("arrow_end", "{item}")


@grammar.rule(
    "arrow_end",
    "'{' {items:item} ((, | [,] and) {items:item})* '}'",
    "'(' {items:item} (, {items:item})+ ')'",
)
def braced(items: list[Group]) -> Group:
    return Group(tuple(name for item in items for name in item.names))


@grammar.rule("arrow_end", "'{' {names:letter_as_name} {names:letter_as_name}+ '}'", cost=-1)
def braced_letters(names: list[str]) -> Group:
    return Group(tuple(names))


@grammar.rule("arrow_end", "{any_word_as_name}", cost=20)
def any_word(any_word_as_name: str) -> Group:
    return Group((any_word_as_name,))


grammar.phrase(
    "confounding_gloss",
    "'(' [i.e. | meaning] (<a_hidden_cause> | confounded/confounding"
    " | [these/this/both <be>] (bidirected/bi-directed | <two_headed_edge>) | <hidden>) ')'",
)


@grammar.rule("chain", "{ends:arrow_end} ({arrows:arrow} {ends:arrow_end})+")
def chain(ends: list[Group], arrows: list[Arrow]) -> Statements:
    statements: Statements = []
    for before, arrow, after in zip(ends, arrows, ends[1:], strict=False):
        first, second = (after, before) if arrow == "<-" else (before, after)
        statements.append(Link(first.names, second.names, arrow="<->" if arrow == "<->" else "->"))
    return statements + [aside for end in ends for aside in end.asides]


@grammar.rule("chain", "{a:item} '<->' {b:item} <confounding_gloss>", cost=-3)
def glossed(a: Group, b: Group) -> Statements:
    return chain([a, b], ["<->"])


@grammar.rule("chain", "{cause:item} '->' {effects:group}", "{cause:group} '->' {effects:item}", cost=2)
@grammar.rule("chain", "{effects:item} '<-' {cause:group}", cost=2)
def fan(cause: Group, effects: Group) -> Statements:
    return chain([cause, effects], ["->"])


grammar.same("clause", "{chain}", "[<article>] <edge_noun> {chain}", "'(' {chain} ')'")
grammar.same("clause", "(there <be> [also] | we/i [also] have | add) [<article>] [<edge_noun>] {chain}")


@grammar.rule("clause", "there <be> no <edge_noun> {a:item} '->' {b:item}")
def no_arrow(a: Group, b: Group) -> Statements:
    return [Link(a.bare, b.bare, False)]


@grammar.rule("ordered_pair", "'(' {a:item} , {b:item} ')'", "'[' {a:item} , {b:item} ']'")
def ordered_pair(a: Group, b: Group) -> Statements:
    return [Link(a.bare, b.bare)]


@grammar.rule(
    "edge_list",
    "{parts:ordered_pair} ([,] [and] {parts:ordered_pair})*",
    "{parts:chain} ((, | [,] and/plus) {parts:chain})*",
    cost=_per_arrow,
)
def edge_list(parts: list[Statements]) -> Statements:
    return joined(parts)


def _if_all_letters(shape: Shape, start: int, end: int) -> int | None:
    """Only where every name is a letter can a space part two edges: "A->B C->D"."""
    return 5 if all(word in MIRRORED or is_symbol(word) for word in shape.words[start:end]) else None


grammar.rule("clause", "{parts:chain} {parts:chain}+", cost=_if_all_letters)(edge_list)
grammar.same("edge_list", "'[' {edge_list} ']'", "'{' {edge_list} '}'")
grammar.phrase(
    "pair_order",
    "'(' [as] (cause , effect | from , to | parent , child | source , target"
    " | cause '->' effect) [pairs] ')'",
    cost=-9,
)
grammar.phrase(
    "edges_heading",
    "[the] [following/these] [directed/causal] (edges/arrows/arcs | edge list/set)"
    " [<label>] [<pair_order>] [are] [: | =]",
)


@grammar.rule("listed_edges", "<edges_heading> {edge_list}")
def listed_edges(edge_list: Statements) -> Statements:
    return edge_list


grammar.phrase(
    "two_headed_edges",
    "[the] [following/these] bi-directed/bidirected/two-headed edges/arrows/arcs/pairs [are] [: | =]",
)


@grammar.rule("listed_edges", "<two_headed_edges> {edge_list}")
def listed_two_headed_edges(edge_list: Statements) -> Statements:
    return [replace(link, arrow="<->") if isinstance(link, Link) else link for link in edge_list]


grammar.same(
    "listed_edges",
    "{listed_edges:headed_edges} [,] (where/with (each pair | pairs) [is/are/being/reads/means]"
    " [written/given] [as] <pair_order> | <pair_order>)",
)
grammar.rule("headed_edges", "<edges_heading> {edge_list}")(listed_edges)
grammar.phrase(
    "clause",
    "(each pair/tuple | [the] pairs/tuples) (<be> | reads/means) [written/given] [as] <pair_order>",
    means=[],
)
grammar.phrase("listed_edges", "(<edges_heading> | <two_headed_edges>) (none | '[' ']' | '{' '}')", means=[])
grammar.same("clause", "{listed_edges}")
grammar.rule(
    "clause",
    "'[' {parts:ordered_pair} (, {parts:ordered_pair})* ']'",
    "{parts:ordered_pair} (, {parts:ordered_pair})+",
    cost=2,
)(edge_list)


@grammar.rule("path", "{nodes:mention} ({arrows:arrow} {nodes:mention})+")
def path(nodes: list[str], arrows: list[Arrow]) -> Path:
    return Path(tuple(nodes), tuple(arrows))


grammar.same("the_path", "[the] [back-door/directed/causal] [path/trail/route] {path}")
