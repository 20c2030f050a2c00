"""Questions about what causes what: edges, directed paths, relatives and triples."""

from typing import Any

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.path import Path
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.details import fixed
from causal_verifiers.language.question.constructions.noun_phrases import Alone
from causal_verifiers.language.question.constructions.open_questions import find_all, how_many
from causal_verifiers.language.question.constructions.questions import (
    AnyOfThem,
    Property,
    all_of,
    asking,
    asking_for,
    has_property,
    negation,
    there_is,
)
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting, one
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.avoiding import CausesAvoiding
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import AnyOf, Includes, IsAnswer, Not
from causal_verifiers.queries.roles import HasRole
from causal_verifiers.queries.structure import Acyclic, Causes, Joined, Relatives, Triples

_RELATIVES = {
    ("any", False): "ancestors",
    ("direct", False): "parents",
    ("any", True): "descendants",
    ("direct", True): "children",
}


def causes_only_through(x: str, y: str, mediators: Names) -> Query:
    return all_of([Causes(x, y), Not(CausesAvoiding(x, y, mediators))])


def causing(others: Names | AnyOfThem, passive: bool, route: str | None = None) -> Property:
    """Causing `others` or, if passive, being caused by them."""
    names = others.names if isinstance(others, AnyOfThem) else others

    def test(subject: Names, setting: Setting) -> Query:
        how = setting.take("route", "any")
        pairs = [(other, name) if passive else (name, other) for name in subject for other in names]
        if isinstance(subject, Alone):
            raise Unreadable('Ask "Is A the only cause of B?" or "Does A cause B?"')
        if not pairs:
            raise Unreadable("It names no variable to ask about.")
        if how == "any" and len(pairs) == 1:
            if setting.has("avoiding"):
                return CausesAvoiding(*pairs[0], setting.take("avoiding"))
            if setting.has("only_through"):
                return causes_only_through(*pairs[0], setting.take("only_through"))
        if setting.has("by"):
            return all_of([HasRole(via, "mediator", *pair) for via in setting.take("by") for pair in pairs])
        queries: list[Query] = [Causes(x, y, how) for x, y in pairs]
        return AnyOf(tuple(queries)) if isinstance(others, AnyOfThem) else all_of(queries)

    def search(setting: Setting, every: bool) -> Query:
        relation: Any = _RELATIVES.get((setting.take("route", "any"), passive))
        if not relation:
            raise Unreadable(
                "It asks for indirect causes or effects, which can only be checked one at a time."
            )
        return Relatives(one(names), relation)

    return Property(test, search).qualified(fixed("route", route) if route else None)


grammar.same("asked_object", "{mentions}")
grammar.rule("asked_object", "{names:either_mention}")(AnyOfThem)
grammar.table(
    "route_adjective",
    {
        "direct": "direct/immediate/unmediated",
        "indirect": "indirect",
        "any": "direct or indirect | '(' direct or indirect ')' | total/overall",
    },
)
grammar.phrase("direct_word", "direct", means="direct")
grammar.phrase("affect", lexicon.finite(lexicon.AFFECTING), "act/acts/feed/feeds")


@grammar.rule("bare_verb", "<affect> [{route} [on/into/to]] {others:asked_object}")
@grammar.rule("bare_verb", f"end/ends up ({lexicon.gerunds(lexicon.AFFECTING)}) {{others:asked_object}}")
@grammar.rule(
    "bare_verb",
    "(<have> | exert/exerts) [a/an/any/some] [{route:route_adjective}] [causal] <effect_noun> on/over"
    " {others:asked_object}",
    "make/makes a/any difference to {others:asked_object}",
    "(lead/leads/contribute/contributes/point/points) {route} to {others:asked_object}",
)
@grammar.rule(
    "noun",
    "[{route:route_adjective}] [causal] cause/causes/driver/drivers/determinant/determinants of/for"
    " {others:asked_object}",
)
def causes(others: Names | AnyOfThem, route: str | None = None) -> Property:
    return causing(others, False, route)


@grammar.rule("bare_verb", "point/points to/into/at {others:asked_object}", cost=-2)
def points_to(others: Names | AnyOfThem) -> Property:
    return causing(others, False, "direct")


@grammar.rule("bare_adjective", "pointed to/into/at by {others:asked_object}", cost=-2)
def pointed_to(others: Names | AnyOfThem) -> Property:
    return causing(others, True, "direct")


@grammar.rule("bare_adjective", "exogenous")
def exogenous() -> Property:
    def test(subject: Names, setting: Setting) -> Query:
        if setting.graph.bidirected or setting.graph.latent:
            raise Unreadable('With hidden causes, "exogenous" has several meanings. Ask for its parents.')
        return IsAnswer(Relatives(one(subject), "parents"), [])

    return Property(test)


@grammar.rule("polar", "is {path} a/an (v-structure | immorality | unshielded collider)", cost=-5)
def is_v_structure(path: Path) -> Ask:
    if path.arrows != ("->", "<-"):
        raise Unreadable('A v-structure is written "A -> B <- C".')
    a, middle, b = path.nodes
    return asking_for(all_of([Causes(a, middle, "direct"), Causes(b, middle, "direct"), Not(Joined(a, b))]))


@grammar.rule("bare_adjective", "[causally] unaffected/uninfluenced by {cause:mention}")
def unaffected(cause: str) -> Property:
    return Property(
        lambda subject, setting: all_of([Not(Causes(cause, name)) for name in subject or (one(subject),)])
    )


@grammar.rule(
    "bare_adjective",
    f"({lexicon.participles(lexicon.AFFECTING)}) [[,] {{route}} [,]] by {{others:asked_object}}",
)
@grammar.rule(
    "bare_verb",
    "(result/results/stem/stems/arise/arises [{route}] from | respond/responds [{route}] to)"
    " {others:asked_object}",
)
@grammar.rule(
    "bare_verb", "(causally depend/depends | depend/depends causally) on {others:asked_object}", cost=-1
)
@grammar.rule(
    "noun",
    "[{route:route_adjective}] effect/effects/consequence/consequences/result of {others:asked_object}",
    cost=1,
)
def is_caused_by(others: Names | AnyOfThem, route: str | None = None) -> Property:
    return causing(others, True, route)


grammar.table(
    "kinship",
    {
        (False, "direct"): "[direct] parent/parents [node/nodes] | direct/immediate cause/causes",
        (False, "any"): "[causal] ancestor/ancestors [node/nodes] | cause/causes",
        (True, "direct"): "[direct] child/children [node/nodes] | direct/immediate effect/effects",
        (True, "any"): "[causal] descendant/descendants/descendent/descendents [node/nodes] | effect/effects",
    },
)
grammar.table("stream", {(False, "any"): "[causally] upstream", (True, "any"): "[causally] downstream"})


@grammar.rule("noun", "{kinship} of {others:asked_object}", "{others:mention_alone} 's {kinship}", cost=-1)
@grammar.rule("listed_noun", "{kinship} of {others:asked_object}")
@grammar.rule("bare_adjective", "{kinship:stream} of/from {others:asked_object}")
def kin_of(kinship: tuple[bool, str], others: Names | AnyOfThem) -> Property:
    return causing(others, *kinship)


@grammar.rule("noun", "non-descendant/non-descendants/nondescendant/nondescendants of {others:mention_alone}")
def non_descendant(others: Names) -> Property:
    return causing(others, True, "any").negated()


@grammar.rule("bare_adjective", "reachable from {others:asked_object} [by/along/via a directed path]")
def reachable(others: Names | AnyOfThem) -> Property:
    return causing(others, True)


@grammar.rule(
    "bare_verb",
    "reach/reaches {others:asked_object} [by/along/via/through a directed path | [by] following the arrows]",
)
@grammar.rule("bare_adjective", "responsible for {others:asked_object}")
@grammar.rule("bare_verb", "have/has a directed/causal path to {others:asked_object}")
def reaches(others: Names | AnyOfThem) -> Property:
    return causing(others, False)


@grammar.rule("bare_verb", "cause/causes something else which/that causes {others:asked_object}")
def causes_through_something(others: Names | AnyOfThem) -> Property:
    return causing(others, False, "indirect")


@grammar.rule("noun", "cause of/for {others:asked_object} [,] but not a direct one/cause")
def causes_but_not_directly(others: Names | AnyOfThem) -> Property:
    return causing(others, False, "only_indirect")


@grammar.rule(
    "claim",
    "{subject:mentions} <have> no [{route:route_adjective}] [causal] <effect_noun> on {others:mentions}",
)
def has_no_effect(subject: Names, others: Names, route: str | None = None) -> Ask:
    return negation(has_property(subject, causes(others, route)))


@grammar.rule("polar", "<do> {others:mention_alone} have [<some>] {kinship}")
def has_kin(others: Names, kinship: tuple[bool, str]) -> Ask:
    return there_is(kin_of(kinship, others))


@grammar.rule("polar", "<do> the {property:listed_noun} include/contain {subject:mentions}")
def includes(property: Property, subject: Names) -> Ask:
    return asking(lambda setting: Includes(property.find(setting, True), subject), property.details)


@grammar.rule(
    "polar",
    "<do> {others:mention_alone} have {subject:mentions} (as [a/an/its | one of its] | among its) {kinship}",
)
def has_as_kin(others: Names, subject: Names, kinship: tuple[bool, str]) -> Ask:
    return has_property(subject, kin_of(kinship, others))


@grammar.rule("polar", "<be> {name:mention_alone} (a/an {kinship} of itself | its own {kinship})")
def own_kin(name: Names, kinship: tuple[bool, str]) -> Ask:
    return has_property(name, kin_of(kinship, name))


@grammar.rule("polar", "(<do> | can) {name:mention_alone} [{route}] <affect> itself")
def affects_itself(name: Names, route: str | None = None) -> Ask:
    return has_property(name, causes(name, route))


@grammar.rule("open_question", "how many {kinship} <do> {others:mention_alone} have")
def how_many_kin(others: Names, kinship: tuple[bool, str]) -> Ask:
    return how_many(kin_of(kinship, others))


@grammar.rule("noun", "<thing> [that/which] {others:mention_alone} [{route}] <affect>")
def affected_by(others: Names, route: str | None = None) -> Property:
    return causing(others, True, route)


@grammar.rule("open_question", "what/which [<thing>] <do> {others:mention_alone} [{route}] <affect>")
def what_does_it_affect(others: Names, route: str | None = None) -> Ask:
    return find_all(affected_by(others, route))


@grammar.rule(
    "polar",
    "(<do> | will/would/can) (changing/manipulating/altering/setting | intervening on | an intervention on"
    " | a change in)"
    " {x:mentions} [{route}] <affect> {y:mentions}",
    "(will/would/does) {y:mentions} change if <we> (change/changed/manipulate/manipulated"
    " | intervene/intervened on)"
    " {x:mentions}",
    "if <we> (change/changed/manipulate/manipulated | intervene/intervened on) {x:mentions} [,]"
    " will/would/does"
    " {y:mentions} change",
    "<be> there [a/an/any] [{route:route_adjective}] [causal] <effect_noun> of/from {x:mentions} on/to"
    " {y:mentions}",
)
@grammar.rule(
    "polar",
    "can <we> (get/go from {x:mentions} to {y:mentions} | reach {y:mentions} from {x:mentions})"
    " ([by] following | along) (the arrows | directed edges | a directed path)",
    "<be> there [a/an/any] [{route:route_adjective}] causal link/connection/relationship from {x:mentions}"
    " to {y:mentions}",
    "<be> there a/any way for {x:mentions} to <affect> {y:mentions}",
    "is the effect of {x:mentions} on {y:mentions} [[at least] partly | a] {route:direct_word} [one/effect]",
)
def changing_affects(x: Names, y: Names, route: str | None = None) -> Ask:
    return has_property(x, causes(y, route))


@grammar.rule(
    "polar",
    "(<be> there | <do> the/this <graph_noun> have/contain/include) (<some> | the) <edge_word>"
    " (from {x:mention} to/into"
    " | {x:mention} '->') {y:mention}",
)
@grammar.rule(
    "polar",
    "<do> {x:mention} have <some> <edge_word> to/into {y:mention}",
    "<be> {x:mention} '->' {y:mention} an edge",
)
@grammar.rule("polar", "(<do> the/an <edge_word> (from {x:mention} to | {x:mention} '->') {y:mention} exist)")
@grammar.rule(
    "claim", "there <be> <some> <edge_word> from {x:mention} to {y:mention}", "{x:mention} '->' {y:mention}"
)
def has_edge(x: str, y: str) -> Ask:
    return asking_for(Causes(x, y, "direct"))


grammar.phrase(
    "edge_word",
    "[direct/directed/causal]* (edge/arrow/arc) [pointing/going/running] [directly]",
    "direct [causal] link/connection/path/relationship",
)


@grammar.rule("polar", "<be> there <some> <edge_word> between {x:mention} and {y:mention}")
@grammar.rule("polar", "<be> {x:mention} (and {y:mention} <adjacent> | <adjacent> to/with {y:mention})")
def adjacent(x: str, y: str) -> Ask:
    return asking_for(Joined(x, y))


grammar.phrase(
    "adjacent", "adjacent/neighbours/neighbors | directly connected/linked | joined/connected by an edge"
)


@grammar.rule("polar", "<be> there <two_headed_edge> between {x:mention} and {y:mention}")
def joined_by_hidden_cause(x: str, y: str) -> Ask:
    return asking_for(Joined(x, y, "bidirected"))


def listing(query: Query, whole: bool = False) -> Property:
    """Being among the things that a query lists or, if `whole`, being all of them."""

    def test(subject: Names, setting: Setting) -> Query:
        return IsAnswer(query, sorted(subject)) if whole else Includes(query, subject)

    return Property(test, lambda setting, every: query)


@grammar.rule("listed_noun", "markov blanket/boundary of/for {mention}")
@grammar.rule("noun", "markov blanket/boundary of/for {mention}", "{mention} 's markov blanket")
def markov_blanket(mention: str) -> Property:
    return listing(Relatives(mention, "markov_blanket"), whole=True)


@grammar.rule(
    "bare_adjective",
    "(in | part of | a member of) (the markov blanket of {mention} | {mention} 's markov blanket)",
)
def in_markov_blanket(mention: str) -> Property:
    return listing(Relatives(mention, "markov_blanket"))


@grammar.rule("noun", "only/sole {kinship} of {others:mention_alone}")
def only_kin(kinship: tuple[bool, str], others: Names) -> Property:
    def test(subject: Names, setting: Setting) -> Query:
        passive, route = kinship
        if route == "any" and setting.choices.suspect('"only" may be about direct causes and effects'):
            route = "direct"
        relation: Any = _RELATIVES[route, passive]
        return IsAnswer(Relatives(one(others), relation), sorted(subject))

    return Property(test)


@grammar.rule("noun", "neighbour/neighbours/neighbor/neighbors of {mention}")
def neighbour(mention: str) -> Property:
    return listing(Relatives(mention, "neighbours"))


grammar.table(
    "triple",
    {
        "chain": "chain/chains",
        "fork": "fork/forks",
        "v_structure": "v-structure/v-structures/immorality/immoralities | unshielded collider/colliders",
    },
)


@grammar.rule("noun", "{triple}")
def triple(triple: Any) -> Property:
    return listing(Triples(triple))


grammar.phrase(
    "polar",
    "<be> (the/this <graph_noun> | this/it) (acyclic | a [valid] dag)",
    means=asking_for(Acyclic()),
)
grammar.phrase(
    "polar",
    "(<be> there | <do> the/this <graph_noun> have/contain) <some> [directed/feedback]"
    " cycle/cycles/loop/loops",
    means=asking_for(Not(Acyclic())),
)
