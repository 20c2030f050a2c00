"""Gold labels, of any usual type or spelling, read as answers."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from decimal import Decimal

from causal_verifiers.answers import NO, YES, Answer, Form, spoken
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.language.reply import cues
from causal_verifiers.language.reply.asked import Asked
from causal_verifiers.language.reply.final import LONGEST_REPLY, final_answer, read_marked
from causal_verifiers.language.reply.forms import reader_for
from causal_verifiers.language.reply.markup import plain_text
from causal_verifiers.language.reply.reader import HEDGE

MAX_NESTING = 8  # lists inside one another; no answer has more than two levels

_LISTS = (Form.SET, Form.SETS, Form.PATHS, Form.GRAPH, Form.INDEPENDENCES)
_ASKS_FOR_A_VALUE = cues.phrases(r"what|which|how (?:many|much|likely)|give|find|list|name|compute|calculate")
_ASKS_FOR_ALL = cues.phrases(r"all|every|list")
_OPTION = re.compile(r"(?:^|\s)\(?[Bb][.):] ")
_NAME = re.compile(r"\w+(?:[ -]\w+)*")
_NOT_A_NAME = re.compile(
    r"\b(?:and|set|none|empty|dag with nodes|directed edges|bi-directed edges)\b", re.IGNORECASE
)


def gold_text(gold: object, depth: int = 0) -> str:
    """The label as text; empty if there is none, as with None, NaN or a blank."""
    gold = gold.tolist() if hasattr(gold, "tolist") else gold  # numpy and torch
    match gold:
        case None:
            return ""
        case str():
            return gold.strip()
        case _ if depth > MAX_NESTING:
            return "..."
        case bool():
            return YES if gold else NO
        case float():
            return "" if gold != gold else format(Decimal(repr(gold)), "f").removesuffix(".0")
        case CausalGraph():
            return spoken(gold)
        case Mapping() if "edges" in gold and (edges := _written_edges(gold)) is not None:
            return ", ".join(edges) or spoken(CausalGraph())
        case Mapping():
            return json.dumps(gold, default=str) if gold else ""
        case Set():
            return "{" + ", ".join(sorted(gold_text(item, depth + 1) for item in gold)) + "}"
        case Sequence():
            return "[" + ", ".join(gold_text(item, depth + 1) for item in gold) + "]"
    return str(gold).strip()


def _written_edges(graph: Mapping[str, object]) -> list[str] | None:
    """None unless they are pairs. Arrow fills a missing field with None, and pandas makes lists arrays."""
    written = []
    for field, arrow in (("edges", "->"), ("bidirected", "<->")):
        pairs = graph.get(field)
        if not isinstance(pairs, Iterable | None):
            return None
        for pair in () if pairs is None else pairs:
            if not isinstance(pair, Collection) or isinstance(pair, str) or len(pair) != 2:
                return None
            written.append(f" {arrow} ".join(map(str, pair)))
    return written


def read_gold(label: str, form: Form, asked: Asked) -> list[Answer] | None:
    """The answers that a label allows: several if it lists sets where one was asked for. None: no label."""
    if not label or (label == "[]" and form not in _LISTS):
        return None
    if form is Form.YES_NO and label in ("0", "1"):
        return [YES if label == "1" else NO]
    reader = reader_for(form, asked)
    answer = final_answer(label, reader) if label.startswith('{"') else None
    answer = read_marked(label, reader) if answer is None else answer
    answer = final_answer(label, reader) if answer is None else answer
    if answer == HEDGE and form in (Form.SET, Form.PATH):
        listing = read_marked(label, reader_for(Form.SETS if form is Form.SET else Form.PATHS, asked))
        return list(listing) if isinstance(listing, list) else []
    return [] if answer is None or answer == HEDGE else [answer]


def infer_form(label: str, question: str) -> tuple[Form, Asked]:
    """The form of a label whose question could not be read, and what is known of that question."""
    text = plain_text(label[-LONGEST_REPLY:])
    asked = Asked(question)
    wants_value = bool(_ASKS_FOR_A_VALUE.search(asked.vocabulary))
    wants_all = bool(_ASKS_FOR_ALL.search(asked.vocabulary))
    if re.fullmatch(r"\(?[A-H][.)]?", text) and (_OPTION.search(question) or not wants_value):
        return Form.CHOICE, asked
    if re.search(r"\b(?:P|Pr) ?\(", text):
        return Form.FORMULA, asked
    if text in ("0", "1") and not wants_value:
        return Form.YES_NO, asked
    if reader_for(Form.NUMBER, asked).bare(text, marked=True) is not None:
        return Form.NUMBER, asked
    if read_gold(label, Form.YES_NO, asked) and text not in ("0", "1"):
        return Form.YES_NO, asked
    names = _NAME.findall(_NOT_A_NAME.sub(",", re.sub(r"<-++>?|(?<!-)-++>", ",", text)))
    asked = Asked(question, variables=tuple(dict.fromkeys(names)))
    if "⊥" in text:
        return Form.INDEPENDENCES, asked
    if "->" in text or "<-" in text:
        if "path" not in asked.vocabulary and len(names) > len(text.split("->")) - 1 and "," in text:
            return Form.GRAPH, asked
        return Form.PATHS if wants_all else Form.PATH, asked
    nested = len(re.findall(r"[\[{(]", text)) > 1
    return Form.SETS if nested and (wants_all or not wants_value) else Form.SET, asked
