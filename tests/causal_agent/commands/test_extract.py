import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

from causal_agent import extras
from causal_agent.knowledge.extraction import files
from tests.support.chat_server import fails, says

ARTICLE = (
    "Café 😀 shuts\r\nMr. Li left. Rain caused floods, which led to closures.\r\n\r\nStress causes insomnia."
)
PAIRS = [("Rain", "floods"), ("floods", "closures"), ("Stress", "insomnia")]
PATTERNS = ("-o", "out.jsonl", "--method", "patterns")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.jsonl").write_text(f"{json.dumps({'id': 7, 'text': ARTICLE})}\n" * 2)


def rows_out():
    return list(map(json.loads, Path("out.jsonl").read_bytes().splitlines()))


def pairs(text, relations):
    return [(text[slice(*it["cause"])], text[slice(*it["effect"])]) for it in relations]


def test_offsets_are_into_the_rows_own_text_and_bad_rows_are_kept(run):
    with open("in.jsonl", "a") as file:
        file.write('{"text": null}\n{oops\n{"body": "x"}\n{"text": ["x"]}\n')
    result = run("extract", "in.jsonl", *PATTERNS)
    first, _, empty, *bad = rows_out()
    assert (first["id"], pairs(first["text"], first["relations"])) == (7, PAIRS)
    assert empty == {"text": None, "relations": []}
    assert [(it["relations"], it["error"][:6]) for it in bad] == [(None, f"Line {n}") for n in (4, 5, 6)]
    assert "Relations: 6" in result.output
    assert "reason in error: 3" in result.output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_text_file_is_one_row(run, encoding):
    Path("news.TXT").write_bytes(ARTICLE.encode(encoding))
    if encoding == "utf-16":
        assert "--encoding" in run("extract", "news.TXT", *PATTERNS).output
    run("extract", "news.TXT", *PATTERNS, "--encoding", encoding.removesuffix("-sig"))
    (row,) = rows_out()
    assert (row["text"], pairs(ARTICLE, row["relations"])) == (ARTICLE, PAIRS)


def test_a_table_keeps_its_columns_even_one_called_relations(run):
    Path("in.csv").write_text("News\nRelations;Body\nmine;Stress causes insomnia.\n")
    result = run("extract", "in.csv", "-o", "out.csv", "--method", "patterns", "--column", "body")
    with open("out.csv", encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["Relations"], pairs(row["Body"], json.loads(row["result_relations"]))) == ("mine", PAIRS[2:])
    assert "result_relations" in result.output


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["missing.jsonl", *PATTERNS], 2, "No such file"),
        (["in.jsonl", "-o", "in.jsonl", "--overwrite"], 2, "would replace"),
        (["in.jsonl", "-o", "out.jsonl", "--column", "body"], 1, "--column"),
        (["in.jsonl", *PATTERNS, "--model", "m"], 2, "takes the place"),
        (["in.jsonl", *PATTERNS, "--weights", "w.npz"], 2, "--weights is for"),
        (["in.jsonl", "-o", "out.jsonl", "--base-url", "http://127.0.0.1"], 2, "--model"),
    ],
)
def test_a_mistake_is_named(run, arguments, status, message):
    result = run("extract", *arguments)
    assert result.exit_code == status
    assert message in result.output


def test_an_empty_file_is_called_empty(run):
    Path("in.jsonl").write_text("")
    result = run("extract", "in.jsonl", *PATTERNS)
    assert (result.exit_code, "has no rows" in result.output) == (1, True)


def test_without_torch_the_message_names_the_extra_and_the_patterns(run, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    result = run("extract", "in.jsonl", "-o", "out.jsonl")
    assert "extra 'knowledge'" in result.output
    assert "--method patterns" in result.output
    assert not Path("out.jsonl").exists()


def test_the_rows_before_a_models_failure_are_kept(run, server, monkeypatch):
    monkeypatch.setattr(files, "CHARACTERS_PER_CHUNK", 1)
    server.script = [*[says('{"relations": []}')] * 4, fails(400, "no")]
    result = run("extract", "in.jsonl", "-o", "out.jsonl", "--model", "m", "--base-url", server.url)
    assert (result.exit_code, len(rows_out())) == (3, 1)
    assert "only the first 1 rows" in result.output


def test_the_patterns_load_no_heavy_library():
    code = (
        "import sys, causal_agent.knowledge.extraction as it; it.load_extractor('patterns').extract(['x']);"
        "assert not {'torch', 'numpy', 'openai'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
