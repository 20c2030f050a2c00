"""Counts rows as they pass, and keeps a few. Its size does not grow with a file."""

from __future__ import annotations

from collections import Counter
from typing import Any, Literal, NamedTuple

from causal_agent.batch.cases import Case
from causal_agent.batch.checking import CheckedRow
from causal_agent.batch.columns import Role
from causal_agent.batch.report.facets import facets, mistake, reason
from causal_verifiers import Result
from causal_verifiers.language.reply.gold import gold_text
from causal_verifiers.rewards.prompt.turns import Turn

Section = Literal["failure", "label"]

EXAMPLES_IN_A_SECTION = 200
FAILURES_OF_A_KIND = 50
LONGEST_EXAMPLE = 40_000
# Further models and reasons are counted together.
MOST_MODELS = MOST_REASONS = 100
OTHERS = "(others)"
BAD_ROW, LABEL_ONLY = "bad row", "label only"
_SHOWN_ROLES: tuple[Role, ...] = ("question", "completion", "gold")


class Group(NamedTuple):
    """Rows that the report need not tell apart. `outcome` is a verdict, `BAD_ROW` or `LABEL_ONLY`."""

    outcome: str
    kind: str
    rung: str
    size: str
    model: str


class Example(NamedTuple):
    """A row to show. Its result is worked out again from `case`, if the page shows it."""

    number: int
    name: str
    case: Case


class Tally:
    def __init__(self) -> None:
        self.rows = 0
        self.groups: Counter[Group] = Counter()
        self.flags: Counter[str] = Counter()
        self.mistakes: Counter[tuple[str, str]] = Counter()  # by kind of question
        self.false_steps: Counter[str] = Counter()
        self.reasons: Counter[tuple[str, str]] = Counter()  # by status
        self.instances: dict[str, str] = {}  # the first message for each reason, or false step of each kind
        self.examples: dict[tuple[Section, str], list[Example]] = {}  # by kind of question, and model
        self.columns: dict[str, str] = {}
        self.renamed: dict[str, str] = {}
        self._models: set[str] = set()

    def count(self, *outcomes: str) -> int:
        return sum(count for group, count in self.groups.items() if group.outcome in outcomes)

    def add(self, checked: CheckedRow, *, is_repeat: bool = False) -> None:
        self.rows += 1
        row, fields, layout, case, result = checked
        if is_repeat:
            self.flags["repeats"] += 1
            return
        if layout is None or case is None or result is None:
            self.groups[Group(BAD_ROW, "", "", "", "")] += 1
            message = str(fields["error"])
            self._add_reason(BAD_ROW, reason(message.removeprefix(f"{row.place}: ")), message)
            return
        if not self.columns:
            found = ((role, layout.paths[role]) for role in _SHOWN_ROLES)
            self.columns = {role: ".".join(paths[0]) for role, paths in found if paths}
        for role in layout.not_found:
            self.flags[f"no {role} column"] += 1
        outcome = LABEL_ONLY if case.completion is None else result.verdict
        model = "" if case.model is None else str(case.model)[:100]
        group = Group(outcome, *facets(result.solution), model)
        self.groups[group] += 1
        if case.gold is not None and result.basis == "proof":
            self.flags["labels checked"] += 1
        if fields.get("model_reading"):
            self.flags["read by a model"] += 1
        if result.gold_disagrees:
            self.flags["labels contradicted"] += 1
            self._keep("label", "", checked, case)
        if result.basis == "gold" and outcome != LABEL_ONLY:
            self.flags["judged by gold"] += 1
        if result.basis != "proof":
            message = result.solution.explanation
            self._add_reason(result.solution.status, reason(message), f"{_name(checked)}: {message}")
        if outcome in ("incorrect", "no_answer"):
            self.mistakes[group.kind, mistake(result, case)] += 1
            self._keep("failure", f"{group.kind} {model}", checked, case)
        if "steps" in fields:
            self._add_steps(result)

    def merge(self, later: Tally) -> None:
        """Takes in the tally of the rows that come next."""
        for group, count in later.groups.items():
            if len(self._models) < MOST_MODELS:
                self._models.add(group.model)
            self.groups[group if group.model in self._models else group._replace(model=OTHERS)] += count
        for (status, text), count in later.reasons.items():
            has_room = (status, text) in self.reasons or len(self.reasons) < MOST_REASONS
            self.reasons[status, text if has_room else OTHERS] += count
        self.flags.update(later.flags)
        self.mistakes.update(later.mistakes)
        self.false_steps.update(later.false_steps)
        wanted = {*self.false_steps, *(text for _, text in self.reasons)}
        self.instances |= {k: v for k, v in later.instances.items() if k in wanted - self.instances.keys()}
        for key, examples in later.examples.items():
            if key in self.examples or key[0] == "label" or len(self.examples) < EXAMPLES_IN_A_SECTION:
                kept = self.examples.setdefault(key, [])
                room = max(0, EXAMPLES_IN_A_SECTION - len(kept))
                kept += (example._replace(number=example.number + self.rows) for example in examples[:room])
        # Each kind of failure has an equal share of the page, however the file is sorted.
        failures = [kept for (section, _), kept in self.examples.items() if section == "failure"]
        for kept in failures:
            del kept[min(FAILURES_OF_A_KIND, max(1, EXAMPLES_IN_A_SECTION // len(failures))) :]
        self.columns = self.columns or later.columns
        self.renamed |= later.renamed
        self.rows += later.rows

    def examples_of(self, section: Section) -> list[Example]:
        kept = (
            example for key, examples in self.examples.items() if key[0] == section for example in examples
        )
        return sorted(kept, key=lambda example: example.number)

    def to_json(self) -> dict[str, object]:
        tables = {name: list(value.items()) for name, value in vars(self).items() if isinstance(value, dict)}
        return {"rows": self.rows, **tables}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Tally:
        tally = cls()
        tally.rows = data["rows"]
        for name in ("flags", "mistakes", "false_steps", "reasons", "instances", "columns", "renamed"):
            pairs = ((tuple(key) if isinstance(key, list) else key, value) for key, value in data[name])
            getattr(tally, name).update(dict(pairs))
        tally.groups.update({Group(*group): count for group, count in data["groups"]})
        tally._models = {group.model for group in tally.groups}
        for (section, kind), examples in data["examples"]:
            tally.examples[section, kind] = [_example_from_json(*example) for example in examples]
        return tally

    def _add_reason(self, status: str, text: str, instance: str) -> None:
        self.reasons[status, text] += 1
        self.instances.setdefault(text, instance[:600])

    def _add_steps(self, result: Result) -> None:
        self.flags["replies with steps"] += bool(result.steps)
        if step := result.first_false_step:
            self.flags[f"{result.verdict} with a false step"] += 1
            kind = str(step.certificate.get("kind", "claim")).replace("_", " ")
            self.false_steps[kind] += 1
            self.instances.setdefault(kind, f"“{step.text[:300]}” {step.explanation[:400]}")

    def _keep(self, section: Section, kind: str, checked: CheckedRow, case: Case) -> None:
        kept = self.examples.setdefault((section, kind), [])
        if len(kept) >= (EXAMPLES_IN_A_SECTION if section == "label" else FAILURES_OF_A_KIND):
            return
        size = len(case.prompt) if isinstance(case.prompt, str) else sum(len(t.text) for t in case.prompt)
        completion = None if section == "label" else case.completion
        if size + len(case.problem) + len(completion or "") <= LONGEST_EXAMPLE:
            gold, model = gold_text(case.gold), "" if case.model is None else str(case.model)[:100]
            plain = Case(case.prompt, case.problem, completion, gold, model, case.cut_off)
            kept.append(Example(self.rows, _name(checked), plain))


def _name(checked: CheckedRow) -> str:
    """The row's id, or else its place in the file."""
    name = checked.layout.find("id", checked.row.columns) if checked.layout else None
    return checked.row.place if name is None else str(name)[:100]


def _example_from_json(number: int, name: str, fields: list[Any]) -> Example:
    prompt, *rest = fields
    return Example(
        number, name, Case(prompt if isinstance(prompt, str) else tuple(Turn(*t) for t in prompt), *rest)
    )
