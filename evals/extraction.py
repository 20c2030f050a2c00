"""Precision, recall and speed of extraction. The tagger needs the extra `knowledge`.

    python evals/extraction.py CORPUS [--method NAME ...] [--weights FILE] [--held-out] [--min-confidence P]

CORPUS is JSON Lines of id, text and relations. Texts take the same path as in `causal-agent extract`.
Without annotations, as in a file of articles, only the speed is measured.
"""

import argparse
from pathlib import Path
from time import process_time

from causal_agent.knowledge.extraction import Method, load_extractor, sentence_spans
from causal_agent.knowledge.extraction.corpus import is_held_out, read_corpus, score
from causal_agent.knowledge.extraction.methods import MIN_CONFIDENCE
from causal_agent.knowledge.extraction.texts import relations_in


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--method", nargs="+", choices=list(Method), default=list(Method))
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--rows", type=int, help="only the first so many")
    parser.add_argument("--held-out", action="store_true", help="only what training's --hold-out leaves out")
    parser.add_argument("--min-confidence", type=float, default=MIN_CONFIDENCE)
    options = parser.parse_args()
    examples = [it for it in read_corpus(options.corpus) if is_held_out(it) or not options.held_out]
    examples = examples[: options.rows]
    texts = [it.text for it in examples]
    sentences = sum(len(sentence_spans(text)) for text in texts)
    for method in options.method:
        extractor = load_extractor(method, weights=options.weights, min_confidence=options.min_confidence)
        start = process_time()
        found = relations_in(texts, extractor)
        print(f"{method}: {sentences} sentences, {sentences / (process_time() - start):.0f} a CPU second")
        if any(it.relations for it in examples):
            print(f"  {score(examples, found)}", flush=True)


if __name__ == "__main__":
    main()
