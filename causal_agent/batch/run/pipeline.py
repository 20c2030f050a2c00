"""A whole run, from the input file to the output file."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from causal_agent.batch.cases import is_lm_eval_sample
from causal_agent.batch.checking import Checks
from causal_agent.batch.columns import Chosen
from causal_agent.batch.readers.batch_requests import joined
from causal_agent.batch.readers.source import Source, open_source
from causal_agent.batch.report.tally import Tally
from causal_agent.batch.rows import BadFile, Record, as_row
from causal_agent.batch.run.chunks import CHUNK_ROWS, Task, in_chunks
from causal_agent.batch.run.journal import RELEASE, Journal, open_journal
from causal_agent.batch.run.on_ray import on_ray
from causal_agent.batch.run.workers import Engine, on_cores
from causal_agent.batch.writers.output import Output
from causal_agent.models.endpoint import Endpoint
from causal_agent.training.trained import TrainedModel

ANSWERED_CHUNK_ROWS = 8  # replies come slowly, and progress should show

Progress = Callable[[int, float], None]  # the rows that are done, and their share of the file


class ModelOptions(NamedTuple):
    name: str
    endpoint: Endpoint
    concurrency: int
    per_minute: float | None
    max_tokens: int | None
    timeout: float


@dataclass(frozen=True, kw_only=True)
class Job:
    source: Path
    output: Path
    checks: Checks
    requests: Path | None
    encoding: str
    model: ModelOptions | TrainedModel | None
    workers: int
    ray_address: str | None
    resume: bool


class Outcome(NamedTuple):
    """`damage` says why the end of the input could not be read, if so."""

    tally: Tally
    damage: str | None


def run(job: Job, progress: Progress, conclude: Callable[[Tally], None]) -> Outcome:
    """The output appears, whole, only at the end. `conclude` is called while the run can still be resumed.

    Raises `BadFile`, `OSError`, `ModelError`, `WorkerLost` or `MissingExtra`.
    """
    output = Output(job.output)
    destination = job.output.resolve()
    with ExitStack() as stack:
        source = stack.enter_context(
            open_source(job.source, job.checks.chosen, job.encoding, destination.parent)
        )
        if job.model:  # its calls are slow, and run far ahead of the rows that are done
            source.count_rows()
        records, requests = source.records(), None
        if job.requests:
            requests = stack.enter_context(
                open_source(job.requests, Chosen(), job.encoding, destination.parent)
            )
            records = joined(records, _whole(requests))
        first = list(islice(records, 1))  # a file that cannot be read at all leaves nothing behind
        identity = _identity(job, source, requests)
        journal = stack.enter_context(open_journal(job.output, identity, resume=job.resume))
        if not journal.is_delivered:
            task = Task(job.checks, output.is_table, _first_filter(first))
            _check(job, task, chain(first, records), source, journal, progress)
            finished = output.finished(journal.lines, source.arrow_types)
            if output.renamed:
                journal.tally.renamed = output.renamed
            journal.deliver(finished, destination)
        conclude(journal.tally)
        journal.discard()
    return Outcome(journal.tally, source.damage)


def _check(
    job: Job, task: Task, records: Iterator[Record], source: Source, journal: Journal, progress: Progress
) -> None:
    done = journal.tally.rows
    records = islice(records, done, None)
    shares: deque[float] = deque()  # how far the file had been read when each chunk in flight was made

    def chunks() -> Iterator[list[Record]]:
        count = done
        for chunk in in_chunks(records, ANSWERED_CHUNK_ROWS if job.model else CHUNK_ROWS):
            count += len(chunk)
            shares.append(source.share_read(count))
            yield chunk

    with journal.appending() as file, ExitStack() as stack:
        if isinstance(job.model, TrainedModel):
            from causal_agent.batch.run.answering_locally import answered_locally

            records = answered_locally(records, job.model, job.checks.chosen)
        elif job.model:
            records = _answered(records, job.model, job.checks.chosen, journal, stack)
        for checked in stack.enter_context(closing(_engine(job)(task, chunks()))):
            journal.append(file, checked)
            progress(journal.tally.rows, shares.popleft())


def _engine(job: Job) -> Engine:
    if job.ray_address:
        return partial(on_ray, job.ray_address, job.workers)
    return partial(on_cores, job.workers)


def _answered(
    records: Iterator[Record], options: ModelOptions, chosen: Chosen, journal: Journal, stack: ExitStack
) -> Iterator[Record]:
    from causal_agent.batch.run.answering import Answerer
    from causal_agent.batch.run.reply_log import ReplyLog
    from causal_agent.models.chat import ChatModel

    model = ChatModel(options.name, options.endpoint, timeout=options.timeout, max_tokens=options.max_tokens)
    journal.replies.touch()
    file = stack.enter_context(journal.replies.open("r+b", buffering=0))
    log = ReplyLog(file, journal.tally.rows, options.concurrency)
    answerer = Answerer(model, log, chosen, options.concurrency, options.per_minute)
    return stack.enter_context(closing(answerer.rows(records, journal.tally.rows)))


def _whole(source: Source) -> Iterator[Record]:
    for record in source.records():
        if source.damage:
            raise BadFile(source.damage)
        yield record


def _first_filter(first: list[Record]) -> object:
    samples = (row.columns for row in map(as_row, first) if is_lm_eval_sample(row.columns))
    return next((columns.get("filter") for columns in samples), None)


def _identity(job: Job, source: Source, requests: Source | None) -> dict[str, object]:
    """All that shapes the output, under the names by which a message tells what has changed."""
    return {
        "the input": source.digest,
        "the file of --requests": requests and requests.digest,
        "a column's option": job.checks.chosen,
        "--steps": job.checks.steps,
        "--explain": job.checks.explain,
        "--read-with-model": job.checks.reader is not None,
        "--encoding": job.encoding,
        "--model": job.model and job.model.name,
        RELEASE: version("causal-verifiers"),
    }
