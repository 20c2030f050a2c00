from fractions import Fraction

import pytest

from causal_verifiers.answers import Form, WrittenNumber
from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.queries.adjustment import FindAdjustment, ValidAdjustment
from causal_verifiers.queries.composite import (
    AllOf,
    AnyOf,
    Choice,
    Count,
    Exists,
    Includes,
    IsAnswer,
    Not,
    Option,
)
from causal_verifiers.queries.separation import FindSeparator
from causal_verifiers.queries.structure import Causes, Relatives, Triples
from tests.support.asking import accepts, answer, find, graph_of, holds

GRAPH = graph_of("A->C C->X C->Y X->M M->Y")
TRUE, FALSE = Causes("X", "Y"), Causes("Y", "X")


class Unsettled:
    """Not a subclass of Query, which would register it as a kind of question."""

    form = Form.YES_NO

    def describe(self):
        return "Is it so?"

    def solve(self, problem):
        raise Undetermined("The premises leave it open.")


UNKNOWN = Unsettled()


def choice(*sets, prefer=None, x="X"):
    options = [Option(str(i), ValidAdjustment(x, "Y", (*z,)), (*z,)) for i, z in enumerate(sets, start=1)]
    return Choice(tuple(options), prefer)


def test_connectives_are_three_valued():
    assert holds(GRAPH, AllOf((TRUE, Not(FALSE))))
    assert not holds(GRAPH, AnyOf((FALSE, Not(TRUE))))
    assert not holds(GRAPH, AllOf((UNKNOWN, FALSE)))
    assert holds(GRAPH, AnyOf((UNKNOWN, TRUE)))
    for query in (AllOf((TRUE, UNKNOWN)), AnyOf((FALSE, UNKNOWN)), Not(UNKNOWN)):
        with pytest.raises(Undetermined):
            find(GRAPH, query)


def test_an_empty_set_that_was_found_exists_but_an_empty_listing_does_not():
    assert holds(GRAPH, Exists(FindAdjustment("A", "Y")))
    assert holds(GRAPH, Exists(FindAdjustment("A", "Y", want="all")))
    assert not holds(GRAPH, Exists(Relatives("A", "parents")))
    assert not holds(GRAPH, Exists(FindSeparator("A", "C")))


def test_a_count_must_be_exact():
    query = Count(Relatives("Y", "ancestors"))
    assert answer(GRAPH, query) == 4
    assert accepts(GRAPH, query, WrittenNumber(Fraction(4), 0))
    assert not accepts(GRAPH, query, WrittenNumber(Fraction(41, 10), 1))
    assert accepts(GRAPH, Count(Relatives("A", "parents")), "none")


def test_questions_about_an_answer():
    assert holds(GRAPH, IsAnswer(Relatives("M", "markov_blanket"), ["Y", "X", "C"]))
    assert not holds(GRAPH, IsAnswer(FindAdjustment("X", "Y", want="minimal"), ["A", "C"]))
    assert holds(GRAPH, Includes(Relatives("Y", "ancestors"), ("A", "M")))
    assert holds(GRAPH, Includes(Triples("fork"), ("Y", "X", "C")))
    assert not holds(GRAPH, Includes(Triples("fork"), ("X", "C")))


def test_any_option_that_holds_is_right_unless_one_is_preferred():
    assert answer(GRAPH, choice("X", "AC", "C")) == "2"
    assert accepts(GRAPH, choice("X", "AC", "C"), "3")
    assert answer(GRAPH, choice("X", "AC", "C", prefer="minimal")) == "3"
    assert not accepts(GRAPH, choice("X", "AC", "C", prefer="maximal"), "3")
    assert answer(GRAPH, choice("X", "M")) == "none"


def test_an_option_with_an_unknown_variable_does_not_hold_but_never_proves_that_none_does():
    assert list(choice("Q", "C").variables()) == ["X", "Y"]
    assert answer(GRAPH, choice("Q", "C")) == "2"
    with pytest.raises(Invalid, match="no variable named Q"):
        find(GRAPH, choice("Q", "M"))


def test_a_fault_of_the_question_is_not_blamed_on_its_options():
    with pytest.raises(Invalid, match="cycles"):
        find(graph_of("X->Y Y->C C->X"), choice("X", "C"))
    with pytest.raises(Invalid, match="both sides"):
        find(GRAPH, choice("A", "C", x="Y"))


@pytest.mark.parametrize("query", [Not(Triples("fork")), Count(TRUE), Exists(TRUE), AllOf(()), Choice(())])
def test_parts_of_the_wrong_form_are_invalid(query):
    with pytest.raises(Invalid):
        find(GRAPH, query)
