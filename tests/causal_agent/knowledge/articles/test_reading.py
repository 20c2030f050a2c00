import json
from datetime import date

import pytest

from causal_agent import Article, read_articles
from causal_agent.knowledge.errors import KnowledgeError

TEXT = "Rain caused floods, again."
WHOLE = Article(TEXT, date(2024, 3, 25), "Wet week", "The Herald")
ROW = {"Headline": "Wet week", "publishedAt": "2024-03-25T08:00:00Z", "content": TEXT}


def read(folder, files, **options):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_articles(folder, **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", f"Wet week\n25 March 2024\nSource: The Herald\n\n{TEXT}\n"),
        ("a.TXT", f"\ufeffTitle: Wet week\r\nDate: 03/25/2024\r\nSource: The Herald\r\n{TEXT}"),
        ("a.md", f"---\ndate: '2024-03-25'\nsource: The Herald\n---\n# Wet week\n{TEXT}"),
        ("2024/03/25/a.txt", f"Wet week\n\nSource: The Herald\n{TEXT}"),
        ("news_2024_03_25.txt", f"Wet week\n\nSource: The Herald\n{TEXT}"),
        ("a.jsonl", json.dumps(ROW | {"source": "The Herald"})),
        ("a.json", json.dumps({"status": "ok", "articles": [ROW | {"source": {"name": "The Herald"}}]})),
        ("a.csv", f"My news\n\nDATE;Title;Body;Source\n25.03.2024;Wet week;{TEXT};The Herald\n;;;\n"),
    ],
)
def test_each_form_gives_the_same_article(tmp_path, name, content):
    reading = read(tmp_path, {name: content})
    assert (reading.articles, reading.warnings) == ([WHOLE], [])


def test_a_first_sentence_is_not_taken_for_a_title(tmp_path):
    (article,) = read(tmp_path, {"note.txt": f"{TEXT}\n\nRoads closed."}).articles
    assert article == Article(f"{TEXT}\n\nRoads closed.", None, "note", str(tmp_path / "note.txt"))


def test_what_cannot_be_read_is_named_and_costs_nothing_else(tmp_path):
    rows = [json.dumps({"text": TEXT, "date": "soon"}), "{broken", json.dumps({"text": ""})]
    files = {
        "a.jsonl": "\n".join(rows),
        "b.pdf": "%PDF",
        "c.txt": b"caf\xe9",
        "d.txt": "",
        ".hidden.txt": "x",
    }
    reading = read(tmp_path, files)
    assert [(it.text, it.date) for it in reading.articles] == [(TEXT, None)]
    causes = [
        "line 2: The line is not JSON",
        "line 3: The row has no text",
        "'soon'",
        "b.pdf",
        "--encoding",
        "d.txt",
    ]
    assert all(cause in warning for cause, warning in zip(causes, reading.warnings, strict=True))


def test_text_files_settle_each_other_s_dates_but_two_tables_do_not(tmp_path):
    texts = read(tmp_path / "a", {"1.txt": f"01/02/2024\n{TEXT}", "2.txt": f"13/02/2024\n{TEXT}"})
    assert texts.articles[0].date == date(2024, 2, 1)
    with pytest.raises(KnowledgeError, match=r"1.csv, line 2: the date '01/02/2024'"):
        read(tmp_path / "b", {"1.csv": "date,text\n01/02/2024,a", "2.csv": "date,text\n13/02/2024,b"})


def test_columns_can_be_named(tmp_path):
    files = {"a.csv": "Wann,Inhalt\n2024-03-25,Rain fell."}
    with pytest.raises(KnowledgeError, match="--text-column"):
        read(tmp_path, files)
    with pytest.raises(KnowledgeError, match="no column 'when'"):
        read(tmp_path, files, text_column="inhalt", date_column="when")
    assert read(tmp_path, files, text_column="inhalt", date_column="wann").articles[0].date == WHOLE.date


def test_a_copy_is_told_by_its_words():
    assert Article("“Rain”  caused\r\nfloods.").digest == Article('"Rain" caused floods', title="x").digest
    assert Article("Rain caused floods.").digest != Article("Floods caused rain.").digest
