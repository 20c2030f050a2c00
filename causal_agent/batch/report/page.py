"""The report as one HTML file, which loads nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, get_args

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from causal_agent.batch.cases import Case
from causal_agent.batch.checking import judge_case
from causal_agent.batch.report.accuracy import Accuracy, accuracy_by, overall
from causal_agent.batch.report.facets import RUNGS, SIZES, facets
from causal_agent.batch.report.summary import notes
from causal_agent.batch.report.tally import BAD_ROW, LABEL_ONLY, Example, Group, Tally
from causal_agent.pictures import graph_svg
from causal_verifiers import Result
from causal_verifiers.answers import spoken
from causal_verifiers.result import Verdict

MOST_ERRORS_LISTED = 12
_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(count="{:,}".format, percent="{:.1%}".format, spoken=spoken)


class Shown(NamedTuple):
    """An example, with all that the page says of it."""

    name: str
    case: Case
    question: str
    kind: str
    result: Result
    picture: Markup | None


def report_page(tally: Tally, title: str, *, steps: bool) -> bytes:
    def ordered(facet: Callable[[Group], str], order: Sequence[str]) -> dict[str, Accuracy]:
        return dict(sorted(accuracy_by(tally, facet).items(), key=lambda item: order.index(item[0])))

    outcomes = {name: tally.count(name) for name in (*get_args(Verdict), LABEL_ONLY, BAD_ROW)}
    by_model = accuracy_by(tally, lambda group: group.model or "no model named")
    judged_of_kind = accuracy_by(tally, lambda group: group.kind)
    page = _TEMPLATES.get_template("report.html").render(
        title=title,
        tally=tally,
        accuracy=overall(tally),
        outcomes={name: count for name, count in outcomes.items() if count},
        notes=list(notes(tally)),
        breakdowns={
            "Kind of question": judged_of_kind,
            "Rung": ordered(lambda group: group.rung, RUNGS),
            "Variables in the graph": ordered(lambda group: group.size, SIZES),
            "Model": by_model if any(group.model for group in tally.groups) else {},
        },
        judged_of_kind=judged_of_kind,
        steps=steps,
        mistakes=_commonest(tally.mistakes),
        false_steps=_commonest(tally.false_steps),
        reasons=_commonest(tally.reasons),
        failures=list(map(_shown, tally.examples_of("failure"))),
        labels=list(map(_shown, tally.examples_of("label"))),
    )
    return page.encode(errors="backslashreplace")


def _commonest(counts: Counter[str] | Counter[tuple[str, str]]) -> Sequence[tuple[object, int]]:
    return counts.most_common(MOST_ERRORS_LISTED)


def _shown(example: Example) -> Shown:
    case = example.case
    result = judge_case(case, steps=bool(case.completion))
    prompt = case.prompt
    question = prompt if isinstance(prompt, str) else "\n\n".join(f"{t.role}: {t.text}" for t in prompt)
    picture = Markup(graph_svg(result.solution)) if result.solution.problem else None  # it escapes its names
    return Shown(example.name, case, question or case.problem, facets(result.solution)[0], result, picture)
