"""The models here are scripted, so these test what is done with replies. evals/ measures a real one."""

import json
import random

import networkx as nx
import pytest

from causal_agent import read_with_model
from causal_agent.reading.solution import READ_BY_MODEL, ModelReadSolution
from causal_verifiers import CausalGraph, solve
from causal_verifiers.graph.formats import GraphFile
from tests.support.chat_server import fails, says
from tests.support.scripted_models import PROSE, Scripted, ScriptedReader, links_by_word, prose_reader

STORY = PROSE[: PROSE.index("Does")]


def asks(kind, cause, effect, *others):
    return {"asks": kind, "cause": cause, "effect": effect, "others": others}


def test_the_result_is_marked_and_each_link_has_its_span():
    solution = read_with_model(PROSE, prose_reader())
    assert (solution.answer, solution.assumptions) == ("yes", (READ_BY_MODEL,))
    spans = solution.reading_json()["spans"]
    assert [span["read_as"] for span in spans[:2]] == [['"hail" -> "vines".'], ['"vines" -> "vintage".']]
    assert all(PROSE[span["start"] : span["end"]] == span["text"] for span in spans)
    assert solve(solution.restated).problem.graph == solution.problem.graph


@pytest.mark.parametrize(
    "question", ["A causes B. Does A cause B?", "A causes B. Does A cause Q?", '{"a": 1}']
)
def test_the_model_is_not_asked_unless_the_text_is_unreadable(question):
    model = prose_reader()
    assert not isinstance(read_with_model(question, model), ModelReadSolution)
    assert not model.requests


def test_what_the_grammar_understood_is_kept():
    model = prose_reader(
        variables={"variables": ["hail", "vines", "vintage", "altitude"]},
        question=asks("identifiable", "hail", "vintage"),
    )
    told = "Altitude causes hail and vines. Altitude is unobserved."
    solution = read_with_model(f"{told} {STORY}Is the effect of hail on the vintage identifiable?", model)
    assert (solution.answer, solution.problem.graph.latent) == ("no", {"altitude"})
    assert [it.read_by for it in solution.restatements[:3]] == ["grammar", "grammar", "model"]


def test_a_graph_file_gives_the_known_variables():
    graph = GraphFile(CausalGraph([("vintage", "wine price")]))
    model = prose_reader(question=asks("causes", "hail", "wine price"))
    assert read_with_model(f"{STORY}Does hail cause the wine price?", model, graph=graph).answer == "yes"


def test_readings_may_differ_only_where_the_answer_does_not():
    text = "Whenever hail comes down on the vines, the vintage suffers as the vines do. {}"
    first = {"links": ["hail -> vines", "vines -> vintage", "hail -> vintage"]}
    readings = {"links": first, "known_links": {"links": first["links"][:2]}}
    assert (
        read_with_model(text.format("Does hail cause the vintage?"), prose_reader(**readings)).answer == "yes"
    )
    direct = prose_reader(**readings, question=asks("direct cause", "hail", "vintage"))
    solution = read_with_model(text.format("Does hail directly cause the vintage?"), direct)
    assert solution.status == "unreadable"
    assert 'differ on: "hail" -> "vintage"' in solution.explanation


def test_a_link_against_the_word_order_is_not_trusted():
    links = links_by_word(Whenever=["vines -> hail"], spell=["vines -> vintage"])
    assert read_with_model(PROSE, prose_reader(links=links, known_links=links)).status == "unreadable"


def test_a_link_with_no_word_in_its_sentence_is_dropped():
    links = links_by_word(Whenever=["hail -> vines", "taxes -> vintage"], spell=["vines -> vintage"])
    assert "taxes" not in read_with_model(PROSE, prose_reader(links=links)).restated


def read(text, question, variables, unmeasured=(), **links):
    """Both readings of each sentence give the same links, so only the wording can correct them."""
    reply = links_by_word(**links)
    model = prose_reader(
        variables={"variables": variables},
        links=reply,
        known_links=reply,
        unmeasured={"unmeasured": unmeasured},
        question=question,
    )
    return read_with_model(text, model)


def test_two_things_said_of_one_subject_are_not_taken_for_a_chain():
    text = "Whenever it likes, hail batters vines and spoils the vintage. Do vines affect the vintage?"
    links = ["hail -> vines", "vines -> vintage"]
    solution = read(text, asks("causes", "vines", "vintage"), ["hail", "vines", "vintage"], Whenever=links)
    assert 'differ on: "vines" -> "vintage". "hail" -> "vintage"' in solution.explanation


def test_only_through_makes_a_chain():
    text = (
        "Hail spells a thin vintage only through the vines it shreds. Does hail directly cause the vintage?"
    )
    links = ["hail -> vintage", "vines -> vintage"]
    solution = read(text, asks("direct cause", "hail", "vintage"), ["hail", "vines", "vintage"], spells=links)
    assert solution.restatements[0].read_as == ('"hail" -> "vines".', '"vines" -> "vintage".')
    assert solution.answer == "no"


@pytest.mark.parametrize(
    ("ending", "question", "links"),
    [
        (
            "Frost nips at the vines and the vintage alike, and we kept no record of it. "
            "Is the effect of vines on the vintage identifiable?",
            asks("identifiable", "vines", "vintage"),
            ["frost -> vines"],
        ),
        (
            "Frost, hard on its heels, nips at the vintage. "
            "Does frost satisfy the front-door criterion for the effect of hail on the vintage?",
            asks("front door", "hail", "vintage", "frost"),
            ["frost -> vintage"],
        ),
        (
            "Frost nips at the vintage, one way or another. "
            "Is frost an instrument for the effect of vines on the vintage?",
            asks("instrument", "vines", "vintage", "frost"),
            ["frost -> vintage"],
        ),
    ],
)
def test_a_graph_that_makes_the_question_pointless_has_probably_lost_a_link(ending, question, links):
    story = {"Whenever": ["hail -> vines"], "spell": ["vines -> vintage"], "nips": links}
    solution = read(STORY + ending, question, ["hail", "vines", "vintage", "frost"], ["frost"], **story)
    assert "fits the question" in solution.explanation


def test_a_sentence_that_the_model_skips_is_refused():
    links = links_by_word(Whenever=["hail -> vines"])
    solution = read_with_model(PROSE, prose_reader(links=links, known_links=links))
    assert solution.status == "unreadable"
    assert "found no link" in solution.explanation


@pytest.mark.parametrize(
    ("question", "kind", "chosen", "answer"),
    [
        ("Is the effect of hail on the harvest identifiable?", "identifiable", "vintage", "yes"),
        ("Is the effect of hail on the harvest identifiable?", "identifiable", "profit", None),
        ("Does hail cause the harvest?", "causes", "vintage", None),
    ],
)
def test_a_synonym_has_to_be_a_known_variable_that_the_graph_bears_out(question, kind, chosen, answer):
    model = prose_reader(question=asks(kind, "hail", "harvest"), synonym={"variable": chosen})
    assert read_with_model(STORY + question, model).answer == answer


@pytest.mark.parametrize(
    "ending",
    [
        "Should hail be illegal?",
        "Does hail not cause the vintage?",
        "Does hail affect the vintage only through the vines?",
        "Does hail affect the vintage through the vines?",
        "How much does hail affect the vintage?",
        "Is the effect of hail on the vintage a sound reason to buy nets?",
        "Does hail cause the vintage? Do vines?",
        "My teacher reckons that all that is backwards, mind. Does hail cause the vintage?",
        "Does hail cause the vintage? (A) never (B) always",
        "Oh. " * 30 + "Does hail cause the vintage?",
    ],
)
def test_a_restatement_that_would_lose_something_is_refused(ending):
    assert read_with_model(STORY + ending, prose_reader()).status == "unreadable"


@pytest.mark.parametrize("said", ["", "Sure!", "[]", '{"links": 3}', '{"links": ["a -> ', "[" * 5000])
def test_a_malformed_reply_leaves_the_question_unreadable(said):
    solution = read_with_model(PROSE, Scripted(script=[said]))
    assert (solution.status, solution.certificate) == ("unreadable", solve(PROSE).certificate)


def test_numbers_are_copied_from_the_text():
    text = (
        "Whenever hail comes down, the vines get shredded. Come hail, 12 of 40 vines get by. "
        "Come sunshine, a good 90% manage it. Does hail lower the vines?"
    )

    def number(request):
        return {"of": "vines", "among": ["not hail" if request.endswith("90%") else "hail"]}

    model = prose_reader(
        variables={"variables": ["hail", "vines"]}, question=asks("lowers", "hail", "vines"), number=number
    )
    solution = read_with_model(text, model)
    assert solution.answer == "yes"
    assert [it.value for it in solution.problem.probabilities] == pytest.approx([0.3, 0.9])


@pytest.mark.parametrize("seed", range(12))
def test_a_faithful_model_gives_the_true_answer(seed):
    generator = random.Random(seed)
    names = generator.sample(["hail", "vines", "vintage", "bottles", "corks"], 5)
    edges = [(generator.choice(names[:at]), names[at]) for at in range(1, 5)]
    edges += [edge for edge in [(names[generator.randrange(3)], names[4])] if edge not in edges]
    sentences = {f"Whenever {a} goes up, {b} does likewise.": f"{a} -> {b}" for a, b in edges}
    x, y, given = generator.sample(names, 3)

    def links(request):
        return {"links": [sentences[request.splitlines()[-1]]]}

    tasks = {"variables": {"variables": names}, "question": asks("independent", x, y, given)}
    model = ScriptedReader(tasks=tasks | {"links": links, "known_links": links})
    solution = read_with_model(f"{' '.join(sentences)} Are {x} and {y} independent given {given}?", model)
    assert isinstance(solution, ModelReadSolution)
    assert (solution.answer == "yes") == nx.is_d_separator(nx.DiGraph(edges), {x}, {y}, {given})


SHORT = "Whenever hail comes down, the vines get shredded. Does hail affect the vines?"
LINKS = {"links": ["hail -> vines"]}
READING_SHORT = [
    says(json.dumps(reply))
    for reply in (LINKS, asks("causes", "hail", "vines"), {"variables": ["hail", "vines"]}, LINKS)
]


def test_verify_reads_with_a_model_only_when_asked_and_only_where_there_is_no_label(run, server, tmp_path):
    rows = [{"question": SHORT, "completion": said} for said in ("Yes", "No")]
    rows.append({"question": f"Well. {SHORT}", "completion": "No", "answer": "no"})
    source, output, report = tmp_path / "in.jsonl", tmp_path / "out.jsonl", tmp_path / "report.html"
    source.write_text("\n".join(map(json.dumps, rows)))
    command = ("verify", source, "-o", output, "--overwrite", "--model", "small", "--base-url", server.url)

    def column(name):
        return [json.loads(line)[name] for line in output.read_text().splitlines()]

    run(*command)
    assert (column("verdict"), server.requests) == (["unverifiable", "unverifiable", "correct"], [])

    server.script = READING_SHORT
    assert "(see model_reading): 2" in run(*command, "--read-with-model", "--report", report).stdout
    assert (column("verdict"), len(server.requests)) == (["correct", "incorrect", "correct"], 4)
    assert list(map(bool, column("model_reading"))) == [True, True, False]
    assert "which may be wrong" in report.read_text()

    server.script = [fails(404, "no such model")]
    assert run(*command, "--read-with-model").exit_code == 3


def test_ask_shows_the_reading_and_holds_the_model_to_schemas(run, server):
    server.script = [*READING_SHORT, says("Answer: yes")]
    arguments = (SHORT, "--model", "small", "--base-url", server.url)
    shown = run("ask", *arguments).stdout
    assert shown.startswith("Answer: yes, if a model read the question rightly")
    assert 'get shredded. => "hail" -> "vines".' in shown
    schema = json.loads(server.requests[3].body)["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["links"]["items"]["enum"] == ["hail -> vines", "vines -> hail"]

    server.requests.clear()
    report = json.loads(run("ask", *arguments, "--json").stdout)
    assert solve(report["model_reading"]["restated"]).answer == report["answer"] == "yes"
    assert not report["model"]["checked"]
