"""Which problems are kept for testing. Renaming the variables never moves a problem across."""

from causal_verifiers.premises import Probability
from causal_verifiers.tasks.dials import Split
from causal_verifiers.tasks.drafts import Draft

TEST_ONE_IN = 5
_PRIME = 2**61 - 1
_ROUNDS = 3


def split_of(draft: Draft, skeleton_only: bool) -> Split:
    """Decided by colour refinement on the graph with the question's ends marked, and by the stated numbers.

    The rest of the question is left out, so related problems stay together, even across tasks.
    """
    graph, ends = draft.graph, (draft.slots.get("x"), draft.slots.get("y"))
    child_weight = 3 if skeleton_only else 5
    links = [(a, b, 3, child_weight) for a, b in graph.edges] + [(a, b, 7, 7) for a, b in graph.bidirected]
    colours = {name: 0x9E3779B97F4A7C15 * (1 + (name in ends)) for name in graph.nodes}
    for _ in range(_ROUNDS):
        mixed = dict(colours)
        for a, b, forwards, backwards in links:
            mixed[b] += forwards * colours[a]
            mixed[a] += backwards * colours[b]
        colours = {name: (colour + 1) ** 3 % _PRIME for name, colour in mixed.items()}
    numbers = sum(round(100 * it.value) for it in draft.premises if isinstance(it, Probability))
    return "train" if (sum(colours.values()) + numbers) % TEST_ONE_IN else "test"
