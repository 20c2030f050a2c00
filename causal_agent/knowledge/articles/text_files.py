"""A file that holds one article, perhaps under a title, a date and lines such as "Source: ..."."""

import re
from pathlib import Path

from causal_agent.knowledge.articles.article import Draft
from causal_agent.knowledge.articles.dates import readings_of
from causal_agent.knowledge.errors import KnowledgeError

LONGEST_TITLE = 200
_FIELDS = {
    "title": "title headline subject",
    "date": "date published posted",
    "source": "source publisher url",
    "other": "author by byline updated tags category",
}
_FIELD_OF = {name: field for field, names in _FIELDS.items() for name in names.split()}
_LABELLED = re.compile(
    r"(\w+)(?: on)? ?:(.*)|(published|posted)(?: on)? (.{0,40}\d{4}.{0,20})", re.IGNORECASE
)
_DATE_IN_A_PATH = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d([-_./]?)\d\d\1\d\d|\d\d?([-_.])\d\d?\2(?:19|20)\d\d)(?!\d)"
)


def read_text_file(path: Path, encoding: str) -> Draft:
    """Without a date at its top, the file has the one in its path, and never its time of saving."""
    try:
        lines = path.read_text(encoding=encoding).strip().splitlines()
    except UnicodeError:
        raise KnowledgeError(
            f"{path} is not in this encoding. Save it as UTF-8, or name its --encoding."
        ) from None
    found: dict[str, str] = {}
    start = 0
    while start < len(lines) and (field := _head_field(lines, start, found)):
        found.setdefault(*field)
        start += 1
    date = found.get("date") or _date_in(path.name) or _date_in("/".join(path.parts[-4:]))
    title, source = found.get("title") or path.stem, found.get("source") or str(path)
    return Draft(str(path), "\n".join(lines[start:]), date, title, source)


def _head_field(lines: list[str], number: int, found: dict[str, str]) -> tuple[str, str] | None:
    """What a line at the top gives. None where the article itself begins."""
    line = lines[number].strip()
    if not line.strip("-=_*"):
        return "other", ""
    if field := _labelled(line):
        return field
    following = lines[number + 1].strip() if number + 1 < len(lines) else None
    if "title" in found or following is None or len(line) > LONGEST_TITLE:
        return None
    stands_apart = not following.strip("-=") or _labelled(following)
    if line.startswith("#") or (stands_apart and not line.rstrip("\"'”’").endswith((".", ":"))):
        return "title", line.lstrip("# ")
    return None


def _labelled(line: str) -> tuple[str, str] | None:
    if readings_of(line):
        return "date", line
    if match := _LABELLED.fullmatch(line.replace("**", "")):
        name, value = filter(lambda group: group is not None, match.groups())
        if field := _FIELD_OF.get(name.lower()):
            return field, value.strip().strip("\"'")
    return None


def _date_in(name: str) -> str | None:
    dates = (match[0].replace("_", "-") for match in _DATE_IN_A_PATH.finditer(name))
    return next(filter(readings_of, dates), None)
