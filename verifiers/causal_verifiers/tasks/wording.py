"""A named draft in English."""

from random import Random

from causal_verifiers.answers import spoken
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import Assignment, Equation, Independence, Probability
from causal_verifiers.tasks.dials import Dials
from causal_verifiers.tasks.drafts import Draft, Premise, Slots
from causal_verifiers.tasks.graphs import pick

_EDGES = (
    "{} causes {}.",
    "{} directly causes {}.",
    "{} affects {}.",
    "{} influences {}.",
    "{} has a direct effect on {}.",
    "{} is a direct cause of {}.",
    "{1} is caused by {0}.",
    "{1} is directly affected by {0}.",
)
_HIDDEN_CAUSES = ("{} and {} share an unobserved common cause.", "{} and {} have a hidden common cause.")


def write_question(rng: Random, draft: Draft, dials: Dials) -> str:
    def phrasing(options: tuple[str, ...]) -> str:
        return pick(rng, options) if dials.wording == "varied" else options[0]

    graph, stated = draft.graph, draft.premises
    if stated and isinstance(stated[0], Independence):
        sentences = [f"The variables are {_listed(sorted(graph.nodes))}."]
        sentences += [*map(write_premise, stated), "No other independences hold."]
    elif stated and isinstance(stated[0], Equation):
        sentences = list(map(write_premise, stated))
    elif dials.wording == "arrows":
        sentences = [f"The graph has the edges {spoken(graph)}.", *map(write_premise, stated)]
    else:
        sentences = [phrasing(_EDGES).format(*edge) for edge in graph.edges]
        sentences += [phrasing(_HIDDEN_CAUSES).format(a, b) for a, b in graph.bidirected]
        sentences += map(write_premise, stated)
    sentences.append(phrasing(draft.ask.wordings).format_map(_written(draft.slots)))
    if dials.names in ("plausible", "anti-commonsense"):
        sentences = [sentence[0].upper() + sentence[1:] for sentence in sentences]
    return " ".join(sentences)


def write_premise(premise: Premise) -> str:
    match premise:
        case Probability(event, value, given):
            return f"P({_settings(event)}{' | ' if given else ''}{_settings(given)}) = {value}."
        case Equation(variable, when):
            return f"{variable} is true if and only if {' or '.join(map(_events, when))}."
    condition = f" given {_listed(list(premise.given))}" if premise.given else ""
    return f"{premise.x} is independent of {premise.y}{condition}."


def _written(slots: Slots) -> dict[str, object]:
    """The slots as text. A set is also there as a `given` phrase, which is empty if the set is."""
    written: dict[str, object] = dict(slots)
    for key, value in slots.items():
        if isinstance(value, str):
            continue
        if isinstance(value, tuple):
            bare = ", ".join(value)
            written |= {key: f"{{{bare}}}", "given": f" given {{{bare}}}" if value else ""}
        elif isinstance(value, dict):
            written[key] = _events(value)
        elif isinstance(value, CausalGraph):
            written[key] = spoken(value)
    return written


def _settings(assignment: Assignment) -> str:
    return ", ".join(f"{name}={level}" for name, level in assignment.items())


def _events(assignment: Assignment) -> str:
    return " and ".join(name if level == "1" else f"not {name}" for name, level in assignment.items())


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
