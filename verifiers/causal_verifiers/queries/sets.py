"""What the questions about sets of variables share: picking sets, judging them and writing them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Set
from itertools import islice
from typing import Literal, TypeVar

from causal_verifiers.answers import NONE_EXISTS, Answer, Form
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.set_family import SetFamily
from causal_verifiers.errors import Invalid
from causal_verifiers.queries.base import Proof

Want = Literal["any", "minimal", "smallest", "maximal", "optimal", "all_minimal", "all"]
Item = TypeVar("Item")

MAX_LISTED = 10_000  # sets or paths in one answer
MAX_SHOWN = 12  # items that one sentence spells out

WANTED: dict[Want, str] = {
    "any": "a set",
    "minimal": "a minimal set",
    "smallest": "a smallest set",
    "maximal": "a maximal set",
    "optimal": "the optimal set",
    "all_minimal": "every minimal set",
    "all": "every set",
}
_WHY_WANTED: dict[Want, str] = {
    "minimal": " No proper subset of it works.",
    "smallest": " No set with fewer members works.",
    "maximal": " No proper superset of it works.",
}


def form_of(want: Want) -> Form:
    return Form.SETS if want in ("all_minimal", "all") else Form.SET


def pick_sets(family: SetFamily, want: Want) -> Answer:
    """The wanted set or `NONE_EXISTS`; for the wants that list, the sorted listing."""
    match want:
        case "all" | "all_minimal":
            sets = family.all() if want == "all" else family.all_minimal()
            return sorted(sorted(members) for members in listed(sets, "sets"))
        case "any" | "minimal":
            found = family.minimal()
        case "smallest":
            found = family.smallest()
        case "maximal":
            found = family.maximal()
        case _:
            raise Invalid(f"Only adjustment has an optimal set; this question cannot ask for {want!r}.")
    return NONE_EXISTS if found is None else sorted(found)


def accepts_sets(family: SetFamily, want: Want, expected: Answer, given: Answer) -> bool:
    """Whether `given` is one of the right answers. The set is itself checked against the criterion."""
    if form_of(want) is Form.SETS:
        return same_sets(expected, given)
    best, members = as_set(expected), as_set(given)
    if best is None or members is None:
        return given == expected
    if not family.works(members):
        return False
    match want:
        case "minimal":
            return family.is_minimal(members)
        case "maximal":
            return family.is_maximal(members)
        case "smallest":
            return len(members) == len(best)
    return True


def explain_sets(answer: Answer, want: Want, purpose: str) -> str:
    """What `pick_sets` found, where `purpose` goes on from "a set that"."""
    if form_of(want) is Form.SETS and (sets := as_sets(answer)):
        each = "minimal set" if want == "all_minimal" else "set"
        return f"Every {each} that {purpose}: {in_brief([braces(members) for members in sets])}."
    if form_of(want) is Form.SET and (members := as_set(answer)) is not None:
        return f"{braces(members) if members else 'The empty set'} {purpose}.{_WHY_WANTED.get(want, '')}"
    return f"There is no set that {purpose}."


def prove_sets(
    answer: Answer,
    want: Want,
    purpose: str,
    for_set: Callable[[frozenset[str]], Proof],
    for_none: Callable[[], Proof],
) -> Proof:
    """The proof of what `pick_sets` found, from proofs that one set works and that none does."""
    text = explain_sets(answer, want, purpose)
    if form_of(want) is Form.SETS and answer:
        example = for_set((as_sets(answer) or [])[0])
        return Proof(text, {"kind": "sets", "want": want, "sets": answer, "first": example.certificate})
    members = as_set(answer) if form_of(want) is Form.SET else None
    proof = for_none() if members is None else for_set(members)
    return Proof(f"{text} {proof.explanation}", proof.certificate)


def as_set(answer: Answer) -> frozenset[str] | None:
    """The answer as a set of names, or None if it is something else."""
    if not isinstance(answer, list):
        return None
    names = [name for name in answer if isinstance(name, str)]
    return frozenset(names) if len(names) == len(answer) else None


def as_sets(answer: Answer) -> list[frozenset[str]] | None:
    """The answer as a listing of sets, or None if it is something else. "None" lists nothing."""
    if not isinstance(answer, list):
        return [] if answer == NONE_EXISTS else None
    sets = [frozenset(members) for members in answer if isinstance(members, list)]
    return sets if len(sets) == len(answer) else None


def same_members(expected: Answer, given: Answer) -> bool:
    """Whether two listings of variables agree."""
    return as_set([] if given == NONE_EXISTS else given) == as_set(expected)


def same_sets(expected: Answer, given: Answer) -> bool:
    """Whether two listings of sets agree, in any order."""
    sets = as_sets(given)
    return sets is not None and set(sets) == set(as_sets(expected) or ())


def listed(items: Iterable[Item], plural: str) -> list[Item]:
    """The items. Raises `Invalid` as soon as there are more than an answer may list."""
    found = list(islice(items, MAX_LISTED + 1))
    if len(found) > MAX_LISTED:
        raise PastLimit(f"There are more than {MAX_LISTED:,} such {plural}, the limit. Ask for one of them.")
    return found


def require_disjoint(x: Collection[str], y: Collection[str], others: Collection[str] = ()) -> None:
    """Raises `Invalid` if a side is empty or any variable has two parts in the question."""
    if not x or not y:
        raise Invalid("The question needs at least one variable on each side.")
    if len({*x, *y, *others}) == len(x) + len(y) + len(others):
        return
    if shared := set(x) & set(y):
        raise Invalid(f"{in_brief(shared)} cannot be on both sides of the question.")
    if shared := {*x, *y} & set(others):
        raise Invalid(
            f"{in_brief(shared)} cannot be both an end of the question and in the set it asks about."
        )


def in_brief(items: Collection[object], separator: str = ", ") -> str:
    """The first few items, and how many more there are. A set is sorted."""
    ordered = sorted(map(str, items)) if isinstance(items, Set) else items
    text = separator.join(map(str, islice(ordered, MAX_SHOWN)))
    return text if len(items) <= MAX_SHOWN else f"{text} and {len(items) - MAX_SHOWN:,} more"


def braces(names: Collection[str]) -> str:
    return "{" + in_brief(names) + "}"


def named(names: Collection[str]) -> str:
    """One variable by its name, and several in braces."""
    return in_brief(names) if len(names) == 1 else braces(names)
