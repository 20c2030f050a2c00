"""BIF, and the files that pgmpy alone would misread."""

import pytest

from causal_verifiers.errors import Refusal
from causal_verifiers.graph.formats import embedded_graphs, read_graph
from causal_verifiers.premises import Probability

BIF = """network garden { property "author = a; b"; }
variable rain { type discrete [ 2 ] { yes, no }; property position = (1, 2); }
variable hose { type discrete [ 3 ] { <5, 5-12, 12+ }; }
variable wet { type discrete [ 2 ] { no, yes }; }
probability ( rain ) { table 0.2, 0.8; } // a comment
probability ( hose ) { table 0.5, 0.3, 0.2; }
probability ( wet | hose, rain ) {
  (<5, no) 0.9, 0.1; (<5, yes) 0.4, 0.6;
  (5-12, yes) 0.3, 0.7; (5-12, no) 0.8, 0.2;
  (12+, yes) 0.0, 1.0; (12+, no) 0.5, 0.5;
}"""


@pytest.mark.parametrize("text", [BIF, BIF.replace("\n", "\r\n"), BIF.replace("{", "\n{\n"), BIF + "\n\n"])
def test_the_graph_values_and_tables(text):
    file = read_graph(text)
    assert file.graph.edges == (("hose", "wet"), ("rain", "wet"))
    assert file.values == {"rain": ("no", "yes"), "hose": ("<5", "5-12", "12+"), "wet": ("no", "yes")}
    assert len(file.probabilities) == 17
    assert Probability({"rain": "yes"}, 0.2) in file.probabilities
    assert Probability({"wet": "yes"}, 0.2, {"hose": "5-12", "rain": "no"}) in file.probabilities


def test_inside_a_question():
    text = f"Take this.\n{BIF}\nprobability of wet?"
    assert [text[start:end] for start, end, _ in embedded_graphs(text)] == [BIF]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(12+, no) 0.5, 0.5;", "", "5 rows"),
        ("(12+, no)", "(12+, yes)", "sums to 1"),
        ("(12+, no)", "(13, no)", "declared value"),
        ("(12+, no)", "default", "default row"),
        ("0.2, 0.8", "0.2, 0.9", "sums to 1"),
        ("0.2, 0.8", "0.2, 0.8, 0.5, 0.5", "needs 2 numbers"),
        ("| hose", "| house", "not declared"),
        ("probability ( hose ) { table 0.5, 0.3, 0.2; }", "", "no probability table"),
        ("variable hose", "variable Rain", "twice"),
        ("0.5, 0.5;\n}", "0.5", "cut off"),
    ],
)
def test_a_faulty_network_is_refused(old, new, message):
    with pytest.raises(Refusal, match=message):
        read_graph(BIF.replace(old, new))
