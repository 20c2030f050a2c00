"""docs/limits.md gives the value of each limit in the code."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CORE = ROOT / "verifiers" / "causal_verifiers"
SOURCES = [*CORE.rglob("*.py"), *(ROOT / "causal_agent").rglob("*.py")]
CONSTANT = re.compile(r"`(\w+)\.([A-Z_]+)`")
LINES = (ROOT / "docs" / "limits.md").read_text("utf-8").splitlines()
ROWS = [line.strip("| ").split(" | ") for line in LINES if CONSTANT.search(line)]
# These choose a method or shorten a message, and turn no input away.
NOT_LIMITS = {
    "chart.MAX_TIES",
    "checking.MAX_SLIPS",
    "dials.MAX_BRANCHING",
    "network.MAX_EXACT_STATES",
    "schema_models.MAX_ERRORS_SHOWN",
    "sets.MAX_SHOWN",
}


def value_of(file, name):
    texts = (path.read_text("utf-8") for path in SOURCES if path.stem == file)
    (written,) = (
        value for text in texts for value in re.findall(rf"^{name} = ([\d_*< ]+)", text, re.MULTILINE)
    )
    return eval(written)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[-1])
def test_the_page_gives_the_constant_s_value(row):
    numbers = re.findall(r"(\d+)(?:\^(\d+))?", row[1].replace(",", ""))
    shown = [int(base) ** int(power or 1) for base, power in numbers]
    assert shown == [value_of(*constant) for constant in CONSTANT.findall(row[-1])]


def test_each_limit_of_the_core_is_on_the_page():
    in_code = {
        f"{path.stem}.{name}"
        for path in CORE.rglob("*.py")
        for name in re.findall(r"^((?:MAX|MOST|LONGEST)_\w+) =", path.read_text("utf-8"), re.MULTILINE)
    }
    on_page = {".".join(constant) for row in ROWS for constant in CONSTANT.findall(row[-1])}
    assert in_code - on_page == NOT_LIMITS
