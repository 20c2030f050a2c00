"""What each sentence states: by the grammar where it can, and otherwise by two readings of a model."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from causal_agent.reading import cues
from causal_agent.reading.asking import TEXT, Asker, list_of, one_of
from causal_agent.reading.links import weighed
from causal_agent.reading.names import Names
from causal_agent.reading.numbers import NUMBER
from causal_agent.reading.premises_alone import premises_in
from causal_agent.reading.statements import (
    APART,
    HIDDEN,
    SHARED_CAUSE,
    Choice,
    Link,
    Span,
    Statement,
    Statements,
)
from causal_agent.reading.words import shared_words, stems
from causal_verifiers.language.question.refusals import quoting

MOST_LINKS = 5  # in one sentence


@dataclass
class Premise:
    """A sentence. `links` and `hidden` are in its own words; `second_links` are between known variables."""

    span: Span
    by_grammar: Statement | None = None
    links: list[Link] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    second_links: list[Link] = field(default_factory=list)

    @property
    def phrases(self) -> list[str]:
        if self.by_grammar:
            return list(self.by_grammar.phrases)
        return list(dict.fromkeys(phrase for link in self.links for phrase in link))


def read_by_grammar(spans: Sequence[Span]) -> list[Premise]:
    """A sentence is read after the ones before it only if the grammar read those too."""
    premises, run = [], ""
    for span in spans:
        run = f"{run}\n{span.text}"
        problem, alone = premises_in(run), premises_in(span.text)
        problem = problem or alone
        # Whether a sentence is mere chatter depends on the variables, and those are not known yet.
        if problem is None or (alone and not alone.graph.nodes):
            premises.append(Premise(span))
            run = ""
            continue
        template = span.text.replace("{", "{{").replace("}", "}}")
        phrases: list[str] = []
        for name in sorted(problem.graph.nodes, key=len, reverse=True):
            # A lone letter keeps its case, since "a" may be an article.
            spelled = re.escape(name) if len(name) == 1 else f"(?i:{re.escape(name)})"
            template, count = re.subn(rf'"?(?<![\w{{]){spelled}(?![\w}}])"?', f"{{{len(phrases)}}}", template)
            phrases += [name] * bool(count)
        premises.append(Premise(span, Statement(template, tuple(phrases), span, "grammar")))
    return premises


def read_in_own_words(premise: Premise, asker: Asker) -> None:
    """The first reading, of the sentence alone. A link has to use the sentence's words."""
    text = premise.span.text
    for link in asker.ask("links", text, links=list_of(TEXT, MOST_LINKS))["links"]:
        ends = [end.strip() for end in link.split("->")]
        if len(ends) == 2 and all(map(stems, ends)) and any(shared_words(end, text) for end in ends):
            premise.links.append((ends[0], ends[1]))
    if cues.MAY_HIDE.search(text):
        hidden = asker.ask("unmeasured", text, unmeasured=list_of(TEXT, 3))["unmeasured"]
        premise.hidden = [phrase for phrase in hidden if shared_words(phrase, text)]


def read_between_variables(premise: Premise, names: Names, asker: Asker) -> None:
    """The second reading, which can only join variables that the sentence mentions."""
    mentioned = names.mentioned(premise.span.text, premise.phrases)
    pairs = {f"{a} -> {b}": (a, b) for a in mentioned for b in mentioned if a != b}
    if pairs:
        text = f"Variables: {', '.join(mentioned)}\n{premise.span.text}"
        chosen = asker.ask("known_links", text, links=list_of(one_of([*pairs]), MOST_LINKS))["links"]
        premise.second_links = [pairs[link] for link in chosen]


def choices(premises: Sequence[Premise], names: Names) -> Iterator[Choice[Statements]]:
    """What the sentences may state. Raises `Unreadable` for one that no reading accounts for."""
    last_pairs: list[Link] = []  # what "both" may refer to
    for premise in premises:
        span = premise.span
        if premise.by_grammar:
            yield Choice(((premise.by_grammar,),))
            last_pairs = [*combinations(premise.phrases, 2)]
        elif cues.UNCONNECTED.search(span.text) and len(alone := names.mentioned(span.text, ())) == 1:
            yield Choice(((Statement(APART, (alone[0],), span),),))
        elif _has_unnamed_cause(span.text):
            mentioned = names.mentioned(span.text, ())
            pairs = [*combinations(mentioned, 2)] if mentioned else last_pairs
            if not pairs or len(mentioned) > 2:
                raise quoting(span.text, "It is not clear what the hidden cause affects.")
            yield Choice(tuple((Statement(SHARED_CAUSE, pair, span),) for pair in pairs))
        else:
            found = [*weighed(span, premise.links, premise.second_links, names), *_hidden(premise, names)]
            if not found and _may_matter(span.text, names):
                raise quoting(span.text, "The model found no link in it.")
            yield from found
            last_pairs = premise.links[-1:]


def _may_matter(text: str, names: Names) -> bool:
    """Whether a sentence in which the model found nothing looks like more than chatter or a denial."""
    mentioned = len(names.mentioned(text, ()))
    if NUMBER.search(text):
        return False
    if mentioned and cues.SELECTING.search(text):
        return True
    return bool(cues.CAUSING.search(text) or mentioned > 1) and not cues.NEGATION.search(text)


def _has_unnamed_cause(text: str) -> bool:
    return bool(cues.UNMEASURED.search(text) and cues.UNNAMED_CAUSE.search(text))


def _hidden(premise: Premise, names: Names) -> Iterator[Choice[Statements]]:
    span, is_said = premise.span, cues.UNMEASURED.search(premise.span.text)
    phrases = premise.hidden or [it for it in premise.phrases if cues.HIDING.search(it)]
    if is_said and not phrases:
        raise quoting(span.text, "It is not clear what is unmeasured.")
    for phrase in phrases:
        hidden = (Statement(HIDDEN, (phrase,), span),)
        if is_said:
            yield Choice((hidden,))
        elif names.is_known(phrase) and not cues.UNSURE.search(span.text):
            yield Choice(((), hidden))
