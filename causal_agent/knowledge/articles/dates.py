"""Dates as people spell them. Whether 01/02/2024 is in January or February is never guessed."""

import calendar
import datetime
import re
from collections.abc import Mapping
from email.utils import parsedate_tz
from enum import StrEnum

from causal_agent.knowledge.errors import KnowledgeError

LONGEST_DATE = 80
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:length]: n for n, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, None)}
_TIME = (
    r"(?:,?(?: at| -|t| ) ?\d{1,2}[:.]?\d\d[\d:., ]*(?:[ap]\.?m\.?)? ?\(?[a-z]{0,4}\)? ?(?:[+-][\d:]{2,5})?)?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_MARK = r"(?:[-/.,] ?| )"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_NAME = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_SPELLINGS = [
    re.compile(rf"{_WEEKDAY}{spelling}\.?{_TIME}")
    for spelling in (
        rf"(?P<year>\d{{4}}){_MARK}(?P<month>\d{{1,2}}|[a-z]{{3,9}}){_MARK}{_DAY}",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:\d{6})?",
        r"(?P<year>\d{4})年(?P<month>\d{1,2})月(?P<day>\d{1,2})日",
        rf"(?:the )?{_DAY}(?: of)?{_MARK}?{_NAME}{_MARK}?{_YEAR}",
        rf"{_NAME}{_MARK}{_DAY}{_MARK}{_YEAR}",
        rf"(?P<first>\d{{1,2}}){_MARK}(?P<second>\d{{1,2}}){_MARK}{_YEAR}",
    )
]
_YEAR_OR_MONTH = re.compile(r"([12]\d{3})(?:-(0?[1-9]|1[0-2]))?")
_COUNT = re.compile(r"(\d{5}|\d{9,10}|\d{12,13})(?:[.,]\d+)?")
_EXCEL_ZERO, _UNIX_ZERO = datetime.date(1899, 12, 30), datetime.date(1970, 1, 1)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


Readings = dict[DateOrder, datetime.date]


def readings_of(value: object) -> Readings:
    """The date that a value stands for under each order that makes sense of it. A time is left aside."""
    if isinstance(value, datetime.date):
        return dict.fromkeys(DateOrder, datetime.date(value.year, value.month, value.day))
    text = " ".join(str(value).lower().split()).lstrip("'")
    if len(text) > LONGEST_DATE:
        return {}
    if count := _COUNT.fullmatch(text):
        return dict.fromkeys(DateOrder, _counted(count[1]))
    parts = next((match.groupdict() for it in _SPELLINGS if (match := it.fullmatch(text))), None)
    if parts and "first" in parts:
        found = {
            DateOrder.DAY_FIRST: _date(parts["year"], parts["second"], parts["first"]),
            DateOrder.MONTH_FIRST: _date(parts["year"], parts["first"], parts["second"]),
        }
        return {order: date for order, date in found.items() if date}
    if not parts and (stamp := parsedate_tz(text)):  # as in mail headers and the `date` command
        parts = dict(zip(("year", "month", "day"), map(str, stamp), strict=False))
    date = _date(**parts) if parts else None
    return dict.fromkeys(DateOrder, date) if date else {}


def settle_dates(values: Mapping[str, object], order: DateOrder | None) -> dict[str, datetime.date]:
    """The dates of one column, by place, without those that are no dates.

    Raises `KnowledgeError` if one has two meanings, and neither `order` nor the others choose between them.
    """
    readings = {place: found for place, value in values.items() if (found := readings_of(value))}
    shown = {next(iter(found)): place for place, found in readings.items() if len(found) == 1}
    doubtful = next((place for place, found in readings.items() if len(set(found.values())) > 1), None)
    if doubtful and not order and len(shown) != 1:
        either = " or ".join(f"{date.day} {date:%B}" for date in readings[doubtful].values())
        others = (
            f"the others are written both ways ({' and '.join(repr(values[it]) for it in shown.values())})"
            if shown
            else "no other date settles it"
        )
        raise KnowledgeError(
            f"{doubtful}: the date {values[doubtful]!r} may be {either}, and {others}. "
            "Give --date-order day-first or --date-order month-first."
        )
    chosen = order or next(iter(shown), DateOrder.DAY_FIRST)
    return {place: found.get(chosen) or next(iter(found.values())) for place, found in readings.items()}


def bound_of(value: datetime.date | str, *, last: bool) -> datetime.date:
    """The first or last day of a year, a month such as 2024-03, or a day."""
    if period := _YEAR_OR_MONTH.fullmatch(str(value).strip()):
        year, month = int(period[1]), int(period[2] or (12 if last else 1))
        return datetime.date(year, month, calendar.monthrange(year, month)[1] if last else 1)
    days = set(readings_of(value).values())
    if len(days) != 1:
        raise KnowledgeError(f"Write the date {value!r:.80} as 2024, 2024-03 or 2024-03-01.")
    return days.pop()


def _date(year: str, month: str, day: str) -> datetime.date | None:
    full_year = datetime.datetime.strptime(year, "%y").year if len(year) == 2 else int(year)
    try:
        return datetime.date(full_year, _MONTH_NUMBERS.get(month) or int(month), int(day))
    except (ValueError, OverflowError):
        return None


def _counted(digits: str) -> datetime.date:
    """A spreadsheet's count of days, or Unix time in seconds or milliseconds."""
    if len(digits) == 5:
        return _EXCEL_ZERO + datetime.timedelta(int(digits))
    return _UNIX_ZERO + datetime.timedelta(seconds=int(digits) // (1000 if len(digits) > 10 else 1))
