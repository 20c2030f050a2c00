"""Has a model help to read the questions that the grammar refuses."""

import json
from collections.abc import Callable
from functools import lru_cache, partial

from causal_agent.batch.cases import REMEMBERED_QUESTIONS, Case, read_question
from causal_agent.models.endpoint import Endpoint
from causal_agent.reading.solution import ModelReadSolution
from causal_verifiers import Solution
from causal_verifiers.schema import problem_to_json

Reader = Callable[[str], Solution]


def model_reader(name: str, endpoint: Endpoint, max_tokens: int | None, timeout: float) -> Reader:
    """Each question is read once, however many replies to it there are."""
    from causal_agent.models.chat import ChatModel
    from causal_agent.reading.reader import read_with_model

    model = ChatModel(name, endpoint, timeout=timeout, max_tokens=max_tokens, temperature=0)
    return lru_cache(REMEMBERED_QUESTIONS)(partial(read_with_model, model=model))


def with_model_reading(case: Case, reader: Reader) -> tuple[Case, str | None]:
    """The case with the problem that the model read, and its restatement. Raises `ModelError`.

    A gold label is surer than a model's reading, and earlier turns might hold premises that it would miss.
    """
    if case.problem or case.gold is not None or not (isinstance(case.prompt, str) or len(case.prompt) == 1):
        return case, None
    question = read_question(case.prompt, case.problem)
    solution = reader(question.wording) if question.solution.status == "unreadable" else None
    if not isinstance(solution, ModelReadSolution) or not solution.problem:
        return case, None
    return case._replace(problem=json.dumps(problem_to_json(solution.problem))), solution.restated
