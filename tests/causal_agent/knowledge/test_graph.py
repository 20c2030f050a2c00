from datetime import date

import pytest

from causal_agent import Article
from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.questions.answer_text import answer_text
from causal_agent.knowledge.questions.answers import REPORTED
from tests.support.news import graph_of, route_of


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return graph_of(tmp_path_factory.mktemp("graph") / "news.db")


def test_causes_come_by_weight_with_sign_and_sources(graph):
    rain, dam = graph.causes("floods").causes
    assert (rain.cause, rain.weight, rain.sign, dam.cause, dam.sign) == ("rain", 2, 1, "dam", -1)
    assert {(it.source, it.date) for it in rain.evidence} == {
        ("The Herald", date(2024, 3, 2)),
        ("Andes Post", date(2024, 4, 9)),
    }


def test_the_sentence_nearest_to_the_question_is_cited_first(graph):
    for place in ("Peru", "the valley"):
        assert place in graph.causes(f"floods in {place}").causes[0].evidence[0].sentence


@pytest.mark.parametrize(
    ("topic", "causes", "effects"),
    [
        ("higher food prices", ["crop failures"], ["protests"]),
        ("a drop in the cost of food", ["Cheaper fertiliser"], ["optimism"]),
        ("food prices", ["Cheaper fertiliser", "crop failures"], ["optimism", "protests"]),
        ("less flooding", ["dam"], []),
    ],
)
def test_a_rise_is_not_a_fall(graph, topic, causes, effects):
    summary = graph.summary(topic)
    assert sorted(link.cause for link in summary.causes) == causes
    assert sorted(link.effect for link in summary.effects) == effects


def test_a_denial_is_no_support_and_a_hedge_is_marked(graph):
    answer = graph.effects("flooding")
    assert {link.effect: link.possible for link in answer.effects} == {
        "crop failures": 0,
        "cholera outbreak": 1,
    }
    assert [(link.effect, link.weight, link.denials) for link in answer.denied] == [("power outage", 0, 1)]
    for denied in (graph.causes("blackouts"), graph.chains("floods", "power cuts")):
        assert (denied.status, len(denied.denied)) == ("nothing", 1)


def test_a_disputed_link_shows_both_sides(tmp_path):
    graph = graph_of(tmp_path / "g", ["Smog caused asthma.", "Smog does not cause asthma."])
    (link,) = graph.causes("asthma").causes
    assert (link.weight, link.denials, link.denied_by[0].sentence) == (1, 1, "Smog does not cause asthma.")


def test_an_aim_is_a_reason_for_an_act_but_has_no_effects(tmp_path):
    graph = graph_of(tmp_path / "g", ["Nurses went on strike in order to obtain bonuses."])
    assert [link.relation for link in graph.causes("strike").causes] == ["motivates"]
    assert graph.effects("bonuses").status == graph.follow("bonuses").status == "nothing"


def test_what_may_follow(graph):
    assert route_of(graph.follow("drought").chains[-1]) == [
        "drought",
        "crop failures",
        "rising food prices",
        "protests",
    ]
    assert [chain.end for chain in graph.follow("food prices").chains] == ["protests", "road closures"]


@pytest.mark.parametrize("ask", ["causes", "effects", "follow", "summary", "trend"])
def test_nothing_is_made_up(graph, tmp_path, ask):
    for asked in (graph, graph_of(tmp_path / "empty", ["Officials met."])):
        answer = getattr(asked, ask)("volcanoes")
        assert (answer.status, answer_text(answer)) == (
            "nothing",
            f'The articles have no causal claim on "volcanoes".\n\n{REPORTED}',
        )


def test_a_period_leaves_out_other_days_and_the_undated(graph):
    assert graph.between("2024-04", None).causes("floods").causes[0].weight == 1
    assert graph.between(None, "2030").effects("war").status == "nothing"
    assert graph.ask("What caused floods before 2024?").status == "nothing"
    with pytest.raises(KnowledgeError, match="after its end"):
        graph.between("2025", "2024")


def test_a_trend_is_a_share_of_all_that_was_written(tmp_path):
    busy = [Article(f"Smog caused asthma. Match {n} ended.", date(2023, 11, 1 + n)) for n in range(10)]
    quiet = Article("Rain led to less smog. Fans cheered.", date(2024, 1, 31))
    graph = graph_of(tmp_path / "g", [*busy, quiet, "Traffic caused smog."])
    trend = graph.trend("smog", "month")
    assert [(it.period, it.sentences, it.per_thousand, it.falling) for it in trend.periods] == [
        ("2023-11", 10, 500, 0),
        ("2023-12", 0, None, 0),
        ("2024-01", 1, 500, 1),
    ]
    assert trend.periods[2].links[0].evidence[0].sentence == "Rain led to less smog."
    assert trend.notes == ["Left out: 1 sentence of undated articles."]
    assert [it.period for it in graph.trend("smog", "quarter").periods] == ["2023-Q4", "2024-Q1"]
    assert graph.trend("smog").periods[0].period == "2023-10-30"  # a Monday


@pytest.mark.parametrize("topic", ["", "rain " * 100])
def test_a_topic_of_no_usable_length_is_refused(graph, topic):
    with pytest.raises(KnowledgeError, match="1 to 300 characters"):
        graph.causes(topic)


def test_a_word_that_no_claim_has_stands_for_its_kind_of_event(tmp_path):
    graph = graph_of(tmp_path / "g", ["The earthquake caused landslides."])
    answer = graph.effects("tremors")
    assert [link.effect for link in answer.effects] == ["landslides"]
    assert '"earthquake", which is broader' in answer.notes[0]
    assert graph.effects("tornadoes").status == "nothing"
