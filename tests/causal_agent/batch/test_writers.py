import csv
import gzip
import json
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from openpyxl.utils.escape import unescape

from causal_agent.batch.writers import excel, parquet
from tests.support.batch_rows import QUESTION, chain_rows, read_rows, write_rows

ROW = {"question": QUESTION, "completion": "Yes."}
FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1+1", "\t=1", '=HYPERLINK("x")']


@pytest.fixture
def written(run):
    def write(rows, name):
        assert run("verify", write_rows(Path("in.jsonl"), rows), "-o", name).exit_code == 0
        return Path(name)

    return write


@pytest.mark.parametrize("extension", ["json", "jsonl.gz", "csv", "tsv.gz", "xlsx", "parquet"])
def test_an_output_can_be_read_again(written, run, tmp_path, extension):
    rows = chain_rows(4, note='a,"b"\tc\r\né\x1b_x0041_')
    run("verify", written(rows, f"out.{extension}"), "-o", "again.jsonl")
    again = read_rows(Path("again.jsonl"))
    assert [(int(row["id"]), row["note"], row["verdict"], row["result_verdict"]) for row in again] == [
        (row["id"], row["note"], row["truth"], row["truth"]) for row in rows
    ]
    assert len(list(tmp_path.iterdir())) == 3


def test_json_is_one_array(written):
    assert len(json.loads(gzip.decompress(written([ROW, ROW], "out.json.gz").read_bytes()))) == 2


def test_a_table_has_every_column_and_names_each_field_once(written):
    with written(
        [ROW, ROW | {"Verdict": "mine", "more": [1, {"a": None}]}, {"x": 1}], "out.csv"
    ).open() as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0])[:6] == ["question", "completion", "Verdict", "more", "x", "result_verdict"]
    assert [row["result_verdict"] for row in rows] == ["correct", "correct", "unverifiable"]
    assert (rows[1]["Verdict"], rows[1]["more"]) == ("mine", '[1, {"a": null}]')


def test_formulas_stay_text_in_csv(written):
    with written([ROW | {"=note": cell} for cell in [*FORMULAS, "-0.5", -3]], "out.csv").open() as file:
        cells = [row[2] for row in csv.reader(file)]
    assert cells == [*(f"'{cell}" for cell in ["=note", *FORMULAS]), "-0.5", "-3"]


def test_formulas_stay_text_in_excel(written):
    cells = [*FORMULAS, "#N/A", "007", 12345678901234567890]
    sheet = openpyxl.load_workbook(written([ROW | {"=note": cell} for cell in cells], "out.xlsx")).active
    assert [(cell.value, cell.data_type) for cell in sheet["C"]] == [(str(c), "s") for c in ["=note", *cells]]


def test_excel_loses_nothing_past_its_limits(written, monkeypatch):
    monkeypatch.setattr(excel, "ROWS_IN_A_SHEET", 2)
    notes = ["x" * 70_000, "😀\r" * 12_000, "short"]
    sheets = openpyxl.load_workbook(written([ROW | {"note": note} for note in notes], "out.xlsx")).worksheets
    header, *_ = sheets[0].values
    rows = [row for sheet in sheets for row in list(sheet.values)[1:]]
    parts = [[cell or "" for name, cell in zip(header, row, strict=True) if "note" in name] for row in rows]
    assert ["".join(map(unescape, each)) for each in parts] == notes
    assert (len(sheets), max(len(part) for each in parts for part in each)) == (2, 32_767)


def test_parquet_keeps_the_types_of_a_parquet_input(run):
    columns = {
        "when": [datetime(2024, 1, 2, 3, 4, tzinfo=UTC)],
        "day": [date(2024, 1, 2)],
        "cost": [Decimal("1.50")],
        "blob": [b"\xff\x00"],
        "small": pyarrow.array([1], pyarrow.int8()),
        "tags": pyarrow.array([[("a", 1)]], pyarrow.map_(pyarrow.string(), pyarrow.int32())),
        "nested": [{"days": [date(2024, 1, 2)]}],
        "group": pyarrow.array(["a"]).dictionary_encode(),
    }
    pyarrow.parquet.write_table(pyarrow.table({k: [v] for k, v in ROW.items()} | columns), "in.parquet")
    run("verify", "in.parquet", "-o", "out.parquet")
    before, after = map(pyarrow.parquet.read_table, ("in.parquet", "out.parquet"))
    assert after.select(before.column_names) == before
    run("verify", "in.parquet", "-o", "out.jsonl")
    assert read_rows(Path("out.jsonl"))[0]["when"] == "2024-01-02T03:04:00+00:00"


def test_parquet_finds_a_type_for_all_of_a_columns_values(written, monkeypatch):
    monkeypatch.setattr(parquet, "ROWS_IN_A_GROUP", 1)
    first = {
        "number": 1,
        "mixed": 1,
        "late": None,
        "empty": {},
        "huge": 2**70,
        "exact": 2**60 + 1,
        "s": "\ud83d",
    }
    second = {"number": 0.5, "mixed": "a", "late": [1], "empty": {}, "huge": 1, "exact": 0.5, "s": "a"}
    table = pyarrow.parquet.read_table(written([ROW | first, ROW | second], "out.parquet"))
    assert table.select(list(first)).to_pydict() == {
        "number": [1.0, 0.5],
        "mixed": ["1", "a"],
        "late": [None, [1]],
        "empty": ["{}", "{}"],
        "huge": [str(2**70), "1"],
        "exact": [str(2**60 + 1), "0.5"],
        "s": ["\\ud83d", "a"],
    }


def test_an_output_named_like_a_report_is_refused(run, tmp_path):
    (tmp_path / "in.csv").write_text("question,response\nA causes B. Does A cause B?,Yes\n")
    result = run("verify", "in.csv", "-o", "out.html")
    assert (result.exit_code, "--report" in result.stderr) == (2, True)
