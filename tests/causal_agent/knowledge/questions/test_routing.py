import pytest

from causal_agent.knowledge.questions.routing import Route, route


@pytest.mark.parametrize(
    ("question", "kind", "about"),
    [
        ("What causes floods?", "causes", "floods"),
        ("what led to the strike", "causes", "the strike"),
        ("What are the main causes of climate change?", "causes", "climate change"),
        ("What is causing the delays?", "causes", "the delays"),
        ("What is inflation caused by?", "causes", "inflation"),
        ("Why did prices rise?", "causes", "prices rise"),
        ("What reduces inflation?", "causes", "falling inflation"),
        ("What does climate change cause?", "effects", "climate change"),
        ("What did the drought lead to?", "effects", "the drought"),
        ("What is caused by smog, according to the articles?", "effects", "smog"),
        ("Effects of tariffs", "effects", "tariffs"),
        ("What may follow a strike?", "follow", "a strike"),
        ("What happens after an earthquake?", "follow", "an earthquake"),
        ("What could a drought lead to?", "follow", "a drought"),
        ("How does climate change lead to fuel shortages?", "chains", "climate change|fuel shortages"),
        ("Are floods caused by rain?", "chains", "rain|floods"),
        ("Do dams prevent floods?", "chains", "dams|floods"),
        ("What is the effect of rain on crops?", "chains", "rain|crops"),
        ("Is there a link between drought and unrest?", "chains", "drought|unrest"),
        ("Please summarize inflation.", "summary", "inflation"),
        ("What do the articles say about wildfires?", "summary", "wildfires"),
        ("Show the trend of wildfires", "trend", "wildfires"),
        ("How has coverage of strikes changed over time?", "trend", "strikes"),
    ],
)
def test_a_question_finds_its_kind(question, kind, about):
    assert route(question) == Route(kind, tuple(about.split("|")))


def test_a_year_limits_the_articles():
    assert route("What caused floods in 2020?") == Route("causes", ("floods",), "2020", "2020")


@pytest.mark.parametrize(
    "text", ["Hello", "Why?", "Rain causes mud. What causes mud?", "What causes " + "a " * 999]
)
def test_other_text_is_left_alone(text):
    assert route(text) is None
