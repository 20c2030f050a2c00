"""Names for a draft's variables."""

from functools import lru_cache
from random import Random
from string import ascii_letters, digits

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.language.question.sentence import SYMBOL, WORD, Sentence
from causal_verifiers.tasks.dials import Naming
from causal_verifiers.tasks.graphs import MAX_NODES, draw, pick

LETTERS = "ABCDFGHJKLMNQRSTUVWXYZ"  # not E, I, O or P, which read as an expectation, a word, 0 or a chance

# In each theme, a thing could well bring about those after it, and hardly those before it.
THEMES = tuple(
    tuple(theme.split(", "))
    for theme in (
        "drought, water shortage, crop failure, food scarcity, price inflation, poverty, hunger, "
        "malnutrition, illness, absenteeism, unrest, emigration",
        "ocean warming, evaporation, humidity, cloudiness, rainfall, runoff, flooding, road damage, "
        "congestion, lateness, frustration, quarrelling",
        "childhood neglect, anxiety, insomnia, fatigue, inactivity, obesity, hypertension, artery damage, "
        "heart disease, hospitalisation, medical debt, bankruptcy",
        "understaffing, overtime, exhaustion, carelessness, faulty code, memory leakage, server overload, "
        "downtime, customer anger, bad publicity, revenue loss, insolvency",
        "school funding, teacher training, lesson quality, curiosity, homework, knowledge, exam success, "
        "graduation, employment, income, wealth, philanthropy",
        "mining, industry, coal burning, smog, acid rain, soil acidity, root damage, forest dieback, "
        "erosion, river silt, fish mortality, fishery closure",
    )
)
_WORDS_IN_A_THEME = min(map(len, THEMES))
MOST_NAMES: dict[Naming, int] = {
    "letters": len(LETTERS),
    "random": MAX_NODES,
    "plausible": _WORDS_IN_A_THEME,
    "anti-commonsense": _WORDS_IN_A_THEME,
}


def choose_names(rng: Random, graph: CausalGraph, naming: Naming) -> dict[str, str]:
    """A name for each placeholder."""
    size = len(graph.nodes)
    if naming == "letters":
        return dict(zip(graph.nodes, draw(rng, LETTERS, size), strict=True))
    if naming == "random":
        return dict(zip(graph.nodes, _random_names(rng, size), strict=True))
    theme = pick(rng, THEMES)
    places = sorted(rng.sample(range(len(theme)), size), reverse=naming == "anti-commonsense")
    return {name: theme[place] for name, place in zip(graph.topological_order, places, strict=True)}


def _random_names(rng: Random, size: int) -> list[str]:
    """One to three letters and digits, a letter first. No two differ only in case."""
    names: dict[str, str] = {}
    while len(names) < size:
        name = pick(rng, ascii_letters) + "".join(rng.choices(ascii_letters + digits, k=pick(rng, (0, 1, 2))))
        # "Xy" may be read as "xy" with the capital that starts a sentence.
        if _is_no_word(name.lower()) and not (name[0].isupper() and name[1:].islower()):
            names[name.lower()] = name
    return list(names.values())


@lru_cache(maxsize=1 << 16)
def _is_no_word(name: str) -> bool:
    return Sentence(name).words in ((SYMBOL,), (WORD,))
