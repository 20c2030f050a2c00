"""Questions about identification: whether an effect is identified, its formula, and do-calculus."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import Scanned
from causal_verifiers.language.question.constructions.adjusting import by_criterion
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.constructions.questions import asking, negation
from causal_verifiers.language.question.sentence import Context, grammar
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.language.question.tokens import source_of
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.do_calculus import Derivation, DoCalculusStep, FormulasEqual
from causal_verifiers.queries.identification import Estimand, Identifiable

MAX_FORMULA_TOKENS = 400
_FORMULA_STARTS = frozenset(["p", "pr", "e", "(", "sum", "\\frac"])

grammar.phrase(
    "identified",
    "[nonparametrically/non-parametrically/point/uniquely]"
    " identifiable/identified/point-identified/point-identifiable/estimable/computable",
)
grammar.phrase(
    "be_identified",
    "be [nonparametrically/uniquely/consistently]"
    " identified/estimated/recovered/computed/determined/point-identified",
)
grammar.phrase(
    "identify", "[nonparametrically/uniquely/consistently] identify/estimate/recover/compute/determine/get"
)


def _identifiable(setting: Setting) -> Query:
    if setting.has("criterion") or setting.has("given") or setting.has("by"):
        return by_criterion(setting)
    return Identifiable(*setting.effect(), setting.take("stratum", ()))


@grammar.rule(
    "polar",
    "<be> {the_effect} [{details}] <identified>",
    "can/could {the_effect} [{details}] <be_identified>",
    "(can/could (<we> | one | do-calculus) | is it possible to) [{details}] <identify> {the_effect:estimand}",
)
@grammar.rule(
    "claim", "{the_effect} (<be> <identified> | can <be_identified>)", "<we> can <identify> {the_effect}"
)
def identifiable(the_effect: Details, details: Details | None = None) -> Ask:
    return asking(_identifiable, the_effect, details)


@grammar.rule("polar", "<be> {the_effect} unidentifiable/unidentified/non-identifiable")
@grammar.rule("claim", "{the_effect} (<be> (not <identified> | unidentifiable) | can not <be_identified>)")
def not_identifiable(the_effect: Details) -> Ask:
    return negation(identifiable(the_effect))


def _estimand(setting: Setting) -> Estimand:
    return Estimand(*setting.effect(), setting.take("stratum", ()))


grammar.phrase(
    "formula_noun",
    "[identifying/identification/adjustment/do-free/observational] expression/formula/estimand",
)


@grammar.rule(
    "open_question",
    "(<give> | derive/write [down] | what is) <article> <formula_noun> (for/of | that identifies)"
    " {the_effect}",
    "(express/identify/derive/rewrite/write) {the_effect} [without do | as a formula]",
)
def formula_for(the_effect: Details) -> Ask:
    return asking(_estimand, the_effect)


def _formulas(sentence: Scanned, start: int) -> Iterator[tuple[int, int]]:
    """A stretch that starts like a formula and ends on a closing bracket, with no equals sign outside one."""
    words, depth = sentence.words, 0
    if words[start] not in _FORMULA_STARTS:
        return
    for index in range(start, min(len(words), start + MAX_FORMULA_TOKENS)):
        word = words[index]
        depth += (word in ("(", "{", "[")) - (word in (")", "}", "]"))
        if depth < 0 or (
            depth == 0 and word in ("=", "?", "equal", "equals", "to", "by", "is", "from", "and", "in")
        ):
            return
        if depth == 0 and word in (")", "}", "]"):
            yield index + 1, -10


@grammar.scanned("formula", _formulas, _FORMULA_STARTS.__contains__)
def formula(context: Context, start: int, end: int) -> str:
    return source_of(context.sentence.text, start, end)


grammar.same("detail", "(by/using/under/via/with | according to) {do_rule}")
grammar.keep_words(_FORMULA_STARTS)


@grammar.rule("do_rule", "rule {count} [of [the] (do-calculus | do calculus)]")
def do_rule(count: Fraction) -> Details:
    if count not in (1, 2, 3):
        raise Unreadable("The do-calculus has rules 1, 2 and 3.")
    return fixed("rule", int(count))


def _equation(formulas: list[str], setting: Setting) -> Query:
    rule: Any = setting.take("rule")
    if setting.has_numbers and not rule:
        raise Unreadable("To compare the numbers, ask whether their difference is zero.")
    if len(formulas) > 2:
        if rule:
            raise Unreadable("It names one rule for several steps.")
        return Derivation(tuple(formulas))
    return DoCalculusStep(formulas[0], formulas[1], rule) if rule else FormulasEqual(*formulas)


@grammar.rule(
    "polar",
    "(is/does) {formulas:formula} (= | equal [to] | the same as | equivalent to | reduce/simplify to)"
    " {formulas:formula}",
    "can {formulas:formula} be (replaced by/with | rewritten/written as | reduced/simplified to)"
    " {formulas:formula}",
    "can <we> (replace/rewrite/reduce) {formulas:formula} by/with/as/to {formulas:formula}",
    "does {details:do_rule} (allow/justify/give/license/imply | apply to) [:] {formulas:formula} ="
    " {formulas:formula}",
    "does {details:do_rule} (allow/let/permit) [us] [to] (replace/replacing/rewrite/rewriting)"
    " {formulas:formula} by/with/as {formulas:formula}",
    "is [the/this step/equation/equality] {formulas:formula} = {formulas:formula}"
    " licensed/allowed/permitted/justified",
    "is the/this derivation/step/equation/equality {formulas:formula} (= {formulas:formula})+"
    " valid/correct/right/justified",
    "is the/this [following] derivation/step/equation valid/correct/right :/? {formulas:formula}"
    " (= {formulas:formula})+",
    "is {formulas:formula} (= {formulas:formula})+ (valid/correct/right/justified"
    " | a valid (step/derivation | application of {details:do_rule}))",
)
@grammar.rule("claim", "{formulas:formula} (=/equals {formulas:formula})+")
def equation(formulas: list[str], details: Details | None = None) -> Ask:
    return asking(lambda setting: _equation(formulas, setting), details)
