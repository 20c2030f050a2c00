"""Parses every sentence of a text, learning its variables' names on the way.

Clear premises go first, since they introduce the names. Each other sentence is then parsed with
the names known so far, which is how "research and development" stays one variable.
"""

from __future__ import annotations

import re
from functools import cached_property
from itertools import pairwise

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.names import is_word
from causal_verifiers.language.question.layout import lay_out
from causal_verifiers.language.question.plain_edges import LONG_LIST, parse_long_list
from causal_verifiers.language.question.refusals import not_understood, quoting
from causal_verifiers.language.question.sentence import (
    ALIASING,
    NUMBER,
    QUOTATION,
    Parses,
    Sentence,
    grammar,
    is_symbol,
)
from causal_verifiers.language.question.spelling import look_arbitrary
from causal_verifiers.language.question.tokens import QUOTED, spell
from causal_verifiers.language.question.variables import Variables

MAX_SENTENCE_TOKENS = 500_000

Parsed = tuple[Sentence, Parses]


class ParsedText:
    def __init__(self, text: str, file: GraphFile | None) -> None:
        layout = lay_out(text)
        graphs = [file, *layout.graphs] if file else layout.graphs
        if len(graphs) > 1:
            raise Unreadable("There is more than one graph. Give one, and any other as a list of arrows.")
        self.file = graphs[0] if graphs else None
        self.variables = Variables()
        if self.file:
            self.variables.introduce(self.file.graph.nodes, exact=self.file.graph.nodes)
            for alias, name in self.file.aliases.items():
                self.variables.alias(alias, name)
        sentences = [sentence for sentence in map(Sentence, layout.sentences) if sentence.words]
        sentences = _with_missing_stop(sentences)
        if len(text) > MAX_SENTENCE_TOKENS:
            _check_lengths(sentences)
        mechanisms = _mechanisms(sentences) if _MAY_ASK_WHAT_IF.search(text) else None
        self.sentences = self._parse_all(sentences, mechanisms)
        self.options = [(label, self._parse(Sentence(text), ("option",))) for label, text in layout.options]
        self.variables.settle()

    def _parse_all(self, sentences: list[Sentence], mechanisms: set[Sentence] | None) -> list[Parsed]:
        parsed: list[Parsed] = []
        later: list[tuple[int, int]] = []  # turn, and place in the text
        quoted = bool(self.file)
        for place, sentence in enumerate(sentences):
            if sentence.words[-1] == "?":
                parses, turn = _NOT_YET, _QUESTION
            elif mechanisms is not None and (sentence in mechanisms or _states_facts(sentence)):
                parses, turn = _NOT_YET, _MECHANISM if sentence in mechanisms else _OTHER
            else:
                known = self.variables.known_spans(sentence.tokens) if quoted else ()
                long_list = len(sentence.words) > 4 * LONG_LIST and not known and parse_long_list(sentence)
                parses = long_list or sentence.parse("premises", known)
                turn = _UNCLEAR_PREMISE if parses.meanings else _OTHER
            parsed.append((sentence, parses))
            if parses.is_clear:
                self._introduce(sentence, parses)
                quoted = quoted or QUOTATION in sentence.words
            else:
                later.append((turn, place))

        categories: tuple[str, ...] = ("sentence",)
        # Among random names, "it causes x" is about a variable that happens to be called "it".
        arbitrary = len(later) > 1 and _have_random_names(sentences)
        for turn, place in sorted(later):
            if mechanisms is not None and turn != _UNCLEAR_PREMISE and len(categories) == 1:
                kind = "mechanisms" if self.variables else "named_mechanisms"
                categories = ("what_if", kind, "what_if_context", "sentence")
            bare = arbitrary and turn != _QUESTION
            sentence, parses = parsed[place] = self._parse(
                sentences[place], ("bare_clause",) * bare + categories
            )
            if parses.names:
                self._introduce(sentence, parses)
                if not parses.is_clear:  # it may ask about names that it has only now introduced
                    _, again = self._parse(sentence, categories)
                    parsed[place] = sentence, again if again.names == parses.names else parses
            if turn == _QUESTION:
                self.variables.note_references(sentence.tokens)
        return parsed

    @cached_property
    def speaks_of_edges(self) -> bool:
        """Whether the writer tells an edge from a path, so that a stated edge is surely one."""
        return bool(self.file) or any(_OF_EDGES.intersection(it.words) for it, _ in self.sentences)

    def _parse(self, sentence: Sentence, categories: tuple[str, ...]) -> Parsed:
        known = self.variables.known_spans(sentence.tokens)
        for category in categories:
            parses = sentence.parse(category, known)
            if parses.meanings and not (parses.names and _splits_a_name(parses, known)):
                return sentence, parses
        raise not_understood(sentence)

    def _introduce(self, sentence: Sentence, parses: Parses) -> None:
        if not parses.names_agree:
            reason = "It is not clear where its names begin and end. Put them in quotation marks."
            raise quoting(sentence.text, reason)
        tokens = sentence.tokens
        names: list[str] = []
        exact: list[str] = []
        waiting = ""  # an alias that comes before its name: "let X be smoking"
        for category, start, end in parses.names:
            spelling = tokens[start] if end == start + 1 else spell(tokens[start:end])
            if spelling[0] == QUOTED:
                spelling = spelling[1:]
                exact.append(spelling)
            if category not in ALIASING:
                names.append(spelling)
                if waiting:
                    self.variables.alias(waiting, spelling)
                    waiting = ""
            elif names and tokens[start - 1] == "(" and tokens[end] == ")":
                self.variables.alias(spelling, names[-1])
            else:
                waiting = spelling
        if names and sentence.words[0] == "the" and parses.names[0].start == 1:
            self.variables.note_definite(names[0])
        if names:
            self.variables.introduce(
                names, first=sentence.may_be_capitalised(parses.names[0].start), exact=exact
            )


_UNCLEAR_PREMISE, _MECHANISM, _OTHER, _QUESTION = range(4)
_OF_EDGES = frozenset(["direct", "directly", "also", "edge", "edges", "arrow", "arrows", "->", "<-"])
_MAY_ASK_WHAT_IF = re.compile(
    r"ould|necessary for|but-for|[Dd]id |[Ww](?:as|ere) there|(?:true|false|= ?[01])\?"
)
_ASKING_WHAT_IF = frozenset(["would", "necessary", "but-for", "did", "was", "were"])
_OF_CHANCE = frozenset(["%", "probability", "probabilistic", "stochastic"])
grammar.keep_words(_OF_CHANCE)
_PREVENTING = frozenset(["prevent", "prevents", "inhibits", "suppresses", "reduces", "decreases", "lowers"])
_STATING_FACTS = frozenset([NUMBER, "true", "false", "there", "happened", "occurred", "on", "off"])
_NO_NOUNS = (
    lexicon.FUNCTION_WORDS
    | lexicon.DETERMINERS
    | lexicon.LINKS
    | lexicon.TERMS
    | lexicon.VERBS - lexicon.NOUN_LIKE_VERBS
)
_PREMISE_AND_QUESTION = re.compile(r"([A-Za-z0-9]{1,3} causes [A-Za-z0-9]{1,3}) ([A-Z][a-z]+ .+)")
_NOT_YET = Parses(0, [])


def _have_random_names(sentences: list[Sentence]) -> bool:
    bare = (it.tokens for it in sentences if len(it.words) == 3 and it.words[1] == "causes")
    return look_arbitrary([name for tokens in bare for name in tokens[::2]])


def _with_missing_stop(sentences: list[Sentence]) -> list[Sentence]:
    """Among random names, "k2Z causes or Does k2Z cause or?" is a premise and then a question."""
    for place, sentence in enumerate(sentences):
        parts = len(sentence.words) > 4 and _PREMISE_AND_QUESTION.fullmatch(sentence.text)
        if parts and sentence.words[3] in lexicon.FUNCTION_WORDS:
            apart = [*sentences[:place], *map(Sentence, parts.groups()), *sentences[place + 1 :]]
            return apart if _have_random_names(apart) else sentences
    return sentences


def _splits_a_name(parses: Parses, known: tuple[tuple[int, int], ...]) -> bool:
    """Whether a word of a known name is taken for the verb, as in "hard drive price"."""
    inside = {index for start, end in known for index in range(start + 1, end)}
    return any(span.start in inside or span.end in inside for span in parses.names if span[1:] not in known)


def _check_lengths(sentences: list[Sentence]) -> None:
    for sentence in sentences:
        if len(sentence.words) > MAX_SENTENCE_TOKENS:
            raise quoting(sentence.text, f"It is longer than {MAX_SENTENCE_TOKENS:,} words, the limit.")


def _mechanisms(sentences: list[Sentence]) -> set[Sentence] | None:
    """The sentences that give equations, if the text asks what would happen in a world without chance."""
    if any(_speaks_of_chance(s.words) for s in sentences):
        return None
    # Beside equations, "Is C true?" is such a question too.
    cues = _ASKING_WHAT_IF | {"is"} if any(_is_equation(s.words) for s in sentences) else _ASKING_WHAT_IF
    asking = [s for s in sentences if not cues.isdisjoint(s.words) and _asks_what_if(s)]
    if not asking:
        return None
    for sentence in sentences:
        if _PREVENTING.intersection(sentence.words):
            raise quoting(sentence.text, 'Give the whole equation, as in "A and not B causes C."')
    return {s for s in sentences if _may_be_mechanism(s.words) and s is not asking[0]}


def _speaks_of_chance(words: tuple[str, ...]) -> bool:
    return not _OF_CHANCE.isdisjoint(words) or ("p", "(") in pairwise(words)


def _is_equation(words: tuple[str, ...]) -> bool:
    return "=" in words and words[0] != "we" and {NUMBER, "true", "false"}.isdisjoint(words)


def _may_be_mechanism(words: tuple[str, ...]) -> bool:
    conditional = words[-1] != "?" and not {"when", "whenever", "iff", "if"}.isdisjoint(words[1:])
    return _is_equation(words) or conditional or not {"causes", "cause", "caused"}.isdisjoint(words)


def _as_if_all_known(sentence: Sentence, category: str) -> bool:
    """Whether the sentence would be of this category, were any run of nouns the name of a variable."""
    words = enumerate(sentence.words)
    possible = {
        index for index, word in words if is_symbol(word) or (is_word(word) and word not in _NO_NOUNS)
    }
    runs = ((start, end) for start in sorted(possible) for end in range(start + 1, start + 5))
    known = tuple(run for run in runs if possible.issuperset(range(*run)))
    return bool(sentence.parse(category, known).meanings)


def _asks_what_if(sentence: Sentence) -> bool:
    return _as_if_all_known(sentence, "what_if")


def _states_facts(sentence: Sentence) -> bool:
    """Tells "X = 1" and "We observed X" from an equation, and from a remark on what is measured."""
    return sentence.words[0] == "we" or (
        not _STATING_FACTS.isdisjoint(sentence.words) and _as_if_all_known(sentence, "what_if_context")
    )
