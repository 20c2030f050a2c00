import json
import random
from html.parser import HTMLParser
from pathlib import Path

import pytest
from scipy.stats import binomtest

from causal_agent.batch.checking import Checks
from causal_agent.batch.report.accuracy import Accuracy
from causal_agent.batch.report.facets import facets
from causal_agent.batch.report.tally import Tally
from causal_agent.batch.rows import Row
from causal_agent.batch.run.chunks import Task, check_chunk, in_chunks
from causal_verifiers import solve
from tests.support.batch_rows import QUESTION, chain_rows

NUMBERS = "X causes Y. P(X=1) = 0.5. P(Y=1|X=1) = 0.75. P(Y=1|X=0) = 0.5."


class Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags, self.attributes, self.pieces = [], set(), []
        self.feed(Path("report.html").read_text(encoding="utf-8"))
        self.text = " ".join(" ".join(self.pieces).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.pieces.append(data)


def test_intervals_match_scipy():
    for correct, judged in [(0, 1), (1, 1), (3, 10), (0, 50), (620, 1000), (999_999, 10**6)]:
        expected = binomtest(correct, judged).proportion_ci(method="wilson")
        assert Accuracy(correct, judged).interval == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (QUESTION, ("causes", "graph structure", "3")),
        ("A causes B. B causes C. Are A and C dependent given B?", ("d-separation", "1: association", "3")),
        (f"{NUMBERS} What is P(Y=1)?", ("probability", "1: association", "1–2")),
        (f"{NUMBERS} What is P(Y=1|do(X=1))?", ("probability", "2: intervention", "1–2")),
        (
            f"{NUMBERS} Is the average treatment effect of X on Y positive?",
            ("effect (ATE)", "2: intervention", "1–2"),
        ),
        (
            f"{NUMBERS} What is the natural direct effect of X on Y?",
            ("effect (NDE)", "3: counterfactual", "1–2"),
        ),
        ("Is it nice?", ("not read",) * 3),
    ],
)
def test_facets(question, expected):
    assert facets(solve(question)) == expected


def test_a_tally_does_not_depend_on_its_chunks_and_stays_small():
    generator = random.Random(0)
    rows = [row | {"model": f"m{generator.randrange(150)}", "answer": "no"} for row in chain_rows(700)]
    rows[3:6] = [
        {},
        {"question": "Is it nice?", "completion": ""},
        {"messages": [{"role": "user", "content": QUESTION}], "label": 0},
    ]

    def tally(size):
        total = Tally()
        for chunk in in_chunks((Row("Line 1", row) for row in rows), size):
            total = Tally.from_json(json.loads(json.dumps(total.to_json())))
            total.merge(check_chunk(Task(Checks()), chunk).tally)
        return total

    whole, pieces = tally(700), tally(90)
    assert whole.to_json() == pieces.to_json()
    assert whole.count("correct") == sum(row.get("truth") == "correct" for row in rows)
    assert len({group.model for group in whole.groups}) == 101
    assert len(whole.examples_of("label")) == 200 < whole.flags["labels contradicted"]


def test_the_page_holds_the_figures_the_failures_and_the_reasons(check):
    rows = [{"question": QUESTION, "completion": "Yes", "model": "good"}] * 3
    rows += [
        {
            "id": "flop",
            "question": QUESTION,
            "completion": "C causes B. So no.",
            "model": "bad",
            "label": "no",
        }
    ]
    rows += [{"question": f"Is {thing} nice?", "completion": "Yes"} for thing in ("tea", "rain")]
    _, checked = check([*rows, {}], "--report", "report.html", "--steps")
    assert {"text": "C causes B.", "holds": False}.items() <= checked[3]["steps"][0].items()
    page = Page()
    for said in (
        "75.0% correct, of 4 replies judged 95% interval 30.1% to 95.4%",
        "good 3 100.0% 43.9% – 100.0%",
        "graph structure 4 75.0%",
        "causes says no where the answer is yes 1 25.0%",
        "1 “C causes B.”",
        "unreadable 2 Line 5:",
        "bad row 1 Line 7:",
        "contradicts 1 of the 1 gold labels",
        "flop causes bad said no · proved yes",
    ):
        assert said in page.text
    assert page.tags.count("svg") == 2
    assert not page.attributes & {"src", "href"}


def test_users_text_is_shown_and_never_obeyed(check):
    mark = '</p></script><img src=x onerror="alert(1)">{{ 7*7 }}\ud83d'
    problem = {"graph": {"edges": [[mark[:-1], "B"]]}, "query": {"kind": "causes", "x": mark[:-1], "y": "B"}}
    rows = [
        {
            "id": mark,
            "model": mark,
            "question": mark,
            "problem": problem,
            "output": f"{mark}\nNo",
            "label": "no",
        }
    ]
    check(
        [*rows, {"question": mark, "output": mark}, {mark: 1}], "--report", "report.html", name="<img>.jsonl"
    )
    page = Page()
    assert (page.tags.count("img"), page.tags.count("script"), page.tags.count("svg")) == (0, 1, 2)
    assert page.text.count(mark[:-1]) >= 8


@pytest.mark.parametrize(("threshold", "status"), [(0.75, 0), (0.76, 4), (90, 2)])
def test_a_threshold_sets_the_exit_status(check, threshold, status):
    rows = [{"question": QUESTION, "completion": said} for said in ("Yes", "Yes", "Yes", "")]
    assert check(rows, "--min-accuracy", threshold)[0].exit_code == status


def test_a_threshold_fails_when_nothing_was_judged(check):
    assert check([{"question": "Is it nice?", "completion": "Yes"}], "--min-accuracy", 0)[0].exit_code == 4


def test_a_report_replaces_no_file_unasked(check, run):
    check(chain_rows(1))
    for name in ("out.jsonl", "in.jsonl", "new.jsonl"):
        assert run("verify", "in.jsonl", "-o", "new.jsonl", "--report", name).exit_code == 2
    assert not Path("new.jsonl").exists()
