"""A row of the table, and the ways to time one."""

import gc
import resource
import subprocess
import sys
from pathlib import Path
from time import process_time
from typing import NamedTuple

COMMAND = Path(sys.executable).with_name("causal-agent")
HEADING = "| Work | CPU time | Peer | Its time | Times faster | Target |\n|---|---|---|---|---|---|"


class Row(NamedTuple):
    """The target is to take less than `under` seconds, or to be `times` as fast as the peer."""

    work: str
    seconds: float
    peer: str = ""
    peer_seconds: float = 0
    under: float = 0
    times: float = 0

    def __str__(self):
        ratio, target = self.peer_seconds / self.seconds, ""
        if self.under or self.times:
            met = self.seconds < self.under if self.under else ratio >= self.times
            wanted = f"under {duration(self.under)}" if self.under else f"{self.times}x"
            target = f"{wanted}: {'met' if met else '**missed**'}"
        beside = (duration(self.peer_seconds), _two_digits(ratio)) if self.peer else ("", "")
        return f"| {' | '.join((self.work, duration(self.seconds), self.peer, *beside, target))} |"


def duration(seconds):
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 0.1 else (1, "s")
    return f"{_two_digits(seconds * scale)} {unit}"


def _two_digits(number):
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"


def check(holds, fault):
    if not holds:
        sys.exit(f"Wrong result: {fault}")


def _set_garbage_aside():
    """So that nobody pays for the collector's scans of the cases, or of what came before."""
    gc.collect()
    gc.freeze()


def timed(function, *arguments):
    """The CPU seconds of one call, and its result."""
    _set_garbage_aside()
    start = process_time()
    result = function(*arguments)
    return process_time() - start, result


def race(new_cases, *contenders, rounds=5):
    """Each contender's CPU seconds for a case: the best of some rounds, after one to warm up.

    `new_cases()` gives a round's cases, each as (arguments, the right result). The contenders take turns.
    """
    times = [[] for _ in contenders]
    for _ in range(rounds + 1):
        cases = new_cases()
        _set_garbage_aside()
        for contender, seconds in zip(contenders, times, strict=True):
            start = process_time()
            results = [contender(*arguments) for arguments, _ in cases]
            seconds.append((process_time() - start) / len(cases))
            for result, (arguments, right) in zip(results, cases, strict=True):
                check(result == right, f"{contender.__name__} gives {result!r} for {arguments!r:.400}")
    return [min(seconds[1:]) for seconds in times]


def program(*command, expect="", stdin="", rounds=3):
    """The least CPU seconds that a program took, start-up included. Its output has to hold `expect`."""
    times = []
    for _ in range(rounds):
        start = _children_seconds()
        run = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
        times.append(_children_seconds() - start)
        output = run.stdout + run.stderr
        check(not run.returncode and expect in output, f"{command[1:3]} printed {output[-1000:]}")
    return min(times)


def _children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
