"""Independence and d-separation, as a question and as a premise."""

from dataclasses import replace
from itertools import combinations

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question.constructions.details import fixed
from causal_verifiers.language.question.constructions.kinship import causing
from causal_verifiers.language.question.constructions.noun_phrases import Group, Predication
from causal_verifiers.language.question.constructions.questions import Property, all_of, asking
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting, two
from causal_verifiers.language.question.statements import (
    AllIndependences,
    Ask,
    Statements,
)
from causal_verifiers.language.question.values.phrases import Phrase
from causal_verifiers.premises import Independence
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import Exists, IsAnswer, Not
from causal_verifiers.queries.separation import DSeparated, FindSeparator

grammar.phrase(
    "statistically", "statistically/conditionally/marginally/unconditionally/probabilistically/necessarily"
)
grammar.table(
    "independent",
    {
        True: "independent/d-separated/m-separated/separated/dseparated/uncorrelated/unassociated"
        " | d separated",
        False: "dependent/d-connected/m-connected/associated/correlated | d connected",
    },
)
grammar.phrase("mutually", "(of/from/with/on/to) (each other | one another)")


def _separation(x: Names, y: Names, holds: bool, given: Names) -> Query:
    return DSeparated(x, y, given) if holds else Not(DSeparated(x, y, given))


grammar.phrase(
    "detail",
    "(given | conditional/conditioned on | [after/when] <adjusting_for>) <the_rest>",
    means=fixed("rest", True),
)


def _variable_selected_on(phrase: Phrase) -> str:
    """To look only at those with B = 1 is to condition on B."""
    if not phrase.named:
        raise Unreadable(f'It is not clear which variable "{phrase}" conditions on.')
    return phrase.named


def _as_conditioned(x: Names, y: Names, holds: bool, setting: Setting) -> Query:
    selected = (event.phrase for aspect in ("subgroup", "observed") for event in setting.take(aspect, ()))
    given = setting.means() + tuple(map(_variable_selected_on, selected))
    if not set(given).isdisjoint(setting.take("not_given", ())) or (
        setting.has("not_given") and setting.has("rest")
    ):
        raise Unreadable("It is not clear what is conditioned on.")
    if setting.take("rest"):
        if setting.graph.latent:
            raise Unreadable(
                "Some of the other variables are unobserved. List those that are conditioned on."
            )
        named = {*x, *y, *given}
        given += tuple(name for name in setting.graph.nodes if name not in named)
    return _separation(x, y, holds, given)


@grammar.rule("bare_adjective", "<statistically>* {independent} of/from/with/on/to {mentions}")
def independent_of(independent: bool, mentions: Names) -> Property:
    return Property(lambda subject, setting: _as_conditioned(subject, mentions, independent, setting))


@grammar.rule("bare_adjective", "<statistically>* {independent} [<mutually>]")
def independent(independent: bool) -> Property:
    def test(subject: Names, setting: Setting) -> Query:
        x, y = two(subject)
        return _as_conditioned((x,), (y,), independent, setting)

    return Property(test)


@grammar.rule("bare_adjective", "mutually/jointly <statistically>* independent")
def mutually_independent() -> Property:
    def test(subject: Names, setting: Setting) -> Query:
        if len(subject) < 2:
            raise Unreadable("It needs two variables or more.")
        given = setting.means()
        return all_of([DSeparated(subject[:at], (name,), given) for at, name in enumerate(subject) if at])

    return Property(test)


grammar.same("bare_verb", "become/becomes/remain/remains/stay/stays {bare_adjective}")


@grammar.rule("bare_verb", "correlate/correlates with {mentions}")
@grammar.rule(
    "bare_verb",
    "(tell/tells [me/us/you] anything/something | (carry/give/provide) [me/us] [any] information) about"
    " {mentions}",
)
def correlates(mentions: Names) -> Property:
    return independent_of(False, mentions)


@grammar.rule("bare_verb", "depend/depends [{route}] on {mentions}")
def depends_on(mentions: Names, route: str | None = None) -> Property:
    causal = causing(mentions, True, route)

    def test(subject: Names, setting: Setting) -> Query:
        statistical = (
            setting.has("given")
            or setting.has("rest")
            or (not setting.has("route") and setting.choices.suspect('"depend" may be causal or statistical'))
        )
        return correlates(mentions).test(subject, setting) if statistical else causal.test(subject, setting)

    return replace(causal, test=test)


grammar.table("independence_sign", {True: "⊥", False: "⊥̸ | not ⊥ | \\not ⊥"})


@grammar.rule(
    "independence_formula",
    "{x:mentions} {holds:independence_sign} {y:mentions} ['|' {given:variables}]",
    "'(' {x:mentions} {holds:independence_sign} {y:mentions} ['|' {given:variables}] ')'",
)
def independence_formula(x: Names, y: Names, holds: bool, given: Names | None = None) -> Ask:
    details = None if given is None else fixed("given", given)
    return asking(lambda setting: _separation(x, y, holds, setting.given()), details)


grammar.same("claim", "[the] [conditional] [independence] {independence_formula}")
grammar.same("polar", "is {independence_formula}")


@grammar.rule(
    "two_sides", "{x:mention_alone} and {y:mention_alone} [<mutually>]", "{x:mentions} from/of {y:mentions}"
)
@grammar.rule(
    "two_sides", "'{' {x:mentions} '}' and {y:mentions}", "{x:mention_alone} and '{' {y:mentions} '}'"
)
@grammar.rule("two_sides", "the sets {x:mentions} and {y:mentions}")
def two_sides(x: Names, y: Names) -> tuple[Names, Names]:
    return x, y


@grammar.rule("polar", "<be> {two_sides} <statistically>* {independent}", cost=1)
def sides_independent(two_sides: tuple[Names, Names], independent: bool) -> Ask:
    return asking(lambda setting: _as_conditioned(*two_sides, independent, setting))


@grammar.rule(
    "polar", "<be> there <some> [statistical] association/correlation/dependence between {two_sides}"
)
def associated(two_sides: tuple[Names, Names]) -> Ask:
    return sides_independent(two_sides, False)


@grammar.rule(
    "bare_verb",
    "(d-separate/d-separates/m-separate/m-separates/separate/separates | screen/screens off) {two_sides}",
    "make/makes/render/renders/leave/leaves {two_sides} <statistically>* independent/d-separated",
    "block/blocks (all [the] paths | every path) between {two_sides}",
)
@grammar.rule(
    "noun",
    "(separator/separators/d-separator/d-separators | separating/d-separating set/sets) of/for/between"
    " {two_sides}",
)
def separates(two_sides: tuple[Names, Names]) -> Property:
    def test(subject: Names, setting: Setting) -> Query:
        if setting.has("want"):
            return IsAnswer(search(setting, False), sorted(subject))
        return DSeparated(*two_sides, subject + setting.given())

    def search(setting: Setting, every: bool) -> Query:
        return FindSeparator(*two_sides, setting.wanted_sets(every))

    return Property(test, search)


grammar.rule("separation_claim", "{two_sides} <be> <statistically>* independent/d-separated")(separates)


@grammar.rule(
    "bare_verb",
    "make/makes/render/renders {x:mention_alone} <statistically>* independent of {y:mentions}",
    "screen/screens {x:mention_alone} off from {y:mentions}",
    "block/blocks (all [the] paths | every path) from {x:mentions} to {y:mentions}",
)
def makes_independent(x: Names, y: Names) -> Property:
    return separates((x, y))


@grammar.rule(
    "bare_verb",
    "make/makes/render/renders {two_sides} dependent/associated/correlated/d-connected",
    "(create/creates/induce/induces/open/opens) a/an [spurious] association/dependence/correlation/path"
    " between {two_sides}",
    "d-connect/d-connects {two_sides}",
)
def connects(two_sides: tuple[Names, Names]) -> Property:
    def test(subject: Names, setting: Setting) -> Query:
        after = Not(DSeparated(*two_sides, subject))
        if setting.choices.suspect("the variables are dependent even without conditioning"):
            return all_of([DSeparated(*two_sides), after])
        return after

    return Property(test)


@grammar.rule("polar", "can {two_sides} be (d-separated/separated | made independent) [by some/any <a_set>]")
def separable(two_sides: tuple[Names, Names]) -> Ask:
    def build(setting: Setting) -> Query:
        if setting.has("by") or setting.has("given"):
            return DSeparated(*two_sides, setting.means())
        return Exists(FindSeparator(*two_sides))

    return asking(build)


# As a premise.

grammar.same("stated_condition", "[,] (given | conditional/conditioned on | '|') {group}")
grammar.phrase(
    "strongly", "strongly/weakly/highly/positively/negatively/merely/only/also/closely | <statistically>"
)
grammar.table(
    "stated_independent",
    {
        True: "independent/d-separated/uncorrelated",
        False: "dependent/correlated/associated | not independent",
    },
)


@grammar.rule(
    "predicate",
    "<be> <strongly>* ({holds:stated_independent} with/of/from) {group} [{given:stated_condition}]",
    "<be> <statistically> {holds:stated_independent} on {group} [{given:stated_condition}]",
    "{holds:independence_sign} {group} [{given:stated_condition}]",
    "<strongly>* correlate/correlates <strongly>* with {group} [{given:stated_condition}]",
)
def stated_of(group: Group, holds: bool = False, given: Group | None = None) -> Predication:
    condition = given.bare if given else ()
    return lambda subject: [
        *(Independence(x, y, condition, holds) for x in subject for y in group.names),
        *group.asides,
    ]


@grammar.rule(
    "predicate", "<be> <strongly>* {holds:stated_independent} [<mutually>] [{given:stated_condition}]"
)
def stated_among(holds: bool, given: Group | None = None) -> Predication:
    condition = given.bare if given else ()

    def about(subject: Names) -> Statements:
        if len(subject) < 2:
            raise Unreadable("It does not say of what the variable is independent.")
        return [Independence(x, y, condition, holds) for x, y in combinations(subject, 2)]

    return about


grammar.rule(
    "predicate",
    "<be> a/an [good/great/strong/weak/reliable] predictor/marker of {group}",
    "predict/predicts {group}",
)(stated_of)
grammar.phrase(
    "predicate",
    "<be> a/an [good/great/strong/weak/reliable] predictor/marker of it/them",
    "cause/causes/affect/affects neither",
    means=lambda subject: [],
    cost=30,  # no edge either way
)
grammar.phrase(
    "all_relations",
    "all [of] the statistical/independence relations/relationships"
    " [among/between these/the [<count>] variables] are as follows",
    "these are the only [conditional] independences/independencies"
    " | no [conditional] independences/independencies hold",
    "these are all [of] the (statistical relations | [conditional] independences/independencies)",
    "(there are no other [conditional] independences/independencies"
    " | no other [conditional] independence/independences/independencies hold/holds)",
)
grammar.phrase("clause", "<all_relations>", means=[AllIndependences()], cost=-3)


@grammar.rule("clause", "<all_relations> : [however ,] {clause}", cost=-3)
def all_relations(clause: Statements) -> Statements:
    return [AllIndependences(), *clause]


grammar.phrase("joint", ", however [,]")


@grammar.rule(
    "evidence",
    "[(for/among/in) <loose_event> ,] the correlation between <loose_event> and <loose_event> is [-]"
    " <numeral>",
)
def correlation_in_a_group() -> Statements:
    """A correlation states no edge, and no probability can be had from it."""
    return []
