"""From a question in English and a completion to a verdict."""

import json
import random
import re
import string
from itertools import combinations, pairwise

import networkx

from causal_verifiers import Judge, solve, verify
from causal_verifiers.language.question.lexicon import FUNCTION_WORDS
from causal_verifiers.language.question.spelling import look_arbitrary
from causal_verifiers.schema import problem_to_json
from speed_runs.timing import Row, check, race, timed

SCRIPT = "regular expression and networkx"
GROUP = 8
PUBLIC_SETS = {
    "axioms_dsep": "Axioms, d-separation",
    "cladder": "CLadder",
    "corr2cause": "Corr2Cause",
    "clear": "CLEAR",
    "calm": "CaLM",
}
_PIECES = re.compile(r"(\w+) causes (\w+)|Are (\w+) and (\w+) d-separated(?: given \{(.*)\})?\?")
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
        ("A new d-separation question, with random names", random_names, 1500, 1),
        ("The same, with letters for names", letters, 400, 0),
        ("The same, with words for names", words, 400, 0),
    ):
        seconds = race(lambda count=count, naming=naming: _single_cases(rng, count, naming), ours, script)
        yield Row(work, seconds[0], SCRIPT, seconds[1], times=target)

    def stored_cases():
        cases = _single_cases(rng, 300, letters)
        return [
            ((json.dumps(problem_to_json(solve(q).problem)), reply), right) for (q, reply), right in cases
        ]

    yield Row("A new problem of that kind, as JSON", *race(stored_cases, ours, rounds=3))


def rewards():
    from causal_verifiers.rewards.openrlhf import reward_func
    from causal_verifiers.rewards.trl import causal_reward
    from causal_verifiers.rewards.verl import compute_score

    rng = random.Random(1)

    def groups():
        cases = [(question, rng.choices(["Yes", "No"], k=GROUP)) for question in new_questions(rng, 300)]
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
        seconds, peer = race(groups, contender, each_by_script, rounds=3)
        work = f"A new question and {GROUP} completions: {name}"
        yield Row(work, seconds, "that script, for each", peer, times=4 if contender is judge else 0)


def replies():
    import math_verify

    rng = random.Random(2)
    question = "X causes Y. P(Y=1 | X=1) = 0.75. P(Y=1 | X=0) = 0.25. What is the average effect of X on Y?"
    judge, gold = Judge(question), math_verify.parse("0.5")
    working = "X causes Y, and nothing confounds them. So take $P(Y=1 | X=1) = 0.75$ as it is.\n\n"

    def cases(size, count):
        # A number of its own for each wrong reply, since Math-Verify remembers what it has parsed.
        numbers = [rng.choice(["0.5", f"{rng.uniform(0.6, 0.9):.5f}"]) for _ in range(count)]
        body = working * (size // len(working))
        return [((f"{body}The final answer is $\\boxed{{{it}}}$.",), it == "0.5") for it in numbers]

    def read(reply):
        return judge.verify(reply).verdict == "correct"

    def peer(reply):
        return math_verify.verify(gold, math_verify.parse(reply))

    for work, size, count, target in ("8 KB", 8000, 40, 5), ("1 MB", 1_000_000, 2, 0):
        seconds = race(lambda size=size, count=count: cases(size, count), read, peer, rounds=3)
        work = f"A reply of {work} that ends in a boxed number"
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
    """One pass over a set in a new process, which compiles the grammar as it goes, and then another."""
    with (folder / f"{name}.jsonl").open(encoding="utf-8") as lines:
        rows = {row["question"]: row for row in map(json.loads, lines) if not row.get("doubt")}.values()
    cases = [(row["question"], str(row["answer"])) for row in rows]
    for which in ("first pass", "second pass"):
        seconds, rewards = timed(lambda: [ours(*case) for case in cases])
        check(rewards.count(1) > 0.9 * len(cases), f"{name}: only {rewards.count(1)} labels are accepted")
        row = Row(f"{PUBLIC_SETS[name]}, {len(cases):,} distinct questions: {which}", seconds / len(cases))
        if name == "axioms_dsep":
            peer, theirs = timed(lambda: [script(*case) for case in cases])
            check(theirs == rewards, "the script disagrees")
            row = row._replace(peer=SCRIPT, peer_seconds=peer / len(cases))
        yield row._replace(under=0.001) if name == "cladder" else row
