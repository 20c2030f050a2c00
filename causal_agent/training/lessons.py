"""What a model is taught: generated problems on graphs of 3-6 variables, each with its reply."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from string import ascii_letters, digits
from typing import NamedTuple

from causal_agent.training.walks import worked_steps
from causal_verifiers.answers import NO
from causal_verifiers.problem import Problem
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Causes
from causal_verifiers.tasks import Dials
from causal_verifiers.tasks.dials import Difficulty, Order, Shape
from causal_verifiers.tasks.examples import Example, examples

NAME_CHARACTERS = ascii_letters + digits
ANSWER = " Answer:"
NEIGHBOURS_SHARE = 0.25  # of the pairs that are not d-separated
FORKS_SHARE = 0.7  # of the questions on a chain that has a fork
REPEATS_SHARE = 0.5  # of the questions on a chain
_LETTER = re.compile(r"\b[A-Z]\b")
_LAST_STOP = re.compile(r"\.(?=[^.]*$)")


def _small(shape: Shape, order: Order, difficulty: Difficulty, flips: float = 0.3) -> Dials:
    return Dials(nodes=(3, 6), shape=shape, order=order, difficulty=difficulty, flips=flips, branching=1.2)


_CHAINS = (
    _small("chain", "forward", "easy", flips=0),
    _small("chain", "forward", "easy", flips=0.5),
    _small("chain", "shuffled", "easy", flips=0),
    _small("chain", "shuffled", "easy", flips=0.5),
    _small("chain", "shuffled", "medium"),
)
_GRAPHS = (
    _small("chain", "forward", "easy", flips=0.5),
    _small("chain", "shuffled", "easy", flips=0.5),
    _small("dag", "forward", "easy"),
    _small("dag", "shuffled", "easy"),
    _small("dag", "shuffled", "medium"),
)
# For each task, the settings of the generator that take turns.
SYLLABUS = {"transitivity": _CHAINS, "d-separation": _GRAPHS, "backdoor": _GRAPHS}


class Lesson(NamedTuple):
    question: str
    reply: str


def lessons(tasks: Sequence[str], steps: bool, rng: Random) -> Iterator[Lesson]:
    """An endless stream in which the tasks take turns. With `steps`, a reply shows its search."""
    streams = [examples(task, rng.getrandbits(32), 0, dials) for task in tasks for dials in SYLLABUS[task]]
    for stream in cycle(streams):
        example = next(stream)
        if example.answer == NO and rng.random() < NEIGHBOURS_SHARE:
            example = _about_neighbours(rng, example)
        if rng.random() < FORKS_SHARE:
            example = _from_a_fork(rng, example)
        yield _lesson(rng, example, steps)


def random_names(rng: Random, count: int, characters: Sequence[str] = NAME_CHARACTERS) -> list[str]:
    """Different names of one to three characters."""
    names: dict[str, None] = {}
    while len(names) < count:
        names["".join(rng.choices(characters, k=rng.randint(1, 3)))] = None
    return list(names)


def renamed(text: str, names: dict[str, str]) -> str:
    """`text` with names in place of the generator's capital letters."""
    return _LETTER.sub(lambda letter: names[letter[0]], text)


def _about_neighbours(rng: Random, example: Example) -> Example:
    """The generator never asks whether the two ends of an edge are d-separated, as that is too easy."""
    graph = example.problem.graph
    match example.problem.query:
        case DSeparated(x=(x,), y=(y,), given=given):
            neighbours = [name for name in (*graph.parents[x], *graph.children[x]) if name not in given]
            near = rng.choice(neighbours or [y])
            return example._replace(
                question=example.question.replace(f"Are {x} and {y} ", f"Are {x} and {near} "),
                problem=Problem(graph, DSeparated((x,), (near,), given)),
            )
    return example


def _from_a_fork(rng: Random, example: Example) -> Example:
    """Asks about a variable with two effects: only from there does a search along a chain have a choice."""
    graph = example.problem.graph
    match example.problem.query:
        case Causes(x=x, y=y):
            pairs = [
                (fork, other)
                for fork in graph.nodes
                if len(graph.children[fork]) > 1
                for other in graph.nodes
                if other != fork and (other in graph.descendants([fork])) == (example.answer != NO)
            ]
            fork, other = rng.choice(pairs or [(x, y)])
            return example._replace(
                question=example.question.replace(f"Does {x} cause {y}?", f"Does {fork} cause {other}?"),
                problem=Problem(graph, Causes(fork, other)),
            )
    return example


def _with_repeats(rng: Random, question: str) -> str:
    """In a large graph a name is in many premises. On a chain it is so only if some are said again."""
    *premises, asked = question.split(". ")
    premises += rng.choices(premises, k=rng.randint(1, len(premises) + 2))
    rng.shuffle(premises)
    return ". ".join([*premises, asked])


def _lesson(rng: Random, example: Example, steps: bool) -> Lesson:
    letters = example.problem.graph.nodes
    # A large graph has names that nearly match. A small one has them only if its characters are few.
    characters = rng.sample(NAME_CHARACTERS, rng.choice((3, 5, 8, 16, len(NAME_CHARACTERS))))
    names = dict(zip(letters, random_names(rng, len(letters), characters), strict=True))
    question = example.question
    if isinstance(example.problem.query, Causes) and rng.random() < REPEATS_SHARE:
        question = _with_repeats(rng, question)
    if rng.random() < 0.1:  # People leave out the last premise's full stop.
        question = _LAST_STOP.sub("", question)
    working = worked_steps(rng, example.problem) if steps else ""
    return Lesson(renamed(question, names), f"{renamed(working, names)}{ANSWER} {example.answer}")
