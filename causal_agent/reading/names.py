"""Decides which of a text's phrases are the same variable."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from causal_agent.models.concurrency import concurrently
from causal_agent.reading import cues
from causal_agent.reading.asking import TEXT, Asker, list_of, one_of
from causal_agent.reading.statements import Choice, Link
from causal_agent.reading.words import covers, places, shared_words, stems
from causal_verifiers import CausalGraph

MOST_VARIABLES = 8  # that a model lists


def listed_variables(text: str, asker: Asker) -> list[str]:
    listed = asker.ask("variables", text, variables=list_of(TEXT, MOST_VARIABLES))["variables"]
    names = (name.strip() for name in listed)
    return [
        name
        for name in dict.fromkeys(names)
        if shared_words(name, text) and not cues.CONDITIONING.fullmatch(name)
    ]


class Names:
    """The variables, and for each phrase the ones that it may stand for.

    `fixed` are the variables of a graph that the user gave. `listed` are those that a model found.
    """

    def __init__(self, text: str, listed: Sequence[str], fixed: Sequence[str] = ()) -> None:
        self._text = text
        self._stated: list[str] = []
        self.listed = [it for it in listed if not any(covers(name, it) for name in fixed)]
        self.variables = [*fixed, *self.listed]
        self.choices: dict[str, Choice[str]] = {name: Choice((name,)) for name in self.variables}

    def likeliest(self, phrase: str) -> str:
        return self.choices[phrase].rivals[0] if phrase in self.choices else phrase

    def is_known(self, phrase: str) -> bool:
        return any(shared_words(phrase, name) for name in self.variables)

    def is_in_premises(self, phrase: str) -> bool:
        return self.is_known(phrase) or shared_words(phrase, " ".join(self._stated)) > 0

    def unused(self, phrases: Iterable[str]) -> list[str]:
        """The listed variables that none of the phrases may stand for."""
        used = {name for it in phrases if it in self.choices for name in self.choices[it].rivals}
        return [name for name in self.listed if name not in used]

    def stated_in(self, text: str, known: Iterable[str]) -> list[str]:
        """The phrases of the premises that the text repeats, and that have no word of the `known` ones."""
        taken = " ".join(known)
        return [it for it in self._stated if covers(text, it) and not shared_words(it, taken)]

    def mentioned(self, sentence: str, phrases: Iterable[str]) -> list[str]:
        """The variables that the sentence has a word of, or one of `phrases` for, in its order."""
        at = {name: found[0] for name in self.variables if (found := places(name, sentence, self.variables))}
        for phrase in phrases:
            found = places(phrase, sentence) or [(len(sentence), 0)]
            at.setdefault(self.likeliest(phrase), found[0])
        return sorted(at, key=at.__getitem__)

    def learn(
        self,
        links: Sequence[Link],
        groups: Sequence[Sequence[str]],
        exact: Collection[str],
        asked: Sequence[str],
        asker: Asker,
    ) -> None:
        """Names the phrases. Those of one group, or of one chain of links, are different variables.

        A cause, or one of the grammar's `exact` names, may be a new variable.
        """
        groups, causes = [*links, *groups], {*exact, *(cause for cause, _ in links)}
        phrases = [it for it in dict.fromkeys(chain(*groups, asked)) if it not in self.choices]
        self._stated += chain(*groups)
        closest = {phrase: self._closest(phrase) for phrase in phrases}
        for phrase, names in closest.items():
            if len(names) == 1:
                is_sure = covers(names[0], phrase) or covers(phrase, names[0])
                self.choices[phrase] = Choice((names[0],), () if is_sure else (phrase,))

        def ask(phrase: str) -> list[str]:
            beside = {self.likeliest(it) for group in groups if phrase in group for it in group}
            options = [name for name in closest[phrase] or self.variables if name not in beside]
            # A wrong name in the question is a wrong answer, so it is asked for in both orders.
            steps = (1, -1) if phrase in asked else (1,)
            chosen = dict.fromkeys(self._synonym(phrase, options, it, asker) for it in steps if options)
            return [name for name in chosen if name not in self._chained(phrase, links)]

        unclear = [phrase for phrase in phrases if phrase not in self.choices]
        settled: list[str] = []
        for phrase, names in zip(unclear, concurrently(ask, unclear), strict=True):
            own = next((it for it in settled if covers(it, phrase) or covers(phrase, it)), phrase)
            settled.append(own)
            if not names:
                self.choices[phrase] = Choice((own,))
            elif closest[phrase]:
                self.choices[phrase] = Choice(tuple(names), (own,))
            elif self._comes_before(own, names[0]):
                self.choices[phrase] = Choice((own, *names) if own in causes else (*names, own))
            else:
                self.choices[phrase] = (
                    Choice((*names, own)) if own in causes else Choice(tuple(names), (own,))
                )

    def keep_apart(self, exact: Iterable[str]) -> None:
        """A name that the grammar found, and that only resembles another, may well be its own variable."""
        for phrase in exact:
            choice = self.choices[phrase]
            self.choices[phrase] = Choice(choice.rivals + choice.fallbacks)

    def _chained(self, phrase: str, links: Sequence[Link]) -> set[str]:
        """The variables that the links put upstream or downstream of the phrase."""
        graph = CausalGraph(((self.likeliest(a), self.likeliest(b)) for a, b in links), nodes=[phrase])
        return graph.ancestors([phrase]) | graph.descendants([phrase])

    def _synonym(self, phrase: str, options: Sequence[str], step: int, asker: Asker) -> str:
        if len(options) == 1:
            return options[0]
        text = f'{self._text}\nVariables: {", ".join(self.variables[::step])}\nWhich variable is "{phrase}"?'
        return str(asker.ask("synonym", text, variable=one_of(options))["variable"])

    def _comes_before(self, phrase: str, name: str) -> bool:
        """A phrase seldom refers to a variable that the text has not yet mentioned."""
        found = places(phrase, self._text)
        return bool(found) and found[:1] < places(name, self._text, self.variables)[:1]

    def _closest(self, phrase: str) -> list[str]:
        """The variables that share the most words with the phrase."""
        shared = {name: shared_words(phrase, name) for name in self.variables}
        best = [name for name, count in shared.items() if count == max(shared.values()) > 0]
        return [name for name in best if stems(name) == stems(phrase)] or best
