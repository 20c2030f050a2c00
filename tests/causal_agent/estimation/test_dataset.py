import numpy as np
import openpyxl
import pandas
import pyarrow
import pyarrow.parquet
import pytest

from causal_agent.estimation.dataset import Table, read_dataset
from causal_verifiers.errors import Refusal

NAMES = ["hidden", "dose", "body weight"]
WEIGHTS = [1234.5, -0.25, np.nan]


@pytest.mark.parametrize(
    "text",
    [
        "dose,body weight\n1,1234.5\n2,-0.25\n3,",
        "Trial 4\n\nDOSE;Body_Weight\n1;1.234,5\n2;-0,25\n3;NA",
        'dose,body weight\n1,"$1,234.50"\n2,($0.25)\n3,n/a',
        "dose\tbody weight\n1\t1 234,5\n2\t−,25\n3\t.",
        "id,dose,body weight\na,1,1.2345e3\nb,2,-.25\nc,3,None\nTotal,6,1234.25",
        '{"dose": 1, "body weight": 1234.5}\n{"dose": 2, "body weight": "-0.25"}\n{"dose": 3}',
    ],
)
def test_numbers_are_read_however_they_were_saved(text):
    data = read_dataset(Table(text), NAMES)
    np.testing.assert_equal(data["body weight"].values, WEIGHTS)
    assert "hidden" not in data


def test_excel_and_parquet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["dose", "the amount given"])
    book.active.append(["body weight", "in grams"])
    sheet = book.create_sheet("Data")
    for row in [["Dose", "Body weight"], [1, 1234.5], [2, -0.25], [3, None]]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    pyarrow.parquet.write_table(
        pyarrow.table({"dose": [1, 2, 3], "body_weight": WEIGHTS}), tmp_path / "a.parquet"
    )
    for path in tmp_path.iterdir():
        np.testing.assert_equal(read_dataset(Table(path), NAMES)["body weight"].values, WEIGHTS)


@pytest.mark.parametrize(
    ("cells", "labels"),
    [("Yes no YES", ("no", "Yes")), ("drug placebo", ("placebo", "drug")), ("TRUE FALSE", ("FALSE", "TRUE"))],
)
def test_the_category_that_means_no_is_the_baseline(cells, labels):
    column = read_dataset(Table("\n".join(["dose", *cells.split()])), NAMES)["dose"]
    assert (column.labels, column.is_yes_or_no) == (labels, True)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("dose;x\n1,234;1\n5,678;2", 'Line 2 has "1,234" for dose. The comma may mark'),
        ("dose\n1\n2\n3 mg", 'Line 4 has "3 mg" for dose'),
        ("dose\n1\n2\ninf", 'has "inf"'),
        ("DOSE,Dose\n1,2", "more than one column"),
        ("dose,dose\n1,2", "more than one column"),
        ("dose,x\n1,2,5", "Line 2 of the data"),
        ("a,b\n1,2", "names a variable"),
        ("dose,x", "no rows"),
    ],
)
def test_what_is_unclear_is_refused(text, said):
    with pytest.raises(Refusal, match=said):
        read_dataset(Table(text), NAMES)["dose"]


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "records"])
def test_json_as_pandas_saves_it(orient):
    frame = pandas.DataFrame({"dose": [1, 2, 3], "body weight": WEIGHTS})
    data = read_dataset(Table(frame.to_json(orient=orient)), NAMES)
    np.testing.assert_equal(data["body weight"].values, WEIGHTS)


def test_a_byte_order_mark_is_no_part_of_the_first_name(tmp_path):
    (path := tmp_path / "a.csv").write_text("dose,body weight\n1,2\n3,4", encoding="utf-8-sig")
    assert "dose" in read_dataset(Table(path, "UTF8"), NAMES)


@pytest.mark.parametrize(
    ("cells", "baseline"),
    [
        ("smoker nonsmoker", "nonsmoker"),
        ("union nonunion", "nonunion"),
        ("drug untreated", "untreated"),
        ("Y N", "N"),
        ("university school", None),
        ("over under", None),
        ("united city", None),
        ("S N", None),
    ],
)
def test_a_word_that_only_looks_like_no_is_no_baseline(cells, baseline):
    column = read_dataset(Table("\n".join(["dose", *cells.split()])), NAMES)["dose"]
    assert (column.labels[0] if column.is_yes_or_no else None) == baseline
