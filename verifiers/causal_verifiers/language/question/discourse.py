"""Adds up the statements of a text into one Problem."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from causal_verifiers.answers import YES, Form
from causal_verifiers.axioms.separation import separated
from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.questions import among_answers
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import (
    AllIndependences,
    Amendment,
    Ask,
    Correction,
    Declaration,
    Detail,
    Either,
    FollowUp,
    Link,
    Mechanism,
    OthersVisibility,
    Requirement,
    Route,
    StatedChance,
    Statement,
    Visibility,
)
from causal_verifiers.language.question.structure import Structure
from causal_verifiers.language.question.values.binding import bind
from causal_verifiers.language.question.values.phrases import Phrases, assignment, together
from causal_verifiers.premises import Doubt, Equation, Independence, Probability
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.composite import Not
from causal_verifiers.queries.equivalence import FindEquivalenceClass, InEveryFit
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Causes

_MAX_COMPARED_CHANCES = 64
_BACKGROUND = ("x", "y", "monotonic")  # details that a text may state without its question using them


class Discourse:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        self.choices = phrases.choices
        self.structure = Structure()
        self.asks: list[tuple[Ask, str]] = []  # each with its sentence
        self.details: list[Detail] = []
        self._follow_up = ""
        self._declarations: list[Declaration] = []
        self._requirements: list[tuple[Query, str]] = []
        self._independences: list[Independence] = []
        self._all_independences = False
        self._chances: list[StatedChance] = []
        self._mechanisms: list[Mechanism] = []
        self._may_condition: list[str] = []
        self._file: GraphFile | None = None

    def add_graph(self, file: GraphFile) -> None:
        graph, self._file = file.graph, file
        for cause, effect in graph.edges:
            self.structure.link(Link((cause,), (effect,)), correcting=False)
        for a, b in graph.bidirected:
            self.structure.link(Link((a,), (b,), arrow="<->"), correcting=False)
        self.structure.hidden.update(dict.fromkeys(sorted(graph.latent), True))
        self.phrases.values.update(file.values)
        self.structure.sentence += 2

    def add_sentence(self, statements: list[Statement], sentence: str) -> None:
        for statement in statements:
            self._add(statement, sentence, False)
        self.structure.sentence += bool(statements)

    def _add(self, statement: Statement, sentence: str, correcting: bool) -> bool:
        """Returns whether the statement replaced an earlier one."""
        match statement:
            case Link():
                return self.structure.link(statement, correcting)
            case Visibility():
                self._may_condition += statement.names if statement.may_condition else ()
                return self.structure.visibility(statement, correcting)
            case Correction():
                self._correct(statement, sentence)
            case Either():
                for part in self.choices.pick(statement.readings, statement.reason):
                    self._add(part, sentence, correcting)
            case _ if correcting:
                raise Unreadable(
                    "Only edges, and what is measured, can be corrected. State the problem again."
                )
            case Amendment():
                self.structure.amend(statement)
            case Route():
                self.structure.route(statement)
            case OthersVisibility():
                self.structure.others.append(statement)
            case Declaration():
                self._declarations.append(statement)
            case Requirement():
                self._requirements.append((statement.claim, sentence))
            case Independence():
                self._independences.append(statement)
            case AllIndependences():
                self._all_independences = True
            case StatedChance():
                self._add_chance(statement)
            case Mechanism():
                self._mechanisms.append(statement)
            case Detail():
                self.details.append(statement)
            case Ask():
                self.asks.append((statement, sentence))
            case FollowUp():
                self._follow_up = sentence
        return False

    def _correct(self, correction: Correction, sentence: str) -> None:
        before = self.structure.last_edges()
        replaced = [self._add(statement, sentence, True) for statement in correction.statements]
        # A correction that contradicts nothing either replaces the sentence before it, or adds to it.
        if correction.replaces_something and not any(replaced):
            if self.choices.suspect("it is not clear what the correction replaces"):
                restated = {
                    (c, e)
                    for s in correction.statements
                    if isinstance(s, Link)
                    for c in s.causes
                    for e in s.effects
                }
                self.structure.edges.update((edge, False) for edge in before if edge[:2] not in restated)

    def _add_chance(self, chance: StatedChance) -> None:
        if not chance.event:
            if not self._chances:
                raise Unreadable('It is not clear what "it" is the probability of.')
            chance = replace(chance, event=self._chances[-1].event)
            together(*chance.event, *chance.given)
        self._chances.append(chance)

    def problem(self, names: list[str], notes: list[str]) -> Problem:
        """The problem, once every sentence has been added."""
        ask, sentence = self._the_question()
        self._check_declarations()
        self._note_evidence_for_binding()
        graph, doubts = self.structure.graph(names)
        if self.phrases.found or self.phrases.values:
            bind(self.phrases, graph)
        equations = self._equations()
        if equations:
            graph, doubts = self.structure.graph(names)
        try:
            setting = self._setting(ask, graph)
            query = ask.build(setting)
            if setting.peek("options") and query.form is not Form.CHOICE:
                query = among_answers(query, setting)
            setting.check_all_taken()
        except Unreadable as refusal:
            raise quoting(sentence, refusal) from None
        probabilities = tuple(self._probabilities())
        problem = Problem(graph, query, doubts, self.phrases.values, probabilities, equations)
        if setting.asks_for_sign and not probabilities:
            self.choices.unless_solved = (
                'Verbs such as "raises" state only an edge. Ask whether one variable affects the other.'
            )
        problem = self._with_doubts_about_reading(problem, setting)
        if self._independences and not self.structure.edges and not self._file:
            problem = self._about_fitting_graphs(problem, ask)
        else:
            problem = self._checked_against_graph(problem)
        assumptions = (*notes, *self.phrases.notes)
        return replace(problem, assumptions=assumptions) if assumptions else problem

    def _the_question(self) -> tuple[Ask, str]:
        if not self.asks:
            if self._follow_up:
                raise quoting(self._follow_up, Unreadable('Mark what is to be checked: "Claim: A causes C."'))
            raise Unreadable('The text asks no question. Add one, such as "Does A cause C?"')
        for _, sentence in self.asks[1:]:
            if sentence != self.asks[0][1]:
                raise quoting(sentence, Unreadable("It is a second question. Ask one at a time."))
        return self.asks[0]

    def _setting(self, ask: Ask, graph: CausalGraph) -> Setting:
        background = [detail for detail in self.details if detail.aspect in _BACKGROUND]
        if self._file:
            marks = (("x", self._file.exposures), ("y", self._file.outcomes))
            background = [Detail(aspect, names) for aspect, names in marks if names] + background
        stated = [detail for detail in self.details if detail.aspect not in _BACKGROUND]
        setting = Setting((*stated, *ask.details), background, self.phrases)
        setting.has_bidirected = bool(graph.bidirected)
        return setting

    def _check_declarations(self) -> None:
        for declaration in self._declarations:
            if declaration.count not in (None, len(declaration.names)):
                raise Unreadable(
                    f"The text counts {declaration.count} variables, but lists {', '.join(declaration.names)}."
                )

    def _note_evidence_for_binding(self) -> None:
        """Two rows of a table that differ in one condition probably differ in one variable."""
        phrases = self.phrases
        if all(named for named, _ in phrases.found):
            return
        for chance in self._chances:
            phrases.reported.update(
                event.phrase for event in chance.event if not event.flipped and len(chance.event) == 1
            )
            phrases.ordered += (
                (given.phrase, event.phrase) for given in chance.given for event in chance.event
            )
        for mechanism in self._mechanisms:
            phrases.direct += (
                (cause.phrase, mechanism.effect.phrase) for causes in mechanism.causes for cause in causes
            )
        for first, second in combinations(self._chances[:_MAX_COMPARED_CHANCES], 2):
            rows = [(*chance.event, None, *chance.given) for chance in (first, second)]
            if len(first.event) == len(second.event) and len(rows[0]) == len(rows[1]) and len(rows[0]) > 2:
                differing = [(a, b) for a, b in zip(*rows, strict=True) if a != b]
                if len(differing) == 1 and (first.event == second.event or not first.given):
                    phrases.unlike += [(a, b) for a, b in differing if a and b]

    def _probabilities(self) -> Iterator[Probability]:
        yield from self._file.probabilities if self._file else ()
        for chance in self._chances:
            yield Probability(
                assignment(chance.event), chance.value, assignment(chance.given), assignment(chance.do)
            )

    def _equations(self) -> tuple[Equation, ...]:
        equations: dict[str, Equation] = {}
        for mechanism in self._mechanisms:
            variable, value = mechanism.effect.variable, mechanism.effect.value
            when = tuple(assignment(causes) for causes in mechanism.causes)
            inputs = tuple(dict.fromkeys(name for condition in when for name in condition))
            self.structure.link(Link(inputs, (variable,)), correcting=False)
            earlier = equations.get(variable)
            if earlier and earlier != Equation(variable, when, value):
                if earlier.value != value:
                    raise Unreadable(f"The text gives both a cause of {variable} and a cause of its absence.")
                either = earlier.when + when
                both = tuple({**a, **b} for a in earlier.when for b in when)[:64]
                when = (
                    both
                    if self.choices.suspect(f"it is not clear whether {variable} needs all of its causes")
                    else either
                )
            equations[variable] = Equation(variable, when, value)
        return tuple(equations.values())

    def _with_doubts_about_reading(self, problem: Problem, setting: Setting) -> Problem:
        """Words that may, or may not, mean that a variable is hidden or is conditioned on."""
        graph, query = problem.graph, problem.query
        inner = query.query if isinstance(query, Not) else query
        if isinstance(inner, DSeparated):
            extra = [name for name in self._may_condition if name not in inner.x + inner.y + inner.given]
            if self._file and not setting.has("given"):
                extra += (name for name in self._file.adjusted if name not in inner.x + inner.y)
            if extra and self.choices.suspect(f"it is not clear whether {extra[0]} is conditioned on"):
                conditioned = replace(inner, given=(*inner.given, *extra))
                return replace(problem, query=conditioned if inner is query else Not(conditioned))
        unsaid = [name for name in graph.nodes if name not in self.structure.hidden]
        maybe_hidden = [
            name
            for name in unsaid
            if " " in name and name.split(" ")[0].lower() in lexicon.MAYBE_HIDDEN_WORDS
        ]
        if self._may_condition and not graph.latent:
            maybe_hidden = unsaid
        maybe_hidden = [name for name in maybe_hidden if name not in set(query.variables())]
        if maybe_hidden and self.choices.suspect(f"it is not clear whether {maybe_hidden[0]} is measured"):
            hidden = [*sorted(graph.latent), *maybe_hidden]
            return replace(
                problem,
                graph=CausalGraph(graph.edges, nodes=graph.nodes, bidirected=graph.bidirected, latent=hidden),
            )
        return problem

    def _about_fitting_graphs(self, problem: Problem, ask: Ask) -> Problem:
        """With no edge stated, the question is about every graph that fits the independences."""
        query = problem.query
        if query.form is Form.YES_NO:
            query = InEveryFit(query, ask.hypothesis)
        elif not isinstance(query, FindEquivalenceClass):
            raise Unreadable(
                "From independences alone, ask a yes-or-no question or for the equivalence class."
            )
        if self._requirements or problem.graph.latent or problem.probabilities:
            raise Unreadable("Independences without edges cannot be combined with other premises.")
        independences = tuple(self._independences)
        return replace(
            problem, query=query, independences=independences, all_independences=self._all_independences
        )

    def _checked_against_graph(self, problem: Problem) -> Problem:
        """Refuses premises that the graph makes false."""
        graph, query = problem.graph, problem.query
        for claim, sentence in self._requirements:
            if any(name[0] == "\0" for name in claim.variables()):
                raise quoting(sentence, Unreadable("It is not clear what the pronoun stands for."))
            if not _holds(claim, problem):
                raise Invalid(f'The other premises contradict "{sentence}".')
        for edge in self.structure.denied_causes:
            if (
                query == Causes(edge.source, edge.target)
                and self.structure.edges.get(edge) is False
                and _holds(query, problem)
            ):
                raise Invalid(
                    f"The text says that {edge.source} does not cause {edge.target}, but gives a path."
                )
        for stated in self._independences:
            if separated(graph, [stated.x], [stated.y], stated.given) == stated.holds:
                continue
            if stated.holds:
                raise Invalid(
                    f"The graph has an open path between {stated.x} and {stated.y}, which are said to be independent."
                )
            if self.choices.suspect(
                f"the graph does not explain why {stated.x} and {stated.y} are correlated"
            ):
                return replace(problem, doubts=(*problem.doubts, Doubt(stated.x, stated.y, "<->")))
        return problem


def _holds(claim: Query, problem: Problem) -> bool:
    return claim.solve(problem).answer == YES


def quoting(sentence: str, refusal: Unreadable) -> Unreadable:
    """The refusal, with the sentence that it is about."""
    shown = sentence if len(sentence) <= 300 else f"{sentence[:300]}..."
    return Unreadable(f'Could not read: "{shown}" {refusal}', {"sentence": sentence})
