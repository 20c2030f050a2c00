import csv
import gzip
import io
import json
import random
from pathlib import Path

import openpyxl
import pandas
import pyarrow
import pyarrow.parquet
import pytest

from causal_agent import extras
from causal_agent.batch.readers import json_text
from tests.support.batch_rows import QUESTION, chain_rows, read_rows

ROWS = [row | {"id": str(row["id"]), "note": 'a, "b";\nc\té ]'} for row in chain_rows(5)]
GRID = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]
UNTIDY = [["Results; March, final"], [], GRID[0], GRID[1], [""] * 5, [], *GRID[2:4], GRID[0], *GRID[4:]]


def delimited(grid, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(grid)
    return text.getvalue().encode()


def workbook(*grids):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for grid in grids:
        sheet = book.create_sheet()
        for cells in grid:
            sheet.append(cells)
    book.save(file)
    return file.getvalue()


def parquet(rows):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file := io.BytesIO(), row_group_size=2)
    return file.getvalue()


FILES = {
    "lines.jsonl": "\n".join(map(json.dumps, ROWS)).encode(),
    "lines.json": "\r".join(map(json.dumps, ROWS)).encode(),
    "pasted.jsonl": "\n".join(
        ["```json", "// results", *(f"{json.dumps(row)}," for row in ROWS), "```"]
    ).encode(),
    "pasted.json": f"```json\n// results\n{json.dumps(ROWS, indent=1)}\n```".encode(),
    "array.json": json.dumps(ROWS).encode(),
    "array.jsonl": json.dumps(ROWS, indent=2).encode("utf-8-sig"),
    "indented.jsonl": "\n".join(json.dumps(row, indent=2) for row in ROWS).encode(),
    "wrapped.json": json.dumps({"model": "m", "tags": ["a"], "data": ROWS}).encode(),
    "columns.json": json.dumps({name: [row[name] for row in ROWS] for name in ROWS[0]}).encode(),
    "pandas.json": json.dumps(
        {name: dict(enumerate(row[name] for row in ROWS)) for name in ROWS[0]}
    ).encode(),
    "plain.csv": delimited(GRID),
    "semicolons.CSV": b"\xef\xbb\xbfsep=;\r\n" + delimited(GRID, delimiter=";"),
    "pasted.csv": b"```csv\n" + delimited(GRID) + b"```",
    "untidy.csv": delimited(UNTIDY),
    "margins.tsv": delimited([["", *cells, ""] for cells in GRID], delimiter="\t"),
    "plain.xlsx": workbook(GRID),
    "untidy.xlsx": workbook([["Read me"]], UNTIDY),
    "sheets.xlsx": workbook(GRID[:3], [GRID[0], *GRID[3:]]),
    "groups.parquet": parquet(ROWS),
}


def assert_read(checked):
    assert [dict(list(row.items())[:5]) for row in checked] == ROWS
    assert [row["verdict"] for row in checked] == [row["truth"] for row in ROWS]


@pytest.mark.parametrize("name", FILES)
def test_every_form_of_a_file_gives_the_same_rows(check, run, name):
    assert_read(check(FILES[name], name=name)[1])
    assert_read(check(gzip.compress(FILES[name]), name=f"{name}.gz")[1])
    assert run("verify", "-", "-o", "piped.jsonl", stdin=FILES[name]).exit_code == 0
    assert_read(read_rows(Path("piped.jsonl")))


def test_a_json_array_is_read_the_same_wherever_its_blocks_end(check, monkeypatch):
    generator = random.Random(0)
    cells = [1e-7, -12345678901234567890123, '\\é😀"]', None, True, [[], {}], float("inf")]
    rows = [row | {"extra": generator.sample(cells, 3)} for row in ROWS]
    for size in (2, 3, 7, 31, 100):
        monkeypatch.setattr(json_text, "_BLOCK", size)
        _, checked = check(json.dumps(rows, indent=1).encode(), name="in.json")
        assert [row["extra"] for row in checked] == [row["extra"] for row in rows]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (b'"A causes B. Does A cause B?,Yes', "quotes do not pair up"),
        (b"A causes B. Does A cause B?,Yes, it does", "more cells than the header"),
        (b"Caf\xe9 causes B. Does B cause caf\xe9?,No", "--encoding"),
    ],
)
def test_a_bad_line_of_a_table_costs_one_row(check, line, advice):
    good = f"{QUESTION},Yes".encode()
    _, rows = check(b"\n".join([b"question,completion", good, line, good, good + b" ", b""]), name="in.csv")
    assert [row["reward"] for row in rows] == [1, None, 1, 1]
    assert rows[1]["error"].startswith("Line 3: ")
    assert advice in rows[1]["error"]


def test_tsv_without_quoting_may_hold_quotes(check):
    _, [row] = check(f'question\tcompletion\n{QUESTION}\t"Yes" is my answer'.encode(), name="in.tsv")
    assert row["completion"] == '"Yes" is my answer'


def test_another_encoding_is_read_when_named(check):
    content = FILES["plain.csv"].decode().encode("utf-16")
    result, rows = check(content, name="in.csv")
    assert (result.exit_code, rows) == (2, None)
    assert "--encoding" in result.stderr
    assert_read(check(content, "--encoding", "utf-16", name="in.csv")[1])
    assert "no encoding called" in check(content, "--encoding", "klingon", name="in.csv")[0].stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.json", json.dumps(chain_rows(3000)).encode()[:-40]),
        ("in.json", json.dumps(chain_rows(3)).encode()[:-1]),
        ("in.jsonl.gz", gzip.compress("\n".join(map(json.dumps, chain_rows(3000))).encode())[:-40]),
    ],
    ids=["in an item", "before the bracket", "gzip"],
)
def test_a_truncated_file_gives_its_rows_and_fails(check, name, content):
    result, rows = check(content, "--workers", 1, name=name)
    assert result.exit_code == 1
    assert [row["id"] for row in rows[:-1]] == list(range(len(rows) - 1))
    assert "cannot be read" in rows[-1]["error"]


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("in.csv", b"text,reply\na,b", "--question-column"),
        ("in.xlsx", workbook([["text", "reply"]]), "--question-column"),
        ("in.xlsx", FILES["plain.xlsx"][:300], "not a sound .xlsx"),
        ("in.parquet", FILES["groups.parquet"][:300], "not a sound Parquet"),
        ("in.xls", b"\xd0\xcf\x11\xe0" + bytes(99), "Save it as .xlsx"),
        ("in.csv.zip", FILES["plain.xlsx"], "Unpack it first"),
        ("in.jsonl.bz2", b"BZh91AY&SY", "Unpack it first"),
    ],
    ids=range(7),
)
def test_an_unreadable_file_is_refused_and_leaves_nothing(check, tmp_path, name, content, advice):
    result, _ = check(content, name=name)
    assert result.exit_code == 2
    assert advice in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_missing_extra_is_named(check, run, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    assert "[tables]" in check(FILES["groups.parquet"], name="in.parquet")[0].stderr
    assert "[ray]" in check(ROWS, "--ray", "local")[0].stderr
    assert "[tables]" in run("verify", "in.jsonl", "-o", "out.xlsx").stderr


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "records"])
@pytest.mark.parametrize(
    "index", [range(5), [9, 7, 5, 3, 1], list("vwxyz")], ids=["plain", "numbers", "names"]
)
def test_a_table_as_pandas_saves_it(check, orient, index):
    frame = pandas.DataFrame(ROWS, index=index).drop(columns="id")
    _, rows = check(frame.to_json(orient=orient).encode(), name="in.json")
    assert [{name: row[name] for name in frame} for row in rows] == frame.to_dict("records")
    assert [row["verdict"] for row in rows] == list(frame["truth"])
    if orient in ("columns", "index", "split") and index != range(5):
        assert [str(row["id"]) for row in rows] == list(map(str, index))


def test_the_keys_around_rows_are_kept(check):
    def read(document, *options):
        return check(json.dumps(document).encode(), *options, name="in.json")[1]

    row = {"prompt": [{"role": "user", "content": QUESTION}], "reply": "Yes"}
    rows = read({"meta": {"seed": 1}, "results": {"a": row, "b": row | {"id": 7}, "c": None}})
    assert [(it["id"], it.get("result_id"), it["reward"]) for it in rows] == [
        ("a", None, 1),
        (7, "b", 1),
        ("c", None, None),
    ]
    assert [it["section"] for it in read({"small": [row], "large": [row, row]})] == [
        "small",
        "large",
        "large",
    ]
    assert [it["reward"] for it in read({name: [cell] * 2 for name, cell in row.items()})] == [1, 1]
    nested = {"a": {"doc": {"text": QUESTION}, "reply": "Yes"}}
    assert [it["reward"] for it in read(nested, "--question-column", "doc.text")] == [1]


@pytest.mark.parametrize("wrap", [lambda message: message, lambda message: [message]])
def test_one_row_of_chat_messages_is_not_taken_for_a_table(check, wrap):
    row = {"prompt": wrap({"role": "user", "content": QUESTION})}
    row["response"] = wrap({"role": "assistant", "content": "Yes"})
    for document in (row, [row], row | {"columns": ["x"], "data": [[1], [2]]}):
        assert [it["reward"] for it in check(json.dumps(document).encode(), name="in.json")[1]] == [1]
