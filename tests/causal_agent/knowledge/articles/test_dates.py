import datetime
import random

import pytest

from causal_agent.knowledge.articles.dates import DateOrder, bound_of, readings_of, settle_dates
from causal_agent.knowledge.errors import KnowledgeError

DAY = datetime.date(2024, 3, 5)


SPELLINGS = """2024-03-05|2024/3/5|2024.03.05|20240305|2024-03-05T23:59:00-08:00|2024-03-05T10:00:00.000Z|
    2024-03-05 10:00:00 UTC|5 March 2024|5th of March, 2024|March 5, 2024|Mar. 5th 2024|5-Mar-24|05MAR2024|
    Tuesday, March 5, 2024|Tue, 05 Mar 2024 10:00:00 GMT|Tue Mar  5 10:00:00 2024|March 5, 2024 at 3:15 p.m.|
    5. March 2024|45356|45356.5|1709640000|1709640000000|2024年3月5日"""


@pytest.mark.parametrize("value", [*SPELLINGS.split("|"), datetime.datetime(2024, 3, 5, 23), 45356])
def test_a_spelling_with_one_meaning(value):
    assert settle_dates({"here": value}, None) == {"here": DAY}


@pytest.mark.parametrize(
    "value", ["yesterday", "March 2024", "2024", "31/02/2024", "5 Monkey 2024", True, "9" * 500]
)
def test_what_is_not_a_day(value):
    assert readings_of(value) == {}


@pytest.mark.parametrize("spelling", ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%Y %H:%M"])
def test_a_column_settles_its_order(spelling):
    draw = random.Random(0)
    days = {str(n): DAY + datetime.timedelta(draw.randrange(2000)) for n in range(30)}
    assert settle_dates({place: day.strftime(spelling) for place, day in days.items()}, None) == days


@pytest.mark.parametrize("others", [[], ["2024-05-13", "04/04/2024"], ["13/01/2024", "01/13/2024"]])
def test_an_ambiguous_date_is_never_guessed(others):
    column = {"line 2": "01/02/2024"} | dict(enumerate(others))
    with pytest.raises(KnowledgeError, match=r"line 2: .* 1 February or 2 January.*--date-order"):
        settle_dates(column, None)
    assert settle_dates(column, DateOrder.MONTH_FIRST)["line 2"] == datetime.date(2024, 1, 2)


def test_a_bound_takes_in_its_whole_period():
    assert str(bound_of("2024-02", last=True)) == "2024-02-29"
    assert [str(bound_of("2023", last=last)) for last in (False, True)] == ["2023-01-01", "2023-12-31"]
    with pytest.raises(KnowledgeError, match="2024-03-01"):
        bound_of("01/02/2024", last=False)
