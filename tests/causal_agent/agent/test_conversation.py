import random

import pytest

from causal_agent.agent.conversation import last_turn
from causal_verifiers import solve
from causal_verifiers.rewards.prompt.conversation import read_conversation
from causal_verifiers.rewards.prompt.turns import Turn

GENE = "The gene causes smoking and cancer. Smoking causes cancer."
IDENTIFIABLE = f"{GENE} Is the effect of smoking on cancer identifiable?"
CHAIN = "A causes B. B causes C. Does A cause C?"
NUMBERS = "X causes Y. P(Y=1|X=1) = 0.7. P(Y=1|X=0) = 0.2. What is the average effect of X on Y?"
UNMEASURED = "now suppose that the gene is unmeasured"


@pytest.mark.parametrize(
    ("messages", "answer"),
    [
        ([IDENTIFIABLE], "yes"),
        ([IDENTIFIABLE, UNMEASURED], "no"),
        ([IDENTIFIABLE, "Thanks!", UNMEASURED], "no"),
        ([IDENTIFIABLE, UNMEASURED, "Now suppose the gene is measured."], "yes"),
        ([IDENTIFIABLE, "What if the gene is unmeasured?"], "no"),
        ([IDENTIFIABLE, UNMEASURED, "Does cancer cause smoking?"], "no"),
        ([GENE, "The gene is unmeasured.", "Is the effect of smoking on cancer identifiable?"], "no"),
        ([CHAIN, "Correction: C causes B."], "no"),
        ([CHAIN, "Actually, B does not cause C."], "no"),
        ([CHAIN, "Suppose C causes B instead."], "no"),
        ([CHAIN, "Are A and C independent?", "What if we condition on B?"], "yes"),
        ([CHAIN, "D causes A. Does D cause A?", "Does D cause C?"], "yes"),
        ([CHAIN, "Remove the edge from A to B."], "no"),
        ([CHAIN, "C causes D. Does A cause D?"], "yes"),
        ([CHAIN, "C also causes D.", "Does A cause D?"], "yes"),
        ([CHAIN, "Now suppose that D causes A. Does D cause A?", "Does D cause C?"], "yes"),
        ([CHAIN, "C causes B. B causes A. Does A cause C?"], "no"),
        ([CHAIN, "New problem: A causes B. C causes B.", "Does A cause C?"], "no"),
        ([NUMBERS, "Now suppose that P(Y=1|X=1) = 0.9."], pytest.approx(0.7)),
        ([NUMBERS, "What is P(Y=1 | do(X=0))?"], pytest.approx(0.2)),
    ],
)
def test_the_last_message_is_read_in_the_light_of_the_others(messages, answer):
    assert last_turn(messages).solution.answer == answer


def test_a_new_problem_drops_the_old_variables_and_says_so():
    turn = last_turn([CHAIN, "Rain causes mud. Does mud cause rain?"])
    assert set(turn.solution.problem.graph.nodes) == {"rain", "mud"}
    assert "new problem" in turn.notes[0]
    assert last_turn([CHAIN, turn.text, "Does A cause C?"]).solution.status == "invalid"


def test_a_message_that_may_be_new_or_added_is_refused_where_it_matters():
    message = "D causes A and C. Are A and C independent given D?"
    answers = [last_turn([CHAIN, cue + message]).solution.answer for cue in ("", "Also, ", "New problem: ")]
    assert answers == [None, "no", "yes"]


def test_a_doubtful_edge_stays_doubtful():
    doubtful = "A causes B. B may cause C. Does A cause B?"
    assert last_turn([doubtful, "Does A cause C?"]).solution.status == "undetermined"
    assert last_turn([doubtful, "Does A cause C?", "Actually, B causes C."]).solution.answer == "yes"


def test_independences_are_kept():
    premises = "A and B are independent. A and C are dependent. B and C are dependent."
    second = "Does C cause A?"
    assert last_turn([f"{premises} Does A cause B?", second]).solution.problem.independences == (
        solve(f"{premises} {second}").problem.independences
    )


def test_small_talk_and_unread_messages_do_not_get_the_old_answer():
    for message in ("Thanks!", "B is sort of wobbly about C, you know"):
        assert last_turn([CHAIN, message]).solution.status == "unreadable"


def test_a_later_answer_says_which_message_was_not_understood():
    turn = last_turn([CHAIN, "B is sort of wobbly about C, you know", "Does B cause C?"])
    assert any("wobbly" in note for note in turn.notes)
    first = "B is sort of wobbly about C, you know"
    assert "wobbly" in last_turn([first, f"Also, {CHAIN}"]).notes[0]
    assert last_turn([first, CHAIN]).notes == ()


@pytest.mark.parametrize("seed", range(10))
def test_premises_given_one_at_a_time_come_to_the_same_as_all_at_once(seed):
    generator = random.Random(seed)
    order = generator.sample("PQRSTU", 6)
    premises = [f"{generator.choice(order[:at])} causes {order[at]}." for at in range(1, 6)]
    question = "Are {} and {} independent given {}?".format(*generator.sample(order, 3))
    together = solve(" ".join([*premises, question]))
    assert together.status == "solved"
    assert last_turn([*premises, question]).solution.answer == together.answer


def as_rewarded(first, second):
    return read_conversation([Turn("user", first), Turn("assistant", "Yes."), Turn("user", second)])


@pytest.mark.parametrize("cue", ["Also,", "Furthermore,", "In addition,", "Plus,", "In the same graph,"])
def test_the_agent_and_the_rewards_take_the_same_words_for_an_addition(cue):
    message = f"{cue} A causes C. B causes C. Are A and B independent?"
    assert last_turn([CHAIN, message]).solution.answer == as_rewarded(CHAIN, message).answer == "no"
    assert "A" in last_turn([CHAIN, f"{cue} P causes Q. Does P cause Q?"]).solution.problem.graph


@pytest.mark.parametrize("cue", ["New problem:", "Another example:", "Start over."])
def test_the_agent_and_the_rewards_take_the_same_words_for_a_new_problem(cue):
    message = f"{cue} D causes A and C. Are A and C independent given D?"
    assert last_turn([CHAIN, message]).solution.answer == as_rewarded(CHAIN, message).answer == "yes"
    assert as_rewarded("A causes C.", message).status == "unreadable"
