"""`causal-agent verify`: check a file of answers."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from causal_agent.commands.options import BaseUrl, Encoding, MaxTokens, Timeout
from causal_agent.commands.outputs import check_output
from causal_agent.commands.progress import row_progress
from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.extras import MissingExtra
from causal_agent.models.endpoint import DEFAULT_TIMEOUT, ModelError, find_endpoint
from causal_agent.training.folder import is_training_folder
from causal_agent.training.settings import TrainingError
from causal_agent.training.trained import TrainedModel

if TYPE_CHECKING:
    from causal_agent.batch.report.tally import Tally
    from causal_agent.batch.run.pipeline import Job, Outcome


def _option(metavar: str, help: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, **limits)


def verify(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="IN",
            exists=True,
            dir_okay=False,
            allow_dash=True,
            help="JSON Lines, JSON, CSV, TSV, Excel or Parquet, perhaps gzipped; - is standard input.",
        ),
    ],
    output: Annotated[
        Path,
        _option("OUT", "Where to write the checked rows. Its extension sets the format.", "--output", "-o"),
    ],
    report: Annotated[Path | None, _option("FILE", "Also write a report, as one HTML file.")] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Check each step of the reasoning too.")] = False,
    explain: Annotated[bool, typer.Option(help="Give the reason for each verdict.")] = True,
    min_accuracy: Annotated[
        float | None, _option("SHARE", "Exit with status 4 below this accuracy, such as 0.9.", min=0, max=1)
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Finish a run that was stopped.")] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace OUT, the report or an unfinished run.")
    ] = False,
    question_column: Annotated[str | None, _option("NAME", "The column of questions.")] = None,
    completion_column: Annotated[str | None, _option("NAME", "The column of replies.")] = None,
    gold_column: Annotated[str | None, _option("NAME", "The column of gold labels.")] = None,
    model_column: Annotated[str | None, _option("NAME", "The column that names each reply's model.")] = None,
    requests: Annotated[
        Path | None,
        _option(
            "FILE", "The input of the OpenAI or vLLM batch whose output IN is.", exists=True, dir_okay=False
        ),
    ] = None,
    encoding: Encoding = "utf-8-sig",
    workers: Annotated[int | None, _option("N", "Processes to use; by default, one a core.", min=1)] = None,
    ray: Annotated[str | None, _option("ADDRESS", "Check on Ray: auto, host:port, or local.")] = None,
    model: Annotated[
        str | None,
        _option("NAME", "Have this model, or a folder from train, answer rows with no completion."),
    ] = None,
    read_with_model: Annotated[
        bool, typer.Option("--read-with-model", help="Have --model help to read what the grammar refuses.")
    ] = False,
    base_url: BaseUrl = None,
    concurrency: Annotated[int, _option("N", "Model calls at a time.", min=1, max=512)] = 8,
    requests_per_minute: Annotated[int | None, _option("N", "The most model calls a minute.", min=1)] = None,
    max_tokens: MaxTokens = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Check a file of answers, or of gold labels, and write each row back with its verdict.

    Exit status: 0 done, 1 no usable row or a damaged input, 2 bad usage or a file could not be read or
    written, 3 the model could not be asked, 4 below --min-accuracy.
    """
    from causal_agent.batch.checking import Checks
    from causal_agent.batch.columns import Chosen
    from causal_agent.batch.model_reading import model_reader
    from causal_agent.batch.run.pipeline import Job, ModelOptions
    from causal_agent.batch.run.workers import usable_cores

    if not model and (read_with_model or (model, base_url) != (None, None)):
        fail("Name the model to ask, with --model NAME.")
    if read_with_model and (ray or requests_per_minute or (workers or 1) > 1):
        fail("--read-with-model cannot be combined with --ray, --workers or --requests-per-minute.")
    folder = Path(model) if model and base_url is None and is_training_folder(model) else None
    if folder and read_with_model:
        fail(f"--read-with-model needs a chat model, and {model} is a folder from train.")
    try:
        endpoint = find_endpoint(base_url) if model and not folder else None
        _guard_files([source, requests], output, report, resume=resume, overwrite=overwrite)
        trained = TrainedModel(folder, max_tokens) if folder else None
    except (ModelError, TrainingError, MissingExtra) as error:
        fail(str(error), ExitStatus.MODEL_FAILED)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}.")
    chosen = Chosen(question_column, completion_column, gold_column, model_column)
    reader = (
        model_reader(model, endpoint, max_tokens, timeout) if read_with_model and model and endpoint else None
    )
    job = Job(
        source=source,
        output=output,
        checks=Checks(chosen, steps, explain, reader),
        requests=requests,
        encoding=encoding,
        model=ModelOptions(model, endpoint, concurrency, requests_per_minute, max_tokens, timeout)
        if model and endpoint
        else trained,
        workers=workers or (1 if model else usable_cores()),  # one core keeps up with any model
        ray_address=ray,
        resume=resume,
    )
    _conclude(job, _run(job, report), report, min_accuracy)


def _guard_files(
    inputs: list[Path | None], output: Path, report: Path | None, *, resume: bool, overwrite: bool
) -> None:
    from causal_agent.batch.run.journal import folder_of, has_written, is_unfinished

    # Whether they may be replaced depends on an earlier run, and is decided below.
    check_output(output, inputs, overwrite=True)
    if report:
        check_output(report, [*inputs, output], overwrite=True)
    if is_unfinished(output) and not (resume or overwrite):
        fail(f"{folder_of(output)} holds an unfinished run. Add --resume, or --overwrite to start again.")
    for path in filter(None, [output, report]):
        if path.exists() and not (overwrite or has_written(output)):
            remark = ", and no run is left to resume" if resume and not is_unfinished(output) else ""
            fail(f"{path} exists{remark}. Choose another name, or add --overwrite to replace it.")


def _run(job: Job, report: Path | None) -> Outcome:
    from causal_agent.batch.rows import BadFile
    from causal_agent.batch.run.journal import is_unfinished
    from causal_agent.batch.run.pipeline import run
    from causal_agent.batch.run.workers import WorkerLost

    def write_report(tally: Tally) -> None:
        if report:
            from causal_agent.batch.report.page import report_page

            title = "standard input" if str(job.source) == "-" else job.source.name
            report.write_bytes(report_page(tally, title, steps=job.checks.steps))

    try:
        with row_progress("Verifying") as progress:
            return run(job, progress, write_report)
    except (BadFile, MissingExtra) as error:
        fail(str(error))
    except OSError as error:
        message, status = f"{error.filename or job.output}: {error.strerror or error}.", ExitStatus.BAD_USAGE
    except WorkerLost as error:
        message, status = str(error), ExitStatus.BAD_USAGE
    except ModelError as error:
        message, status = str(error), ExitStatus.MODEL_FAILED
    except KeyboardInterrupt:
        message, status = "Interrupted.", ExitStatus.INTERRUPTED
    if is_unfinished(job.output):
        message += " The work so far is kept: run the same command with --resume."
    return fail(message, status)


def _conclude(job: Job, outcome: Outcome, report: Path | None, min_accuracy: float | None) -> None:
    from causal_agent.batch.report.accuracy import overall
    from causal_agent.batch.report.summary import summary_lines
    from causal_agent.batch.report.tally import BAD_ROW

    tally = outcome.tally
    show("\n".join([f"Rows written to {job.output}: {tally.rows:,}", *summary_lines(tally)]))
    if report:
        show(f"Report: {report}")
    if outcome.damage:
        fail(outcome.damage, ExitStatus.REFUSED)
    if tally.rows == tally.count(BAD_ROW):
        fail(f"{job.source} has no row that can be checked.", ExitStatus.REFUSED)
    accuracy = overall(tally)
    if min_accuracy is not None and not (accuracy and accuracy.share >= min_accuracy):
        found = (
            f"{accuracy.correct:,} of {accuracy.judged:,} are correct" if accuracy else "No reply was judged"
        )
        fail(f"{found}, which is below --min-accuracy {min_accuracy:g}.", ExitStatus.BELOW_THRESHOLD)
