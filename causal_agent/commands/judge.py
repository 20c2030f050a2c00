"""`causal-agent judge`: estimates by common sense, for two events or a file of choices."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import isinf
from pathlib import Path
from typing import Annotated, Any

import typer

from causal_agent.batch.rows import BadFile
from causal_agent.commands.options import AsJson, BaseUrl, Encoding, MaxTokens, Overwrite, Timeout
from causal_agent.commands.outputs import check_output
from causal_agent.commands.progress import row_progress
from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.commonsense import CannotJudge, Chances, Pair, load_judge
from causal_agent.commonsense.comparison import compare_events
from causal_agent.commonsense.events import check_event
from causal_agent.commonsense.judge import NOT_A_PROOF, Judge
from causal_agent.commonsense.methods import Method
from causal_agent.extras import MissingExtra
from causal_agent.models.endpoint import DEFAULT_TIMEOUT, ModelError, find_endpoint

_USAGE = 'Give two events, as in judge "It rained." "The road is wet.", or a file, as in judge IN -o OUT.'


def judge(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(metavar="A B | IN", help="Two events, or a file of premise, ask and choices."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="Where to write the file's rows.")
    ] = None,
    given: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="A circumstance that may support or defeat A -> B. Repeatable."),
    ] = None,
    method: Annotated[Method | None, typer.Option(help="A local method; by default, readout.")] = None,
    pairs: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For ceq: known pairs, in columns cause and effect.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Ask this chat model instead.")] = None,
    base_url: BaseUrl = None,
    max_tokens: MaxTokens = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    probabilities: Annotated[
        tuple[float, float, float] | None,
        typer.Option(metavar="P(C) P(E|C) P(E|~C)", help="Give the measures of Suppes, Eells and Good."),
    ] = None,
    encoding: Encoding = "utf-8-sig",
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Estimate causal strength, direction or the best choice by common sense. This is no proof.

    A local method downloads its model the first time. Exit status: 0 done, 1 the file has no usable row,
    2 bad usage or a file or local model could not be read, 3 the chat model could not be asked.
    """
    if not model and (model, base_url, max_tokens) != (None, None, None):
        fail("Name the model to ask, with --model NAME.")
    if model and (method or pairs):
        fail("A chat model takes the place of a local method. Leave out --method and --pairs, or --model.")
    if pairs and method is not Method.CEQ:
        fail("--pairs is for --method ceq.")
    make_judge: Callable[[], Judge] = partial(load_judge, method or Method.READOUT, pairs)
    if model:
        make_judge = partial(_chat_judge, model, base_url, max_tokens, timeout)
    try:
        match inputs or [], output:
            case [], None if probabilities and not (given or method or model):
                _show_measures(Chances(*probabilities), as_json)
            case _ if probabilities:
                fail("--probabilities takes no events, file or method.")
            case [a, b], None:
                pair = Pair(check_event(a, "The first event"), check_event(b, "The second event"))
                report = compare_events(make_judge(), pair, given or [])
                show(json.dumps(report) if as_json else "\n".join(_report_lines(report)))
            case [source], Path() as destination:
                if given or as_json:
                    fail("--given and --json are for two events, not for a file.")
                check_output(destination, [Path(source), pairs], overwrite=overwrite)
                _judge_file(Path(source), destination, make_judge, encoding)
            case _:
                fail(_USAGE)
    except (CannotJudge, BadFile, MissingExtra) as error:
        fail(str(error))
    except ModelError as error:
        fail(str(error), ExitStatus.MODEL_FAILED)
    except OSError as error:
        fail(f"{error.filename or output}: {error.strerror or error}.")
    except KeyboardInterrupt:
        fail("Interrupted.", ExitStatus.INTERRUPTED)


def _chat_judge(name: str, base_url: str | None, max_tokens: int | None, timeout: int) -> Judge:
    endpoint = find_endpoint(base_url)
    from causal_agent.commonsense.chat_judge import ChatJudge
    from causal_agent.models.chat import ChatModel

    return ChatJudge(ChatModel(name, endpoint, timeout=timeout, max_tokens=max_tokens))


def _show_measures(chances: Chances, as_json: bool) -> None:
    measures = {"suppes": chances.suppes, "eells": chances.eells, "good": chances.good}
    if as_json:  # which has no infinity
        show(json.dumps({name: str(it) if it and isinf(it) else it for name, it in measures.items()}))
        return
    for name, value in measures.items():
        show(f"{name.title()}: {'undefined' if value is None else format(value, '.4g')}")


def _judge_file(source: Path, output: Path, make_judge: Callable[[], Judge], encoding: str) -> None:
    from causal_agent.commonsense.files import judge_file

    done = 0
    with row_progress("Judging") as show_progress:

        def progress(rows: int, share: float) -> None:
            nonlocal done
            done = rows
            show_progress(rows, share)

        try:
            counts = judge_file(source, output, make_judge, progress, encoding)
        except (ModelError, CannotJudge, KeyboardInterrupt):
            if done:
                show(f"{output} holds only the first {done:,} rows.", error=True)
            raise
    if counts:
        show(f"Rows written to {output}: {counts.total():,}")
    if counts["undecided"]:
        show(f"No choice stood out, so choice is null: {counts['undecided']:,}")
    if counts["bad"]:
        show(f"Not usable, with the reason in error: {counts['bad']:,}")
    if counts["bad"] == counts.total():
        fail(f"{source} has no row with a premise, an ask and choices.", ExitStatus.REFUSED)
    show("These choices are estimates from common sense, not proofs.")


def _report_lines(report: Mapping[str, Any]) -> Iterator[str]:
    yield f"{NOT_A_PROOF} Estimated by: {report['estimated_by']}."
    yield f"A: {report['a']}\nB: {report['b']}"
    yield f"Strength of A -> B: {report['strength']:.3g}"
    yield f"Strength of B -> A: {report['reverse_strength']:.3g}"
    way = {"a->b": "A -> B", "b->a": "B -> A", None: "neither"}[report["direction"]]
    yield f"The stronger direction: {way}"
    for it in report["given"]:
        yield f'Given "{it["circumstance"]}": {it["strength"]:.3g} ({it["change"]:+.3g})'
    for name, grounds in report["grounds"].items():
        items = grounds if isinstance(grounds, list) else [grounds]
        yield f"\n{name.replace('_', ' ').capitalize()} for A -> B:{'' if items else ' none'}"
        yield from (f"  {_in_words(item)}" for item in items)


def _in_words(item: object) -> str:
    if isinstance(item, dict):
        return ", ".join(it if isinstance(it, str) else f"{name} {it:.3g}" for name, it in item.items())
    return str(item)
