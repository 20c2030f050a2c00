"""Premises that state edges with a verb.

A `predicate` is a verb phrase, and means a function of its subject. A `clause` means statements.
"""

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import Shape
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.noun_phrases import (
    Group,
    Predication,
    listed,
    next_verb_is_plural,
)
from causal_verifiers.language.question.sentence import grammar, is_plural
from causal_verifiers.language.question.statements import (
    Link,
    Requirement,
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
    "later/soon/overall/afterwards/thereafter/nevertheless/nonetheless/moreover/furthermore/eventually",
    "sharply/markedly/dramatically/considerably/noticeably/modestly/gradually/quickly/rapidly/immediately",
)
grammar.phrase("trailing_adverb", "directly/too/also/causally/strongly/alike", "as well", "in turn", ", too")
grammar.phrase(
    "effect_adjective",
    "independent/separate/joint",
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
    f"(help/helps [to] | tend/tends to) ({' | '.join(lexicon.CAUSAL_VERBS)})",
    "send/sends [a/an] <edge_noun> to/into",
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
    "(receive/receives/get/gets/has/have) [a/an] [incoming] (<edge_noun> | input) [coming] [in] from",
    "<have> [the/a | <count>] [single/sole/only] [direct] parent/parents/cause/causes [: | , | namely]",
    means=True,
)
grammar.phrase(
    "link_verb", "<have> [the/a | <count>] [single/sole/only] child/children [: | , | namely]", means=False
)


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
    "<adverb>* [<do>] {link_verb} [:] {object} (<more> {more:group})* <trailing_adverb>* [{denial}]"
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
        denied = [link(subject, denial.bare, link_verb, present=False)] if denial else []
        return [link(subject, others, link_verb), *asides, *denied, *after]

    return about


@grammar.rule("relative", ", itself [a/an/the] <effect_adjective>* <cause_of> of {object}")
def itself_a_cause(object: Group) -> Predication:
    return about_the_last(links(False, object, []))


@grammar.rule("predicate", "<be> {parts:passive} ((, | [,] and/but) {parts:passive})+")
def passives(parts: list[Group]) -> Predication:
    return links(True, listed(parts), [])


grammar.same("passive", f"<adverb>* ({lexicon.participles(lexicon.CAUSAL_VERBS)}) by {{object}}")
grammar.phrase("more", "([,] and [also] | ,) to/on/by/from/of/into", "[,] and , directly ,")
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
@grammar.rule(
    "predicate",
    "(<have> no | never <have> any) [direct] cause/causes/parent (other than | but/except/besides) {object}",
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


@grammar.rule(
    "predicate",
    "<adverb>* (make/makes/made {object} (more/less likely/common/frequent | worse/better/higher/lower)"
    " | stop/stops/keep/keeps/prevent/prevents {object} from happening/occurring) [{relative}]",
)
def makes_likelier(object: Group, relative: Predication | None = None) -> Predication:
    return links(False, object, [], relative=relative)


@grammar.rule("clause", "{subject:item} = f/g/h [<label>] '(' {causes:item} (, {causes:item})* ')'")
def function_of(subject: Group, causes: list[Group]) -> Statements:
    return clause(subject, links(True, listed(causes), []))


@grammar.rule(
    "predicate",
    "<have> no other/further [direct] (<cause_of> | effect/effects/children | <edge_noun>)",
    "(affect/affects/cause/causes/influence/influences nothing"
    " | <do> not affect/cause/influence anything) else",
)
def nothing_else() -> Predication:
    """The world is closed anyway."""
    return lambda subject: []


def _unless_in_turn(shape: Shape, start: int, end: int) -> int | None:
    """In "A causes B and in turn causes C", it is not clear which variable causes C."""
    words = (
        [word for word in shape.words[start:end] if word != ","] if "turn" in shape.words[start:end] else []
    )
    return None if ("and", "in", "turn") in zip(words, words[1:], words[2:], strict=False) else 0


@grammar.rule(
    "predicates", "{parts:predicate} ((, | [,] and/but/yet) {parts:predicate})+", cost=_unless_in_turn
)
@grammar.rule("close_predicates", "{parts:predicate} (and {parts:predicate})+", cost=-1)
def coordinated(parts: list[Predication]) -> Predication:
    return lambda subject: joined([part(subject) for part in parts])


@grammar.rule("clause", "{subject} {predicates}", "{subject:pronoun_subject} {predicates}")
def clause(subject: Group, predicates: Predication) -> Statements:
    return [*subject.asides, *predicates(subject.names)] if subject.asides else predicates(subject.names)
