"""How the core stands up to bad input. Run it from the repository's root; it needs no data.

    python -m evals.robustness fuzz [--seed N] [--cases N] [NAME ...]
    python -m evals.robustness floods [--steps-every N] [NAME ...]
    python -m evals.robustness patterns | limits [NAME ...]
    python -m evals.robustness sure-reward [--seed N] [--cases N]

Times are CPU seconds. Each fault is printed with what repeats it, and the exit status is then 1.
"""

import os
import re
import resource
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from time import process_time
from typing import Annotated

import typer

from causal_verifiers import Judge
from causal_verifiers.errors import Refusal
from evals import pumping
from evals.limit_trials import TRIALS, Trial
from tests.support import sure_reward
from tests.support.floods import FLOODS, QUESTIONS, flood
from tests.support.fuzzing import GRAPH_FILES, TARGETS

MEMORY_CAP, SECONDS_CAP = 2 << 30, 30
SLOW_CASE, SLOW_FLOOD = 5.0, 1.0
ADAPTERS_EVERY = 20  # completions; the adapters also check steps, which is slower
# These patterns are not linear, but never see a long text.
SHORT_TEXT_ONLY = {
    "language.parsing.notation:_PIECE": "the grammar's own rules",
    "language.reply.paraphrases:_REWRITES": "a claim, which has a limit",
    "tasks.reasoning:_PATH_STATUS": "the solver's own proofs",
    "tasks.reasoning:_FRACTION": "the solver's own proofs",
}

Names = Annotated[list[str] | None, typer.Argument(help="Only those whose name holds one of these.")]
app = typer.Typer(help=__doc__, add_completion=False)


def chosen(every: Iterable[str], parts: list[str] | None) -> list[str]:
    return [name for name in every if not parts or any(part in name for part in parts)]


def seconds(run: Callable[[], object]) -> float:
    start = process_time()
    run()
    return process_time() - start


def finish(faults: list[str]) -> None:
    print(*faults, f"{len(faults)} faults", sep="\n")
    raise typer.Exit(bool(faults))


@app.command()
def fuzz(names: Names = None, seed: int = 0, cases: int = 2000) -> None:
    """Mutated and made-up input for each reader."""
    faults = []
    for name in chosen(TARGETS, names):
        (make, read), slowest = TARGETS[name], 0.0
        if name == "bif":
            read(GRAPH_FILES[name])  # so that no case pays for importing pgmpy
        for case in range(seed * cases, (seed + 1) * cases):
            arguments = make(Random(f"{name} {case}"))
            try:
                slowest = max(slowest, taken := seconds(partial(read, *arguments)))
            except Exception:  # noqa: BLE001  (any other error is what this looks for)
                faults.append(f"{name} {case}: {arguments!a:.500}\n{traceback.format_exc(-2)}")
            else:
                faults += [f"{name} {case}: {taken:.1f} s"] * (taken > SLOW_CASE)
        print(f"{name:10}{cases:7,} cases, the slowest {slowest:.2f} s", flush=True)
    finish(faults)


@app.command()
def floods(names: Names = None, steps_every: int = 1) -> None:
    """A megabyte of each flood as the reply, for each form of answer: unbroken, or in lines with steps."""
    faults = []
    for turn, form in enumerate(chosen(QUESTIONS, names)):
        verify = Judge(QUESTIONS[form]).verify
        verify("A causes B, so \\boxed{P(Y | X)}", steps=True)  # loads what is imported on first use
        for steps, texts in (False, FLOODS), (True, FLOODS[turn % steps_every :: steps_every]):
            replies = {text: flood(text, 1_000_000, line=1400 if steps else None) for text in texts}
            times = {text: seconds(partial(verify, reply, steps=steps)) for text, reply in replies.items()}
            slowest = max(times, key=times.__getitem__)
            print(
                f"{form:16}{steps=!s:6}{len(times):3}, at most {times[slowest]:.2f} s: {slowest!r}",
                flush=True,
            )
            faults += [f"{form}, {steps=}: {text!r}" for text, taken in times.items() if taken > SLOW_FLOOD]
    finish(faults)


@app.command()
def patterns() -> None:
    """Pumps each loop of each regular expression in the core."""
    for known in (r"(a+)+b", r"\s*\n\s*", r"\w+=\d"):
        assert pumping.slow_pump(pumping.Use("", re.compile(known), "findall")), f"{known} was not caught"
    uses = pumping.uses()
    print(f"{len(uses)} uses of patterns, {sum(len(pumping.pumps(use.pattern)) for use in uses):,} pumps")
    tried = (use for use in uses if use.where not in SHORT_TEXT_ONLY)
    finish([f"{use.where}.{use.method}: {pump!a}" for use in tried if (pump := pumping.slow_pump(use))])


@app.command()
def limits(names: Names = None) -> None:
    """Each limit from both sides, in a process of its own with capped memory and time."""
    faults = []
    TRIALS["JSON: nesting"].run(3)  # so that no trial pays for importing pydantic
    for name in chosen(TRIALS, names):
        for size, refused in ((TRIALS[name].within, False), (TRIALS[name].past, True)):
            print(f"{name:32}{size:10,}  ", end="", flush=True)
            if not (child := os.fork()):
                os._exit(capped(TRIALS[name], size))
            _, status, used = os.wait4(child, 0)
            print(f"{used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss // 1024} MB", flush=True)
            if os.waitstatus_to_exitcode(status) != refused:
                faults.append(f"{name} at {size:,} was not {'refused' if refused else 'answered'}")
    finish(faults)


def capped(trial: Trial, size: int) -> int:
    """The exit status: 0 if it is answered, 1 if it is refused, 2 for any other error."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))
    try:
        trial.run(size)
    except Exception as error:  # noqa: BLE001  (a forked process must not return to its caller)
        print(f"{type(error).__name__}: {str(error)[-110:]} ", end="", flush=True)
        return 1 if isinstance(error, Refusal) else 2
    return 0


@app.command("sure-reward")
def paid_either_way(seed: int = 0, cases: int = 3000) -> None:
    """Completions that are paid for both of two questions with different answers."""
    faults, tried = [], Counter()
    for name in sure_reward.PAIRS:
        payers = sure_reward.payers(name)
        for completion in sure_reward.completions(name, Random(f"{name} {seed}"), cases):
            ways = list(payers) if tried["verify"] % ADAPTERS_EVERY == 0 else ["verify"]
            tried.update(ways)
            faults += [f"{name}, {way}: {completion!r}" for way in ways if all(payers[way](completion))]
    print(f"{len(sure_reward.PAIRS)} pairs of questions; completions: {dict(tried)}")
    finish(faults)


if __name__ == "__main__":
    app()
