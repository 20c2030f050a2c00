"""`causal-agent train`: teach a small transformer the axioms."""

from pathlib import Path
from typing import Annotated

import typer

from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.extras import MissingExtra
from causal_agent.training.folder import Progress
from causal_agent.training.lessons import SYLLABUS
from causal_agent.training.settings import HUB, Positions, PresetName, Settings, TrainingError


def train(
    task: Annotated[
        str, typer.Option(metavar="NAME", help=f"One of {', '.join(SYLLABUS)}, or several joined by commas.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="A new folder, or a stopped run's.")
    ],
    minutes: Annotated[
        float, typer.Option(metavar="M", help="How long to train, in all.")
    ] = Settings.minutes,
    preset: Annotated[
        PresetName,
        typer.Option(help="small learns on a CPU; plain is a GPT-2 of its size; paper has 67M parameters."),
    ] = Settings.preset,
    positions: Annotated[Positions, typer.Option(help="The positional encoding.")] = Settings.positions,
    steps: Annotated[
        bool, typer.Option(help="Teach worked steps before the answer, or the answer alone.")
    ] = Settings.steps,
    seed: Annotated[int, typer.Option(metavar="S", help="For the weights and the problems.")] = Settings.seed,
) -> None:
    """Train a small transformer from scratch on generated problems. The same command resumes a stopped run.

    Exit status: 0 done, 2 bad usage or the folder could not be used.
    """
    try:
        settings = Settings(task, minutes, preset, positions, steps, seed)
        HUB.require_libraries()
    except (ValueError, MissingExtra) as error:
        fail(str(error))
    from causal_agent.training import trainer
    from causal_agent.training.hardware import best_device

    has_begun = False

    def report(progress: Progress) -> None:
        nonlocal has_begun
        if not has_begun:
            verb = "Resuming" if progress.updates else "Training"
            show(f"{verb} a model of {progress.parameters:,} parameters on {best_device()}.", error=True)
            has_begun = True
        if progress.losses:
            share = min(1, progress.seconds / (minutes * 60))
            show(
                f"{share:4.0%}  {progress.problems:>9,} problems  loss {progress.losses[-1]:.4f}", error=True
            )

    try:
        done = trainer.train(settings, output, report)
    except TrainingError as error:
        fail(str(error))
    except OSError as error:
        fail(f"{error.filename or output}: {error.strerror or error}.")
    except KeyboardInterrupt:
        fail("Interrupted. The same command resumes from the last checkpoint.", ExitStatus.INTERRUPTED)
    show(
        f"{'Model written to' if has_begun else 'The model is already in'} {output}. "
        f"Over {done.problems:,} problems, the loss went from {done.losses[0]:.4f} to {done.losses[-1]:.4f}."
    )
