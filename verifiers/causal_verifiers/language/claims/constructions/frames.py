"""The frames of an assertion, into which the question grammar's properties fit."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from causal_verifiers.axioms.structure import Relation
from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.path import Path
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.claims.wording import THE_SET, VARIABLE
from causal_verifiers.language.question.constructions import adjusting, identifying, questions
from causal_verifiers.language.question.constructions.details import Details
from causal_verifiers.language.question.constructions.names import one_word
from causal_verifiers.language.question.constructions.questions import (
    AnyOfThem,
    Property,
    all_of,
    asking,
    has_property,
    lacks_property,
    negation,
    there_is_no,
)
from causal_verifiers.language.question.setting import effect_of
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.adjustment import ValidAdjustment
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import Count, IsAnswer, Not
from causal_verifiers.queries.paths import Paths
from causal_verifiers.queries.roles import WithRole
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Relatives

Listed = Names | tuple[Path, ...]

_WHOLE_LISTS = ("ents", "ants", "ors", "children", "paths", "blanket", "boundary")
_NEARER: dict[str, Relation] = {"ancestors": "parents", "descendants": "children"}


def in_scene(build: Callable[[Scene], Query], *details: Details | None) -> Ask:
    return asking(lambda setting: build(cast(Scene, setting)), *details)


grammar.same("assertion", "{qualified_claim}", "{membership}")


@grammar.scanned("mention", *one_word("it".__eq__))
def pronoun(scene: Scene, start: int, end: int) -> str:
    return scene.one_of(scene.referents)


@grammar.scanned("end", *one_word(frozenset(["treatment", "exposure", "outcome"]).__contains__))
def end_of_the_effect(scene: Scene, start: int, end: int) -> str:
    ends = scene.topic.y if scene.clause.words[start] == "outcome" else scene.topic.x
    return scene.one_of(ends if scene.topic.criterion and len(ends) == 1 else ())


grammar.same("mention", "the {end}", cost=2)
grammar.same("possessor", "{mention} 's")
grammar.scanned("possessor", *one_word("its".__eq__))(pronoun)


@grammar.scanned("asked_subject", *one_word(THE_SET.__eq__))
@grammar.scanned("the_set", *one_word(THE_SET.__eq__))
def the_set(scene: Scene, start: int, end: int) -> Names:
    if not scene.topic.fixes_the_set:
        raise Unreadable("The question has no set.")
    return scene.one_of(scene.sets_in_hand())


@grammar.scanned("mentions", *one_word(frozenset(["they", "them"]).__contains__))
def the_pair(scene: Scene, start: int, end: int) -> Names:
    """The two that were just named, or the two that the question is about."""
    pairs = (scene.referents, scene.topic.x + scene.topic.y)
    if not scene.topic.is_separation or "causes" in scene.clause.words or "cause" in scene.clause.words:
        raise Unreadable("It is not clear who they are.")
    return scene.one_of([pair for pair in pairs if len(pair) == 2])


grammar.keep_words(["they", "them"])
grammar.phrase("detail", "between them | between the two | in the chain | to block", means=[])
grammar.same("claim", "{independence_formula} holds")
grammar.same(
    "mention", "[the] (collider/confounder/fork/instrument | common cause | middle node) {variable}", cost=1
)
grammar.same("conditioning", "with {variables} in <the_set>")
grammar.phrase(
    "conditioning",
    "by default | left alone | to begin with | from the start |"
    " on its own | as it stands | before conditioning/adjusting/adjustment",
    means=(),
)
grammar.phrase(
    "detail",
    "in the stated/actual/real/original <graph_noun>",
    "(as | <be>) given/stated | by assumption | (according to | in/from/per) the"
    " problem/question/premise/premises [statement]",
    means=[],
)
grammar.rule(
    "claim",
    "it is {subject:mentions} that {property:verb}",
    "{subject:asked_subject} <be> both/all/each {property:adjective}",
    "{subject:asked_subject} both/each {property:verb}",
    "{subject:mentions} is what {property:verb}",
    "{subject:mentions} <be> (one/another | a second/further | an observed/unconditioned"
    " | a measured/conditioned)"
    " {property:noun}",
    "(this/that/it) makes {subject:mentions} {property:adjective}",
)(questions.has_property)
grammar.rule(
    "claim",
    "{subject:asked_subject} (never | no longer | fail/fails to) {property:verb}",
    "{subject:asked_subject} <be> no longer {property:adjective}",
    "{subject:asked_subject} is no {property:noun}",
)(lacks_property)


@grammar.rule("claim", "{subject:asked_subject} {holds:would_or_not} ({property:verb} | do)", cost=1)
def would_have_property(subject: Names | Path, holds: bool, property: Property = adjusting.VALID) -> Ask:
    """ "Would" asserts only where the clause itself names the set that it tries."""

    def build(scene: Scene) -> Query:
        query = has_property(subject, property).build(scene)
        is_measured = scene.graph.latent.isdisjoint(query.variables())
        names_a_set = isinstance(query, ValidAdjustment) or (isinstance(query, DSeparated) and query.given)
        if not is_measured or not (scene.states_condition or names_a_set):
            raise Unreadable("It may be about another graph, or about what is not measured.")
        return query if holds else Not(query)

    return in_scene(build, list(property.details))


grammar.table("would_or_not", {True: "would", False: "would not"})
grammar.rule("claim", "no {nominal} (remain/remains | <be> present/left)", "<we> have no {nominal}")(
    there_is_no
)
grammar.rule("claim", "<we> have <some> {nominal}", "<some> {nominal} exists")(questions.there_is)


@grammar.rule(
    "claim", "neither {names:mention} (nor {names:mention})+ ({property:verb} | <be> {property:adjective})"
)
def neither_subject(names: list[str], property: Property) -> Ask:
    return lacks_property(AnyOfThem(tuple(names)), property)


@grammar.rule(
    "claim", "{subject:mentions} <be> {property:adjective} (when assessing/estimating | regarding) {ends}"
)
def when_assessing(subject: Names, property: Property, ends: Details) -> Ask:
    return has_property(subject, property, ends)


grammar.rule(
    "claim",
    "{subject:mentions} , being {property:adjective}",
    "{subject:mentions} '(' <article> {property:noun} ')'",
)(questions.has_property)


@grammar.rule("claim", "(as | being) <article> {property:noun} , {subject:mention_alone} {rest:verb}")
@grammar.rule("claim", "(as | being) <article> {property:noun} , {subject:mention_alone} <be> <unusable>")
def as_one_of_a_kind(subject: Names, property: Property, rest: Property | None = None) -> Ask:
    return has_property(subject, property)


grammar.phrase("unusable", "forbidden/disallowed/excluded | not allowed | off limits | ruled out")


@grammar.rule("claim", "{subject:mentions} , {property:adjective}", cost=4)
def in_apposition(subject: Names, property: Property) -> Ask:
    """As in "M, a descendant of X, is in the set"."""

    def build(scene: Scene) -> Query:
        if scene.clause.words[:3] not in ((VARIABLE, ",", "a"), (VARIABLE, ",", "an")):
            raise Unreadable("It may be a list.")
        return property.holds_of(subject, scene)

    return in_scene(build, list(property.details))


@grammar.rule("claim", "{subject:asked_subject} <be> neither {first:adjective} nor {second:adjective}")
def neither_property(subject: Names, first: Property, second: Property) -> Ask:
    def build(scene: Scene) -> Query:
        scene.add(first.details + second.details)
        return all_of([first.negated().holds_of(subject, scene), second.negated().holds_of(subject, scene)])

    return in_scene(build)


# Lists that claim to be complete.

grammar.same("listed", "{variables}")
grammar.phrase("listed", "none", means=())
grammar.phrase("sole", "only/sole/single/unique/lone/one | one and only")


@grammar.rule("listed", "{paths:the_path} ((, | ; | <and>) {paths:the_path})*")
def listed_paths(paths: list[Path]) -> Listed:
    return tuple(paths)


@grammar.rule(
    "claim",
    "the <sole> [<count>] {nominal} (<be> [:] | :) [just/only] {listed}",
    "the {nominal} <be> just/only/exactly {listed}",
    "there <be> (only/just/exactly <count> | a single) {nominal} (: | , [namely] | -) {listed}",
    "{listed} <be> the <sole> {nominal}",
)
def complete_list(nominal: Property, listed: Listed) -> Ask:
    return in_scene(lambda scene: _all_of_them(nominal, listed, scene), list(nominal.details))


@grammar.rule(
    "claim", "(the | all [the]) [<count>] {nominal} are [:] {listed}", "[the] {nominal} :/= {listed}", cost=1
)
def plain_list(nominal: Property, listed: Listed) -> Ask:
    """The parents "are A and B" leaves none out; the confounders may be those that matter."""

    def build(scene: Scene) -> Query:
        words = scene.clause.words
        plural = any(word.endswith(_WHOLE_LISTS) for word in words)
        labels_a_path = nominal.of_paths and "are" not in words
        if plural and not labels_a_path and isinstance(nominal.find(scene, True), Relatives | Paths):
            return _all_of_them(nominal, listed, scene)
        return _each_of_them(nominal, listed, scene)

    return in_scene(build, list(nominal.details))


@grammar.rule(
    "claim",
    "(the/a/an/one/another | the other/first/second) {nominal} is [:] {listed}",
    "the {nominal} include/includes {listed}",
    "there is (a/an/one/another) {nominal} [: | , [namely]] {listed:listed}",
    cost=2,
)
def partial_list(nominal: Property, listed: Listed) -> Ask:
    return in_scene(lambda scene: _each_of_them(nominal, listed, scene), list(nominal.details))


def _each_of_them(nominal: Property, listed: Listed, scene: Scene) -> Query:
    if not listed or "effect" in scene.clause.words or "result" in scene.clause.words:
        raise Unreadable("It may be about a value.")
    return all_of([nominal.holds_of(item if isinstance(item, Path) else (item,), scene) for item in listed])


def _all_of_them(nominal: Property, listed: Listed, scene: Scene) -> Query:
    paths = [item for item in listed if isinstance(item, Path)]
    if paths and not scene.has("x"):
        scene.add(effect_of(paths[0].nodes[:1], paths[0].nodes[-1:]))
    listing = nominal.find(scene, True)
    if not isinstance(listing, Relatives | WithRole | Paths) or (listed and bool(paths) != nominal.of_paths):
        raise Unreadable("It is not a list that can be complete.")
    if scene.runs_on and scene.one_of([False, True]):
        return _each_of_them(nominal, listed, scene)
    if isinstance(listing, Paths):
        return IsAnswer(_loosely(listing, scene), paths)
    names = sorted(item for item in listed if isinstance(item, str))
    if isinstance(listing, Relatives) and listing.relation in _NEARER:
        names = [name for name in names if name != listing.of]  # some count a variable as its own
        if not {"ancestor", "ancestors", "descendant", "descendants"}.intersection(scene.clause.words):
            listing = scene.one_of([listing, replace(listing, relation=_NEARER[listing.relation])])
    return IsAnswer(listing, names)


def _loosely(listing: Paths, scene: Scene) -> Paths:
    """Where separation is not the question, "the only path" may be the only directed one."""
    if listing.which != "any" or scene.topic.is_separation:
        return listing
    return scene.one_of([listing, replace(listing, which="directed")])


@grammar.rule("claim", "there <be> (only/just/exactly {count} | {count:several}) {nominal}", cost=1)
def counted(count: int, nominal: Property) -> Ask:
    def build(scene: Scene) -> Query:
        listing = nominal.find(scene, True)
        if not isinstance(listing, Paths) or scene.runs_on:
            raise Unreadable("It may count only some.")
        return IsAnswer(Count(_loosely(listing, scene)), int(count))

    return in_scene(build, list(nominal.details))


grammar.table("several", {2: "two", 3: "three", 4: "four"})

# Criteria.

grammar.rule("claim", "<back_doors> [{details}] <be> blocked/closed")(adjusting.back_doors_blocked)
grammar.phrase("bare_adjective", "invalid/insufficient/inadmissible", means=adjusting.VALID.negated())
grammar.rule("claim", "{the_effect} <be> non-identifiable/nonidentifiable/unidentified")(
    identifying.not_identifiable
)


@grammar.rule("claim", "{criterion} (<be> (not <met> | violated) | fails | <do> not hold)")
def criterion_fails(criterion: str) -> Ask:
    return negation(adjusting.criterion_met(criterion))


grammar.phrase("bare_verb", "do/does the job/trick", means=adjusting.VALID)


@grammar.rule("claim", "no adjustment is needed/necessary/required")
@grammar.rule("claim", "(<we> <do> not need | there is no need) to <adjust_for> anything")
def needs_no_adjustment() -> Ask:
    return has_property((), adjusting.VALID)
