"""Premises that state, deny or doubt edges in words.

A `predicate` is a verb phrase, and means a function of its subject. A `clause` means statements.
"""

from dataclasses import replace

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import Shape
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.noun_phrases import (
    Group,
    Predication,
    next_verb_is_plural,
)
from causal_verifiers.language.question.sentence import grammar, is_plural
from causal_verifiers.language.question.setting import one, two
from causal_verifiers.language.question.statements import (
    ANONYMOUS,
    Link,
    Requirement,
    Route,
    Statements,
    joined,
)
from causal_verifiers.queries.base import Names
from causal_verifiers.queries.composite import IsAnswer
from causal_verifiers.queries.structure import Relatives

grammar.phrase("be", "is/are/was/were")
grammar.phrase("do", "do/does/did")
grammar.phrase("have", "has/have/had")
grammar.phrase(
    "adverb",
    "also/then/both/each/all/jointly/together/independently/separately/itself/themselves/further/too",
    "directly/causally/strongly/weakly/slightly/greatly/heavily/significantly/substantially/clearly",
    "positively/negatively/adversely/partly/partially/largely/mainly/definitely/certainly/really/still",
    "subsequently/additionally/likewise/similarly/always/often/usually/typically/generally/sometimes",
    "[,] in turn [,] | in part | in addition",
)
grammar.phrase("trailing_adverb", "directly/too/also/causally/strongly/alike", "as well", "in turn")
grammar.phrase(
    "effect_adjective",
    "direct/causal/strong/weak/small/large/big/major/positive/negative/significant/real/immediate/main/key",
    "protective/harmful/beneficial/known/important",
)
grammar.phrase("effect_noun", "effect/effects/influence/impact/bearing")
grammar.phrase("cause_of", "cause/causes/parent/parents/driver/drivers/determinant/determinants/source")
grammar.phrase("effect_of", "effect/effects/child/children/consequence/consequences/result/results/function")
grammar.phrase("edge_noun", "[direct/directed/causal]* edge/edges/arrow/arrows/arc/arcs/link/links")

# Verbs, by whether their subject is the effect.
grammar.phrase(
    "link_verb",
    lexicon.finite(lexicon.CAUSAL_VERBS),
    "act/acts/feed/feeds/lead/leads/point/points/contribute/contributes directly on/upon/to/into",
    "<have> [a/an/some | its/their own] <effect_adjective>* <effect_noun> on/upon/over",
    "exert/exerts [a/an] <effect_adjective>* <effect_noun> on",
    "<have> [a/an] <edge_noun> [pointing/going] to/into",
    "<be> <adverb>* [a/an/the | one of the | among the] [common/shared] <effect_adjective>* <cause_of> of",
    "<be> <adverb>* (a risk factor for | responsible for | [an] input/inputs to)",
    f"<be> known to ({lexicon.finite(lexicon.CAUSAL_VERBS)})",
    "help/helps [to] determine/drive/shape/cause/prevent/reduce",
    "play/plays a [direct/causal] role/part in",
    means=False,
)
grammar.phrase(
    "link_verb",
    f"<be> <adverb>* ({lexicon.participles(lexicon.CAUSAL_VERBS)}) [<adverb>] by",
    lexicon.finite(lexicon.DEPENDING),
    "depend/depends/result/results/stem/stems/arise/arises/follow/follows <adverb> on/upon/from",
    "<be> <adverb>* [a/an/the] [common/shared/joint] <effect_adjective>* <effect_of> of",
    "<be> <adverb>* due to",
    "<have> [the] [direct] parent/parents/cause/causes [:]",
    means=True,
)
grammar.phrase("link_verb", "<have> [the] child/children [:]", means=False)


def link(subject: Names, others: Names, passive: bool, present: bool | None = True) -> Link:
    causes, effects = (others, subject) if passive else (subject, others)
    return Link(causes, effects, present, passive=passive)


def only(subject: Names, others: Names, passive: bool) -> Statements:
    relation = "parents" if passive else "children"
    return [Requirement(IsAnswer(Relatives(name, relation), sorted(others))) for name in subject]  # type: ignore[arg-type]


def _attaches_to_last(shape: Shape, start: int, end: int) -> int:
    plural_verb = next_verb_is_plural(shape.words, start)
    return 4 if plural_verb and not is_plural(shape.words[start - 1]) else 0


def _attaches_to_all(shape: Shape, start: int, end: int) -> int:
    return 0 if next_verb_is_plural(shape.words, start) else 4


@grammar.rule("relative", "[,] which/that/who {predicates:close_predicates}", cost=_attaches_to_last)
def about_the_last(predicates: Predication) -> Predication:
    return lambda names: predicates(names[-1:])


grammar.same("relative", "[,] which/that/who {close_predicates}", cost=_attaches_to_all)
grammar.same("relative", ", [and] (both/each/all of which/these/them | these/they) {close_predicates}")
grammar.same("relative", "[,] and both {close_predicates}", cost=1)


@grammar.rule(
    "predicate",
    "<adverb>* [<do>] {link_verb} [:] {object} (<more> {more:group})* [<trailing_adverb>] [{denial}]"
    " [{relative}]",
)
def links(
    link_verb: bool,
    object: Group,
    more: list[Group],
    denial: Group | None = None,
    relative: Predication | None = None,
) -> Predication:
    others = object.names + tuple(name for group in more for name in group.names)
    asides = [aside for group in (object, *more) for aside in group.asides]
    after = relative(others) if relative else []

    def about(subject: Names) -> Statements:
        denied = [link(subject, denial.names, link_verb, present=False)] if denial else []
        return [link(subject, others, link_verb), *asides, *denied, *after]

    return about


grammar.phrase("more", "[,] and [also] to/on/by/from/of/into", "[,] and , directly ,")
grammar.same("denial", "[,] (but not | and not | rather than | though not | instead of) [by/on/to] {group}")
grammar.same("denial", ", not [by/on/to] {group}")


@grammar.rule(
    "predicate", "<adverb>* {link_verb} not only {first:group} [,] but [also] [, directly ,] {second:group}"
)
def links_to_both(link_verb: bool, first: Group, second: Group) -> Predication:
    return links(link_verb, first, [second])


@grammar.rule(
    "predicate",
    "only {link_verb} {object}",
    "{link_verb} (only/solely/just/exclusively {object} | {object} (only/alone | [,] and nothing else))",
)
def links_only(link_verb: bool, object: Group) -> Predication:
    return lambda subject: [
        link(subject, object.names, link_verb),
        *object.asides,
        *only(subject, object.names, link_verb),
    ]


@grammar.rule(
    "predicate",
    f"<be> [only/solely/entirely] ({lexicon.participles(lexicon.AFFECTING)}) [only/solely/entirely] by"
    f" {{object}}",
    "[only] depend/depends [only/solely/entirely] on {object}",
    cost=1,
)
def caused_only_by(object: Group) -> Predication:
    return links_only(True, object)


@grammar.rule("predicate", "<be> the only/sole [direct] <cause_of> of {object}")
def only_cause_of(object: Group) -> Predication:
    return lambda subject: links_only(True, Group(subject, object.asides))(object.names)


@grammar.rule("predicate", "{link_verb} {group} [,] respectively")
def links_respectively(link_verb: bool, group: Group) -> Predication:
    def about(subject: Names) -> Statements:
        if len(subject) != len(group.names):
            raise Unreadable('"Respectively" needs two lists of one length.')
        pairs = zip(subject, group.names, strict=True)
        return [*(link((a,), (b,), link_verb) for a, b in pairs), *group.asides]

    return about


# Denial and doubt.

grammar.table("manner", {True: "directly", False: "causally | itself | actually | really"})
grammar.same("denied", "{object}", "{either_group}")


@grammar.rule(
    "predicate",
    "(<do> not | can not | never) [{manner}] {link_verb} {denied} [{manner} | at all | either]",
    "[{manner}] {link_verb} {denied:neither_group} [{manner}]",
)
def does_not(link_verb: bool, denied: Group, manner: bool = False) -> Predication:
    return lambda subject: [
        replace(link(subject, denied.names, link_verb, False), direct=manner),
        *denied.asides,
    ]


@grammar.rule(
    "predicate",
    "(<have> no | <do> not have any) [{direct}] [causal] <effect_noun> [whatsoever | at all] on {denied}"
    " [at all]",
    "<be> not [a/an] [{direct}] cause/causes of {denied}",
    "(<have> no | <do> not have an/any/a) {direct:edge_as_direct} to/into {denied}",
    "<be> not [a] {direct:parent_as_direct} of {denied}",
)
def has_no_effect(denied: Group, direct: bool = False) -> Predication:
    return does_not(False, denied, direct)


@grammar.rule(
    "predicate",
    f"<be> not [{{manner}}] ({lexicon.participles(lexicon.CAUSAL_VERBS)}) [{{manner}}] by {{denied}}",
    "<be> unaffected by {denied}",
)
def is_not_caused(denied: Group, manner: bool = False) -> Predication:
    return does_not(True, denied, manner)


grammar.phrase("direct", "direct", means=True)
grammar.phrase("edge_as_direct", "<edge_noun>", means=True)
grammar.phrase("parent_as_direct", "parent/parents", means=True)


@grammar.rule("clause", "{neither_group} {predicate}")
def neither_does(neither_group: Group, predicate: Predication) -> Statements:
    return [*with_presence(predicate(neither_group.names), False), *neither_group.asides]


@grammar.rule("clause", "{subject} {predicate} [,] [and] neither/nor <do> {other:group}")
def nor_does(subject: Group, predicate: Predication, other: Group) -> Statements:
    return [*predicate(subject.names + other.names), *subject.asides, *other.asides]


@grammar.rule("clause", "{subject} {link_verb} {object} [,] (and so <do> | as <do>) {other:group}")
def so_does(subject: Group, link_verb: bool, object: Group, other: Group) -> Statements:
    return [*links(link_verb, object, [])(subject.names + other.names), *subject.asides, *other.asides]


def with_presence(statements: Statements, present: bool | None) -> Statements:
    """The same edges, denied or put in doubt."""
    if len(statements) != 1 or not isinstance(statements[0], Link) or not statements[0].present:
        raise Unreadable("It is not clear which edge is denied or in doubt.")
    return [replace(statements[0], present=present)]


@grammar.rule(
    "predicate",
    "(may/might/could [or may/might not] | possibly/perhaps/maybe/probably) {predicate}"
    " [, or it may/might not]",
)
def may(predicate: Predication) -> Predication:
    return lambda subject: with_presence(predicate(subject), None)


@grammar.rule(
    "clause",
    "(we/i (do not know | am/are not sure | am/are unsure) | nobody knows"
    " | it is (unknown/unclear/uncertain | not known/clear)) whether/if {clause} [or not]",
    "(maybe/perhaps/possibly | it is possible that) {clause}",
)
def doubted(clause: Statements) -> Statements:
    return with_presence(clause, None)


@grammar.rule("clause", "it is (not the case | not true | false) that {clause}")
def denied(clause: Statements) -> Statements:
    return with_presence(clause, False)


@grammar.rule("predicate", "<have> no [direct] {relation:kin} [at all | of its own]")
def has_none(relation: bool) -> Predication:
    return lambda subject: only(subject, (), relation)


grammar.table(
    "kin",
    {
        True: "cause/causes/parent/parents | incoming <edge_noun>",
        False: "effect/effects/children | outgoing <edge_noun>",
    },
)


@grammar.rule("predicate", "<be> (exogenous/randomised/randomized | randomly assigned | a root [node])")
def is_exogenous() -> Predication:
    return has_none(True)


@grammar.rule("predicate", "affect/affects/cause/causes/influence/influences nothing")
def affects_nothing() -> Predication:
    return has_none(False)


@grammar.rule(
    "predicate",
    "<be> [completely] (isolated/unconnected/disconnected | an isolated <thing>)",
    "<be> (unrelated/unconnected to | not connected to) (anything/everything [else] | the rest)",
    "<have> no <edge_noun> [at all]",
)
def is_isolated() -> Predication:
    return lambda subject: [Requirement(IsAnswer(Relatives(name, "neighbours"), [])) for name in subject]


# Routes and roles.

grammar.phrase("through", "through/via | by way of | by affecting/changing/influencing")
grammar.phrase("exclusively", "only/solely/entirely/exclusively/fully/completely/wholly")


def mediation(causes: Names, mediators: Names, effects: Names, direct: bool | None) -> Statements:
    routes: Statements = [Route(cause, mediator, "add") for cause in causes for mediator in mediators]
    routes += (Route(mediator, effect, "add") for mediator in mediators for effect in effects)
    return routes if direct is None else [*routes, Link(causes, effects, direct)]


grammar.table(
    "also_direct",
    {True: "[both] directly and [also] [indirectly]", False: "[indirectly] <exclusively> [indirectly]"},
)


@grammar.rule(
    "predicate",
    "<adverb>* [indirectly] {link_verb} {object} [,] [{also_direct} | indirectly] [,] <through>"
    " {mediators:group}",
    "{also_direct} {link_verb} {object} <through> {mediators:group}",
    "{link_verb} {object} [both] [indirectly] <through> {mediators:group} {also_direct:and_directly}",
)
def through(link_verb: bool, object: Group, mediators: Group, also_direct: bool | None = None) -> Predication:
    def about(subject: Names) -> Statements:
        ends = link(subject, object.names, link_verb)
        routes = mediation(ends.causes, mediators.names, ends.effects, also_direct)
        return [*routes, *object.asides, *mediators.asides]

    return about


grammar.phrase("and_directly", "[,] (and [also] | as well as) directly", means=True)


@grammar.rule("predicate", "indirectly {link_verb} {object}", "{link_verb} {object} indirectly")
def indirectly(link_verb: bool, object: Group) -> Predication:
    def about(subject: Names) -> Statements:
        ends = link(subject, object.names, link_verb)
        return [Route(cause, effect, "refuse") for cause in ends.causes for effect in ends.effects]

    return about


@grammar.rule(
    "stated_effect",
    "the [causal/total] effect/influence/impact of {x:group} on {y:group}",
    "the [causal] relationship/link/path/relation/association (between {x:item} and | from {x:item} to)"
    " {y:item}",
    "between {x:item} and {y:item}",
)
def stated_effect(x: Group, y: Group) -> tuple[Names, Names]:
    return x.names, y.names


grammar.table("completeness", {False: "<exclusively> | full/complete/sole", True: "partly/partially/partial"})


@grammar.rule(
    "predicate",
    "[{completeness}] mediate/mediates {stated_effect}",
    "<be> [a/the] [{completeness}] mediator/mediators [of/in/for/on] {stated_effect}",
)
def mediates(stated_effect: tuple[Names, Names], completeness: bool | None = None) -> Predication:
    return lambda subject: mediation(stated_effect[0], subject, stated_effect[1], completeness)


@grammar.rule(
    "clause",
    "{stated_effect} (is [{completeness}] mediated by | runs/goes/passes [{completeness}] through) {group}",
)
def is_mediated(
    stated_effect: tuple[Names, Names], group: Group, completeness: bool | None = None
) -> Statements:
    return [*mediates(stated_effect, completeness)(group.names), *group.asides]


grammar.phrase("confounds", "confound/confounds", "<be> [a/the] confounder/confounders of/for/between/in")


@grammar.rule("predicate", "<adverb>* <confounds> {object}")
def confounds(object: Group) -> Predication:
    return lambda subject: [Link(subject, two(object.names)), *object.asides]


@grammar.rule("predicate", "<adverb>* <confounds> {stated_effect}", cost=-1)
def confounds_effect(stated_effect: tuple[Names, Names]) -> Predication:
    x, y = stated_effect
    return lambda subject: [Link(subject, x + y), Route(one(x), one(y), "doubt")]


@grammar.rule("predicate", "<be> a collider of/for/between {object}")
def is_collider(object: Group) -> Predication:
    return lambda subject: [link(subject, two(object.names), passive=True), *object.asides]


# Hidden common causes.

grammar.phrase("a_hidden_cause", "[a/an/some/one] <hidden_adjective> [shared/common] <cause_noun>")
grammar.phrase("a_hidden_cause", "[a] common/shared <hidden_adjective> <cause_noun>")
grammar.phrase("a_hidden_cause", "a <cause_noun> that <be> <hidden>")
grammar.phrase(
    "two_headed_edge",
    "[a] (bidirected/bi-directed/bidirectional/two-headed/double-headed) <edge_noun>",
)
grammar.phrase(
    "are_confounded",
    "<adverb>* share/shares/have/has <a_hidden_cause> [in common]",
    "<be> <adverb>* confounded [by <a_hidden_cause>]",
    "<be> <adverb>* joined/linked/connected by (<two_headed_edge> | <a_hidden_cause>)",
    cost=-3,
)


@grammar.rule("predicate", "<are_confounded>")
def share_hidden_cause() -> Predication:
    return lambda subject: [Link((ANONYMOUS,), subject)]


@grammar.rule("predicate", "<are_confounded> with {object}")
def share_hidden_cause_with(object: Group) -> Predication:
    return lambda subject: [Link(subject, object.names, arrow="<->")]


@grammar.rule(
    "predicate", "<adverb>* share/have/has [a/an/the] common/shared cause/parent [, | : | in | namely] {item}"
)
def share_cause(item: Group) -> Predication:
    return links(True, item, [])


@grammar.rule("pair", "{a:item} and {b:item}", "'(' {a:item} , {b:item} ')'")
def pair(a: Group, b: Group) -> Names:
    return a.names + b.names


@grammar.rule(
    "clause",
    "[there (<be> | exist/exists) [also]] (<a_hidden_cause> | <two_headed_edge>) [exists/exist]"
    " (between/of/for/affecting/linking/joining/connecting | that affects/affect) [:] [both] {pairs:pair}"
    " ((, [and] | [,] and between) {pairs:pair})*",
    "<two_headed_edge> joins/links/connects {pairs:pair} (, {pairs:pair})*",
    cost=-3,
)
def hidden_causes_between(pairs: list[Names]) -> Statements:
    return [Link(names[:1], names[1:], arrow="<->") for names in pairs]


@grammar.rule("clause", "there <be> no (<a_hidden_cause> | confounding) between/of {pair}", cost=-3)
def no_hidden_cause(pair: Names) -> Statements:
    return [Link(pair[:1], pair[1:], False, "<->")]


# Clauses.


@grammar.rule("predicate", "<adverb>* {link_verb} (each other | one another)")
def each_other(link_verb: bool) -> Predication:
    return lambda subject: [Link((a,), (b,)) for a in subject for b in subject if a != b]


@grammar.rule("predicate", "<do> not [directly] <link_verb> (each other | one another) [directly]")
def not_each_other() -> Predication:
    return lambda subject: [Link((a,), (b,), False) for a in subject for b in subject if a != b]


grammar.same("predicates", "{predicate}")
grammar.same("close_predicates", "{predicate}")


@grammar.rule("predicates", "{parts:predicate} ((, | [,] and/but/yet) {parts:predicate})+")
@grammar.rule("close_predicates", "{parts:predicate} (and {parts:predicate})+", cost=-1)
def coordinated(parts: list[Predication]) -> Predication:
    return lambda subject: joined([part(subject) for part in parts])


@grammar.rule("clause", "{subject} {predicates}", "{subject:pronoun_subject} {predicates}")
def clause(subject: Group, predicates: Predication) -> Statements:
    return [*subject.asides, *predicates(subject.names)] if subject.asides else predicates(subject.names)


@grammar.rule("clause", "{subject:either_group} {link_verb} {object}")
def either_causes(subject: Group, link_verb: bool, object: Group) -> Statements:
    # Which of them, or each of them? Only a deterministic model settles that.
    return [link(subject.names, object.names, link_verb, present=None)]


@grammar.rule(
    "clause", "there <be> [also] {subject:item} ([,] that/which {predicates} | {predicates:participial})"
)
def there_is(subject: Group, predicates: Predication) -> Statements:
    return clause(subject, predicates)


@grammar.rule("bare_clause", "{cause:any_word_as_name} causes {effect:any_word_as_name}", cost=20)
def bare_clause(cause: str, effect: str) -> Statements:
    """Between two single words, either is a name even if it spells "or" or "no"."""
    return [Link((cause,), (effect,))]


grammar.table(
    "relatives_noun",
    {True: "[direct/only]* <cause_of>", False: "[direct/only]* effect/effects/child/children/consequences"},
)


@grammar.rule(
    "clause",
    "[the] {relatives_noun} of {subject:item} (<be> | : | include/includes) {group}",
    "{subject:item} 's {relatives_noun} <be> {group}",
    "{subject:item} has <count> {relatives_noun} :/, {group}",
)
def relatives_are(relatives_noun: bool, subject: Group, group: Group) -> Statements:
    return clause(subject, links(relatives_noun, group, []))


@grammar.rule("edge_ends", "from {causes:group} to/into {effects:group}")
def edge_ends(causes: Group, effects: Group) -> Statements:
    return [Link(causes.names, effects.names), *causes.asides, *effects.asides]


@grammar.rule(
    "clause",
    "(there <be> [also] | we have | add/draw) [a/an] <edge_noun> [running/going/pointing] {ends:edge_ends}"
    " ((, | [,] and) [one/another | an <edge_noun>] {ends:edge_ends})*",
    "[a/an] <edge_noun> [runs/run/goes/go/points/point/leads/lead] {ends:edge_ends}"
    " ((, | [,] and) [one/another] {ends:edge_ends})*",
)
def there_are_edges(ends: list[Statements]) -> Statements:
    return joined(ends)


@grammar.rule(
    "clause", "there <be> [also] [a/an] <effect_adjective>* effect of {causes:group} on {effects:group}"
)
def there_is_an_effect(causes: Group, effects: Group) -> Statements:
    return edge_ends(causes, effects)


@grammar.rule(
    "clause",
    "[there <be>] no (<edge_noun> | direct effect) [runs/goes] from/of {causes:group} to/on {effects:denied}",
)
def no_edge(causes: Group, effects: Group) -> Statements:
    return [Link(causes.names, effects.names, False)]


@grammar.rule("clause", "[there <be>] no (<edge_noun> | direct connection/effect) between {pair}")
def no_edge_either_way(pair: Names) -> Statements:
    return not_each_other()(pair)
