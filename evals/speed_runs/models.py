"""The features that read prose: by patterns, and with the small models that come with the extras."""

import json
import random
import tempfile
from pathlib import Path
from time import process_time

from speed_runs.timing import COMMAND, Row, check, program, race

EVENTS = ["heavy rain", "flooding", "a drought", "crop failures", "protests", "a strike", "power cuts"]
PLACES = ["Kenya", "Peru", "Nepal", "Chile", "Ghana", "Laos", "Fiji", "Oman"]


def sentence(rng):
    cause, effect = rng.sample(EVENTS, 2)
    toll = f"where {rng.randrange(100, 9000)} people live"
    return f"Officials said that {cause} caused {effect} in {rng.choice(PLACES)}, {toll}."


def write_articles(path, count):
    """Five sentences each."""
    rng = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            text = " ".join(sentence(rng) for _ in range(5))
            print(json.dumps({"text": text, "date": f"2024-{number % 12 + 1:02}-15"}), file=file)


def _extraction(method, count):
    from causal_agent.knowledge.extraction.methods import load_extractor

    rng, extractor = random.Random(1), load_extractor(method)

    def finds_most(sentences):
        return sum(map(bool, extractor.extract(sentences))) > 0.8 * len(sentences)

    (seconds,) = race(lambda: [(([sentence(rng) for _ in range(count)],), True)], finds_most, rounds=1)
    return Row(f"Extract relations in Python, a sentence, by the method `{method}`", seconds / count)


def knowledge():
    yield _extraction("patterns", 500)
    with tempfile.TemporaryDirectory() as folder:
        for count in 10, 1000:
            yield from _commands(folder, count, "patterns and words", ("--method", "patterns"), "words")


def _commands(folder, count, means, method=(), embedder=None):
    articles, graph, rows = (Path(folder, f"{count}{it}") for it in (".jsonl", ".db", "-out.jsonl"))
    write_articles(articles, count)
    work = f"{5 * count:,} sentences, by {means}"
    seconds = program(COMMAND, "extract", articles, "-o", rows, *method, rounds=1)
    check(rows.read_text(encoding="utf-8").count('"cause"') >= 4 * count, "few relations were found")
    yield Row(f"`extract`, {work}", seconds)
    build = (
        COMMAND,
        "kg",
        "build",
        articles,
        "-o",
        graph,
        *method,
        *(("--embedder", embedder) if embedder else ()),
    )
    yield Row(f"`kg build`, {work}", program(*build, expect="Added", rounds=1))
    seconds = program(COMMAND, "kg", "ask", graph, "What causes flooding?", expect="caused", rounds=1)
    yield Row("`kg ask` on that graph", seconds)


def learned():
    """The models are downloaded the first time."""
    from causal_agent.commonsense import Pair, load_judge
    from causal_agent.training.settings import Settings
    from causal_agent.training.trainer import train

    yield _extraction("joined", 32)
    with tempfile.TemporaryDirectory() as folder:
        yield from _commands(folder, 10, "the default models")

    judge, pair = load_judge(), Pair("Mia studied for the exam.", "Mia passed the exam.")

    def direction():
        return judge.both_ways([pair])[0].direction

    yield Row("`judge` in Python, two events both ways", *race(lambda: [((), "a->b")], direction, rounds=1))

    reports = []  # the first comes before any update
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings("transitivity", minutes=0.1)
        done = train(settings, Path(folder, "model"), lambda _: reports.append(process_time()))
    check(done.problems > 0, "nothing was trained")
    yield Row("`train` in Python, a problem", (reports[-1] - reports[0]) / done.problems)
