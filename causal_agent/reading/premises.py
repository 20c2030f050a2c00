"""What each sentence states: by the grammar where it can, and otherwise by two readings of a model."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from causal_agent.premises_alone import premises_in
from causal_agent.reading import cues
from causal_agent.reading.asking import TEXT, Asker, list_of, one_of
from causal_agent.reading.names import Names
from causal_agent.reading.numbers import NUMBER
from causal_agent.reading.statements import APART, HIDDEN, LINK, SHARED_CAUSE, Choice, Span, Statement
from causal_agent.reading.words import places, shared_words, stems
from causal_verifiers.language.question.refusals import quoting

MOST_LINKS = 5  # in one sentence
_BOTH = re.compile(r" (?:and|or) (?:by )?(?:the |their |its )?")

Link = tuple[str, str]
Statements = tuple[Statement, ...]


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
    last_link: tuple[str, ...] = ()
    for premise in premises:
        span = premise.span
        if premise.by_grammar:
            yield Choice(((premise.by_grammar,),))
            last_link = ()
        elif cues.UNCONNECTED.search(span.text) and len(alone := names.mentioned(span.text, ())) == 1:
            yield Choice(((Statement(APART, (alone[0],), span),),))
        elif _has_unnamed_cause(span.text):
            pair = tuple(names.mentioned(span.text, ())) or last_link
            if len(pair) != 2:
                raise quoting(span.text, "It is not clear what the hidden cause affects.")
            yield Choice(((Statement(SHARED_CAUSE, pair, span),),))
        else:
            found = [*_links(premise, names), *_hidden(premise, names)]
            if not found and _may_matter(span.text, names):
                raise quoting(span.text, "The model found no link in it.")
            yield from found
            last_link = premise.links[-1] if premise.links else ()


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
    if is_said and not premise.hidden:
        raise quoting(span.text, "It is not clear what is unmeasured.")
    for phrase in premise.hidden:
        hidden = (Statement(HIDDEN, (phrase,), span),)
        if is_said:
            yield Choice((hidden,))
        elif names.is_known(phrase) and not cues.UNSURE.search(span.text):
            yield Choice(((), hidden))


def _links(premise: Premise, names: Names) -> Iterator[Choice[Statements]]:
    """A link is certain if both readings have it, the word order allows it, and no word casts doubt."""
    span = premise.span
    first = {(names.likeliest(a), names.likeliest(b)): (a, b) for a, b in premise.links}
    # Small models add a shortcut to a chain.
    shortcuts = {(a, c) for a, b in first for other, c in first if b == other}
    worded = first | {link: link for link in premise.second_links if link not in {*first, *shortcuts}}
    done: set[Link] = set()
    for (a, b), phrases in worded.items():
        order = _word_order(phrases, span.text)
        if a == b or (b, a) in done or order == "side by side":
            continue
        done.add((a, b))
        forward: Statements = (Statement(LINK, phrases, span),)
        backward: Statements = (Statement(LINK, phrases[::-1], span),)
        votes = [(link in first) + (link in premise.second_links) for link in ((a, b), (b, a))]
        if order == "effect first":
            options = [backward] if votes[1] else [backward, forward]
        else:
            options = [forward, backward] if votes[1] and order == "unknown" else [forward]
        is_unsure = cues.UNSURE.search(span.text)
        if is_unsure and cues.NEGATION.search(span.text):  # "has no cause but"
            options = [forward, backward]
        if is_unsure or (a, b) not in first:
            options.insert(0, ())
        elif sum(votes) < 2:
            options.append(())
        yield Choice(tuple(options))


def _word_order(link: Link, text: str) -> Literal["cause first", "effect first", "side by side", "unknown"]:
    """English puts the cause first, unless a word such as "because" lies between."""
    cause, effect = (places(phrase, text, link) for phrase in link)
    if not cause or not effect:
        return "unknown"
    earlier, later = sorted((cause, effect))
    if len(text) - later[-1][1] < 2 and _BOTH.fullmatch(text, earlier[-1][1], later[0][0]):
        return "side by side"
    if cues.REVERSING.search(text, earlier[0][0], later[0][0]):
        return "unknown"
    return "cause first" if cause < effect else "effect first"
