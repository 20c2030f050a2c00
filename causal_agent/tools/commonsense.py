"""The tool for events that come with no graph."""

from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import Literal

from pydantic import BaseModel, Field

from causal_agent.commonsense.comparison import compare_events
from causal_agent.commonsense.events import CannotJudge, Pair
from causal_agent.commonsense.judge import NOT_A_PROOF, Judge
from causal_agent.models.hub import LIBRARIES
from causal_agent.tools.reports import Report
from causal_agent.tools.tool import Arguments, Tool, ToolCallError

_LOADING = Lock()


class TwoEvents(Arguments):
    a: str = Field(description='The supposed cause, as one sentence: "It rained."')
    b: str = Field(description="The supposed effect.")
    given: list[str] = Field([], max_length=10, description="Circumstances that may support or defeat it.")


class Circumstance(BaseModel):
    circumstance: str
    strength: float
    change: float


class CommonSenseReport(Report):
    status: Literal["estimate"]
    strength: float = Field(description="Of a as a cause of b, from 0 to 1. It is not a probability.")
    reverse_strength: float
    direction: Literal["a->b", "b->a"] | None = Field(description="The stronger way, even if both are weak.")
    given: list[Circumstance]
    advice: str = f"{NOT_A_PROOF} Tell the user so."


@cache
def _downloaded_judge() -> Judge:
    from causal_agent.commonsense.encoder import PairEncoder
    from causal_agent.commonsense.readout import Readout

    return Readout(PairEncoder(download=False))


def _judge(events: TwoEvents) -> CommonSenseReport:
    try:
        with _LOADING:
            judge = _downloaded_judge()
        return CommonSenseReport.model_validate(compare_events(judge, Pair(events.a, events.b), events.given))
    except CannotJudge as error:
        raise ToolCallError(str(error)) from None


JUDGE_EVENTS = Tool(
    "judge_events_by_common_sense",
    "Estimate how plausibly one everyday event causes another, and which way round, when the user states "
    "no premises. The result is an estimate, never a proof. To choose among causes, compare their strengths.",
    TwoEvents,
    CommonSenseReport,
    _judge,
)
# A model is not offered a tool that cannot run.
COMMONSENSE_TOOLS = [JUDGE_EVENTS] if all(map(find_spec, LIBRARIES)) else []
