"""Assertions about what the question conditions on, and what it calls unobserved."""

from __future__ import annotations

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.claims.claim import Membership
from causal_verifiers.language.claims.constructions.frames import pronoun, the_set
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.claims.wording import VARIABLE
from causal_verifiers.language.question.constructions.names import one_word

grammar.table(
    "status",
    {
        "conditioned on": "conditioned on/upon | adjusted/controlled for |"
        " (in | part of | included in) <the_set>",
        "measured": "measured/observed/observable",
        "unmeasured": "unmeasured/unobserved/latent/hidden",
    },
)
grammar.table("is_or_not", {True: "<be> [being]", False: "<be> not [being]"})


@grammar.scanned("scene_at_variable", *one_word(frozenset([VARIABLE, "it"]).__contains__))
def scene_at_variable(scene: Scene, start: int, end: int) -> tuple[Scene, str]:
    is_pronoun = scene.clause.words[start] == "it"
    return scene, pronoun(scene, start, end) if is_pronoun else scene.clause.tokens[start]


grammar.table("holds_or_not", {True: "contains/includes", False: "does not contain/include | omits/lacks"})
grammar.phrase("outside", "left out of | outside | missing from", means=False)


@grammar.rule(
    "membership",
    "we (condition | are conditioning) on {subject:scene_at_variable}",
    "<the_set> {inside:holds_or_not} {subject:scene_at_variable}",
    "{subject:scene_at_variable} is {inside:outside} <the_set>",
    "<mention> 's descendant/child {subject:scene_at_variable} is (conditioned on | in <the_set>)",
)
def is_in_the_set(subject: tuple[Scene, str], inside: bool = True) -> Membership:
    return membership(subject, inside, "conditioned on")


@grammar.rule(
    "membership",
    "{subject:scene_at_variable} can not be measured/observed",
    "we (do | can) not measure/observe {subject:scene_at_variable}",
)
def is_out_of_sight(subject: tuple[Scene, str]) -> Membership:
    return membership(subject, True, "unmeasured")


@grammar.rule("membership", "{subject:scene_at_variable} {inside:is_or_not} {status}")
def membership(subject: tuple[Scene, str], inside: bool, status: str) -> Membership:
    scene, name = subject
    topic, latent = scene.topic, tuple(sorted(scene.graph.latent))
    if status == "conditioned on":
        return Membership(name, status, the_set(scene, 0, 0), inside)
    hidden = inside == (status == "unmeasured")
    if topic.has_values or topic.is_separation:
        raise Unreadable('"Observed" may mean conditioned on, or seen to have a value.')
    return Membership(name, "unobserved", latent, hidden)
