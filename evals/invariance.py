"""Rewrites questions in ways that must keep the answer, and damages them in ways that must be noticed.

    python evals/invariance.py FILE.jsonl... [--rows N] [--seed S] [--show]

Only questions that are solved with a yes or a no are used.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, combinations
from pathlib import Path

from causal_verifiers import Problem, solve
from causal_verifiers.language.question.spelling import fold

Rewrite = Callable[[str, Problem, random.Random], str | None]  # None where it does not apply

NEW_NAMES = [
    ["Q1", "W7", "K2", "V9", "J4", "R8", "T3", "N6", "G5", "B2", "H0", "L7"],
    ["zinc", "tariff", "humidity", "morale", "pollen", "latency", "bonus", "fever", "acidity", "rent"],
    ["blorft", "quenk", "zivvet", "marnok", "tulp", "drasko", "yemmit", "fronx", "kolvap", "wugget"],
    ["soil moisture", "bus fare", "screen time", "river depth", "wheat harvest", "engine noise"],
]
SENTENCE_END = re.compile(r"(?<=\w\.) +(?=\w)")
# A sentence with one of these leans on its neighbours, so it cannot be moved.
POINTS_BACK = re.compile(
    r"(?i)\b(it|its|they|them|this|that|these|those|both|latter|former|so|also|too|else|others?|turn|last|first"
    r"|actually|sorry|wait|oops|remove|delete|correction|instead|however|but|no|not|my|i|we)\b|[:\n?]"
)
ABOUT_EVERY_VARIABLE = re.compile(r"(?i)\b(other|else|rest|every\w*|all|only|remaining|equivalen\w+|would)\b")


def mentions(name: str) -> str:
    words = re.escape(name)
    return rf"(?<![\w']){words if len(name) <= 2 else f'(?i:{words})'}(?!\w)"


def names_in(sentence: str, problem: Problem) -> list[str]:
    return [name for name in problem.graph.nodes if re.search(mentions(name), sentence)]


def renamed(text: str, problem: Problem, rng: random.Random) -> str | None:
    old, new = sorted(problem.graph.nodes, key=len, reverse=True), rng.choice(NEW_NAMES)
    if len(old) > len(new) or problem.values or problem.assumptions:
        return None
    replacements = rng.sample(new, len(old))
    pattern = "|".join(f"({mentions(name)})" for name in old)
    # A mention that is spelt another way, or a name that is also an article, would be renamed wrongly.
    rest = {fold(word) for word in re.findall(r"\w+", re.sub(pattern, "", text))}
    if not rest.isdisjoint(word for name in old for word in fold(name).split()) or re.search(
        r"\bA [a-z]+ [a-z]+s\b", text
    ):
        return None
    return re.sub(pattern, lambda found: replacements[found.lastindex - 1], text)


def edge_sentences(sentences: list[str], problem: Problem) -> list[int]:
    """The places of the sentences that name two variables or more and stand on their own."""
    return [
        place
        for place, sentence in enumerate(sentences[:-1])
        if not POINTS_BACK.search(sentence + " " + sentences[place + 1].partition("?")[0][:12])
        and len(names_in(sentence, problem)) > 1
    ]


def reordered(text: str, problem: Problem, rng: random.Random) -> str | None:
    sentences = SENTENCE_END.split(text)
    places = edge_sentences(sentences, problem)
    if len(places) < 2 or len(places) < len(sentences) - 1:
        return None
    return " ".join([*rng.sample(sentences[:-1], len(places)), sentences[-1]])


def with_unrelated_edge(text: str, problem: Problem, rng: random.Random) -> str | None:
    sentences = SENTENCE_END.split(text)
    places = edge_sentences(sentences, problem)
    if not places or problem.independences or ABOUT_EVERY_VARIABLE.search(text):
        return None
    sentences.insert(rng.choice(places) + 1, rng.choice(["Moss causes dampness.", "Q8 -> Q9."]))
    return " ".join(sentences)


def misspelt(words: list[str], place: int, rng: random.Random) -> list[str]:
    word, cut = words[place], rng.randrange(max(len(words[place]) - 1, 1))
    slips = [word[:cut] + word[cut + 1 :], word[:cut] + word[cut : cut + 2][::-1] + word[cut + 2 :]]
    return [*words[:place], rng.choice(slips), *words[place + 1 :]]


def garbled(text: str, problem: Problem, rng: random.Random) -> str | None:
    """A slip of the keyboard in one word of a premise, or nonsense in its place."""
    sentences = SENTENCE_END.split(text)
    places = edge_sentences(sentences, problem)
    if not places:
        return None
    place = rng.choice(places)
    words = sentences[place][:-1].split()
    # A slip in a short name spells another name, which no reader could know.
    named = " ".join(problem.graph.nodes).lower()
    long_words = [
        index
        for index, word in enumerate(words)
        if word.isalpha() and len(word) > (4 if word.lower() in named else 1)
    ]
    if not long_words:
        return None
    sentences[place] = " ".join(misspelt(words, rng.choice(long_words), rng)) + "."
    return " ".join(sentences)


def with_a_word_lost(text: str, problem: Problem, rng: random.Random) -> str | None:
    """The loss of a verb or an arrow. That of "not", or of a name in a list, leaves another sound premise."""
    verbs = list(re.finditer(r" (causes?|affects?|influences?|drives?|leads|raises|reduces|->|→) ", text))
    if not verbs or "{" in text:  # in DOT and dagitty, "a b" declares two variables
        return None
    verb = rng.choice(verbs)
    return f"{text[: verb.start()]} {text[verb.end() :]}"


def dropped(text: str, problem: Problem, rng: random.Random) -> str | None:
    """The loss of a premise that joins two variables which no other premise names together."""
    sentences = SENTENCE_END.split(text)
    pairs = [set(combinations(names_in(sentence, problem), 2)) for sentence in sentences[:-1]]
    places = [
        place
        for place in edge_sentences(sentences, problem)
        if pairs[place].isdisjoint(chain(*pairs[:place], *pairs[place + 1 :]))
    ]
    if not places:
        return None
    del sentences[rng.choice(places)]
    return " ".join(sentences)


REWRITES: dict[str, Rewrite] = {
    "renamed": renamed,
    "reordered": reordered,
    "unrelated edge": with_unrelated_edge,
    "garbled": garbled,
    "verb lost": with_a_word_lost,
    "dropped": dropped,
}


def trials(questions: list[str], seed: int) -> Iterator[tuple[str, str, str, str]]:
    """The rewrite's name, its outcome (kept, refused, changed or unnoticed), and both texts."""
    rng = random.Random(seed)
    for text in questions:
        before = solve(text)
        if before.status != "solved" or before.answer not in ("yes", "no"):
            continue
        for name, rewrite in REWRITES.items():
            other = rewrite(text, before.problem, rng)
            if other is None or other == text:
                continue
            after = solve(other)
            if after.status != "solved":
                outcome = "refused"
            elif name == "dropped":
                outcome = "unnoticed" if after.problem == before.problem else "noticed"
            else:
                outcome = "kept" if after.answer == before.answer else "changed"
            yield name, outcome, text, other


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--rows", type=int, default=1000, help="at most this many from each file")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", nargs="*", default=[], metavar="REWRITE:OUTCOME", help="print such trials")
    arguments = parser.parse_args()
    questions = []
    for file in arguments.files:
        rows = [json.loads(line)["question"] for line in file.read_text(encoding="utf-8").splitlines()]
        questions += random.Random(arguments.seed).sample(rows, min(len(rows), arguments.rows))
    counts: dict[str, Counter[str]] = {name: Counter() for name in REWRITES}
    for name, outcome, text, other in trials(questions, arguments.seed):
        counts[name][outcome] += 1
        if f"{name}:{outcome}" in arguments.show:
            print(f"{name}, {outcome}:\n  {text!r}\n  {other!r}\n  {solve(other).explanation[:160]!r}")
    for name, outcomes in counts.items():
        print(f"{name}: {', '.join(f'{count} {outcome}' for outcome, count in outcomes.most_common())}")


if __name__ == "__main__":
    main()
