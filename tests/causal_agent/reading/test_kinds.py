import pytest

from causal_agent.reading.kinds import kind_of
from causal_verifiers.errors import Unreadable


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("Is hail to blame for the thin vintage?", "causes"),
        ("Does hail affect the vintage, directly or indirectly?", "causes"),
        ("So does hail have any knock-on effect on the vintage or not?", "causes"),
        ("Is there an arrow from hail to the vintage?", "direct cause"),
        ("Controlling for altitude, are hail and frost correlated?", "dependent"),
        ("Once I know the altitude, are hail and frost unrelated?", "independent"),
        ("Is adjusting only for altitude enough for the effect of hail on the vintage?", "adjustment"),
        ("Can we work out the effect of hail on the vintage from our data?", "identifiable"),
        ("Would altitude do as an instrument, with no controls?", "instrument"),
    ],
)
def test_the_words_decide_the_kind(question, kind):
    assert kind_of(question, "", has_numbers=False).name == kind


@pytest.mark.parametrize(
    "question",
    [
        "Does hail increase the vintage?",
        "Is the effect of hail on the vintage positive?",
        "Is altitude the only confounder?",
        "Would adjusting for corks bias the estimate?",
        "Do I need to adjust for altitude?",
        "Is altitude a mediator or a confounder?",
        "Which variables should I adjust for?",
    ],
)
def test_a_question_that_asks_something_more_is_refused(question):
    with pytest.raises(Unreadable):
        kind_of(question, "", has_numbers=False)
