"""Accuracy of trained models on graphs larger than any that they saw, by shape and size.

    uv run --extra training python evals/axiomatic_training.py score FOLDER ... --data DATA_FOLDER
    uv run --with matplotlib python evals/axiomatic_training.py report

`score` has each folder from `causal-agent train` answer, on the axioms that it was taught, the rows of
axioms_transitivity.jsonl and axioms_dsep.jsonl and larger problems from our generator. The verifier judges
each reply against its own proof, and a reply with no answer is wrong. The counts go into the results file,
under the folder's name. `report` writes the table and the plot from that file.
"""

import argparse
import json
from collections import defaultdict
from dataclasses import asdict
from itertools import islice, permutations
from pathlib import Path
from random import Random
from typing import NamedTuple

from causal_agent.training.folder import read_record
from causal_agent.training.lessons import random_names, renamed
from causal_agent.training.trained import TrainedModel
from causal_verifiers import CausalGraph, Problem, solve, verify
from causal_verifiers.axioms.separation import separated
from causal_verifiers.queries.structure import Causes
from causal_verifiers.tasks import Dials
from causal_verifiers.tasks.examples import examples

RESULTS = Path(__file__).with_suffix(".json")
VERSION = 1
ROWS_IN_A_CELL = 200
SEED = 2024
BENCHMARKS = {"transitivity": "axioms_transitivity", "d-separation": "axioms_dsep"}
# Vashishtha et al. (2024), on transitivity: their 67M model, and GPT-4.
PUBLISHED = {
    "chain": {7: (0.98, 0.98), 10: (0.90, 0.87), 14: (0.84, 0.93)},
    "reversed_chain": {3: (0.98, 0.97), 6: (0.91, 0.92)},
    "branching_2": {5: (0.83, 0.99), 8: (0.86, 0.89), 10: (0.69, 0.85), 12: (0.64, 0.95)},
}


class Item(NamedTuple):
    """`problem` is what the reply is judged on: the question itself, where the verifier reads it."""

    cell: str
    question: str
    problem: str | Problem


def benchmark(data, name):
    for line in (data / f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        yield Item(f"{name} {row['kind']}", row["question"], row["question"])


def with_random_names(rng, question, graph):
    return renamed(question, dict(zip(graph.nodes, random_names(rng, len(graph.nodes)), strict=True)))


def backdoor(rng):
    """On the default difficulty, where no shallow cue tells the answer."""
    for size in (6, 8, 10, 12):
        for row in islice(examples("backdoor", SEED, 0, Dials(size, branching=1.4)), ROWS_IN_A_CELL):
            question = with_random_names(rng, row.question, row.problem.graph)
            yield Item(f"backdoor branching_1.4-{size}", question, row.problem)


def composition(rng):
    """ "Does X cause Y given {Z}?" asks for a directed path that Z does not block. No model saw this form.

    Half the answers are yes. In a quarter there is no directed path, and in a quarter Z blocks them all.
    X and Y are never d-separated or joined by an edge: transitivity alone scores 0.75, d-separation 0.50.
    """
    for size in (6, 8, 10, 12):
        rows = examples("d-separation", SEED, 0, Dials(size, branching=1.4, difficulty="easy"))
        for wanted in [(True, True), (True, True), (True, False), (False, False)] * (ROWS_IN_A_CELL // 4):
            row, x, y, cut = next(found for row in rows if (found := composed(rng, row, wanted)))
            premises = row.question.partition(" Are ")[0]
            question = f"{premises} Does {x} cause {y} given {{{', '.join(row.problem.query.given)}}}?"
            question = with_random_names(rng, question, row.problem.graph)
            yield Item(f"composition branching_1.4-{size}", question, Problem(cut, Causes(x, y)))


def composed(rng, row, wanted):
    """A pair for which `wanted` says whether there is a directed path, and whether one avoids the set."""
    graph, given = row.problem.graph, row.problem.query.given
    cut = CausalGraph([edge for edge in graph.edges if edge[0] not in given], nodes=graph.nodes)
    pairs = [
        (x, y)
        for x, y in permutations([name for name in graph.nodes if name not in given], 2)
        if (y in graph.descendants([x]), y in cut.descendants([x])) == wanted
        and y not in graph.children[x] + graph.parents[x]
        and not separated(graph, [x], [y], given)
    ]
    return (row, *rng.choice(pairs), cut) if given and pairs else None


def items_for(tasks, data):
    for task, name in BENCHMARKS.items():
        if task in tasks:
            yield from benchmark(data, name)
    if "backdoor" in tasks:
        yield from backdoor(Random(SEED))
    if set(BENCHMARKS) <= set(tasks):
        yield from composition(Random(SEED))


def counts(model, items):
    cells = defaultdict(lambda: {"rows": 0, "yes": 0, "correct": 0, "no_answer": 0})
    for item, said in zip(items, model.replies([item.question for item in items]), strict=True):
        verdict = verify(item.problem, said.text, cut_off=said.cut_off).verdict
        if verdict != "unverifiable":
            cell = cells[item.cell]
            cell["rows"] += 1
            cell["yes"] += solve(item.problem).answer == "yes"
            cell["correct"] += verdict == "correct"
            cell["no_answer"] += verdict == "no_answer"
    return cells


def score(folder, data):
    record = read_record(folder)
    cells = counts(TrainedModel(folder), list(items_for(record.settings.tasks, data)))
    models = json.loads(RESULTS.read_bytes())["models"] if RESULTS.exists() else {}
    models[folder.name] = asdict(record.settings) | asdict(record.finished) | {"cells": cells}
    del models[folder.name]["losses"]
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(model)}" for name, model in models.items())
    RESULTS.write_text(f'{{"version": {VERSION}, "models": {{\n{lines}\n}}}}\n')


def series(models):
    """By question set and shape, then by size, each model's counts."""
    found = defaultdict(lambda: defaultdict(dict))
    for name, model in models.items():
        for cell, counted in model["cells"].items():
            group, _, size = cell.rpartition("-")
            found[tuple(group.split())][int(size)][name] = counted
    return {group: dict(sorted(found[group].items())) for group in sorted(found)}


def majority(by_model):
    counted = next(iter(by_model.values()))
    return max(counted["yes"], counted["rows"] - counted["yes"]) / counted["rows"]


def published(questions, shape):
    return PUBLISHED.get(shape, {}) if questions == BENCHMARKS["transitivity"] else {}


def markdown(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def tables(models):
    yield "# Axiomatic training: results\n\nWritten by `evals/axiomatic_training.py`. "
    yield "[The manual](../docs/training.md) gives the method.\n\n![Accuracy](axiomatic_training.png)\n\n"
    yield markdown(
        ["Model", "Tasks", "Preset", "Worked steps", "Parameters", "Minutes", "Problems"],
        [
            [name, it["task"], it["preset"], "yes" if it["steps"] else "no"]
            + [f"{round(number):,}" for number in (it["parameters"], it["seconds"] / 60, it["problems"])]
            for name, it in models.items()
        ],
    )
    groups = series(models)
    for questions in dict.fromkeys(questions for questions, _ in groups):
        cells = [(it[1], *cell) for it in groups if it[0] == questions for cell in groups[it].items()]
        names = list(cells[0][2])
        others = ["Published 67M", "Published GPT-4"] if published(questions, "chain") else []
        rows = []
        for shape, size, by_model in cells:
            shares = [majority(by_model), *(it["correct"] / it["rows"] for it in by_model.values())]
            shares += published(questions, shape).get(size, [None] * len(others))
            shown = ["" if share is None else f"{share:.2f}" for share in shares]
            rows.append([shape, size, by_model[names[0]]["rows"], *shown])
        yield f"\n## {questions}\n\n"
        yield markdown(["Shape", "Nodes", "Rows", "Majority class", *names, *others], rows)


def plot(models, path):
    from matplotlib.figure import Figure

    groups = series(models)
    figure = Figure(figsize=(12, 9), layout="constrained")
    panels = figure.subplots(3, 3, sharey=True).ravel()
    legend = {}
    for panel, (group, sizes) in zip(panels, groups.items(), strict=True):
        places = {size: place for place, size in enumerate(sizes)}
        for colour, name in enumerate(models):
            if shares := [it[name]["correct"] / it[name]["rows"] for it in sizes.values() if name in it]:
                style = "o-" if models[name]["steps"] else "o--"
                [legend[name]] = panel.plot(shares, style, color=f"C{colour}", markersize=3)
        [legend["majority class"]] = panel.plot(list(map(majority, sizes.values())), ":", color="grey")
        if known := published(*group):
            for column, (name, style) in enumerate([("published 67M", "k*"), ("published GPT-4", "kx")]):
                points = [(places[size], shares[column]) for size, shares in known.items()]
                [legend[name]] = panel.plot(*zip(*points, strict=True), style, markersize=8)
        panel.set_xticks(range(len(sizes)), list(sizes))
        panel.set(title=": ".join(group), xlabel="nodes", ylim=(0.3, 1.02))
    for panel in panels[::3]:
        panel.set_ylabel("accuracy")
    figure.legend(legend.values(), legend.keys(), loc="outside upper center", ncols=4)
    figure.savefig(path, dpi=80)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    scoring = commands.add_parser("score")
    scoring.add_argument("folders", type=Path, nargs="+")
    scoring.add_argument("--data", type=Path, required=True)
    commands.add_parser("report")
    arguments = parser.parse_args()
    if arguments.command == "score":
        for folder in arguments.folders:
            score(folder, arguments.data)
        return
    models = json.loads(RESULTS.read_bytes())["models"]
    RESULTS.with_suffix(".md").write_text("".join(tables(models)), encoding="utf-8")
    plot(models, RESULTS.with_suffix(".png"))


if __name__ == "__main__":
    main()
