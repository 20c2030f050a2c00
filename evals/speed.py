"""The speed of every feature, beside its peer in the same run. Prints the tables of docs/speed.md.

    uv pip install --editable '.[all]' --requirements evals/speed_runs/requirements.txt
    python evals/speed.py [RUN ...] [--data FOLDER]

Times are CPU time on one thread. The script exits with 1 at the first wrong answer, a peer's included.
A run whose peer, extra or data is missing is skipped with a message. Needs Linux.
"""

import argparse
import os
import platform
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

from speed_runs import graphs, large, models, programs, texts
from speed_runs.timing import HEADING

# Each table's heading, and its runs with the module that each needs beyond the base install.
TABLES = {
    "Questions and replies": {texts.questions: "", texts.rewards: "", texts.replies: "math_verify"},
    "Sets of questions": {texts.wordings: "", texts.public_set: ""},
    "Graphs": {
        graphs.adjustment: "ciflypy",
        graphs.identification: "y0",
        graphs.probabilities: "",
        graphs.files: "",
    },
    "100,000 variables": {large.large: ""},
    "Programs": {programs.start: "", programs.commands: "", programs.generation: "", programs.servers: ""},
    "Estimates and learned models": {programs.estimates: "", models.knowledge: "", models.learned: "torch"},
}
PEERS = ("networkx", "pgmpy", "ciflypy", "y0", "math-verify")
RUNS = [run.__name__ for runs in TABLES.values() for run in runs]


def lines(run):
    return list(map(str, run()))


def in_a_new_process(run):
    """So that no run gains from what another remembered, or pays for what it imported."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(lines, run).result()


def parts_of(run, needs, data):
    if needs and not find_spec(needs):
        print(f"Skipped {run.__name__}: it needs {needs}.", file=sys.stderr)
        return []
    if run is not texts.public_set:
        return [run]
    if not data:
        print(f"Skipped {run.__name__}: it needs --data.", file=sys.stderr)
    return [partial(run, data, name) for name in texts.PUBLIC_SETS if data]


def setting():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    peers = ", ".join(f"{it} {version(it)}" for it in PEERS if find_spec(it.replace("-", "_")))
    return (
        f"One thread of {processor[1] if processor else platform.machine()}, with a load average of "
        f"{os.getloadavg()[0]:.1f} at the start. Python {platform.python_version()}, {peers}."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("runs", nargs="*", metavar="RUN", help=f"by default, all of: {', '.join(RUNS)}")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="the question sets of accuracy.py")
    options = parser.parse_args()
    if unknown := set(options.runs) - set(RUNS):
        parser.error(f"There is no run {min(unknown)}. Choose from {', '.join(RUNS)}.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program starts from bytecode
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", PYTHONWARNINGS="ignore::FutureWarning")
    print(f"## Figures\n\n{setting()}\n")
    for title, runs in TABLES.items():
        chosen = [(run, needs) for run, needs in runs.items() if run.__name__ in (options.runs or RUNS)]
        if parts := [part for run, needs in chosen for part in parts_of(run, needs, options.data)]:
            print(f"### {title}\n\n{HEADING}")
            for part in parts:
                print(*in_a_new_process(part), sep="\n", flush=True)
            print()


if __name__ == "__main__":
    main()
