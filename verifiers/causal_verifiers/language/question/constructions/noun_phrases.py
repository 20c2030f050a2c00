"""Lists of variables: as a premise introduces them (`group`), and as a question names them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import Shape
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.sentence import (
    NUMBER,
    PARTICIPLE,
    grammar,
    is_adverb,
    is_plural,
    is_symbol,
)
from causal_verifiers.language.question.statements import (
    ANONYMOUS,
    IT,
    LAST_OBJECT,
    LAST_PAIR,
    LAST_SUBJECT,
    LAST_TWO,
    THEY,
    Either,
    Statement,
    Statements,
    Visibility,
)
from causal_verifiers.queries.base import Names


class Group(NamedTuple):
    """Variables, and what their noun phrase says about them in passing."""

    names: Names
    asides: tuple[Statement, ...] = ()
    after_unmeasured: bool = False  # "unmeasured stress", whose adjective may reach further

    @property
    def bare(self) -> Names:
        """The names, for a construction that has no place for asides and must not lose them."""
        if self.asides:
            raise Unreadable(f"Put what it says in passing about {self.names[0]} in a sentence of its own.")
        return self.names


Predication = Callable[[Names], Statements]  # what a verb phrase says of its subject

_UNMEASURED = "/".join(sorted(lexicon.HIDDEN_WORDS))

grammar.table("unmeasured", {word: word for word in sorted(lexicon.HIDDEN_WORDS)})
grammar.phrase("article", "the/a/an")
grammar.phrase("thing", "variable/variables/node/nodes/factor/factors/vertex/vertices")
grammar.phrase(
    "hidden_adjective",
    _UNMEASURED,
    "hidden/unknown/unseen/lurking",
)
grammar.phrase(
    "cause_noun",
    "[common/shared/confounding] (cause/causes/factor/factors/variable/variables/parent/driver/influence)",
    "confounder/confounders/confounding",
)
grammar.phrase("and", "[,] (and [also] | as well as | along with | together with | plus | '+')")


def _before_a_symbol(shape: Shape, start: int, end: int) -> int:
    """Prefers "node A" as the variable A, but "variable pay" as one name."""
    return -1 if end - start >= 2 and is_symbol(shape.words[end - 1]) else 3


grammar.same("introduced", "{name}", "the/my/our {name}")
grammar.same("introduced", "a/an {name}", cost=1)
grammar.same(
    "introduced", "[the/a] <thing> {name}", "[the] treatment/outcome/exposure {name}", cost=_before_a_symbol
)
grammar.same("introduced", "(this/these | the resulting) {variable}", cost=4)
grammar.same("introduced", "<article> <thing> called/named {name}")


_NO_ALIAS = lexicon.LOADED_WORDS | lexicon.DISTANCING_WORDS | lexicon.REMARK_WORDS


def _unless_a_remark(shape: Shape, start: int, end: int) -> int | None:
    """In "X (smoking)" the brackets spell a letter out. In "X (disproved)" they do not."""
    inside = shape.words[start + 2 : end - 1]
    remark = any(word in _NO_ALIAS for word in inside)
    return None if remark or inside[-1] in (PARTICIPLE, NUMBER) or inside[-1].endswith("ed") else 5


@grammar.rule("introduced", "[<article>] {name} '(' {alias:letter_alias} ')'")
@grammar.rule("introduced", "{name:letter_as_name} '(' {alias} ')'", cost=_unless_a_remark)
def abbreviated(name: str, alias: str) -> str:
    return name


grammar.phrase(
    "gloss",
    "'(' (a/an/in/per <topic_words>+ | binary/continuous/categorical/discrete"
    " | <yes_or_no> | <zero_or_one>) ')'",
)


def _unless_in_apposition(shape: Shape, start: int, end: int) -> int | None:
    """In "mud, a sticky substance" the second phrase describes the first. "A, a gene and B" is as unclear."""
    words = shape.words
    describes = start > 1 and words[start - 1] == "," and words[start] in ("a", "an") and end > start + 1
    return None if describes and words[end : end + 1] in ((), (",",)) else 0


@grammar.rule("item", "{introduced} <gloss>", cost=1)
@grammar.rule("item", "{introduced}", cost=_unless_in_apposition)
def item(introduced: str) -> Group:
    return Group((introduced,))


@grammar.rule(
    "item",
    f"(<article> [other] | other) {_UNMEASURED} {{name}}",
    "a/an hidden {name}",
    "[the] hidden {name:letter_as_name}",
    "{name:introduced} '(' [which is | <article>] <hidden> [<cause_noun>] ')'",
    "{name:introduced} , (<article> <hidden_adjective> <cause_noun> | <hidden>) ,",
)
@grammar.rule(
    "item",
    "[<article> | some] <hidden_adjective> <cause_noun> [called/named | ,] {name}",
    "[<article> | some] <hidden_adjective> <cause_noun> (, {name} , | '(' {name} ')')",
    cost=-1,
)
def hidden_item(name: str) -> Group:
    return Group((name,), (Visibility((name,), hidden=True),))


_OFTEN_CALLED_LATENT = lexicon.word_set("heat energy period phase stage infection tuberculosis tb demand")


@grammar.rule("item", "{adjective:unmeasured} {name}")
def unmeasured_item(adjective: str, name: str) -> Group:
    if adjective == "latent" and name.split()[0].lower() in _OFTEN_CALLED_LATENT:
        raise Unreadable(
            f'Put "latent {name}" in quotation marks if it is a name, or else write "unobserved".'
        )
    return hidden_item(name)._replace(after_unmeasured=True)


@grammar.rule(
    "item",
    "[<article>] observed/measured/recorded [<cause_noun>] {name}",
    "{name:introduced} '(' observed/measured/recorded ')'",
)
def observed_item(name: str) -> Group:
    return Group((name,), (Visibility((name,), hidden=False),))


grammar.phrase(
    "item",
    "(a/an/some/another | a second) <hidden_adjective> <cause_noun>",
    "something <hidden_adjective> | [some] unobservables",
    means=Group((ANONYMOUS,)),
    cost=-2,
)


def _if_about_this_item(shape: Shape, start: int, end: int) -> int | None:
    """In "A and B, which are hidden," the clause is about both."""
    comma = shape.words.index(",", start)
    plural_verb = next_verb_is_plural(shape.words, comma)
    after_and = shape.words[start - 1 : start] == ("and",)
    return None if plural_verb and (after_and or not is_plural(shape.words[comma - 1])) else 2


@grammar.rule("item", "{item:introduced} , which/who {predicates} ,", cost=_if_about_this_item)
@grammar.rule("item", "{item:introduced} '(' which/who {predicates} ')'")
def item_with_clause(item: str, predicates: Predication) -> Group:
    return Group((item,), tuple(predicates((item,))))


grammar.same("group", "{item}")


def _pair_with_comma(words: tuple[str, ...]) -> bool:
    """Whether these are two things joined by ", and", which more often joins two clauses."""
    return words.count(",") == 1 and words[words.index(",") + 1 :][:1] == ("and",)


@grammar.rule(
    "group",
    "[both] {items:item} ((, {items:item})* <and> {items:item})+",
    "each of {items:item} (, {items:item})* <and> {items:item}",
    "not only {items:item} [,] but [also] {items:item}",
    "'{' {items:item} (, {items:item})* '}'",
    "[the] <thing> {items:item} (, {items:item})* <and> {items:item}",
    cost=lambda shape, start, end: None if _pair_with_comma(shape.words[start : min(end, start + 30)]) else 0,
)
@grammar.rule(
    "group", "{items:item} (, {items:item})+", "[the] <thing> {items:item} (, {items:item})+", cost=1
)
@grammar.rule(
    "either_group", "[either] {items:item} (, {items:item})* [,] or {items:item} (or {items:item})*"
)
@grammar.rule("neither_group", "neither {items:item} ([,] nor {items:item})+")
def listed(items: list[Group]) -> Group:
    for first, second in pairwise(item.names[0].split() for item in items):
        if len(first) == 1 < len(second) and first[0][-2:] == second[0][-2:] in ("al", "ic"):
            raise Unreadable(f'Write "{first[0]} {" ".join(second[1:])}" in full, if that is meant.')
    names = tuple(name for item in items for name in item.names)
    asides = tuple(aside for item in items for aside in item.asides)
    if items[0].after_unmeasured and len(asides) == 1 < len(names):
        reason = 'it is not clear how far "unmeasured" reaches'
        asides += (Either(([], [Visibility(names, hidden=True)]), reason),)
    return Group(names, asides)


@grammar.rule("group", "[the] <hidden_adjective> variables/factors/confounders/causes {group}", cost=-3)
def hidden_group(group: Group) -> Group:
    return Group(group.names, (*group.asides, Visibility(group.names, hidden=True)))


@grammar.rule("subject", "{group} , which are/were [both/all] <hidden> ,", cost=3)
def hidden_subjects(group: Group) -> Group:
    return hidden_group(group)


def next_verb_is_plural(words: tuple[str, ...], index: int) -> bool | None:
    """The number of the verb that follows, if it shows one."""
    for word in words[index : index + 4]:
        if word in lexicon.PLURAL_VERBS or word == "both":
            return True
        if word in lexicon.SINGULAR_VERBS:
            return False
        if word not in lexicon.ADVERBS and not is_adverb(word) and word not in ("in", "turn", ",", "which"):
            return None
    return None


def _disagreement(shape: Shape, start: int, end: int) -> int | None:
    """Agreement with the verb decides where the subject starts: "A causes B, C and D cause E"."""
    subject, plural_verb = shape.words[start:end], next_verb_is_plural(shape.words, end)
    if "and" in subject and (start, end) not in shape.known:
        return 3 if plural_verb is False else 0
    if "," in subject and plural_verb is False and subject[-1] not in (",", ")", "}"):
        return None  # "cold, wet weather causes flu"
    return 3 if plural_verb and "," not in subject and not any(map(is_plural, subject)) else 0


grammar.same("subject", "{group}", cost=_disagreement)
grammar.phrase("pronoun_subject", "it also", means=Group((LAST_SUBJECT,)))
grammar.phrase("pronoun_subject", "this/that/it [,] in turn [,]", "the latter", means=Group((LAST_OBJECT,)))
grammar.phrase("pronoun_subject", "they", means=Group((THEY,)), cost=1)
grammar.phrase(
    "pronoun_subject", "both [of them/these] | each of them/these", means=Group((LAST_TWO,)), cost=2
)
grammar.phrase("pronoun_subject", "it", means=Group((IT,)), cost=1)
grammar.same("object", "{group}", "<count> [other] (things/outcomes | <thing>) :/, {group}")
grammar.phrase("object", "both [of them/these/those]", "each of them", means=Group((LAST_PAIR,)), cost=1)


# In a question.

grammar.same("mention", "[<article> [<article>] | my/our] {variable}")
grammar.same("mention", "[the] (<thing> | treatment/outcome/exposure/covariate/mediator) {variable}", cost=1)
grammar.same("mention", "[the] <hidden_adjective> [<cause_noun>] {called_hidden}", cost=1)


grammar.same("member", "{mention}")
grammar.same("member", "{any_word_as_variable}", cost=30)


@grammar.rule("mention", "[the] {variable} '(' {other:variable} ')'")
def mention_with_alias(variable: str, other: str) -> str:
    if variable != other:
        raise Unreadable(f'It is not clear how "{variable}" and "{other}" go together.')
    return variable


@grammar.rule(
    "mentions",
    "[both | [the] <thing>] {names:mention} ((, {names:mention})* <and> {names:mention})+",
    "[the] [<set_noun> [of] | <thing>] [<label> =] '{' {names:member} ((, | <and>) {names:member})* '}'",
    "[the] [<set_noun>] '[' {names:mention} (, {names:mention})* ']'",
    "the/a <set_noun> (containing | consisting of | made up of | of) [only/just] {names:mention} "
    "((, {names:mention})* <and> {names:mention})*",
)
@grammar.rule("mentions", "{names:mention} (, {names:mention})+", cost=1)
@grammar.rule("mentions", "[the <set_noun> | the pair] '(' {names:mention} (, {names:mention})* ')'", cost=1)
@grammar.rule("either_mention", "[either] {names:mention} (, {names:mention})* [,] or {names:mention}")
def mentioned(names: list[str]) -> Names:
    return tuple(names)


@grammar.rule("mentions", "{mention}")
def mentioned_alone(mention: str) -> Names:
    return (mention,)


grammar.phrase("set_noun", "[adjustment/conditioning/covariate/node/variable/mediator] set", "nodeset")
grammar.same("variables", "{mentions} [together/jointly]")


class Alone(Names):
    """Variables said to be the only ones. That changes nothing about a set, but much about a cause."""


@grammar.rule(
    "variables",
    "only/just {mentions}",
    "[only/just] {mentions} (alone/only | by itself/themselves | on its/their own"
    " | [,] and/but nothing else/more)",
)
def alone(mentions: Names) -> Names:
    return Alone(mentions)


grammar.phrase(
    "variables",
    "[the] [<set_noun>] [<label> =] ('{' '}' | '[' ']' | ∅ | set '(' ')')",
    "[the/an] empty/null <set_noun> ['{' '}' | ∅ | '(' ('{' '}' | ∅ | no adjustment/covariates) ')']",
    "nothing [else | at all]",
    "no [other] (<thing> | covariate/covariates/controls) [at all]",
    means=(),
)
