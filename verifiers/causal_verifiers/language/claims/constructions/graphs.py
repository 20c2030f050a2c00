"""Assertions about a graph with arrows cut, and about the two graphs of a question that compares them."""

from __future__ import annotations

from causal_verifiers.graph.path import Path
from causal_verifiers.language.claims.claim import Feature, Likeness
from causal_verifiers.language.claims.constructions import on_paths, structure
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Elsewhere, Scene
from causal_verifiers.language.question.constructions import kinship
from causal_verifiers.language.question.constructions.names import one_word
from causal_verifiers.language.question.sentence import NUMBER
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names

Cut = tuple[Names, Names]  # into, and out of

# Cut arrows.

grammar.phrase("the_arrows", "[all] [the] (arrow/arrows/edge/edges) [going/pointing/coming]")
grammar.phrase("are_cut", "cut/removed/deleted/severed/dropped/erased")


@grammar.rule(
    "cut",
    "<the_arrows> into {into:mentions} [and [those | <the_arrows>] (out of | leaving) {out_of:mentions}]",
    "<the_arrows> (out of | leaving) {out_of:mentions} [and [those | <the_arrows>] into {into:mentions}]",
    "{into:mention_alone} 's incoming arrow/arrows/edge/edges",
    "{out_of:mention_alone} 's outgoing arrow/arrows/edge/edges",
)
def cut(into: Names = (), out_of: Names = ()) -> Cut:
    return into, out_of


grammar.same(
    "surgery",
    "[in the graph] with {cut} <are_cut>",
    "(once/after/when {cut} <be>) <are_cut>",
    "(after cutting/removing/deleting/severing | (once/when/if/after <we>) cut/remove/delete/sever) {cut}",
)


@grammar.rule("assertion", "{surgery} [,] {ask:qualified_claim}", "{ask:qualified_claim} {surgery}", cost=-2)
def after_surgery(surgery: Cut, ask: Ask) -> Elsewhere:
    return Elsewhere(ask, *surgery)


# Two graphs.

grammar.phrase("a_graph", "graph/dag/diagram/model")
grammar.table("is_second", {False: "the first <a_graph> | g1/g_1", True: "the second <a_graph> | g2/g_2"})
grammar.same("is_second", "<a_graph> {is_second:graph_number}")


@grammar.scanned("graph_number", *one_word(NUMBER.__eq__))
def graph_number(scene: Scene, start: int, end: int) -> bool:
    number = scene.clause.tokens[start]
    return scene.one_of([number == "2"] if number in ("1", "2") else [])


@grammar.rule(
    "assertion",
    "in {is_second} [, | :] {ask:qualified_claim}",
    "{ask:qualified_claim} [only] in {is_second} [only]",
    "[only] {is_second} {ask:graph_has}",
    cost=-2,
)
def in_one_graph(is_second: bool, ask: Ask) -> Elsewhere:
    return Elsewhere(ask, second=is_second)


grammar.rule("graph_has", "has/contains [the/an <edge_word>] {x:mention} '->' {y:mention}")(kinship.has_edge)
grammar.rule("graph_has", "has/contains <an_edge> between {x:mention} and {y:mention}")(kinship.adjacent)
grammar.rule("graph_has", "has <no_edge> between {x:mention} and {y:mention}")(structure.not_adjacent)


@grammar.rule("graph_has", "has/contains [only] the/a/one v-structure/collider/immorality [: | ,] {path}")
@grammar.rule("claim", "there is a v-structure/immorality [: | ,] {path}")
def has_v_structure(path: Path) -> Ask:
    return on_paths.has_shape(path, "collider")


grammar.table(
    "feature",
    {
        "skeleton": "skeleton/skeletons/adjacencies | pairs of variables",
        "v-structures": "[set of] (v-structure/v-structures/immorality/immoralities | unshielded colliders)",
    },
)
grammar.phrase("the_graphs", "they/both | (both | the [two]) graphs/dags/diagrams/models")
grammar.table(
    "have_same", {True: "have/share/join the same", False: "have different | do not have/share the same"}
)
grammar.table(
    "are_same",
    {
        True: "<be> (the same | identical) | match/matches/agree/coincide",
        False: "<be> (different | not the same) | differ/differs | <do> not match",
    },
)


@grammar.rule(
    "assertion",
    "<the_graphs> {same:have_same} {features:feature} ([,] and [have/share] [the same] {features:feature})*",
    "the/their {features:feature} (and [the] {features:feature})* {same:are_same}",
)
def alike(features: list[Feature], same: bool) -> Likeness:
    return Likeness(tuple(features), same)
