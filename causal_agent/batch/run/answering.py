"""Has a model answer the rows that have no completion."""

import threading
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from time import monotonic

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from causal_agent.batch.cases import Case, case_of, read_question
from causal_agent.batch.columns import Chosen, layout_of
from causal_agent.batch.rows import BadRow, Record, Reply, Row, as_row
from causal_agent.batch.run.reply_log import ReplyLog
from causal_agent.batch.run.workers import map_in_order
from causal_agent.models.chat import ChatModel
from causal_agent.models.endpoint import ModelError
from causal_agent.models.posing import pose_question
from causal_agent.prompts import render_prompt

# After a rate limit that outlasts the client's own retries, every thread waits this many seconds.
RATE_LIMIT_PAUSES = (1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 60.0)
# So many failed calls in a row are put down to the server rather than to the rows.
FAILURES_TO_STOP = 5
MOST_ROWS_HELD = 4096
ROWS_AHEAD_PER_CALL = 32  # so that one long reply does not leave the other threads idle
_FAULTS_OF_A_ROW = (400, 413, 422)
_FAULTS_OF_THE_RUN = (401, 403, 404, 429)
_MESSAGES = {"system": SystemMessage, "user": HumanMessage, "assistant": AIMessage}

Answered = tuple[Row, ModelError | None]


class _Stopped(Exception):
    """The run is ending, so no further call is made."""


class _Calls(ThreadPoolExecutor):
    """Shutting down waits for the calls in flight, but not for those that await their turn."""

    def __init__(self, concurrency: int, stopping: threading.Event) -> None:
        super().__init__(concurrency)
        self._stopping = stopping

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._stopping.set()
        super().shutdown(wait, cancel_futures=cancel_futures)


class Answerer:
    """Keeps to `concurrency` calls at a time, and `per_minute` evenly spaced starts."""

    def __init__(
        self, model: ChatModel, log: ReplyLog, chosen: Chosen, concurrency: int, per_minute: float | None
    ) -> None:
        self._model, self._log, self._chosen, self._concurrency = model, log, chosen, concurrency
        self._interval = 60 / per_minute if per_minute else 0.0
        self._next_start = 0.0
        self._failures_in_a_row = 0
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._cause: BaseException | None = None

    def rows(self, records: Iterable[Record], first_row: int) -> Generator[Row, None, None]:
        """The rows, in order, with their replies. Raises `ModelError` if the server is at fault.

        A row whose call failed is held back until a later call shows that the server still works.
        """
        pool = _Calls(self._concurrency, self._stopping)
        answers = map_in_order(
            pool, self._answer, enumerate(records, first_row), ROWS_AHEAD_PER_CALL * self._concurrency
        )
        held: list[Row] = []
        failure, has_worked = None, False
        with closing(answers):
            try:
                for row, error in answers:
                    held.append(row)
                    has_worked = has_worked or bool(row.reply)
                    failure = error or (None if row.reply else failure)
                    if not failure or len(held) > MOST_ROWS_HELD:
                        yield from held
                        held.clear()
            except _Stopped:
                raise self._cause or ModelError("The run was stopped.") from None
        # With no later call to go by, only an error that the server sent can be the row's own.
        if failure and not (has_worked and failure.http_status):
            raise failure
        yield from held

    def _answer(self, numbered: tuple[int, Record]) -> Answered:
        number, row = numbered[0], as_row(numbered[1])
        if reply := self._log.earlier.pop(number, None):
            return with_reply(row, reply, self._chosen), None
        if (case := unanswered(row, self._chosen)) is None:
            return row, None
        try:
            reply = self._ask(_messages(case))
            self._log.add(number, reply)
        except ModelError as error:
            return row._replace(error=str(error)), self._weigh(error)
        except OSError as error:
            raise self._stop(error) from None
        self._failures_in_a_row = 0
        return with_reply(row, reply, self._chosen), None

    def _ask(self, messages: list[BaseMessage]) -> Reply:
        pauses = iter(RATE_LIMIT_PAUSES)
        while True:
            self._wait_for_turn()
            self._log.claim_room()
            try:
                said = self._model.reply(messages)
                return Reply(self._model.name, said.text, said.cut_off)
            except ModelError as error:
                if error.http_status != 429 or (pause := next(pauses, None)) is None:
                    raise
                with self._lock:
                    self._next_start = max(self._next_start, monotonic() + pause)

    def _wait_for_turn(self) -> None:
        while not self._stopping.is_set():
            with self._lock:
                if (wait := self._next_start - monotonic()) <= 0:
                    self._next_start = monotonic() + self._interval
                    return
            self._stopping.wait(wait)
        raise _Stopped

    def _weigh(self, error: ModelError) -> ModelError | None:
        """The error, if it may be the server's. Stops the run if it surely is."""
        if error.http_status in _FAULTS_OF_A_ROW:
            return None
        with self._lock:
            self._failures_in_a_row += 1
            if error.http_status in _FAULTS_OF_THE_RUN or self._failures_in_a_row >= FAILURES_TO_STOP:
                raise self._stop(error)
        return error

    def _stop(self, cause: BaseException) -> _Stopped:
        self._cause = self._cause or cause
        self._stopping.set()
        return _Stopped()


def unanswered(row: Row, chosen: Chosen) -> Case | None:
    """The row's case, if it can be read and lacks a completion."""
    try:
        case = None if row.error else case_of(row, layout_of(tuple(row.columns), chosen), chosen)
    except BadRow:
        return None
    return case if case and not case.completion else None


def with_reply(row: Row, reply: Reply, chosen: Chosen) -> Row:
    """A blank cell that is meant for the completion gets it."""
    paths = layout_of(tuple(row.columns), chosen).paths["completion"]
    if not paths or len(paths[0]) > 1 or not isinstance(row.columns[paths[0][0]], str | float | None):
        return row._replace(reply=reply)
    return Row(row.place, {**row.columns, paths[0][0]: reply.text}, reply=reply, holds_reply=True)


def _messages(case: Case) -> list[BaseMessage]:
    """A conversation is sent as it is. A bare question gets the prompt that `ask` uses."""
    if not isinstance(case.prompt, str):
        return [_MESSAGES[turn.role](turn.text) for turn in case.prompt]
    solution = read_question(case.prompt, case.problem).solution
    form = solution.problem.query.form.value if solution.problem else None
    question = pose_question(case.prompt or case.problem, solution)
    return [SystemMessage(render_prompt("system", form=form)), HumanMessage(question)]
