"""Parses every sentence of a text, learning its variables' names on the way.

Plain premises go first, since they introduce the names. Each other sentence is then parsed with
the names known so far, which is how "research and development" stays one variable.
"""

from __future__ import annotations

from typing import NamedTuple

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.language.question.constructions.names import ALIASING, INTRODUCING
from causal_verifiers.language.question.discourse import quoting
from causal_verifiers.language.question.layout import lay_out
from causal_verifiers.language.question.sentence import QUOTATION, Parses, Sentence
from causal_verifiers.language.question.tokens import QUOTED, spell
from causal_verifiers.language.question.variables import Variables

MAX_SENTENCE_TOKENS = 50_000


class ParsedSentence(NamedTuple):
    sentence: Sentence
    parses: Parses


class ParsedText:
    def __init__(self, text: str, file: GraphFile | None) -> None:
        layout = lay_out(text)
        graphs = [file, *layout.graphs] if file else layout.graphs
        if len(graphs) > 1:
            raise Unreadable("There is more than one graph. Give one, and any other as a list of arrows.")
        self.file = graphs[0] if graphs else None
        self.variables = Variables()
        if self.file:
            for name in self.file.graph.nodes:
                self.variables.introduce(name, exact=True)
            for alias, name in self.file.aliases.items():
                self.variables.alias(alias, name)
        self.sentences = self._parse_all(
            [sentence for text in layout.sentences if (sentence := Sentence(text)).words]
        )
        self.options = [(label, self._parse(Sentence(text), "option")) for label, text in layout.options]
        self.variables.settle()

    def _parse_all(self, sentences: list[Sentence]) -> list[ParsedSentence]:
        for sentence in sentences:
            if len(sentence.words) > MAX_SENTENCE_TOKENS:
                raise quoting(
                    sentence.text, Unreadable(f"It is longer than {MAX_SENTENCE_TOKENS:,} words, the limit.")
                )
        what_if = next((s for s in sentences if "would" in s.words and _asks_what_if(s)), None)
        has_numbers = what_if and any("%" in s.words or "probability" in s.words for s in sentences)
        mechanisms = [
            s for s in sentences if what_if and not has_numbers and _may_be_mechanism(s) and s is not what_if
        ]
        parsed: dict[Sentence, ParsedSentence] = {}
        unclear, later = [], []
        irregular = bool(self.file) or any(QUOTATION in sentence.words for sentence in sentences)
        for place, sentence in enumerate(sentences):
            if sentence.words[-1] == "?" or (
                mechanisms and (sentence in mechanisms or "we" in sentence.words[:1])
            ):
                later.append((place, sentence))
                continue
            parses = sentence.parse(
                "premises", self.variables.known_spans(sentence.tokens) if irregular else ()
            )
            if len(parses.tied) == 1 and parses.cost <= 0:
                parsed[sentence] = self._introduce(ParsedSentence(sentence, parses), place)
            else:
                (unclear if parses.tied else later).append((place, sentence))
        for place, sentence in unclear:
            parsed[sentence] = self._introduce(self._parse(sentence, "sentence"), place)
        categories: tuple[str, ...] = ("sentence",)
        if what_if and not has_numbers:
            categories = (
                "what_if",
                "mechanisms" if self.variables else "named_mechanisms",
                "what_if_context",
                "sentence",
            )
        for place, sentence in sorted(
            later, key=lambda entry: (entry[1] not in mechanisms, entry[1].words[-1] == "?")
        ):
            known = len(self.variables)
            parsed[sentence] = self._introduce(self._parse(sentence, *categories), place)
            if len(self.variables) > known and sentence.words[-1] == "?":
                parsed[sentence] = self._parse(sentence, *categories)
        return [parsed[sentence] for sentence in sentences]

    def _parse(self, sentence: Sentence, *categories: str) -> ParsedSentence:
        known = self.variables.known_spans(sentence.tokens)
        for category in categories:
            parses = sentence.parse(category, known)
            if parses.tied:
                return ParsedSentence(sentence, parses)
        raise quoting(sentence.text, Unreadable(_advice(sentence)))

    def _introduce(self, parsed: ParsedSentence, place: int) -> ParsedSentence:
        sentence, tokens = parsed.sentence, parsed.sentence.tokens
        names = [
            [span for span in parse.spans if span.category in INTRODUCING | ALIASING]
            for parse in parsed.parses.tied
        ]
        if any(spans != names[0] for spans in names[1:]):
            if len({frozenset((span.start, span.end) for span in spans) for spans in names}) > 1:
                raise quoting(
                    sentence.text,
                    Unreadable("It is not clear where its names begin and end. Put them in quotation marks."),
                )
        alias, previous = "", ""
        for category, start, end in names[0]:
            spelling = spell(tokens[start:end])
            if category in ALIASING and tokens[start - 1] == "(":
                self.variables.alias(spelling, previous)
            elif category in ALIASING:
                alias = spelling
            else:
                self.variables.introduce(
                    spelling,
                    place,
                    first=sentence.may_be_capitalised(start),
                    exact=tokens[start][0] == QUOTED,
                )
                if alias:
                    self.variables.alias(alias, spelling)
                alias, previous = "", spelling
        return parsed


def _asks_what_if(sentence: Sentence) -> bool:
    return bool(sentence.parse("what_if").tied)


def _may_be_mechanism(sentence: Sentence) -> bool:
    return "causes" in sentence.words or "cause" in sentence.words


def _advice(sentence: Sentence) -> str:
    if sentence.words[-1] == "?":
        return (
            'Try a form such as "Does A cause B?", "Are A and B independent given C?" or '
            '"Is {C} a valid adjustment set for the effect of A on B?"'
        )
    if "%" in sentence.words or "probability" in sentence.words:
        return 'Try a form such as "P(B=1 | A=1) = 0.7."'
    return 'Try a form such as "A causes B and C.", "A -> B" or "U is unobserved."'
