import json
from pathlib import Path

import httpx2
import pytest

CASES = Path(__file__).parents[2] / "cases" / "questions.jsonl"


@pytest.fixture
def check(url):
    with httpx2.Client(base_url=url, headers={"Connection": "close"}) as client:
        yield lambda question, **more: client.post("/check", json={"question": question, **more}).json()


def test_a_reading_left_as_it_is_gives_the_same_answer(check):
    questions = [json.loads(line)["question"] for line in CASES.read_text().splitlines()[::3]]
    views = [view for view in map(check, questions) if "reading" in view]
    assert len(views) > 20
    for view in views:
        again = check("", reading=view["reading"])
        assert (again["answer"], again["question"]) == (view["answer"], view["question"])


@pytest.mark.parametrize(
    ("graph", "question", "fault"),
    [
        ("a causes b", "Does a cause b?", "a -> b"),
        ("a -> b", '{"query": ', "not valid JSON"),
        ("a -> b", '{"query": {"kind": "causes", "x": "a"}}', "query.y is missing"),
    ],
)
def test_a_bad_correction_is_explained(check, graph, question, fault):
    assert fault in check("", reading={"graph": graph, "question": question})["explanation"]


def test_a_file_name_is_not_opened(check, tmp_path):
    (tmp_path / "graph.txt").write_text("secret -> b")
    view = check("", reading={"graph": str(tmp_path / "graph.txt"), "question": "Is the graph acyclic?"})
    assert "secret" not in json.dumps(view)


def test_the_pieces_make_up_the_completion(check):
    completion = "🙂 Let me think.\nA causes B.\nB causes A.\nA causes B.\n\nAnswer: yes "
    pieces = check("A causes B. Does A cause B?", completion=completion)["pieces"]
    assert "".join(piece["text"] for piece in pieces) == completion
    assert [piece["text"] for piece in pieces if piece.get("holds") is False] == ["B causes A."]
