"""Decides which variable each loose phrase is about.

A binding costs more for each piece of evidence that it goes against: words shared with a variable's
name, words shared between phrases, and the direction of the graph. Phrases of one statement cannot
share a variable. Every binding near the cheapest is a reading.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from math import inf

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.language.question.values.phrases import Phrase, Phrases
from causal_verifiers.language.question.values.sides import assign_values
from causal_verifiers.language.question.values.word_senses import Sense, akin, sense_of

MAX_LOOSE_PHRASES = 40
MAX_STEPS = 50_000
MARGIN = 0.25  # bindings this close to the cheapest are as good as it

Pair = tuple[int, int]


def bind(phrases: Phrases, graph: CausalGraph) -> None:
    """Gives every phrase its variable and its value."""
    found = list(phrases.found.values())
    loose = [phrase for phrase in found if phrase.named is None]
    if len(loose) > MAX_LOOSE_PHRASES or (loose and len(graph.nodes) > MAX_LOOSE_PHRASES):
        raise Unreadable(f'"{loose[0]}" does not name a variable. Write values as "name = value".')
    senses = _senses(found, graph.nodes) if loose else {}
    if loose:
        phrases.choices.unless_solved = "Some phrases may have been misread."
        index = {phrase: place for place, phrase in enumerate(found)}

        def places(pairs: Iterable[tuple[Phrase, Phrase]]) -> frozenset[Pair]:
            return frozenset((index[a], index[b]) for a, b in pairs if a is not b)

        bindings = _bindings(
            graph.nodes,
            graph.edges,
            tuple((phrase.named, senses[phrase]) for phrase in found),
            places(phrases.apart),
            places((a.phrase, b.phrase) for a, b in phrases.opposed),
            places((a.phrase, b.phrase) for a, b in phrases.unlike),
            places(phrases.ordered),
            places(phrases.direct),
        )
        if not bindings:
            raise Unreadable(f'Phrases such as "{loose[0]}" could not all be tied to variables.')
        unsure = next((p for i, p in enumerate(found) if len({b[i] for b in bindings}) > 1), loose[0])
        chosen = phrases.choices.pick(bindings, f'it is not clear which variable "{unsure}" is about')
        for phrase, variable in zip(found, chosen, strict=True):
            phrase.variable = variable
        _check_eliminations(phrases, senses)
    assign_values(phrases, senses)


def _check_eliminations(phrases: Phrases, senses: dict[Phrase, Sense]) -> None:
    """A phrase with no word for its variable needs a counterpart, as "stairs" has in "elevator"."""
    pointing = {p for p, sense in senses.items() if p.named or _evidence(sense, (p.variable,))[0]}
    alike = {
        phrase: [
            p
            for p in senses
            if p is not phrase and p.variable == phrase.variable and _likeness(senses[p], sense)
        ]
        for phrase, sense in senses.items()
        if phrase not in pointing
    }
    eliminated = {phrase for phrase, others in alike.items() if pointing.isdisjoint(others)}
    # Beside "vaccinated people", a row for "winter" is not the row for the unvaccinated.
    phrases.unlike = [
        (a, b)
        for a, b in phrases.unlike
        if (a.phrase in eliminated) == (b.phrase in eliminated)
        or senses[a.phrase].sign != senses[b.phrase].sign
    ]
    paired = {
        event.phrase
        for pair in phrases.opposed + phrases.unlike
        if pair[0].variable == pair[1].variable
        for event in pair
    }
    paired.update(phrase for pair in phrases.direct for phrase in pair)
    for phrase, others in alike.items():
        if (phrases.has_chances or phrases.direct) and not others and phrase not in paired:
            raise Unreadable(f'It is not clear which variable "{phrase}" is about.')


def _senses(found: list[Phrase], names: tuple[str, ...]) -> dict[Phrase, Sense]:
    texts = [*names, *(phrase.words for phrase in found)]
    stems = frozenset(word for text in texts for word in sense_of(text).stems)
    return {phrase: sense_of(phrase.words, stems) for phrase in found}


@lru_cache(maxsize=4096)
def _evidence(sense: Sense, names: tuple[str, ...]) -> list[float]:
    """How strongly a phrase's words point to each variable."""
    matches = []
    for name in names:
        stems = sense_of(name).stems
        hits = {(word, part): 1.0 for word in sense.stems for part in stems if akin(word, part)}
        for part in stems:
            for word in sense.points_to(part):
                hits.setdefault((word, part), 0.9)
        matches.append((hits, len(stems)))
    claims = {word: sum(any(w == word for w, _ in hits) for hits, _ in matches) for word in sense.stems}
    scores = []
    for hits, size in matches:
        best = {word: max(weight for (w, _), weight in hits.items() if w == word) for word, _ in hits}
        covered = len({part for _, part in hits}) / max(size, 1)
        scores.append(sum(best[word] / claims[word] for word in sorted(best)) + covered)
    return scores


@lru_cache(maxsize=4096)
def _likeness(first: Sense, second: Sense) -> float:
    a, b = (
        {
            *(word[:6] for word in sense.plain | sense.subject),
            *(str(scale) for scale, _ in sense.scales if scale),
        }
        for sense in (first, second)
    )
    return len(a & b) / len(a | b) if a & b else 0.0


@lru_cache(maxsize=1024)
def _bindings(
    names: tuple[str, ...],
    edges: tuple[tuple[str, str], ...],
    phrases: tuple[tuple[str | None, Sense], ...],
    apart: frozenset[Pair],
    opposed: frozenset[Pair],
    unlike: frozenset[Pair],
    ordered: frozenset[Pair],
    direct: frozenset[Pair],
) -> list[tuple[str, ...]]:
    """The best bindings, cheapest first, as a variable for each phrase."""
    graph = CausalGraph(edges, nodes=names)
    below = {name: graph.descendants(name) for name in names}
    senses = [sense_of(named) if named else sense for named, sense in phrases]
    options: list[list[tuple[float, str]]] = []
    for named, sense in phrases:
        scores = _evidence(sense, names)
        costs = [(max(scores) - score, name) for score, name in zip(scores, names, strict=True)]
        options.append([(0.0, named)] if named else sorted(costs, key=lambda option: option[0]))

    # For each pair of phrases: the cost of sharing a variable, and of not sharing one.
    pair_costs: dict[Pair, tuple[float, float]] = {}
    for i, j in combinations(range(len(phrases)), 2):
        both = {(i, j), (j, i)}
        likeness = _likeness(senses[i], senses[j])
        if phrases[i][0] and phrases[j][0]:
            costs_of_pair = (0.0, 0.0)
        elif both & apart:
            costs_of_pair = (inf, 0.0)
        elif both & opposed:
            costs_of_pair = (0.0, inf)
        elif both & unlike:
            costs_of_pair = (0.0, 1.0 + likeness)
        else:
            costs_of_pair = (0.0 if likeness else 0.15, 2 * likeness**2)
        pair_costs[i, j] = pair_costs[j, i] = costs_of_pair

    order = sorted(range(len(phrases)), key=lambda i: -options[i][1][0] if options[i][1:] else -inf)
    complete: list[tuple[float, dict[int, str]]] = []
    limit, pending = inf, [(0.0, dict[int, str]())]
    for _ in range(MAX_STEPS):
        if not pending:
            near = sorted((entry for entry in complete if entry[0] <= limit), key=lambda entry: entry[0])
            return [tuple(chosen[i] for i in range(len(phrases))) for _, chosen in near]
        cost, chosen = pending.pop()
        if cost > limit:
            continue
        if len(chosen) == len(order):
            complete.append((cost, chosen))
            limit = min(limit, cost + MARGIN)
            continue
        i = order[len(chosen)]
        for extra, name in reversed(options[i]):
            for j, other in chosen.items():
                extra += pair_costs[i, j][name != other]
                against = ((i, j) in ordered and other not in below[name]) or (
                    (j, i) in ordered and name not in below[other]
                )
                extra += 0.3 * against
                for pair, cause, effect in (((i, j), name, other), ((j, i), other, name)):
                    if pair in direct and cause not in graph.parents[effect]:
                        extra = inf
            if extra < inf:
                pending.append((cost + extra, {**chosen, i: name}))
    return []
