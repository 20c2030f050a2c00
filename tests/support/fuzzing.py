"""Seeded bad input for each reader. A reader passes if it returns, or raises the error that it documents."""

import json
import re
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import get_args

from causal_verifiers import CausalGraph, Judge, solve
from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.formats import read_graph, write_graph
from causal_verifiers.graph.formats.detection import Format
from causal_verifiers.quantities.formula_reading import read_formula
from causal_verifiers.schema import problem_to_json, query_types
from tests.support.floods import FLOODS, QUESTIONS, flood

CASES = Path(__file__).parents[1] / "cases"
ODD = [
    *"})([]{\"':;,.?=|-*_\\/%#&<>^~`$ \t\n\r\0\x0b\x1c\x85",
    *"\u2028\ufeff\u202e\u0301\ud800\udfff\U00040001\ue000", *"٣３²①½⅓५İıſßǅﬁΣ⊥∅→↔≈−“”😀", "0", "1", "-1",
    "1/0", "0/0", "1e999", "1e-999", "9e99", "nan", "inf", "0x1f", "1_0", "0.٥", "101%", "٣/٤", "9" * 400,
    "9" * 5000, "0." + "3" * 5000, "10^{99}", "1,000", "\\u0000", "\\ud800", "&#99999999;", "#0;", "->", "<-",
    "<->", "--", "not", "or", "and", "if", "so", "wait", "none", "null", "true", "do(", "sum_",
]  # fmt: skip
NESTS = [("(", ")"), ("{", "}"), ("[", "]"), ("\\text{", "}"), ("not ", ""), ("-", ""), ("\\frac{1}{", "}")]
ODD_VALUES = [
    None, True, 0, -1, 2, 0.5, 1e308, 10**400, float("nan"), float("inf"), "", " ", "A", "0", "1", "1/0",
    "1e999", "\0", "\ud800", "none", "yes", "P(", [], [[]], [""], ["A", "A"], [["A", "A"]], [None], {},
    {"A": "1"}, {"nodes": ["A"], "arrows": []},
]  # fmt: skip
FORMULAS = [
    "sum_z P(y | x, z) P(z)",
    r"P(y \mid do(x)) = \sum_{m} P(m \mid x) \sum_{x'} P(y \mid x', m) P(x')",
    r"\frac{\sum_{z \in \{0, 1\}} P(X=1, Y=y | Z=z) P(z)}{1 - P(x^*)} + 0.5",
    r"\int E[Y | x, z] f(z) dz - E_{z ~ P(z)}[P(y | \hat{x}, z_i)], where z is any value",
]
_GRAPH = CausalGraph([("A", "B"), ("B", "lung cancer"), ("U", "A")], bidirected=[("A", "B")], latent=["U"])
GRAPH_FILES = {
    "edges": "# smoking\n- a -> b, c; c <- \"d e\" [latent]\n1. a <-> c\nexposure: a\n",
    "table": 'Edges\nfrom,to,notes\na,b,"one, two"\nb,c (latent),\nd,,\n',
    "dagitty": 'dagitty(\'dag { bb="0,0" x [exposure,pos="1,2"] x -> {m y}; m <-> y /* c */ }\')',
    "dot": 'digraph g { node [shape=box]; subgraph s { label="k"; a:n }'
    ' a -> b [dir=both]; b [label="B\\nC"] }',
    "mermaid": "```mermaid\ngraph LR\nsubgraph s\nA[Tar #35;] -->|x| B((B)) & C:::latent"
    "\nend\nstyle A fill:red\n```",
    "gml": 'graph [ directed 1 node [ id 0 label "a&#233;" x 1.5 ] node [ id 1 name "b" ]'
    ' edge [ source 0 target 1 ] ]',
    "bif": "network n { }\nvariable a { type discrete [ 2 ] { no, yes }; property x; }\n"
    "variable b { type discrete [ 2 ] { no, yes }; }\nprobability ( a ) { table 0.3, 0.7; }\n"
    "probability ( b | a ) { (no) 0.1, 0.9; (yes) 0.5, 0.5; }\n",
}  # fmt: skip


@cache
def rows(*names):
    texts = ((CASES / f"{name}.jsonl").read_text("utf-8") for name in names)
    return [json.loads(line) for text in texts for line in text.split("\n") if line]


def mutated(generator, text, other):
    """The text with a few pieces dropped, swapped, repeated, nested, made odd or taken from another."""
    pieces, donors = (re.findall(r"\d[\d.]*|\w+|\W", it) or [""] for it in (text, other))
    for _ in range(generator.choice([1, 1, 2, 3, 8])):
        numbers = [index for index, piece in enumerate(pieces) if piece[:1].isdigit()]
        at = generator.choice(generator.choice([numbers, None, None]) or range(len(pieces)))
        own, start = pieces[at], generator.randrange(len(donors))
        (opening, closing), times = generator.choice(NESTS), generator.choice([2, 40, 1500])
        words = [piece for piece in pieces if piece[:1].isalpha() == own[:1].isalpha()]
        pieces[at] = generator.choice(
            [
                "",
                generator.choice(ODD),
                generator.choice(ODD),
                own + generator.choice(ODD),
                generator.choice(words),
                generator.choice(words),
                "".join(donors[start : start + generator.randint(1, 12)]),
                "".join(pieces[at : at + generator.randint(1, 6)])[:40] * times,
                opening * times + own + closing * generator.choice([0, times]),
            ]
        )
    return "".join(pieces[: generator.randint(0, len(pieces)) if generator.random() < 0.1 else None])


def swollen(generator, text, size):
    """The text with one or two stretches repeated to `size` characters, perhaps with new names each time."""
    pieces = re.findall(r"\w+|\W", text) or [" "]
    for _ in range(generator.randint(1, 2)):
        at = generator.randrange(len(pieces))
        stretch = "".join(pieces[at : at + generator.choice([1, 2, 3, 5, 8, 13, 34])])[:200]
        name = generator.choice([*re.findall(r"\w+", stretch), "\1"])
        copies = range(size // (len(stretch) + 3))
        pieces[at] = "".join(stretch.replace(name, f"{name}{copy:04}") for copy in copies) + pieces[at]
    return "".join(pieces)


def _garbled(generator, texts):
    return mutated(generator, generator.choice(texts), generator.choice(texts))


def _odd_json(generator, value, donors):
    """The value with one part, at any depth, dropped or replaced."""
    if isinstance(value, dict | list) and value and generator.random() < 0.85:
        changed = value.copy()
        key = generator.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if generator.random() < 0.1:
            del changed[key]
        else:
            changed[key] = _odd_json(generator, value[key], donors)
        return changed
    alike = [part for part in donors if type(part) is type(value)]
    return generator.choice(generator.choice([ODD_VALUES, alike or ODD_VALUES, alike or list(query_types())]))


def _parts(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [value, *(part for item in inner for part in _parts(item))]


def _question(generator):
    return (_garbled(generator, [row["question"] for row in rows("wordings", "questions")]),)


def _problem(generator):
    problem = None
    while problem is None:
        problem = judge_of(generator.choice(rows("wordings"))["question"]).solution.problem
    data = problem_to_json(problem)
    if generator.random() < 0.15:
        return (mutated(generator, json.dumps(data), json.dumps(data)),)
    for _ in range(generator.randint(1, 2)):
        data = _odd_json(generator, data, _parts(data))
    return (data if isinstance(data, dict) and generator.random() < 0.5 else json.dumps(data),)


def _reply(generator, files=("prose_replies", "replies", "answers")):
    row, other = generator.choices(rows(*files), k=2)
    if generator.random() < 0.7:
        return row["question"], mutated(generator, row["completion"], other["completion"])
    pieces = generator.choices([*FLOODS, *ODD], k=generator.randint(1, 12))
    garbage = "".join(flood(piece, len(piece)) for piece in pieces)
    return generator.choice(list(QUESTIONS.values())), garbage


def _gold(generator):
    question, label = _reply(generator)
    odd = _odd_json(generator, {"edges": [["A", "B"]], "bidirected": []}, ODD_VALUES)
    return generator.choice([question, "Twas brillig. Which toves gyre?"]), generator.choice([label, odd])


def _graph_file(name, generator):
    written = [write_graph(_GRAPH, name)] if name in get_args(Format) else []
    return (_garbled(generator, [GRAPH_FILES[name], *written]),)


judge_of = lru_cache(4096)(Judge)


def solve_fully(question):
    solution = solve(question)
    json.dumps([solution.explanation, solution.certificate, solution.assumptions], allow_nan=False)


def verify_fully(question, completion, steps=False):
    result = judge_of(question).verify(completion, steps=steps)
    json.dumps([result.to_json(), [step.to_json(explain=True) for step in result.steps]], allow_nan=False)
    assert all(step.text in completion for step in result.steps)
    assert "\0hedge" not in str(result.given) or "\0" in completion


def _verify_by_gold(question, gold):
    json.dumps(Judge(question, gold).verify("Answer: yes").to_json(), allow_nan=False)


def _read_formula(text):
    with suppress(Unreadable):
        read_formula(text, ["X", "Y", "Z", "M"])
    verify_fully(QUESTIONS["formula"], f"\\boxed{{{text}}}", steps=True)


def _read_graph(text):
    with suppress(Unreadable, Invalid):
        read_graph(text)
    solve_fully(f"{text}\nDoes a cause b?")


# For each reader: what makes its arguments from a random generator, and what reads them.
TARGETS = {
    "question": (_question, solve_fully),
    "problem": (_problem, solve_fully),
    "answer": (_reply, verify_fully),
    "steps": (
        lambda generator: (*_reply(generator, ("traces", "varied_traces", "prose_replies")), True),
        verify_fully,
    ),
    "gold": (_gold, _verify_by_gold),
    "formula": (lambda generator: (_garbled(generator, FORMULAS),), _read_formula),
    **{name: (partial(_graph_file, name), _read_graph) for name in GRAPH_FILES},
}
