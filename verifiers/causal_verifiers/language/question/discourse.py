"""Adds up the statements of a text into one Problem."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from causal_verifiers.answers import Form
from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.language.question import consistency, other_readings, stated_numbers
from causal_verifiers.language.question.constructions.open_questions import among_answers
from causal_verifiers.language.question.pronouns import PRONOUNS
from causal_verifiers.language.question.refusals import quoting
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import (
    ANONYMOUS,
    AllIndependences,
    Amendment,
    Ask,
    Correction,
    Declaration,
    Detail,
    Either,
    FollowUp,
    Hearsay,
    Link,
    Mechanism,
    NewGraph,
    OpeningRemark,
    OthersVisibility,
    Requirement,
    Route,
    StatedChance,
    Statement,
    Visibility,
)
from causal_verifiers.language.question.structure import Structure
from causal_verifiers.language.question.values.binding import bind
from causal_verifiers.language.question.values.phrases import Phrases
from causal_verifiers.language.question.variables import Variables
from causal_verifiers.premises import Equation, Independence
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Names, Query

_MOST_REPEATS = 3  # of one question
_MOST_SUDDEN_NAMES = 20
_BACKGROUND = ("x", "y", "monotonic")  # details that a text may state without its question using them


class Discourse:
    def __init__(self, phrases: Phrases, speaks_of_edges: Callable[[], bool]) -> None:
        self.phrases = phrases
        self._speaks_of_edges = speaks_of_edges
        self.choices = phrases.choices
        self.structure = Structure(self.choices)
        self.asks: list[tuple[Ask, str]] = []  # each with its sentence
        self.details: list[Detail] = []
        self._second_graph: Structure | None = None
        self._edges_when_asked = 0
        self._follow_up = self._hearsay = ""
        self._declared: set[str] = set()
        self._requirements: list[tuple[Query, str]] = []
        self._independences: list[Independence] = []
        self._all_independences = False
        self._chances: list[StatedChance] = []
        self._mechanisms: list[Mechanism] = []
        self._may_condition: list[str] = []
        self._file: GraphFile | None = None
        self._correction = ""

    def add_graph(self, file: GraphFile) -> None:
        graph, self._file = file.graph, file
        self.structure.state(graph.edges)
        for a, b in graph.bidirected:
            self.structure.link(Link((a,), (b,), arrow="<->"), correcting=False)
        self.structure.hidden.update(dict.fromkeys(sorted(graph.latent), True))
        self.phrases.values.update(file.values)
        self.structure.sentence += 2

    def add_sentence(self, statements: list[Statement], sentence: str) -> None:
        if self._hearsay and not (statements and isinstance(statements[0], Amendment)):
            self._refuse_hearsay()
        self._hearsay = ""
        for statement in statements:
            self._add(statement, sentence, False)
        self.structure.sentence += bool(statements)

    def _add(self, statement: Statement, sentence: str, correcting: bool) -> bool:
        """Returns whether the statement replaced an earlier one."""
        match statement:
            case Link() if self._second_graph:
                self._second_graph.link(statement, correcting)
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
                if statement.otherwise != "explain" or not self._speaks_of_edges():
                    self.structure.route(statement)
            case OthersVisibility():
                self.structure.others.append(statement)
            case Declaration():
                self._declare(statement)
            case Requirement():
                self._requirements.append((statement.claim, sentence))
            case Independence():
                _check_named(statement.x, statement.y, *statement.given)
                self._independences.append(statement)
            case AllIndependences():
                self._all_independences = True
            case StatedChance():
                self._chances.append(stated_numbers.completed(statement, self._chances))
            case Mechanism():
                self._mechanisms.append(statement)
            case Detail():
                if statement.aspect in ("x", "y"):
                    _check_named(*cast(Names, statement.value))
                self.details.append(statement)
            case Ask():
                if self.asks and 0 < self._edges_when_asked < len(self.structure.edges):
                    raise Unreadable("It starts a second problem. Ask one at a time.")
                self._edges_when_asked = len(self.structure.edges)
                self.asks.append((statement, sentence))
            case OpeningRemark() if self.structure.edges and not self._file:
                raise Unreadable("It may say something about the premises before it.")
            case Hearsay():
                self._hearsay = sentence
            case NewGraph():
                self._start_graph()
            case FollowUp():
                self._follow_up = sentence
        return False

    def _correct(self, correction: Correction, sentence: str) -> None:
        before, self._correction = self.structure.last_edges(), sentence
        replaced = [self._add(statement, sentence, True) for statement in correction.statements]
        # A correction that contradicts nothing either replaces the sentence before it, or adds to it.
        unclear = correction.replaces_something and not any(replaced)
        if unclear and self.choices.suspect("it is not clear what the correction replaces"):
            not_restated = set(before).intersection(self.structure.last_edges())
            self.structure.edges.update(dict.fromkeys(not_restated, False))

    def _refuse_hearsay(self) -> None:
        raise quoting(self._hearsay, "It reports a claim, and does not say whether that is true.")

    def _start_graph(self) -> None:
        if self._second_graph:
            raise Unreadable("It starts a third graph.")
        if self.structure.edges:
            self._second_graph = Structure(self.choices)

    def _declare(self, declaration: Declaration) -> None:
        if declaration.count not in (None, len(declaration.names)):
            raise Unreadable(f"It counts {declaration.count} variables, but lists {len(declaration.names)}.")
        self._declared.update(declaration.names)

    def problem(self, variables: Variables) -> Problem:
        """The problem, once every sentence has been added."""
        if self._hearsay:
            self._refuse_hearsay()
        ask, sentence = self._the_question()
        phrases, names, file = self.phrases, variables.names(), self._file
        graph, doubts = self.structure.graph(names)
        if phrases.found or phrases.values:
            if not all(named for named, _ in phrases.found):
                stated_numbers.note_clues(phrases, self._chances, self._mechanisms)
            bind(phrases, graph)
            consistency.check_without_is_a_condition(phrases, graph)
        equations = self._equations() if self._mechanisms else ()
        if equations:
            graph, doubts = self.structure.graph(names)
            consistency.check_equations_are_whole(graph, equations)
        probabilities = (file.probabilities if file else ()) + stated_numbers.probabilities_of(
            self._chances, phrases
        )
        query = self._query(ask, sentence, graph, bool(probabilities))
        for again, words in self.asks[1:]:
            if (
                len(self.asks) > _MOST_REPEATS
                or self._query(again, words, graph, bool(probabilities)) != query
            ):
                raise quoting(words, "It is a second question. Ask one at a time.")
        if probabilities and variables.degree_dropped:
            raise quoting(sentence, f'It is not clear which value "{variables.degree_dropped}" means.')
        notes = (*(file.notes if file else ()), *variables.notes, *phrases.notes)
        problem = Problem(graph, query, doubts, phrases.values, probabilities, equations, assumptions=notes)
        if self._independences and not self.structure.edges and not file and not self._requirements:
            return consistency.about_fitting_graphs(
                problem, self._independences, self._all_independences, ask.hypothesis
            )
        if probabilities:
            problem = other_readings.with_numbers_deciding(problem, self.choices)
        consistency.check_called_hidden(problem, variables.called_hidden)
        return self._as_otherwise_read(self._checked(problem), variables)

    def _the_question(self) -> tuple[Ask, str]:
        if not self.asks:
            if self._follow_up:
                raise quoting(self._follow_up, 'Mark what is to be checked: "Claim: A causes C."')
            raise Unreadable('The text asks no question. Add one, such as "Does A cause C?"')
        return self.asks[0]

    def _equations(self) -> tuple[Equation, ...]:
        if self._correction:
            raise quoting(self._correction, "Equations cannot be corrected. State the problem again.")
        stated_numbers.check_none_is_left_to_chance(self._mechanisms, self._chances)
        for mechanism in self._mechanisms:
            inputs = tuple(event.variable for events in mechanism.causes for event in events)
            self.structure.link(Link(inputs, (mechanism.effect.variable,)), correcting=False)
        return stated_numbers.equations_of(self._mechanisms, self.choices)

    def _query(self, ask: Ask, sentence: str, graph: CausalGraph, has_numbers: bool) -> Query:
        stated, background = list(ask.details), []
        if self._file:
            marks = (("x", self._file.exposures), ("y", self._file.outcomes))
            background = [Detail(aspect, names) for aspect, names in marks if names]
        if self._second_graph and self._second_graph.edges:
            stated.append(Detail("other_graph", self._second_graph.graph(list(graph.nodes))[0]))
        for detail in self.details:
            (background if detail.aspect in _BACKGROUND else stated).append(detail)
        try:
            setting = Setting(stated, background, self.phrases)
            setting.graph, setting.has_numbers = graph, has_numbers
            if self._file and not setting.has("given"):
                self._may_condition += self._file.adjusted
            query = ask.build(setting)
            if setting.has("options") and query.form is not Form.CHOICE:
                query = among_answers(query, setting)
            setting.check_all_taken()
        except Unreadable as refusal:
            raise quoting(sentence, refusal) from None
        return query

    def _checked(self, problem: Problem) -> Problem:
        consistency.check_no_role_is_a_name(problem)
        if self._requirements:
            consistency.check_requirements(problem, self._requirements)
        if self.structure.denied_causes:
            consistency.check_denied_causes(problem, self.structure)
        if self.structure.hidden:
            declared = self._declared.union(self._file.graph.nodes if self._file else ())
            consistency.check_hidden_are_known(problem, self.structure, declared)
        if self._independences:
            return consistency.with_independences(problem, self._independences, self.choices)
        return problem

    def _as_otherwise_read(self, problem: Problem, variables: Variables) -> Problem:
        if self._may_condition:
            problem = other_readings.with_observed_conditioned_on(problem, self._may_condition, self.choices)
        listed = bool(self._may_condition) and not self._file
        if listed or variables.has_long_names:
            unsaid = [name for name in problem.graph.nodes if name not in self.structure.hidden]
            problem = other_readings.with_unsaid_hidden(problem, unsaid, listed, self.choices)
            problem = other_readings.with_noise_apart(problem, self.choices)
        for spelling in variables.sudden[:_MOST_SUDDEN_NAMES]:
            problem = other_readings.with_broken_chain_joined(
                problem, variables.find(spelling) or "", self.choices
            )
        return problem


def _check_named(*names: str) -> None:
    if any(name in PRONOUNS or name == ANONYMOUS for name in names):
        raise Unreadable("It is not clear which variable it is about. Name the variable.")
