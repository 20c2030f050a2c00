"""Accuracy of trained models on graphs larger than any that they saw, by shape and size.

    uv run --extra training python evals/axiomatic_training.py score FOLDER ... --data DATA --hardware TEXT
    uv run --with matplotlib python evals/axiomatic_training.py report

`score` has each folder from `causal-agent train` answer, on the axioms that it was taught, the rows of
axioms_transitivity.jsonl and axioms_dsep.jsonl and larger problems from our generator. The verifier judges
each reply against its own proof, and a reply with no answer is wrong. A question with no proof is left
out. The counts go into the results file, under the folder's name. `report` writes the tables and the plot.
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
LONGEST_REPLY = 400  # tokens; a model that goes round in circles would spend most of the time
SEED = 2024
BENCHMARKS = {"transitivity": "axioms_transitivity", "d-separation": "axioms_dsep"}
# Vashishtha et al. (2024), on transitivity.
PUBLISHED = {
    "chain": {
        "Published 67M": {7: 0.98, 10: 0.90, 14: 0.84},
        "Published GPT-4": {7: 0.98, 10: 0.87, 14: 0.93},
    },
    "reversed_chain": {"Published 67M": {3: 0.98, 6: 0.91}, "Published GPT-4": {3: 0.97, 6: 0.92}},
    "branching_2": {
        "Published 67M": {5: 0.83, 8: 0.86, 10: 0.69, 12: 0.64},
        "Published GPT-4": {5: 0.99, 8: 0.89, 10: 0.85, 12: 0.95},
    },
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


def score(folder, data, hardware):
    record = read_record(folder)
    cells = counts(TrainedModel(folder, LONGEST_REPLY), list(items_for(record.settings.tasks, data)))
    models = json.loads(RESULTS.read_bytes())["models"] if RESULTS.exists() else {}
    models[folder.name] = asdict(record.settings) | asdict(record.finished)
    models[folder.name] |= {"hardware": hardware, "cells": cells}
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


def accuracies(sizes, name):
    return [by_model[name]["correct"] / by_model[name]["rows"] for by_model in sizes.values()]


def shown(label, shares):
    return [label, *("" if share is None else f"{share:.2f}" for share in shares)]


def tables(models):
    yield "# Axiomatic training: results\n\nWritten by `evals/axiomatic_training.py`. "
    yield "[The manual](../docs/training.md) gives the method.\n\n![Accuracy](axiomatic_training.png)\n\n"
    settings = ("task", "preset", "positions", "steps", "seed", "minutes", "hardware")
    yield markdown(
        ["Model", *map(str.capitalize, settings), "Parameters", "Problems"],
        [
            [name, *(it[setting] for setting in settings), f"{it['parameters']:,}", f"{it['problems']:,}"]
            for name, it in models.items()
        ],
    )
    for group, sizes in series(models).items():
        names = list(next(iter(sizes.values())))
        rows = [
            ["*Rows*", *(by_model[names[0]]["rows"] for by_model in sizes.values())],
            shown("*Majority class*", map(majority, sizes.values())),
            *(shown(f"*{name}*", map(known.get, sizes)) for name, known in published(*group).items()),
            *(shown(name, accuracies(sizes, name)) for name in names),
        ]
        yield f"\n## {': '.join(group)}\n\n"
        yield markdown(["Nodes", *sizes], rows)


def plot(models, path):
    """Other seeds and positional encodings are left to the tables."""
    from matplotlib.figure import Figure

    models = {name: it for name, it in models.items() if (it["seed"], it["positions"]) == (0, "none")}
    groups = series(models)
    figure = Figure(figsize=(12, 9), layout="constrained")
    legend = {}
    for place, (group, sizes) in enumerate(groups.items(), 1):
        panel, order = figure.add_subplot(3, 3, place), list(sizes)
        for colour, name in enumerate(models):
            if name in sizes[order[0]]:
                style = "o-" if models[name]["steps"] else "o--"
                [legend[name]] = panel.plot(accuracies(sizes, name), style, color=f"C{colour}", markersize=3)
        [legend["Majority class"]] = panel.plot(list(map(majority, sizes.values())), ":", color="grey")
        for (name, known), style in zip(published(*group).items(), ("k*", "kx"), strict=False):
            [legend[name]] = panel.plot(list(map(order.index, known)), known.values(), style, markersize=8)
        panel.set_xticks(range(len(order)), order)
        panel.set(title=": ".join(group), xlabel="nodes", ylabel="accuracy", ylim=(0.3, 1.02))
    figure.legend(legend.values(), legend.keys(), loc="outside upper center", ncols=5)
    figure.savefig(path, dpi=80)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    scoring = commands.add_parser("score")
    scoring.add_argument("folders", type=Path, nargs="+")
    scoring.add_argument("--data", type=Path, required=True)
    scoring.add_argument("--hardware", required=True, help="what the folders were trained on")
    commands.add_parser("report")
    arguments = parser.parse_args()
    if arguments.command == "score":
        for folder in arguments.folders:
            score(folder, arguments.data, arguments.hardware)
        return
    models = json.loads(RESULTS.read_bytes())["models"]
    RESULTS.with_suffix(".md").write_text("".join(tables(models)), encoding="utf-8")
    plot(models, RESULTS.with_suffix(".png"))


if __name__ == "__main__":
    main()
