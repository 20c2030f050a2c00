"""How far rules that do no causal reasoning get on generated yes/no problems. Chance is 0.5.

Each rule is fitted on one seed and scored on another. Its features come from the question's text and graph.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import networkx as nx
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from causal_verifiers.tasks import TASKS, generate

Row = dict[str, Any]


def features(row: Row) -> dict[str, int]:
    problem = json.loads(row["problem"])
    *sentences, asked = row["question"].split(". ")
    names = problem["graph"]["nodes"]
    spelled = re.compile(rf"\b(?:{'|'.join(sorted(names, key=len, reverse=True))})\b", re.IGNORECASE)
    mentions = [[name.lower() for name in spelled.findall(sentence)] for sentence in sentences]
    named = [name.lower() for name in spelled.findall(asked)]
    query = problem["query"].get("claim", problem["query"].get("query", problem["query"]))
    ends = [query.get(end, default) for end, default in (("x", named[0]), ("y", named[-1]))]
    x, y = ((end if isinstance(end, str) else end[0]).lower() for end in ends)
    others = set(named) - {x, y}
    flat = [name for sentence in mentions for name in sentence]
    at_x, at_y = ([i for i, sentence in enumerate(mentions) if end in sentence] for end in (x, y))
    graph = nx.DiGraph((a.lower(), b.lower()) for a, b in problem["graph"].get("edges", ()))
    graph.add_nodes_from(name.lower() for name in names)
    skeleton = graph.to_undirected()
    return {
        "x mentioned first": flat.index(x) < flat.index(y),
        "text distance": min(abs(i - j) for i in at_x for j in at_y),
        "sentences": len(sentences),
        "mentions of x": len(at_x),
        "mentions of y": len(at_y),
        "edges out of x": graph.out_degree(x),
        "edges into x": graph.in_degree(x),
        "edges out of y": graph.out_degree(y),
        "edges into y": graph.in_degree(y),
        "graph distance": nx.shortest_path_length(skeleton, x).get(y, -1),
        "set size": len(others),
        "set beside x": bool(others & set(skeleton[x])),
        "set beside y": bool(others & set(skeleton[y])),
    }


def lookup_accuracy(known: Sequence[tuple[int, bool]], unseen: Sequence[tuple[int, bool]]) -> float:
    """The best rule on one feature: the commonest label for each of its values."""
    lead: defaultdict[int, int] = defaultdict(int)
    for value, label in known:
        lead[value] += 1 if label else -1
    return sum((lead[value] > 0) == label for value, label in unseen) / len(unseen)


def measure(task: str, n: int, **dials: Any) -> tuple[float, dict[str, float], float]:
    """The accuracy of a bag of words, of each feature alone, and of boosted trees on all the features."""
    parts = [list(generate(task, n, seed, **dials)) for seed in (1, 2)]
    texts = [[row["question"] for row in rows] for rows in parts]
    labels = [[row["answer"] == "yes" for row in rows] for rows in parts]
    tables = [list(map(features, rows)) for rows in parts]
    words = make_pipeline(
        CountVectorizer(token_pattern=r"\w+", ngram_range=(1, 2)), LogisticRegression(max_iter=1000)
    )
    alone = {
        key: lookup_accuracy(
            *(
                [(row[key], label) for row, label in zip(*part, strict=True)]
                for part in zip(tables, labels, strict=True)
            )
        )
        for key in tables[0][0]
    }
    known, unseen = ([list(row.values()) for row in table] for table in tables)
    trees = HistGradientBoostingClassifier(max_iter=50, random_state=0).fit(known, labels[0])
    return words.fit(texts[0], labels[0]).score(texts[1], labels[1]), alone, trees.score(unseen, labels[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=[name for name, task in TASKS.items() if task.is_yes_no])
    parser.add_argument("-n", type=int, default=2000, help="rows to fit on, and as many to score")
    parser.add_argument("--dials", type=json.loads, default={}, help='as JSON: {"difficulty": "easy"}')
    args = parser.parse_args()
    print("| Task | Bag of words | Best single rule | All rules, boosted |\n|---|---|---|---|")
    for task in args.tasks:
        words, alone, trees = measure(task, args.n, **args.dials)
        rule, best = Counter(alone).most_common(1)[0]
        print(f"| {task} | {words:.2f} | {best:.2f} ({rule}) | {trees:.2f} |", flush=True)


if __name__ == "__main__":
    main()
