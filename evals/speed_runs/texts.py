"""From a question in English and a completion to a verdict."""

import json
import random
import re
import string
from itertools import combinations, pairwise
from pathlib import Path

import networkx

from causal_verifiers import Judge, solve, verify
from causal_verifiers.language.question.lexicon import FUNCTION_WORDS
from causal_verifiers.language.question.spelling import look_arbitrary
from causal_verifiers.schema import problem_to_json
from causal_verifiers.tasks import generate
from speed_runs.timing import Row, check, race, timed

SCRIPT = "regular expression and networkx"
GROUP = 8
SYSTEM = "You are a helpful assistant. Think step by step, and put your final answer in a box."
PUBLIC_SETS = {
    "axioms_dsep": "Axioms, d-separation",
    "cladder": "CLadder",
    "corr2cause": "Corr2Cause",
    "clear": "CLEAR",
    "calm": "CaLM",
}
_PIECES = re.compile(r"(\w+) causes (\w+)|Are (\w+) and (\w+) d-separated(?: given \{(.*)\})?\?")
_MOST_OF_A_SET = {"calm": 400}  # a seeded sample, where the whole set would take a tenth of the run
_CASES = Path(__file__).parents[2] / "tests" / "cases" / "questions.jsonl"
_PROSE = "We look at each path in turn, and at what the variables on it do to the flow along it.\n\n"
_SUMS = "X causes Y, and nothing confounds them. So take $P(Y=1 | X=1) = 0.75$ as it is.\n\n"
_WORDS = "rain mud sleep stress income diet noise smog heat fog debt rent trust morale tar ozone"


def script(question, completion):
    """The peer: what one would write for this one wording."""
    *edges, (_, _, x, y, given) = _PIECES.findall(question)
    graph = networkx.DiGraph()
    graph.add_edges_from(edge[:2] for edge in edges)
    separated = networkx.is_d_separator(graph, x, y, set(given.split(", ")) if given else set())
    return float(separated == completion.lower().startswith("yes"))


def ours(question, completion):
    return verify(question, completion).reward


def random_names(rng):
    """As in Vashishtha et al.: one to three letters and digits."""
    names = {}
    while len(names) < 10:
        names["".join(rng.choices(string.ascii_letters + string.digits, k=rng.randint(1, 3)))] = None
    return list(names)


def letters(rng):
    return rng.sample(string.ascii_uppercase, 10)


def words(rng):
    return rng.sample(_WORDS.split(), 10)


def new_questions(rng, count, naming=random_names):
    """d-separation among up to 10 variables with 11 edges. Each has its own names and graph."""
    while count:
        edges = rng.sample(list(combinations(naming(rng), 2)), 11)
        names = sorted({name for edge in edges for name in edge})
        if _may_be_refused(names):
            continue
        count -= 1
        x, y, *given = rng.sample(names, rng.randint(3, 6))
        premises = " ".join(f"{a} causes {b}." for a, b in edges)
        yield f"{premises} Are {x} and {y} d-separated given {{{', '.join(given)}}}?"


def _may_be_refused(names):
    """Where no name looks random, "it" may be a pronoun, and "ab" a slip for "AB"."""
    short_words = [name.lower() for name in names if len(name) > 1]
    unclear = len(set(short_words)) < len(short_words) or not FUNCTION_WORDS.isdisjoint(short_words)
    return unclear and not look_arbitrary(names)


def _single_cases(rng, count, naming):
    cases = [(question, rng.choice(["Yes", "No"])) for question in new_questions(rng, count, naming)]
    return [(case, script(*case)) for case in cases]


def questions():
    rng = random.Random(0)
    for work, naming, count, target in (
        ("A new d-separation question, with random names", random_names, 600, 1),
        ("The same, with letters for names", letters, 300, 0),
        ("The same, with words for names: no template", words, 150, 0),
    ):
        seconds = race(lambda n=count, naming=naming: _single_cases(rng, n, naming), ours, script, rounds=9)
        yield Row(work, seconds[0], SCRIPT, seconds[1], times=target)

    def stored_cases():
        cases = _single_cases(rng, 300, letters)
        return [
            ((json.dumps(problem_to_json(solve(q).problem)), reply), right) for (q, reply), right in cases
        ]

    yield Row("A new problem of that kind, as JSON", *race(stored_cases, ours, rounds=3))


def wordings():
    """Questions that no template fits, so that each goes through the whole reader."""
    with _CASES.open(encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["answer"]]
    yield from _two_passes("Model-written questions, each worded its own way", rows)
    rows = list(generate("d-separation", 1000, names="plausible", wording="varied"))
    yield from _two_passes("Generated d-separation, with phrases for names and 8 wordings of an edge", rows)


def rewards():
    from causal_verifiers.rewards.openrlhf import reward_func
    from causal_verifiers.rewards.trl import causal_reward
    from causal_verifiers.rewards.verl import compute_score

    rng = random.Random(1)

    def groups():
        cases = [(question, rng.choices(["Yes", "No"], k=GROUP)) for question in new_questions(rng, 150)]
        return [(case, each_by_script(*case)) for case in cases]

    def each_by_script(question, completions):
        return [script(question, completion) for completion in completions]

    def judge(question, completions):
        judge = Judge(question)
        return [judge.verify(completion).reward for completion in completions]

    def trl(question, completions):
        return causal_reward([question] * GROUP, completions)

    def verl(question, completions):
        return [compute_score("", it, None, {"question": question})["score"] for it in completions]

    def openrlhf(question, completions):
        return [reward_func([f"{question} {it}"], [f"{question} "])["rewards"] for it in completions]

    for question in new_questions(rng, 6000):  # as the first seconds of a training run would
        Judge(question)
    for name, contender in ("`Judge`", judge), ("TRL", trl), ("verl", verl), ("OpenRLHF", openrlhf):
        seconds, peer = race(groups, contender, each_by_script, rounds=7)
        work = f"A new question and {GROUP} completions: {name}"
        yield Row(work, seconds, "that script, for each", peer, times=4)

    def as_chat(question, completions):
        prompt = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": question}]
        return causal_reward([prompt] * GROUP, [[{"role": "assistant", "content": it}] for it in completions])

    def long_groups():
        cases = [(question, rng.choices(["Yes", "No"], k=GROUP)) for question in new_questions(rng, 30)]
        thinking = f"<think>{_PROSE * (8000 // len(_PROSE))}</think>"
        return [
            ((q, [f"{thinking}\\boxed{{{it}}}" for it in said]), each_by_script(q, said)) for q, said in cases
        ]

    yield Row(
        f"The same for TRL, with a system prompt and {GROUP} times 8 KB of thinking",
        *race(long_groups, as_chat),
    )


def replies():
    import math_verify

    rng = random.Random(2)
    question = "X causes Y. P(Y=1 | X=1) = 0.75. P(Y=1 | X=0) = 0.25. What is the average effect of X on Y?"
    judge, gold = Judge(question), math_verify.parse("0.5")
    boxed = [math_verify.LatexExtractionConfig(boxed_match_priority=0)]

    def cases(working, size, count):
        # Only two numbers, so that Math-Verify always finds the parse in its cache.
        body, numbers = working * (size // len(working)), rng.choices(["0.5", "0.75"], k=count)
        return [((f"{body}The final answer is $\\boxed{{{it}}}$.",), it == "0.5") for it in numbers]

    def read(reply):
        return judge.verify(reply).verdict == "correct"

    def peer(reply):
        return math_verify.verify(gold, math_verify.parse(reply, boxed, extraction_mode="first_match"))

    for work, *reply, target in (
        ("A reply of 8 KB of prose that ends in a boxed number", _PROSE, 8000, 40, 5),
        ("The same, with a formula in each paragraph", _SUMS, 8000, 20, 5),
        ("The same, 1 MB", _SUMS, 1_000_000, 1, 0),
    ):
        seconds = race(lambda reply=reply: cases(*reply), read, peer, rounds=3)
        yield Row(work, seconds[0], "Math-Verify", seconds[1], times=target)

    def chain_cases(length):
        names = [f"V{number}" for number in rng.sample(range(1000), length + 1)]
        pairs = list(pairwise(names))
        asked = " ".join(f"{a} causes {b}." for a, b in pairs) + f" Does {names[0]} cause {names[-1]}?"
        return (asked, " ".join(f"There is an edge from {a} to {b}." for a, b in pairs) + " So yes."), length

    def steps(question, reply):
        return sum(step.holds for step in verify(question, reply, steps=True).steps)

    for length, count in (5, 20), (100, 3):
        (seconds,) = race(
            lambda n=length, count=count: [chain_cases(n) for _ in range(count)], steps, rounds=3
        )
        yield Row(f"A new question, and a reply whose {length} steps are checked", seconds)


def public_set(folder, name):
    with (folder / f"{name}.jsonl").open(encoding="utf-8") as lines:
        rows = [*{row["question"]: row for row in map(json.loads, lines) if not row.get("doubt")}.values()]
    rows = random.Random(0).sample(rows, min(len(rows), _MOST_OF_A_SET.get(name, len(rows))))
    for row in _two_passes(PUBLIC_SETS[name], rows):
        if name == "axioms_dsep":
            cases = [((it["question"], it["answer"]), 1) for it in rows]
            row = row._replace(
                peer=SCRIPT, peer_seconds=race(lambda it=cases: it, script, rounds=1)[0], times=1
            )
        yield row._replace(under=0.001) if name == "cladder" else row


def _two_passes(title, rows):
    """The first pass compiles the grammar and parses each new shape of sentence. No answer is remembered."""
    cases = [(row["question"], str(row["answer"])) for row in rows]
    for which in ("first pass", "second pass"):
        seconds, rewards = timed(lambda: [ours(*case) for case in cases])
        right, wrong = rewards.count(1), rewards.count(0)  # the rest are refused
        check(wrong < 0.1 * right, f"{title}: {right} labels are accepted, and {wrong} are not")
        counts = f"{len(cases):,} questions" + (
            f", {right:,} answered as labelled" if right < len(cases) else ""
        )
        yield Row(
            f"{title} ({counts}): {which}" if "first" in which else f"The same: {which}", seconds / len(cases)
        )
