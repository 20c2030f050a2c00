"""Which column holds what."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from causal_agent.batch.rows import BadRow, is_blank

Role = Literal["question", "problem", "completion", "gold", "model", "finish_reason", "id"]
Path = tuple[str, ...]  # a column, and the keys that lead into it

# Where a row has several of a role's names, the first that is not blank counts.
USUAL_NAMES: dict[Role, str] = {
    "question": "question prompt messages conversation conversations instruction input query",
    "problem": "problem",
    "completion": "completion response output model_response model_output model_answer reply generation "
    "generated_text prediction completions responses",
    "gold": "gold gold_answer gold_label ground_truth correct_answer expected_answer answer label target "
    "reference reward_model.ground_truth",
    "model": "answered_by model model_name",
    "finish_reason": "finish_reason stop_reason",
    "id": "id custom_id doc_id",
}
_OF_A_CASE: tuple[Role, ...] = ("question", "problem", "completion", "gold", "model", "finish_reason")
_SEPARATORS = re.compile(r"[\s_-]+")


class Chosen(NamedTuple):
    """The columns that the user named, which replace the usual ones."""

    question: str | None = None
    completion: str | None = None
    gold: str | None = None
    model: str | None = None


class Layout:
    """Where each role is to be found in rows that have these columns.

    `not_found` has the columns that the user named and these rows lack, by role. `question_parts` are
    the columns of an instruction and its input, if the rows have both.
    """

    def __init__(self, columns: tuple[str, ...], chosen: Chosen) -> None:
        self._spellings: dict[str, list[str]] = {}
        for column in columns:
            self._spellings.setdefault(plain_name(column), []).append(column)
        named = {role: name for role, name in chosen._asdict().items() if name}
        claimed = set(map(plain_name, named.values()))
        self.paths: dict[Role, list[Path]] = {}
        for role, usual in USUAL_NAMES.items():
            names = [named[role]] if role in named else [n for n in usual.split() if n not in claimed]
            self.paths[role] = [path for name in names if (path := self._path(name, role))]
        self.not_found = {role: name for role, name in named.items() if not self.paths[cast(Role, role)]}
        spelled = {plain_name(path[0]): path[0] for path in self.paths["question"]}
        is_split = "instruction" in spelled and "input" in spelled
        self.question_parts = (spelled["instruction"], spelled["input"]) if is_split else None
        self._present = [(index, role) for index, role in enumerate(_OF_A_CASE) if self.paths[role]]

    def values(self, columns: Mapping[str, object]) -> list[object]:
        """A row's question, problem, completion, gold label, model and finish reason."""
        values: list[object] = [None] * len(_OF_A_CASE)
        for index, role in self._present:
            values[index] = self.find(role, columns)
        return values

    def find(self, role: Role, columns: Mapping[str, object]) -> object:
        """The role's value in a row; None if it is missing or blank."""
        for path in self.paths[role]:
            value = columns[path[0]] if len(path) == 1 else dig(columns, *path)
            if not is_blank(value):
                return value
        return None

    def _path(self, name: str, role: Role) -> Path | None:
        """The column of that name; failing that, `a.b` is the key b in the column a."""
        column, *keys = [name] if plain_name(name) in self._spellings else name.split(".")
        spellings = self._spellings.get(plain_name(column), [])
        if column in spellings:
            return (column, *keys)
        if len(spellings) > 1 and role != "id":
            raise BadRow(f"The columns {' and '.join(map(repr, spellings))} both mean {name!r}. Keep one.")
        return (spellings[0], *keys) if spellings else None


layout_of = lru_cache(256)(Layout)


def plain_name(column: str) -> str:
    return _SEPARATORS.sub("_", column.strip().lower())


@lru_cache(256)
def renamings(fields: tuple[str, ...], columns: tuple[str, ...]) -> Mapping[str, str]:
    """For each field whose name a column has taken, a free one: the same with "result_" in front."""
    taken = set(map(plain_name, columns))
    renamed = {}
    for field in fields:
        name = field
        while name in taken:
            renamed[field] = name = f"result_{name}"
    return renamed


def question_names(chosen: Chosen) -> set[str]:
    """The plain names, any of which marks a row of a table as its header."""
    if chosen.question:
        return {plain_name(chosen.question)}
    return {*USUAL_NAMES["question"].split(), "problem"}


def dig(value: object, *keys: str) -> object:
    """The value under these keys, where digits index a list; None if there is none."""
    for key in keys:
        if isinstance(value, Mapping):
            value = value.get(key)
        elif isinstance(value, list) and key.isdecimal() and int(key) < len(value):
            value = value[int(key)]
        else:
            return None
    return value
